"""The child processes that run clingo, and the names of their jobs."""

from __future__ import annotations

from pylogic.logic.children.process import Confinement, Pool

CHILD = "pylogic.logic.asp.child"
COUNTERS = ("choices", "conflicts", "grounding")


def new_pool(confinement: Confinement | None = None) -> Pool:
    return Pool("clingo", f"{CHILD}.home", "-S", confinement=confinement)


POOL = new_pool()
