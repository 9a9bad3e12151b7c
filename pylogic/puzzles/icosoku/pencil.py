"""A solid that is covered in part, with the turns of tiles that may lie on its other faces."""

from __future__ import annotations

from collections import Counter
from typing import Any

from pylogic.core.terms import Term
from pylogic.puzzles.icosoku import terminal
from pylogic.puzzles.icosoku.checker import as_solution
from pylogic.puzzles.icosoku.instance import IcoSoKu, IcoSoKuSolution
from pylogic.puzzles.icosoku.solids import Face, Tile, face_name, least_turn, turns
from pylogic.puzzles.interfaces import Candidates, allowed, is_narrowed, padded


def places(puzzle: IcoSoKu, /) -> dict[tuple[str, ...], Face]:
    return {face: face for face in puzzle.faces}


def place_name(face: Face, /) -> str:
    return f"face {face_name(face)}"


def value(arguments: tuple[Any, ...], /) -> Tile | None:
    return arguments if all(type(dots) is int and dots >= 0 for dots in arguments) else None


def read_term(puzzle: IcoSoKu, term: Any, /) -> tuple[IcoSoKuSolution, Candidates]:
    """A turn fits if the corners allow it, and its tile is pinned there or is still in the box."""
    if isinstance(term, Term) and term.name == "icosoku" and len(term.args) == 5:
        term = term.args[-1]
    if not isinstance(term := padded(term, len(puzzle.faces)), list | tuple):
        return as_solution(puzzle, term), {}
    tiles = [padded(tile, 3) for tile in term]
    settled = as_solution(puzzle, tiles)
    taken = map(least_turn, {**puzzle.pinned, **settled.tiles}.values())
    box = Counter(map(least_turn, puzzle.tiles)) - Counter(taken)
    spare = [turn for tile in box for turn in turns(tile)]
    weights = {dots for tile in puzzle.tiles for dots in tile}
    marks = {}
    for face, corners in zip(puzzle.faces, tiles, strict=True):
        if face not in settled.tiles and len(corners) == 3 and any(map(is_narrowed, corners)):
            at_u, at_v, at_w = (allowed(corner, weights) for corner in corners)
            options = turns(puzzle.pinned[face]) if face in puzzle.pinned else spare
            marks[face] = frozenset(
                (a, b, c) for a, b, c in options if a in at_u and b in at_v and c in at_w
            )
    return settled, marks


def text(
    settled: IcoSoKuSolution, marks: Candidates, marked: frozenset[Any], colour: bool, /
) -> str:
    return terminal.as_text(settled, marks=marks, marked=marked, colour=colour)


def svg(settled: IcoSoKuSolution, marks: Candidates, marked: frozenset[Any], /) -> str:
    from pylogic.puzzles.icosoku import picture  # Checking starts without it.

    return picture.draw(settled, marks=marks, marked=marked)
