"""The rows and columns of each table, worked out before any is filled.

A row and a column can only meet if they hold the same number of dots. So a table is a set of
dense blocks, one for each weight: the dots taken from the stock so far.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from pylogic.logic.deadline import Deadline
from pylogic.puzzles.icosoku.exact.problem import Keys, Move, Problem, too_large
from pylogic.puzzles.icosoku.toy import Face

MAX_KEYS = 2_000_000
MAX_ENTRIES = 250_000_000


class Block(NamedTuple):
    """Sorted keys."""

    rows: Keys
    columns: Keys


Layout = dict[int, Block]
Step = tuple[Face, Layout]

EMPTY: Layout = {0: Block(np.zeros(1, np.int64), np.zeros(1, np.int64))}


def layouts(problem: Problem, faces: Sequence[Face], deadline: Deadline) -> list[Step]:
    """Each face, with the layout of the table once that face is covered too."""
    steps, layout = [], EMPTY
    for count, face in enumerate(faces, 1):
        layout = _widened(problem, layout, face, frozenset(faces[:count]), deadline)
        steps.append((face, layout))
    return steps


def _widened(
    problem: Problem, layout: Layout, face: Face, covered: frozenset[Face], deadline: Deadline
) -> Layout:
    ranges = [problem.dots_range(vertex, covered) for vertex in face]
    sources: defaultdict[int, list[tuple[Block, Move]]] = defaultdict(list)
    for weight, block in layout.items():
        for move in problem.moves[face]:
            sources[weight + move.weight].append((block, move))
    widened: Layout = {}
    keys = entries = 0
    for weight, arrivals in sources.items():
        rows: list[Keys] = []
        columns: list[Keys] = []
        for block, move in arrivals:
            deadline.remaining()
            if len(reached := _columns_after(problem, block.columns, move)):
                columns.append(reached)
                rows.extend(_rows_after(problem, block.rows, face, move, ranges))
        if any(map(len, rows)):
            block = widened[weight] = Block(_merged(rows), _merged(columns))
            keys += len(block.rows) + len(block.columns)
            entries += len(block.rows) * len(block.columns)
        if keys > MAX_KEYS or entries > MAX_ENTRIES:
            raise too_large("its tables would not fit in memory")
    return widened


def _columns_after(problem: Problem, columns: Keys, move: Move) -> Keys:
    if move.kind is not None:
        columns = columns[problem.columns.digit(columns, move.kind) < problem.stock[move.kind]]
    return columns + problem.column_step(move)


def _rows_after(
    problem: Problem, rows: Keys, face: Face, move: Move, ranges: list[range]
) -> Iterator[Keys]:
    so_far = [problem.rows.digit(rows, vertex) for vertex in face]
    for turn in move.turns:
        fits = np.ones(len(rows), np.bool_)
        for there, dots, allowed in zip(so_far, turn, ranges, strict=True):
            fits &= (there >= allowed.start - dots) & (there < allowed.stop - dots)
        yield rows[fits] + problem.row_step(face, turn)


def _merged(runs: list[Keys]) -> Keys:
    """Each key once. A stable sort merges sorted runs, which is quicker than `np.unique`."""
    keys: Keys = np.sort(np.concatenate(runs), kind="stable")
    return keys.compress(np.append(True, keys[1:] != keys[:-1]))
