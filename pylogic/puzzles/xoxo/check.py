"""The rules of IQ XOXO, checked by looking at the shape and marks under each letter."""

from __future__ import annotations

from pylogic.errors import InvalidPuzzle
from pylogic.puzzles.base import Drawn
from pylogic.puzzles.xoxo.instance import Xoxo, XoxoSolution, board_rows
from pylogic.puzzles.xoxo.pieces import (
    EMPTY,
    PIECES,
    PLACES,
    piece_fault,
    place_name,
    places_by_letter,
)


def as_solution(puzzle: Xoxo, answer: object, /) -> XoxoSolution:
    if isinstance(answer, XoxoSolution | Xoxo):
        return XoxoSolution(puzzle, answer.rows)
    if isinstance(answer, Drawn):
        raise InvalidPuzzle(f"a {type(answer).__name__} is no answer to an XOXO board")
    return XoxoSolution(puzzle, board_rows(answer))


def violations(puzzle: Xoxo, solution: XoxoSolution, /) -> list[str]:
    found = places_by_letter(solution.rows)
    faults = [
        piece_fault(letter, found[letter]) if letter in found else f"piece {letter} is missing"
        for letter in PIECES
    ]
    for letter, given in places_by_letter(puzzle.rows).items():
        moved = [(r, c) for r, c in given if solution.rows[r][c] != letter]
        if moved:
            faults.append(f"piece {letter} is not on {place_name(moved[0])}, where it is given")
    if any(EMPTY in row for row in solution.rows):
        first, *others = [(r, c) for r, c in PLACES if solution.rows[r][c] == EMPTY]
        more = f", with {len(others)} more" if others else ""
        faults.append(f"{place_name(first)} is empty{more}")
    return [fault for fault in faults if fault]
