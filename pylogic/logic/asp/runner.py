"""Runs an encoding on an instance."""

from __future__ import annotations

import time
from collections.abc import Generator
from functools import cache, lru_cache
from typing import Any

from pylogic.logic.asp.jobs import CHILD, COUNTERS, POOL
from pylogic.logic.asp.values import asp_text, shown_value
from pylogic.logic.shipped import asp_program
from pylogic.logic.tasks import AspTask, drained
from pylogic.logic.terms import Term
from pylogic.logic.workers.job import Job
from pylogic.logic.workers.process import Pool, Worker

# With this fact, an encoding leaves out the rules that only pay on hard instances.
FIRST_TRY = "first_try.\n"


def run(
    task: AspTask,
    *,
    seed: int,
    timeout: float | None,
    statistics: dict[str, Any] | None = None,
    pool: Pool[Worker] | None = None,
) -> Generator[list[Term]]:
    """The shown atoms of each model, lazily. They depend on the task and the seed alone.

    If the facts hold `first_try` and the search is not soon over, it starts again without that one.
    `statistics` is filled in when the search is over.
    """
    started = time.monotonic()
    before, first_try, after = facts_text(task.facts).partition(FIRST_TRY)
    arguments: dict[str, Any] = {
        "path": _path(task.program),
        "facts": before + after,
        "first_try": first_try,
        "options": task.options,
        "seed": seed % 2**31,
    }
    name = f"{CHILD}.encodings.solve"
    if task.reuse or task.externals or task.assumptions:
        name = f"{CHILD}.encodings.solve_reusing"
        arguments["externals"] = list(map(asp_text, task.externals))
        arguments["assumptions"] = list(map(asp_text, task.assumptions))
    counters = () if statistics is None else COUNTERS
    job = Job(pool or POOL, name, arguments, timeout, time.monotonic() - started, counters=counters)
    yield from drained(job, statistics, lambda atoms: list(map(shown_value, atoms)))


@cache
def _path(program: str) -> str:
    return str(asp_program(program))


@lru_cache(maxsize=4)
def facts_text(facts: tuple[Term, ...]) -> str:
    return "".join(f"{asp_text(fact)}.\n" for fact in facts)
