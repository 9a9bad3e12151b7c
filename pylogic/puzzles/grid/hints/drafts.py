"""Filled grids, at random, to cut challenges from."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from math import prod
from random import Random

from pylogic.logic.errors import InvalidPuzzle
from pylogic.puzzles.clue_interface import LEVELS, Design
from pylogic.puzzles.grid.instance import DIGITS, MAX_SIZE, HeaderGrid

# A sum leaves more digit sets open than a product does, so harder levels get more sums.
_SHARE_OF_SUMS = {"starter": 0.5, "junior": 0.3, "expert": 0.4, "master": 0.6, "wizard": 0.7}
_EXCHANGES_PER_CELL = 4
_TRIES = {2: 8, 3: 16, 4: 12, 5: 4, 6: 2}  # Small grids are cheap, and vary most in what they need.


def design(*, size: int = 4) -> Design:
    if type(size) is not int or not 2 <= size <= MAX_SIZE:
        raise InvalidPuzzle(f"size must be a whole number from 2 to {MAX_SIZE}, not {size!r}")
    return Design(
        f"{size} x {size} grid",
        LEVELS if size > 2 else LEVELS[:-1],
        partial(_filled_grids, size),
        why_not="none needs more than one guess; choose master or below, or a larger size",
        tries=_TRIES.get(size, 1),
    )


def _filled_grids(size: int, random: Random, level: str | None) -> Iterator[HeaderGrid]:
    def header(line: list[int]) -> int:
        return sum(line) if random.random() < _SHARE_OF_SUMS[level or "expert"] else prod(line)

    while True:
        body = _body(size, random)
        top = [header(list(column)) for column in zip(*body, strict=True)]
        yield HeaderGrid([[0, *top], *([header(row), *row] for row in body)])


def _body(size: int, random: Random) -> list[list[int]]:
    """Start from shifted copies of one row, and stir it in ways that keep the rules."""
    digits, order = random.sample(DIGITS, len(DIGITS)), random.sample(range(len(DIGITS)), size)
    body = [[digits[j - i] for j in order] for i in order]
    for _ in range(_EXCHANGES_PER_CELL * size * size):
        i, j = random.sample(range(size), 2)
        _exchange(body, i, j, random.choice(digits[1:]))
    return body


def _exchange(body: list[list[int]], i: int, j: int, other: int) -> None:
    """Put another digit in a cell, and swap the two along the chain of cells that this upsets."""
    pair = (body[i][j], other)
    chain = [(i, j)]
    for row, column in chain:
        for k in range(len(body)):
            for r, c in ((row, k), (k, column)):
                if body[r][c] in pair and (r, c) not in chain:
                    chain.append((r, c))
    for row, column in chain:
        body[row][column] = sum(pair) - body[row][column]
