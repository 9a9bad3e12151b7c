"""A grid that is filled in part, with the digits that its other cells may take."""

from __future__ import annotations

from itertools import product
from typing import Any

from pylogic.puzzles.common import as_list, is_blank
from pylogic.puzzles.grid import instance
from pylogic.puzzles.grid.checker import as_solution
from pylogic.puzzles.grid.instance import DIGITS, GridSolution, HeaderGrid, Place
from pylogic.puzzles.grid.instance import place_name as place_name
from pylogic.puzzles.interfaces import Candidates, allowed, is_narrowed, padded


def places(puzzle: HeaderGrid, /) -> dict[tuple[int, ...], Place]:
    index = range(1, puzzle.size + 1)
    return {place: place for place in product(index, index)}


def value(arguments: tuple[Any, ...], /) -> int | None:
    return arguments[0] if type(arguments[0]) is int else None


def read_term(puzzle: HeaderGrid, term: Any, /) -> tuple[GridSolution, Candidates]:
    listed = as_list(padded(term, puzzle.size + 1), "a grid", "a list of rows")
    rows = [padded(row, len(listed)) for row in listed]
    if rows and isinstance(rows[0], list) and len(rows[0]) == puzzle.size + 1:
        rows[0] = [0, *rows[0][1:]]  # In Prolog, the corner may be any term.
    settled = as_solution(puzzle, rows)
    first = len(settled.rows) - len(rows)  # 1 for a body without its headers
    return settled, {
        (i, j): allowed(cell, DIGITS)
        for i, row in enumerate(rows, first)
        for j, cell in enumerate(row, first)
        if i and j and is_blank(cell) and is_narrowed(cell)
    }


def text(settled: GridSolution, marks: Candidates, marked: frozenset[Any], colour: bool, /) -> str:
    return instance.as_text(settled, marks=marks, marked=marked, colour=colour)


def svg(settled: GridSolution, marks: Candidates, marked: frozenset[Any], /) -> str:
    from pylogic.puzzles.grid import picture  # Checking starts without it.

    return picture.draw(settled, marks=marks, marked=marked)
