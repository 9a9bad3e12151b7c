"""The toy's rules for many solutions at once, without an engine."""

from __future__ import annotations

from itertools import product

import numpy as np
from numpy.typing import NDArray

from pylogic.puzzles.icosoku.census.numbering import peg_orders
from pylogic.puzzles.icosoku.toy import FACES, TILES, VERTICES, least_turn

# One row for each instance: the dots, 0 to 3, on the three corners of each face in turn.
Corners = NDArray[np.uint8]

_CORNERS_AT = np.array([np.flatnonzero(np.ravel(FACES) == vertex) for vertex in VERTICES])
_KINDS = [least_turn((a, b, c)) for a, b, c in product(range(4), repeat=3)]
_KIND_OF = np.array([_KINDS.index(kind) for kind in _KINDS], np.uint8).reshape(4, 4, 4)
_STOCK = np.sort([_KIND_OF[tile] for tile in TILES])


def first_wrong(numbers: range, corners: Corners) -> int | None:
    """The first of the instances whose row is no solution, if there is one."""
    sums = corners[:, _CORNERS_AT].sum(axis=2, dtype=np.uint8)
    kinds = np.sort(_KIND_OF[corners[:, 0::3], corners[:, 1::3], corners[:, 2::3]])
    wrong = (sums != peg_orders(numbers)).any(axis=1) | (kinds != _STOCK).any(axis=1)
    return numbers[int(wrong.argmax())] if wrong.any() else None
