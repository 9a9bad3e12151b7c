"""Runs the programs in prolog/."""

from __future__ import annotations

from collections.abc import Generator
from operator import itemgetter
from typing import Any

from pylogic.logic.prolog.engines import Engines
from pylogic.logic.prolog.runtime import load_program
from pylogic.logic.prolog.search import Search
from pylogic.logic.tasks import PrologTask, drained

# A new engine must set up its random generator and grow its stacks: as much work as a small solve.
_engines = Engines()


def run(
    task: PrologTask, *, seed: int, timeout: float | None, statistics: dict[str, Any] | None = None
) -> Generator[Any, None, None]:
    """Each value of `Answer`, lazily. `statistics` is filled in when the search is over."""
    yield from drained(search(task, seed, timeout), statistics)


def search(task: PrologTask, seed: int, timeout: float | None) -> Search:
    module = load_program(task.program)
    job = ["bridge_jobs", "task", module, task.goal, list(task.bindings.items()), seed]
    return Search(_engines, job, timeout, convert=itemgetter(0))
