"""Where to cut the solid, and in which order to cover each half.

The tables grow with the number of ways to put dots on the border of the covered faces. A peg of
1 or 12 leaves far fewer ways than a peg of 7, so the best ring depends on the pegs.
"""

from __future__ import annotations

import heapq
from functools import cache
from typing import NamedTuple

import numpy as np

from pylogic.logic.deadline import Deadline
from pylogic.puzzles.icosoku.exact.problem import Problem
from pylogic.puzzles.icosoku.toy import Face

_BEAM_WIDTH = 150


class _Path(NamedTuple):
    cost: float
    rows: float
    order: tuple[Face, ...]


def cheapest_order(problem: Problem, deadline: Deadline) -> tuple[Face, ...]:
    """All the faces, by a beam search on estimated table sizes. Any order gives the same count."""
    # columns[n] is the number of ways to pick n tiles from the stock.
    columns = np.ones(1)
    for count in problem.stock.values():
        columns = np.convolve(columns, np.ones(count + 1))
    around = {vertex: problem.faces_at(vertex) for vertex in problem.pegs}
    beside = {f: [g for g in problem.faces if len({*f} & {*g}) == 2] for f in problem.faces}

    @cache
    def ways(vertex: str, covered: frozenset[Face]) -> int:
        return max(len(problem.dots_range(vertex, covered)), 1)

    beam: dict[frozenset[Face], _Path] = {frozenset(): _Path(0, 1, ())}
    for _ in problem.faces:
        longer: dict[frozenset[Face], _Path] = {}
        for covered, path in beam.items():
            deadline.remaining()
            for face in {f for inner in covered for f in beside[inner]} - covered or problem.faces:
                wider, rows = covered | {face}, path.rows
                for v in face:
                    rows *= ways(v, wider & around[v]) / ways(v, covered & around[v])
                cost = path.cost + rows * float(columns[len(wider.difference(problem.given))])
                if wider not in longer or cost < longer[wider].cost:
                    longer[wider] = _Path(cost, rows, (*path.order, face))
        beam = dict(heapq.nsmallest(_BEAM_WIDTH, longer.items(), key=lambda item: item[1]))
    (best,) = beam.values()
    return best.order
