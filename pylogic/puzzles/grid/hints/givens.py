"""A grid's clues are its given digits and its headers."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import NamedTuple

from pylogic.puzzles.base import unchecked_copy
from pylogic.puzzles.grid.instance import GridSolution, HeaderGrid, Place, place_name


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
