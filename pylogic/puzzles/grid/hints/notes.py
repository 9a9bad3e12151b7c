"""What each row and column of a grid can still take, going by its own header and digits."""

from __future__ import annotations

from functools import cache, lru_cache
from itertools import combinations
from math import prod
from typing import NamedTuple

from pylogic.puzzles.grid.instance import DIGITS, HeaderGrid, Place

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
