"""Solving every IcoSoKu up to symmetry, and keeping and checking the solutions."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from math import factorial

# Sets of instance numbers, as lists of ranges.

INSTANCES = factorial(12) // 120
ALL = range(INSTANCES)


def overlap(one: range, other: range) -> range:
    return range(max(one.start, other.start), min(one.stop, other.stop))


def gaps(whole: range, parts: Iterable[range]) -> list[range]:
    """What the parts leave uncovered, in order."""
    found, start = [], whole.start
    for part in sorted(parts, key=lambda part: part.start):
        found.append(range(start, min(part.start, whole.stop)))
        start = max(start, part.stop)
    return [gap for gap in (*found, range(start, whole.stop)) if gap]


def union(parts: Iterable[range]) -> list[range]:
    return gaps(ALL, gaps(ALL, parts))


def cut(numbers: range, size: int) -> Iterator[range]:
    """Pieces that end at the multiples of `size`."""
    for start in range(numbers.start - numbers.start % size, numbers.stop, size):
        yield overlap(numbers, range(start, start + size))
