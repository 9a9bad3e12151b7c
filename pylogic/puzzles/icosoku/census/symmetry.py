"""The icosahedron's 120 symmetries, which take any peg order to a numbered one and back.

Half of them are reflections. Those flip every tile, which is allowed only because the toy's tiles
are, as a set, their own mirror image.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache

from pylogic.puzzles.icosoku.census.numbering import is_representative, number_of
from pylogic.puzzles.icosoku.toy import FACES, VERTICES, Face, Tile, turns

# From a vertex of the numbered instance to the vertex of the given one with the same peg.
Symmetry = Mapping[str, str]


def locate(pegs: Mapping[str, int]) -> tuple[int, Symmetry]:
    """The number of the one instance that is symmetric to these pegs, 1 to 12 in some order."""
    orders = (([pegs[image[vertex]] for vertex in VERTICES], image) for image in symmetries())
    [found] = [(number_of(order), image) for order, image in orders if is_representative(order)]
    return found


def carried_back(corners: Sequence[int], image: Symmetry) -> dict[Face, Tile]:
    """The sixty corners of the numbered instance's solution, as tiles for the given pegs."""
    places = [(frozenset(map(image.get, face)), image[vertex]) for face in FACES for vertex in face]
    dots = dict(zip(places, corners, strict=True))

    def tile(face: Face) -> Tile:
        a, b, c = (dots[frozenset(face), vertex] for vertex in face)
        return a, b, c

    return {face: tile(face) for face in FACES}


@cache
def symmetries() -> list[Symmetry]:
    """A symmetry is fixed by where one face goes: onto any face, in any turn, either side up."""
    clockwise = [turn for face in FACES for turn in turns(face)]
    anticlockwise = [(u, w, v) for u, v, w in clockwise]
    return [_extended(face, faces) for faces in (clockwise, anticlockwise) for face in faces]


def _extended(first: Face, faces: Sequence[Face]) -> Symmetry:
    third = {(u, v): w for u, v, w in faces}
    image = dict(zip(FACES[0], first, strict=True))
    while len(image) < len(VERTICES):
        for u, v, w in (turn for face in FACES for turn in turns(face)):
            if u in image and v in image:
                image[w] = third[image[u], image[v]]
    return image
