"""The vocabulary of the puzzle, and Andrea Mainini's toy in it.

The lettering is Nicola Rizzo and Agostino Dovier's: `a` on top, `b` to `f` the upper ring,
`g` to `k` the lower ring, `l` at the bottom.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import TypeVar

T = TypeVar("T")

# Both run clockwise, as seen from outside.
Face = tuple[str, str, str]
Tile = tuple[int, int, int]
Marks = Mapping[Face, frozenset[Tile]]  # the turns that may still lie on a bare face

_FACES = "abc acd ade aef afb bfk bgc bkg cgh chd dhi die eij ejf fjk gkl glh hli ilj jlk"
_TILES = "000 001 002 003 011 012 012 012 021 021 021 022 033 111 123 123 132 132 222 333"

VERTICES = tuple("abcdefghijkl")
FACES: tuple[Face, ...] = tuple((face[0], face[1], face[2]) for face in _FACES.split())
TILES: tuple[Tile, ...] = tuple((int(t[0]), int(t[1]), int(t[2])) for t in _TILES.split())


def turns(triple: tuple[T, T, T]) -> tuple[tuple[T, T, T], ...]:
    """The three ways to read a face or a tile clockwise."""
    a, b, c = triple
    return (a, b, c), (b, c, a), (c, a, b)


def least_turn(tile: Tile) -> Tile:
    """The one spelling that all turns of a tile share."""
    return min(turns(tile))
