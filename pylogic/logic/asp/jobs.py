"""The workers that run clingo, and the names of their jobs."""

from __future__ import annotations

from pylogic.logic.workers.process import Confinement, Kind, Pool, Worker

CHILD = "pylogic.logic.asp.child"
CLINGO = Kind("clingo", f"{CHILD}.worker", python_flags=("-S",))
COUNTERS = ("choices", "conflicts", "grounding")
# clingo never frees a symbol, so a worker that has spent this long on one job is not kept.
LONG_JOB_SECONDS = 2.0


def new_pool(confinement: Confinement | None = None) -> Pool[Worker]:
    return Pool(lambda confined: Worker(CLINGO, confined), confinement, LONG_JOB_SECONDS)


POOL = new_pool()
