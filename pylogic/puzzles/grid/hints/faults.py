"""The plain reasons why a grid has no solution."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations
from math import prod

from pylogic.puzzles.clue_interface import Fault
from pylogic.puzzles.grid.hints.deductions import diagonal_options, what_it_takes
from pylogic.puzzles.grid.hints.givens import Number, clues
from pylogic.puzzles.grid.hints.notes import LineNotes, Notes, digit_sets, take_notes
from pylogic.puzzles.grid.instance import HeaderGrid, place_name
from pylogic.puzzles.wording import counted, listed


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
