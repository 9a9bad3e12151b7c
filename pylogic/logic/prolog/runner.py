"""Runs the programs in prolog/."""

from __future__ import annotations

from collections.abc import Generator
from contextlib import closing
from operator import itemgetter
from typing import Any

from pylogic.logic.prolog.runtime import load_program
from pylogic.logic.prolog.search import Engines, Search
from pylogic.logic.tasks import PrologTask

# A new engine must set up its random generator and grow its stacks: as much work as a small solve.
_engines = Engines()


def run(task: PrologTask, *, seed: int, timeout: float | None) -> Generator[Any, None, None]:
    """Each value of `Answer`, lazily."""
    module = load_program(task.program)
    job = ["bridge_jobs", "task", module, task.goal, list(task.bindings.items()), seed]
    with closing(Search(_engines, job, timeout, convert=itemgetter(0))) as search:
        yield from search
