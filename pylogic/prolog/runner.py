"""Runs a puzzle's program, ours or a user's, in a worker that is kept for the next task.

A worker is bare, and holds at most one user's file. So that file inherits no more than in swipl,
and two files may declare the same module.
"""

from __future__ import annotations

import os
from collections.abc import Generator
from contextlib import suppress
from functools import lru_cache
from time import monotonic
from typing import Any

from pylogic.core.tasks import PrologTask, drained
from pylogic.core.terms import Term
from pylogic.core.workers.job import Job
from pylogic.core.workers.process import Confinement, Pool
from pylogic.prolog.database import Database
from pylogic.prolog.tokens import encode, valid_text


class Solver(Database):
    def __init__(self, confinement: Confinement | None) -> None:
        super().__init__(is_bare=True, confinement=confinement)
        self.stamps: dict[str, object] = {}  # of the user's files, when they were read

    def is_usable(self) -> bool:
        return super().is_usable() and all(_stamp(f) == stamp for f, stamp in self.stamps.items())


def new_pool(confinement: Confinement | None = None) -> Pool[Solver]:
    return Pool(Solver, confinement)


def run(
    task: PrologTask,
    *,
    seed: int,
    timeout: float | None,
    statistics: dict[str, Any] | None = None,
    pool: Pool[Solver] | None = None,
) -> Generator[Any, None, None]:
    """The task's answers, lazily. `statistics` is filled in when the search is over."""
    pool = pool or (_pool_for(task.program) if task.is_users else _POOL)
    solver, module, loading = _loaded(task, timeout, pool)
    try:
        search = _search(solver, module, task, seed, timeout)
        search.seconds_left -= loading
        yield from drained(search, statistics)
    finally:
        pool.give_back(solver)


def prepare(task: PrologTask, timeout: float | None, pool: Pool[Solver]) -> None:
    """Leave a worker in the pool that has loaded the task's program."""
    pool.give_back(_loaded(task, timeout, pool)[0])


def _loaded(
    task: PrologTask, timeout: float | None, pool: Pool[Solver]
) -> tuple[Solver, str, float]:
    """A worker, the program's module in it, and the seconds that a user's file took to load."""
    solver = pool.take()
    try:
        if not task.is_as_shipped:
            solver.require("bridge/labeling")  # and with it CLP(FD), before the clock starts
        if not task.is_users:
            return solver, solver.require(task.program), 0.0
        started = monotonic()
        if not solver.stamps:
            solver.run("bridge_program:consult_file", [valid_text(task.program)], timeout)
            files = [task.program, *solver.run("bridge_program:source_files", [])]
            solver.stamps = {file: _stamp(file) for file in files}
    except BaseException:
        solver.end()  # A program that is half loaded spoils its worker.
        raise
    return solver, "user", monotonic() - started


def _search(solver: Solver, module: str, task: PrologTask, seed: int, timeout: float | None) -> Job:
    if task.mark:
        afterwards = Term("marks", (solver.require("pencil_marks"), task.mark))
    elif task.labeling:
        afterwards = Term("labeled", (task.answer, task.variables, ",".join(task.labeling)))
    else:
        afterwards = Term("plain" if task.is_as_shipped else "value", (task.answer,))
    goals = [task.goal] if isinstance(task.goal, str) else task.goal
    bindings = [Term("=", binding) for binding in {task.answer: None, **task.bindings}.items()]
    tokens = encode([module, goals, bindings, task.where or "true", afterwards, seed]).tokens
    read = None if task.is_as_shipped else lambda _: lambda reply: solver.decode(reply)[0]
    return solver.start("bridge_tasks:task", [tokens], timeout, read)


def _stamp(file: str) -> object:
    with suppress(OSError):
        status = os.stat(file)  # noqa: PTH116
        return status.st_mtime_ns, status.st_size
    return None


@lru_cache(maxsize=8)
def _pool_for(_file: str) -> Pool[Solver]:
    return new_pool()


_POOL = new_pool()
