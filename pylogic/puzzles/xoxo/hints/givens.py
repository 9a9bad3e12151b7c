"""A board's clues are the pieces that lie on it."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import NamedTuple

from pylogic.puzzles.base import unchecked_copy
from pylogic.puzzles.xoxo.instance import Xoxo, XoxoSolution
from pylogic.puzzles.xoxo.pieces import (
    EMPTY,
    HEIGHT,
    PIECES,
    WIDTH,
    Place,
    place_name,
    places_by_letter,
)


class Placement(NamedTuple):
    letter: str
    places: tuple[Place, ...]  # in reading order

    @property
    def is_move(self) -> bool:
        return True

    def __str__(self) -> str:
        return f"the {PIECES[self.letter].colour} {self.letter} on {place_name(self.places[0])}"


def clues(board: Xoxo | XoxoSolution, /) -> list[Placement]:
    """By letter, an order that a mirror image shares."""
    lying = places_by_letter(board.rows)
    return [Placement(letter, tuple(lying[letter])) for letter in sorted(lying)]


def with_clues(board: Xoxo, clues: Iterable[Placement], /) -> Xoxo:
    rows = [[EMPTY] * WIDTH for _ in range(HEIGHT)]
    for letter, places in clues:
        for r, c in places:
            rows[r][c] = letter
    return unchecked_copy(board, rows=tuple(map("".join, rows)))


def fingerprint(board: Xoxo, /) -> Hashable:
    """Only left and right can change places: upside down, a solution's marks no longer match."""
    return min(board.rows, tuple(row[::-1] for row in board.rows))
