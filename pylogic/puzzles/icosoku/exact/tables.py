"""Filling the table of a half, one face at a time, and joining two halves."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pylogic.logic.deadline import Deadline
from pylogic.puzzles.icosoku.exact.layout import EMPTY, Layout, Step
from pylogic.puzzles.icosoku.exact.problem import Keys, Problem, too_large
from pylogic.puzzles.icosoku.toy import Face

MAX_TABLE_BYTES = 1_200_000_000  # Three tables are alive at a time.
_SLICE_ENTRIES = 2**16  # Few enough to stay in the processor's cache.

Counts = NDArray[Any]


class Table(NamedTuple):
    """Each block of counts has a last row and column of zeros, where missing keys are sent."""

    layout: Layout
    counts: dict[int, Counts]

    def largest(self) -> int:
        return max((int(block.max()) for block in self.counts.values()), default=0)


def tabulate(problem: Problem, steps: Sequence[Step], deadline: Deadline) -> Table:
    """The number of ways to cover these faces, by the dots laid and the tiles used."""
    dtype: np.dtype[Any] = np.dtype(np.uint8)
    table = Table(EMPTY, {0: np.array([[1, 0], [0, 0]], dtype)})
    for face, layout in steps:
        # No entry can overflow: it is a sum of at most one earlier entry for each turn.
        bound = table.largest() * sum(len(move.turns) for move in problem.moves[face])
        dtype = np.promote_types(dtype, np.min_scalar_type(bound))
        entries = sum(len(rows) * len(columns) for rows, columns in layout.values())
        if entries * dtype.itemsize > MAX_TABLE_BYTES:
            raise too_large("its tables would not fit in memory")
        shapes = {w: (len(rows) + 1, len(columns) + 1) for w, (rows, columns) in layout.items()}
        new = Table(layout, {weight: np.zeros(shape, dtype) for weight, shape in shapes.items()})
        for weight in layout:
            _fill(problem, table, face, weight, new, deadline)
        table = new
    return table


def join(problem: Problem, first: Table, second: Table, deadline: Deadline) -> int:
    """The sum of products over entries that together fill every peg and use every tile."""
    stock_weight = sum(sum(kind) * count for kind, count in problem.stock.items())
    largest_product = first.largest() * second.largest()
    total = 0
    for weight, block in first.layout.items():
        if (other := second.layout.get(stock_weight - weight)) is None:
            continue
        rows = _positions(other.rows, problem.rows.full - block.rows)
        columns = _positions(other.columns, problem.columns.full - block.columns)
        ours = first.counts[weight]
        for part in _slices(len(rows), len(columns), deadline):
            theirs = second.counts[stock_weight - weight][rows[part]].take(columns, axis=1)
            dtype = np.min_scalar_type(max(largest_product * theirs.size, 2**32))
            total += int(np.dot(ours[part].ravel().astype(dtype), theirs.ravel().astype(dtype)))
    return total


def _fill(
    problem: Problem, table: Table, face: Face, weight: int, new: Table, deadline: Deadline
) -> None:
    """One block of the new table. Whole rows are cheap to move and columns are not, so columns
    are moved on whichever side has fewer rows."""
    block, counts = new.layout[weight], new.counts[weight]
    for move in problem.moves[face]:
        before = table.layout.get(weight - move.weight)
        if before is None or not move.turns:
            continue
        earlier = table.counts[weight - move.weight]
        steps = [problem.row_step(face, turn) for turn in move.turns]
        columns = _positions(before.columns, block.columns - problem.column_step(move))
        if len(before.rows) < len(block.rows):
            targets = [_positions(block.rows, before.rows + step) for step in steps]
            for part in _slices(len(earlier), len(columns), deadline):
                moved = earlier[part].take(columns, axis=1, mode="clip")
                for rows in targets:
                    counts[rows[part]] += moved
            counts[-1] = 0
        else:
            first, *others = (_positions(before.rows, block.rows - step) for step in steps)
            for part in _slices(len(counts), len(columns), deadline):
                turned = earlier.take(first[part], axis=0).astype(counts.dtype, copy=False)
                for rows in others:
                    turned += earlier.take(rows[part], axis=0)
                counts[part] += turned.take(columns, axis=1, mode="clip")


def _positions(keys: Keys, wanted: Keys) -> NDArray[np.intp]:
    """Where each wanted key is, or else the place of the zeros, which is also added at the end."""
    found = np.searchsorted(keys, wanted)
    found[keys.take(found, mode="clip") != wanted] = len(keys)
    return np.append(found, len(keys))


def _slices(height: int, width: int, deadline: Deadline) -> Iterator[slice]:
    rows = max(_SLICE_ENTRIES // width, 1)
    for start in range(0, height, rows):
        deadline.remaining()
        yield slice(start, start + rows)
