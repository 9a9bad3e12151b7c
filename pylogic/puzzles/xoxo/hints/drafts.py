"""Boards that between them lead to every solution, to cut challenges from."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from pylogic.puzzles.clue_interface import LEVELS, Design
from pylogic.puzzles.xoxo.hints.givens import with_clues
from pylogic.puzzles.xoxo.hints.notes import placements
from pylogic.puzzles.xoxo.instance import Xoxo

# As in the toy's booklet, which starts with eight pieces given and ends with one.
_PIECES_GIVEN = {
    None: range(1, 9),
    "starter": range(6, 9),
    "junior": range(4, 7),
    "expert": range(3, 5),
    "master": range(2, 4),
    "wizard": range(1, 3),
}


def design(*, one_piece: bool = False) -> Design:
    if one_piece:
        return Design("one-piece challenge", (), _first_pieces, single_moves_on=Xoxo())
    return Design("XOXO challenge", LEVELS, _first_pieces, given=_PIECES_GIVEN)


def _first_pieces(random: Random, _level: str | None) -> Iterator[Xoxo]:
    """Every solution has the Z somewhere, and is found far sooner once it lies there."""
    places = list(placements("Z").values())
    random.shuffle(places)
    return (with_clues(Xoxo(), [place]) for place in places)
