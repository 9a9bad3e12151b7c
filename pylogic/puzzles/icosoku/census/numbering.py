"""The numbers of the IcoSoKu instances, one for each class under the icosahedron's symmetries."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import permutations
from math import factorial

import numpy as np
from numpy.typing import NDArray

from pylogic.puzzles.icosoku.solids import FACES, VERTICES, Face, Tile, turns

# The numbers of the IcoSoKu instances, one for each class of symmetric peg orders.
#
# Rizzo and Dovier's representative of a class has a = 1, b the least of b to f, and c < f. These
# are numbered from 0 in dictionary order. Only the cap, a to f, is constrained, so each cap is
# followed by all 720 orders of the other six pegs.

PEGS = range(1, 13)
PER_CAP = factorial(6)


def is_representative(pegs: Sequence[int]) -> bool:
    return pegs[0] == 1 and pegs[1] == min(pegs[1:6]) and pegs[2] < pegs[5]


def peg_orders(numbers: range) -> NDArray[np.uint8]:
    """The pegs on a to l, one row for each instance."""
    cap, tail = np.divmod(np.arange(numbers.start, numbers.stop), PER_CAP)
    caps, others, tails = _arrays()
    return np.hstack([caps[cap], others[cap[:, None], tails[tail]]])


def number_of(representative: Sequence[int]) -> int:
    cap, tail = tuple(representative[:6]), representative[6:]
    ranks = tuple(sorted(tail).index(peg) for peg in tail)
    return bisect_left(_caps(), cap) * PER_CAP + bisect_left(_tails(), ranks)


@cache
def _caps() -> list[tuple[int, ...]]:
    return list(filter(is_representative, ((1, *ring) for ring in permutations(PEGS[1:], 5))))


@cache
def _tails() -> list[tuple[int, ...]]:
    return list(permutations(range(6)))


@cache
def _arrays() -> tuple[NDArray[np.uint8], NDArray[np.uint8], NDArray[np.uint8]]:
    others = [[peg for peg in PEGS if peg not in cap] for cap in _caps()]
    return np.array(_caps(), np.uint8), np.array(others, np.uint8), np.array(_tails(), np.uint8)


# The icosahedron's 120 symmetries, which take any peg order to a numbered one and back.
#
# Half of them are reflections. Those flip every tile, which is allowed only because the toy's tiles
# are, as a set, their own mirror image.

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
