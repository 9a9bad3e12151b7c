"""What generating, hinting and explaining need to know about this puzzle."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from functools import cache, lru_cache, partial
from itertools import combinations
from math import prod
from random import Random
from typing import NamedTuple

from pylogic.core.errors import InvalidPuzzle
from pylogic.puzzles.base import unchecked_copy
from pylogic.puzzles.common import counted, listed
from pylogic.puzzles.grid.instance import (
    DIGITS,
    MAX_SIZE,
    GridSolution,
    HeaderGrid,
    Place,
    place_name,
)
from pylogic.puzzles.interfaces import LEVELS, Design, Fault, Hints, Step

# A grid's clues are its given digits and its headers.


class Number(NamedTuple):
    """A digit, or in row or column 0 a header."""

    place: Place
    value: int

    @property
    def places(self) -> tuple[Place, ...]:
        return (self.place,)

    @property
    def is_move(self) -> bool:
        return 0 not in self.place

    def __str__(self) -> str:
        if self.is_move:
            return f"the {self.value} in {place_name(self.place)}"
        return f"{place_name(self.place)} ({self.value})"


def clues(grid: HeaderGrid | GridSolution, /) -> list[Number]:
    """Digits before headers: a line without a header leaves the engines far more to try."""
    entries = [
        Number((i, j), value)
        for i, row in enumerate(grid.rows)
        for j, value in enumerate(row)
        if value is not None and (i or j)
    ]
    return sorted(entries, key=lambda entry: not entry.is_move)


def with_clues(grid: HeaderGrid, clues: Iterable[Number], /) -> HeaderGrid:
    rows: list[list[int | None]] = [[None] * len(row) for row in grid.rows]
    rows[0][0] = 0
    for (i, j), value in clues:
        rows[i][j] = value
    return unchecked_copy(grid, rows=tuple(map(tuple, rows)))


def moves(solution: GridSolution, /) -> list[Number]:
    return [entry for entry in clues(solution) if entry.is_move]


def fingerprint(grid: HeaderGrid, /) -> Hashable:
    """The grid with its mirror images in both diagonals, and its half turn."""
    backwards = [0, *range(grid.size, 0, -1)]
    turned = tuple(tuple(grid.rows[i][j] for j in backwards) for i in backwards)
    images = (grid.rows, turned)
    return frozenset([*images, *(tuple(zip(*rows, strict=True)) for rows in images)])


# What each row and column of a grid can still take, going by its own header and digits.

Digits = frozenset[int]


class LineNotes(NamedTuple):
    name: str
    header_place: Place
    header: int
    given: dict[Place, int]
    empty: list[Place]
    can_take: Digits  # missing from the line, and in some set that would complete it
    must_take: Digits  # missing from the line, and in every such set


class Notes(NamedTuple):
    rows: dict[int, LineNotes]
    columns: dict[int, LineNotes]
    options: dict[Place, Digits]  # for each empty cell, what suits its row and its column

    @property
    def lines(self) -> list[LineNotes]:
        return [*self.rows.values(), *self.columns.values()]

    @property
    def diagonal(self) -> dict[Place, int]:
        """The digits given on it."""
        return {(i, i): row.given[i, i] for i, row in self.rows.items() if (i, i) in row.given}

    def crossing(self, line: LineNotes, place: Place) -> LineNotes:
        row, column = self.rows[place[0]], self.columns[place[1]]
        return column if line is row else row


def take_notes(grid: HeaderGrid, /) -> Notes:
    rows = {i: _line((i, 0), row) for i, row in enumerate(grid.rows) if i}
    columns = {
        j: _line((0, j), column) for j, column in enumerate(zip(*grid.rows, strict=True)) if j
    }
    options = {
        place: row.can_take & columns[place[1]].can_take
        for row in rows.values()
        for place in row.empty
    }
    return Notes(rows, columns, options)


def digit_sets(size: int, header: int) -> list[Digits]:
    """Each choice of distinct digits whose sum or product is the header."""
    return _sets_by_header(size).get(header, [])


@cache
def _sets_by_header(size: int) -> dict[int, list[Digits]]:
    sets: dict[int, list[Digits]] = {}
    for digits in combinations(DIGITS, size):
        for header in {sum(digits), prod(digits)}:
            sets.setdefault(header, []).append(frozenset(digits))
    return sets


@lru_cache(maxsize=4096)  # From one position to the next, most lines stay the same.
def _line(header_place: Place, entries: tuple[int | None, ...]) -> LineNotes:
    (i, j), (header, *cells) = header_place, entries
    assert header is not None, "notes are taken on whole puzzles only"
    places = [(i or k, j or k) for k in range(1, len(entries))]
    given = {place: digit for place, digit in zip(places, cells, strict=True) if digit}
    present = frozenset(given.values())
    rests = [digits - present for digits in digit_sets(len(cells), header) if present <= digits]
    return LineNotes(
        name=f"row {i}" if i else f"column {j}",
        header_place=header_place,
        header=header,
        given=given,
        empty=[place for place in places if place not in given],
        can_take=frozenset().union(*rests),
        must_take=frozenset.intersection(*rests) if rests else frozenset(),
    )


# The single steps that fill a cell of a grid, and their reasons.


def choices(notes: Notes, /) -> dict[Place, int]:
    return {place: len(digits) for place, digits in notes.options.items()}


def diagonal_options(notes: Notes) -> Digits:
    """The digits that suit every empty cell of the diagonal, which must have one."""
    return frozenset.intersection(*(ds for (i, j), ds in notes.options.items() if i == j))


def what_it_takes(line: LineNotes) -> str:
    digits, still = sorted(line.can_take), "still " if line.given else ""
    if line.can_take == line.must_take:
        return f"{line.name} ({line.header}) {still}needs {listed(digits)}"
    return f"{line.name} ({line.header}) can only take {listed(digits, 'or')}"


def _within_one_line(notes: Notes) -> Iterator[Step]:
    """Grade 1: copy the diagonal's digit, or complete a line."""
    if diagonal := notes.diagonal:
        known = Number(*min(diagonal.items()))
        for i in notes.rows:
            if (i, i) not in diagonal:
                move = Number((i, i), known.value)
                yield Step(move, partial(_diagonal_repeats, known, move))
    for line in notes.lines:
        if len(line.empty) == len(line.can_take) == 1:
            move = Number(line.empty[0], *line.can_take)
            yield Step(move, partial(_completes_line, line, move))


def _where_two_lines_cross(notes: Notes) -> Iterator[Step]:
    """Grade 2: a cell's row and column have one digit in common."""
    for place, digits in notes.options.items():
        if len(digits) == 1:
            move = Number(place, *digits)
            yield Step(move, partial(_suits_both, notes, move))


def _across_many_lines(notes: Notes) -> Iterator[Step]:
    """Grade 3: one digit suits the whole diagonal, or a line has one cell for a digit it needs."""
    if not notes.diagonal and len(digits := diagonal_options(notes)) == 1:
        move = Number((1, 1), *digits)
        yield Step(move, partial(_suits_diagonal, move))
    for line in notes.lines:
        somewhere: Digits = frozenset()
        lone = line.must_take
        for place in line.empty:
            lone -= somewhere & notes.options[place]
            somewhere |= notes.options[place]
        for digit in sorted(lone & somewhere):
            move = Number(next(p for p in line.empty if digit in notes.options[p]), digit)
            yield Step(move, partial(_has_one_place, notes, line, move))


RULES = (_within_one_line, _where_two_lines_cross, _across_many_lines)


def _so(move: Number) -> str:
    return f"so {move.value} goes in {place_name(move.place)}"


def _diagonal_repeats(known: Number, move: Number) -> str:
    return (
        f"the diagonal is one digit throughout, and {place_name(known.place)} is {known.value}, "
        + _so(move)
    )


def _completes_line(line: LineNotes, move: Number) -> str:
    present = sorted(line.given.values())
    if not present:
        return f"{line.name} has one cell and the header {line.header}, {_so(move)}"
    digits = sorted([*present, move.value])
    header = f"the {'sum' if sum(digits) == line.header else 'product'} {line.header}"
    has = f"{line.name} already has {listed(present)}"
    if len(digit_sets(len(digits), line.header)) == 1:
        return f"{header} needs {listed(digits)}, and {has}, {_so(move)}"
    return f"{has}, and only {move.value} completes {header}, {_so(move)}"


def _suits_both(notes: Notes, move: Number) -> str:
    row, column = notes.rows[move.place[0]], notes.columns[move.place[1]]
    return (
        f"{what_it_takes(row)}, and {what_it_takes(column)}; "
        f"only {move.value} suits both, {_so(move)}"
    )


def _suits_diagonal(move: Number) -> str:
    return (
        "the diagonal's digit stands in every row and column, "
        f"and only {move.value} suits all of their headers and digits, {_so(move)}"
    )


def _has_one_place(notes: Notes, line: LineNotes, move: Number) -> str:
    others = [notes.crossing(line, place) for place in line.empty if place != move.place]
    holding = [other.name for other in others if move.value in other.given.values()]
    refusing = [f"{other.name} ({other.header})" for other in others if other.name not in holding]
    obstacles = []
    if holding:
        obstacles.append(f"{listed(holding)} already {'have' if holding[1:] else 'has'} one")
    if refusing:
        obstacles.append(f"{listed(refusing)} cannot take one")
    return (
        f"{line.name} ({line.header}) needs {'an' if move.value == 8 else 'a'} {move.value}, "
        f"but {', and '.join(obstacles)}, {_so(move)}"
    )


# Filled grids, at random, to cut challenges from.

# A sum leaves more digit sets open than a product does, so harder levels get more sums.
_SHARE_OF_SUMS = {"starter": 0.5, "junior": 0.3, "expert": 0.4, "master": 0.6, "wizard": 0.7}
_EXCHANGES_PER_CELL = 4
_TRIES = {2: 8, 3: 16, 4: 12, 5: 4, 6: 2}  # Small grids are cheap, and vary most in what they need.


def design(*, size: int = 4) -> Design:
    if type(size) is not int or not 2 <= size <= MAX_SIZE:
        raise InvalidPuzzle(f"size must be a whole number from 2 to {MAX_SIZE}, not {size!r}")
    return Design(
        f"{size} x {size} grid",
        LEVELS if size > 2 else LEVELS[:-1],
        partial(_filled_grids, size),
        why_not="none needs more than one guess; choose master or below, or a larger size",
        tries=_TRIES.get(size, 1),
    )


def _filled_grids(size: int, random: Random, level: str | None) -> Iterator[HeaderGrid]:
    def header(line: list[int]) -> int:
        return sum(line) if random.random() < _SHARE_OF_SUMS[level or "expert"] else prod(line)

    while True:
        body = _body(size, random)
        top = [header(list(column)) for column in zip(*body, strict=True)]
        yield HeaderGrid([[0, *top], *([header(row), *row] for row in body)])


def _body(size: int, random: Random) -> list[list[int]]:
    """Start from shifted copies of one row, and stir it in ways that keep the rules."""
    digits, order = random.sample(DIGITS, len(DIGITS)), random.sample(range(len(DIGITS)), size)
    body = [[digits[j - i] for j in order] for i in order]
    for _ in range(_EXCHANGES_PER_CELL * size * size):
        i, j = random.sample(range(size), 2)
        _exchange(body, i, j, random.choice(digits[1:]))
    return body


def _exchange(body: list[list[int]], i: int, j: int, other: int) -> None:
    """Put another digit in a cell, and swap the two along the chain of cells that this upsets."""
    pair = (body[i][j], other)
    chain = [(i, j)]
    for row, column in chain:
        for k in range(len(body)):
            for r, c in ((row, k), (k, column)):
                if body[r][c] in pair and (r, c) not in chain:
                    chain.append((r, c))
    for row, column in chain:
        body[row][column] = sum(pair) - body[row][column]


# The plain reasons why a grid has no solution.


def faults(grid: HeaderGrid, /) -> Iterator[Fault]:
    notes = take_notes(grid)
    yield from _impossible_headers(notes, grid.size)
    yield from _clashing_digits(notes)
    lines = list(_spoilt_lines(notes))
    yield from lines
    if lines:
        return
    for (i, j), digits in notes.options.items():
        if not digits:
            row, column = notes.rows[i], notes.columns[j]
            yield Fault(
                f"no digit suits {place_name((i, j))}: "
                f"{what_it_takes(row)}, but {what_it_takes(column)}",
                _clues_of(row) + _clues_of(column),
            )
    yield from _spoilt_diagonal(notes, grid)


def _impossible_headers(notes: Notes, size: int) -> Iterator[Fault]:
    for line in notes.lines:
        if not digit_sets(size, line.header):
            reason = f"no {counted(size, 'distinct digit')} have sum or product {line.header}"
            yield Fault(
                reason if size > 1 else f"{line.header} is not a digit",
                [Number(line.header_place, line.header)],
            )


def _clashing_digits(notes: Notes) -> Iterator[Fault]:
    for line in notes.lines:
        for a, b in combinations(map(Number._make, line.given.items()), 2):
            if a.value == b.value:
                yield Fault(f"{line.name} has {a.value} more than once", [a, b])
    for a, b in combinations(map(Number._make, notes.diagonal.items()), 2):
        if a.value != b.value:
            yield Fault(f"the diagonal must be one digit, but has {a.value} and {b.value}", [a, b])


def _spoilt_lines(notes: Notes) -> Iterator[Fault]:
    for line in notes.lines:
        digits = sorted(line.given.values())
        if not line.empty and line.header not in (sum(digits), prod(digits)):
            reason = f"has sum {sum(digits)} and product {prod(digits)}, not {line.header}"
        elif line.empty and digits and not line.can_take:
            reason = f"cannot reach sum or product {line.header} with its {listed(digits)}"
        else:
            continue
        yield Fault(f"{line.name} {reason}", _clues_of(line))


def _spoilt_diagonal(notes: Notes, grid: HeaderGrid) -> Iterator[Fault]:
    if not notes.diagonal and not diagonal_options(notes):
        yield Fault("no one digit suits every cell of the diagonal", clues(grid))
    for known in map(Number._make, notes.diagonal.items()):
        for i in notes.rows:
            for line in (notes.rows[i], notes.columns[i]):
                if (i, i) in line.empty and known.value not in line.can_take:
                    yield Fault(
                        f"the diagonal's digit is {known.value}, but {what_it_takes(line)}",
                        [known, *_clues_of(line)],
                    )


def _clues_of(line: LineNotes) -> list[Number]:
    return [*map(Number._make, line.given.items()), Number(line.header_place, line.header)]


# The members of `Hints`.

HINTS = Hints[HeaderGrid, GridSolution](
    title="Header grids",
    instructions=(
        "Fill in digits from 1 to 9, none twice in a row or column. Each header is the sum or the "
        "product of its line. The diagonal from the top left holds one digit throughout."
    ),
    move="digit",
    clues=clues,
    with_clues=with_clues,
    moves=moves,
    fingerprint=fingerprint,
    take_notes=take_notes,
    rules=RULES,
    choices=choices,
    faults=faults,
    design=design,
)
