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

from pylogic.core.tasks import PrologTask, RelationTask, drained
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
    task: PrologTask | RelationTask,
    *,
    seed: int,
    timeout: float | None,
    statistics: dict[str, Any] | None = None,
    pool: Pool[Solver] | None = None,
) -> Generator[Any, None, None]:
    """The task's answers, lazily. `statistics` is filled in when the search is over."""
    is_users = isinstance(task, RelationTask) and task.is_users
    pool = pool or (_pool_for(task.program) if is_users else _POOL)
    solver, module, loading = _loaded(task, timeout, pool)
    try:
        search = _search(solver, module, task, seed, timeout)
        search.seconds_left -= loading
        yield from drained(search, statistics)
    finally:
        pool.give_back(solver)


def prepare(task: PrologTask | RelationTask, timeout: float | None, pool: Pool[Solver]) -> None:
    """Leave a worker in the pool that has loaded the task's program."""
    pool.give_back(_loaded(task, timeout, pool)[0])


def _loaded(
    task: PrologTask | RelationTask, timeout: float | None, pool: Pool[Solver]
) -> tuple[Solver, str, float]:
    """A worker, the program's module in it, and the seconds that a user's file took to load."""
    solver = pool.take()
    try:
        if isinstance(task, RelationTask):
            for program in filter(None, ("bridge/labeling", task.reader)):
                solver.require(program)
        if not (isinstance(task, RelationTask) and task.is_users):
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


def _search(
    solver: Solver, module: str, task: PrologTask | RelationTask, seed: int, timeout: float | None
) -> Job:
    if isinstance(task, PrologTask):
        arguments = [module, task.goal, list(task.bindings.items()), seed]
        return solver.start("bridge_jobs:task", arguments, timeout)
    relation = task.relation
    if task.reader:
        afterwards = Term("marks", (solver.require(task.reader), relation.mark))
    elif task.labeling:
        afterwards = Term("labeled", (relation.answer, relation.variables, ",".join(task.labeling)))
    else:
        afterwards = Term("value", (relation.answer,))
    request = [
        module,
        relation.posting if task.labeling or task.reader else relation.solving,
        [Term("=", binding) for binding in relation.arguments.items()],
        task.where or "true",
        afterwards,
        seed,
    ]
    return solver.start(
        "bridge_labeling:relation_answers",
        [encode(request).tokens],
        timeout,
        lambda _: lambda tokens: solver.decode(tokens)[0],
    )


def _stamp(file: str) -> object:
    with suppress(OSError):
        status = os.stat(file)  # noqa: PTH116
        return status.st_mtime_ns, status.st_size
    return None


@lru_cache(maxsize=8)
def _pool_for(_file: str) -> Pool[Solver]:
    return new_pool()


_POOL = new_pool()
