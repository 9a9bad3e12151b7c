"""Random peg orders for the toy, and randomly tiled solids, to cut challenges from."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from os import PathLike
from random import Random

from pylogic.logic.errors import InvalidPuzzle
from pylogic.puzzles.clue_interface import LEVELS, Design
from pylogic.puzzles.icosoku import toy
from pylogic.puzzles.icosoku.instance import IcoSoKu
from pylogic.puzzles.icosoku.reading.forms import load_solid
from pylogic.puzzles.icosoku.toy import Face, least_turn

MOST_DOTS = 3  # at a corner, as on the toy

# The work grows with the cube of the faces, and far faster once only search can prove uniqueness.
MOST_FACES_UNIQUE = 100
MOST_FACES_GUESSED = 32


def design(*, solid: str | PathLike[str] | None = None, unique: bool = True) -> Design:
    faces = toy.FACES if solid is None else load_solid(solid).faces
    name = "IcoSoKu" if solid is None else f"{len(faces)}-face 3coSoKu"
    drafts = _peg_orders if solid is None else partial(_tiled_solids, faces)
    if not unique:
        why_not = "only a puzzle with one solution has a level"
        return Design(f"plain {name}", (), drafts, why_not, unique=False)
    if len(faces) > MOST_FACES_UNIQUE:
        raise InvalidPuzzle(
            f"placing tiles until one solution is left works for up to {MOST_FACES_UNIQUE} faces, "
            f"not {len(faces):,}; unique=False or --plain gives a solvable instance"
        )
    if len(faces) > MOST_FACES_GUESSED:
        why_not = f"above {MOST_FACES_GUESSED} faces, the levels end at expert"
        return Design(name, LEVELS[:3], drafts, why_not)
    return Design(name, LEVELS, drafts)


def _peg_orders(random: Random, _level: str | None) -> Iterator[IcoSoKu]:
    numbers = range(1, len(toy.VERTICES) + 1)
    while True:
        yield IcoSoKu(random.sample(numbers, len(numbers)))


def _tiled_solids(faces: tuple[Face, ...], random: Random, _level: str | None) -> Iterator[IcoSoKu]:
    """The tiles come first, and the pegs are what they add up to."""
    dots = partial(random.randint, 0, MOST_DOTS)
    while True:
        placed = {face: (dots(), dots(), dots()) for face in faces}
        pegs = {vertex: 0 for face in faces for vertex in face}
        for face, tile in placed.items():
            for vertex, number in zip(face, tile, strict=True):
                pegs[vertex] += number
        yield IcoSoKu(pegs, faces, sorted(map(least_turn, placed.values())), placed=placed)
