"""The numbers of the IcoSoKu instances, one for each class of symmetric peg orders.

Rizzo and Dovier's representative of a class has a = 1, b the least of b to f, and c < f. These are
numbered from 0 in dictionary order. Only the cap, a to f, is constrained, so each cap is followed
by all 720 orders of the other six pegs.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from itertools import permutations
from math import factorial

import numpy as np
from numpy.typing import NDArray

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
