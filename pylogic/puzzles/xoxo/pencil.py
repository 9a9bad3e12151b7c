"""A board that is filled in part, with the pieces that may cover its other cells."""

from __future__ import annotations

from typing import Any

from pylogic.puzzles.interfaces import Candidates, padded
from pylogic.puzzles.xoxo import instance
from pylogic.puzzles.xoxo.checker import as_solution
from pylogic.puzzles.xoxo.instance import Xoxo, XoxoSolution
from pylogic.puzzles.xoxo.pieces import HEIGHT, PIECES, PLACES, WIDTH, Place
from pylogic.puzzles.xoxo.pieces import place_name as place_name

_LETTERS = {spelling: letter for letter in PIECES for spelling in (letter, letter.lower())}


def places(_puzzle: Xoxo, /) -> dict[tuple[int, ...], Place]:
    return {(r, c): (r + 1, c + 1) for r, c in PLACES}


def value(arguments: tuple[Any, ...], /) -> str | None:
    return _LETTERS.get(arguments[0])


def read_term(puzzle: Xoxo, term: Any, /) -> tuple[XoxoSolution, Candidates]:
    """A cell is an atom, and so it has no domain."""
    if isinstance(rows := padded(term, HEIGHT), list):
        rows = [padded(row, WIDTH) for row in rows]
    return as_solution(puzzle, rows), {}


def text(settled: XoxoSolution, marks: Candidates, marked: frozenset[Any], colour: bool, /) -> str:
    return instance.as_text(settled, marks=marks, marked=marked, colour=colour)


def svg(settled: XoxoSolution, marks: Candidates, marked: frozenset[Any], /) -> str:
    from pylogic.puzzles.xoxo import picture  # Checking starts without it.

    return picture.draw(settled, marks=marks, marked=marked)
