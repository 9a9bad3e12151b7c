"""The child processes that run Prolog: for a user's file, and wherever a search may be killed."""

from __future__ import annotations

from collections.abc import Generator
from functools import lru_cache
from typing import Any

from pylogic.logic.children.job import Job
from pylogic.logic.children.process import Confinement, Pool
from pylogic.logic.tasks import PrologTask, RelationTask, drained

HOME = "pylogic.logic.prolog.home"


def new_pool(confinement: Confinement | None = None) -> Pool:
    """For one program."""
    return Pool("Prolog", HOME, confinement=confinement)


def run_in_child(
    task: PrologTask | RelationTask,
    seed: int,
    timeout: float | None,
    statistics: dict[str, Any] | None,
    pool: Pool | None,
) -> Generator[Any, None, None]:
    yield from drained(loaded(task, seed, timeout, pool or _pool_for(task.program)), statistics)


def loaded(task: PrologTask | RelationTask, seed: int, timeout: float | None, pool: Pool) -> Job:
    """A job whose program is loaded, and whose search is yet to begin."""
    while True:
        pool.give_back(pool.take())  # Starting Prolog does not count against the timeout.
        job = Job(
            pool,
            f"{HOME}.answers",
            {"task": task, "seed": seed},
            timeout,
            counters=["inferences"],
            ends_on_error=True,
        )
        if next(job):
            job.ends_on_error = False  # Only a program that is half loaded spoils its child.
            return job
        job.abandon()


@lru_cache(maxsize=8)
def _pool_for(_file: str) -> Pool:
    return new_pool()
