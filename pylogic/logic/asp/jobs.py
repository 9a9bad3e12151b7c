"""The child processes that run clingo, and the names of their jobs."""

from __future__ import annotations

from pylogic.logic.children.process import Confinement, Pool

CHILD = "pylogic.logic.asp.child"
COUNTERS = ("choices", "conflicts", "grounding")
# clingo never frees a symbol, so a child that has worked this long on one job is not kept.
LONG_JOB_SECONDS = 2.0


def new_pool(confinement: Confinement | None = None) -> Pool:
    return Pool("clingo", f"{CHILD}.home", "-S", confinement=confinement, long_job=LONG_JOB_SECONDS)


POOL = new_pool()
