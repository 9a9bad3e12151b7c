"""Reads many literals of a model at once, as the bits of its costs.

`Model.is_true` takes a call for each, which adds up to a third of a small solve.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import clingo

from . import aspif

BITS = 30  # A cost has to fit into 32.


class Reading:
    """`statements` go into a ground program without costs, to be solved with `OPTION`."""

    OPTION = "--opt-mode=enum"  # Without a bound, costs are reported but steer nothing.

    def __init__(self, literals: Sequence[int]) -> None:
        runs = [literals[start : start + BITS] for start in range(0, len(literals), BITS)]
        self.statements = b"".join(
            aspif.minimize(priority, ((literal, 1 << bit) for bit, literal in enumerate(run)))
            for priority, run in enumerate(runs)
        )

    @staticmethod
    def logger(code: clingo.MessageCode, message: str) -> None:
        """Drops clingo's remark that there is no bound. The grounder has made any others."""

    @staticmethod
    def truths(model: clingo.Model) -> Iterable[bool]:
        """Of the literals in order, up to the last that holds."""
        costs = zip(model.priority, model.cost, strict=True)
        bits = sum(cost << BITS * priority for priority, cost in costs)
        return map("1".__eq__, reversed(f"{bits:b}"))
