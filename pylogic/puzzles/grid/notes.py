"""What each row and column of a grid can still take, going by its own header and digits."""

from __future__ import annotations

from functools import cache, lru_cache
from itertools import combinations
from math import prod
from typing import NamedTuple

from pylogic.puzzles.grid.instance import DIGITS, HeaderGrid, Place

Digits = frozenset[int]


class Line(NamedTuple):
    name: str
    header_place: Place
    header: int
    given: dict[Place, int]
    empty: list[Place]
    can_take: Digits  # missing from the line, and in some set that would complete it
    must_take: Digits  # missing from the line, and in every such set


class Notes(NamedTuple):
    rows: dict[int, Line]
    columns: dict[int, Line]
    options: dict[Place, Digits]  # for each empty cell, what suits its row and its column

    @property
    def lines(self) -> list[Line]:
        return [*self.rows.values(), *self.columns.values()]

    @property
    def diagonal(self) -> dict[Place, int]:
        """The digits given on it."""
        return {(i, i): row.given[i, i] for i, row in self.rows.items() if (i, i) in row.given}

    def crossing(self, line: Line, place: Place) -> Line:
        row, column = self.rows[place[0]], self.columns[place[1]]
        return column if line is row else row


def take_notes(grid: HeaderGrid, /) -> Notes:
    numbers = range(1, grid.size + 1)
    rows = {i: _line(grid, f"row {i}", (i, 0), [(i, j) for j in numbers]) for i in numbers}
    columns = {j: _line(grid, f"column {j}", (0, j), [(i, j) for i in numbers]) for j in numbers}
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


def _line(grid: HeaderGrid, name: str, header_place: Place, places: list[Place]) -> Line:
    header = grid.rows[header_place[0]][header_place[1]]
    assert header is not None, "notes are taken on whole puzzles only"
    given = {(i, j): digit for i, j in places if (digit := grid.rows[i][j])}
    empty = [place for place in places if place not in given]
    missing = _missing(grid.size, header, frozenset(given.values()))
    return Line(name, header_place, header, given, empty, *missing)


@lru_cache(maxsize=4096)
def _missing(size: int, header: int, present: Digits) -> tuple[Digits, Digits]:
    rests = [digits - present for digits in digit_sets(size, header) if present <= digits]
    if not rests:
        return frozenset(), frozenset()
    return frozenset.union(*rests), frozenset.intersection(*rests)
