"""Runs a puzzle's program, ours or a user's, in a worker that is kept for the next task.

A worker is bare, and holds at most one user's file. So that file inherits no more than in swipl,
and two files may declare the same module.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import lru_cache, partial
from time import monotonic
from typing import TYPE_CHECKING, Any

from pylogic.core.errors import ProgramError
from pylogic.core.tasks import PrologTask, drained
from pylogic.core.terms import Term
from pylogic.core.workers.job import SECONDS_TO_COUNT, Job
from pylogic.core.workers.process import Confinement, Kind, Pool
from pylogic.prolog.database import Database
from pylogic.prolog.kinds import BARE, FOR_USERS
from pylogic.prolog.tokens import encode, valid_text

if TYPE_CHECKING:
    from pylogic.core.explanations import Conflict


class Solver(Database):
    def __init__(self, kind: Kind, confinement: Confinement | None) -> None:
        super().__init__(is_bare=True, confinement=confinement, kind=kind)
        self.stamps: dict[str, object] = {}  # of the user's files, when they were read
        self.facts: tuple[Term, ...] | None = None  # the instance that it has
        self.has_tests = False

    def is_usable(self) -> bool:
        return super().is_usable() and all(_stamp(f) == stamp for f, stamp in self.stamps.items())

    def load(self, file: str, timeout: float | None) -> None:
        """A submission goes on with the clauses that were right, as in swipl."""
        try:
            self.run("bridge_program:consult_file", [valid_text(file)], timeout)
        except ProgramError as error:
            errors = self.worker.confinement and self.worker.confinement.load_errors
            if errors is None or not self.is_usable():
                raise
            errors += [str(error)]
        files = [file, *self.run("bridge_program:source_files", [])]
        self.stamps |= {file: _stamp(file) for file in files}

    def decoding(self, _heading: object) -> Callable[[Any], Any]:
        return lambda reply: self.decode(reply)[0]


def new_pool(confinement: Confinement | None = None) -> Pool[Solver]:
    return Pool(partial(Solver, FOR_USERS), confinement)


def run(
    task: PrologTask,
    *,
    seed: int,
    timeout: float | None,
    statistics: dict[str, Any] | None = None,
    pool: Pool[Solver] | None = None,
    reads_ahead: bool = False,
) -> Generator[Any, None, None]:
    """The task's answers, lazily. `statistics` is filled in when the search is over."""
    grace = 0.0 if statistics is None else SECONDS_TO_COUNT
    with loaded(task, timeout, pool) as (solver, module, loading):
        search = _search(solver, module, task, seed, timeout, grace)
        search.seconds_left -= loading
        search.reads_ahead = reads_ahead
        yield from drained(search, statistics)


def accepted(
    task: PrologTask, answers: list[Any], timeout: float | None, pool: Pool[Solver] | None
) -> Generator[list[Any], None, None]:
    """For each pair of atoms and costs, a list of that answer as the program spells it, if any."""
    with loaded(task, timeout, pool) as (solver, _, _):
        arguments = [_settings(task, 0), encode(answers).tokens]
        search = solver.start("bridge_instances:accepted", arguments, timeout, solver.decoding)
        yield from drained(search, None)


def rejection(
    task: PrologTask, atoms: list[Any], timeout: float, pool: Pool[Solver] | None
) -> Conflict | None:
    """The goals of the program that keep it from that answer, with the values that they fail on."""
    from pylogic.prolog.answers import Goal
    from pylogic.prolog.why import QUERY, failure

    with loaded(task, timeout, pool) as (solver, _, _):
        cost = ", _" if solver.run("bridge_instances:has_cost", []) else ""
        text = f"solution(Atoms{cost}), pylogic_problems:spells(Atoms, Wanted)"
        found = failure(solver, Goal(text, {"Wanted": atoms}), timeout)
    own = [rule for rule in found.rules if rule.file != QUERY and rule.detail] if found else []
    return replace(found, rules=own) if found and own and found.is_sound else None


def prepare(task: PrologTask, timeout: float | None, pool: Pool[Solver]) -> None:
    """Leave a worker in the pool that has loaded the task's program."""
    with loaded(task, timeout, pool, is_spent=False):
        pass


@contextmanager
def loaded(
    task: PrologTask,
    timeout: float | None,
    pool: Pool[Solver] | None,
    *,
    is_spent: bool = True,
    before: str | None = None,
) -> Iterator[tuple[Solver, str, float]]:
    """A worker, the program's module in it, and the seconds that a user's file took to load.

    Facts, and what a program has derived from them, cannot be taken back. So they spend a worker.
    `before` names a job to run ahead of a user's file.
    """
    pool = pool or (_pool_for(task.program) if task.is_users else _POOL)
    while (solver := pool.take()).stamps and solver.facts != task.facts:
        solver.end()
    try:
        if before and not solver.stamps:
            solver.run(before, [])
        module, seconds = _load(solver, task, timeout)
    except BaseException:
        solver.end()  # A program that is half loaded spoils its worker.
        raise
    try:
        yield solver, module, seconds
    finally:
        if is_spent and task.facts is not None:
            solver.end()
        pool.give_back(solver)


def _load(solver: Solver, task: PrologTask, timeout: float | None) -> tuple[str, float]:
    if task.solver == "cp-sat":  # Its import is no part of a search.
        solver.run(f"{solver.require('bridge/labeling')}:load_cp_sat", [])
    if not task.is_users:
        if not task.is_as_shipped:
            solver.require("bridge/labeling")  # and with it CLP(FD), before the clock starts
        return solver.require(task.program), 0.0
    started = monotonic()
    if not solver.stamps:
        if task.facts is not None:
            solver.run("bridge_instances:add_instance", [encode(task.facts).tokens], timeout)
            solver.facts = task.facts
        solver.load(task.program, timeout)
        if task.facts is not None:
            solver.run("bridge_instances:share_instance", [], timeout)
    return "user", monotonic() - started


def _settings(task: PrologTask, seed: int) -> list[object]:
    return [task.where or "true", task.solver, f"[{','.join(task.labeling or ['ff'])}]", seed]


def _search(
    solver: Solver, module: str, task: PrologTask, seed: int, timeout: float | None, grace: float
) -> Job:
    if task.facts is not None:
        settings = [_settings(task, seed)]
        return solver.start(
            "bridge_instances:answers", settings, timeout, solver.decoding, None, grace
        )
    if task.mark:
        afterwards = Term("marks", (solver.require("pencil_marks"), task.mark))
    elif task.labeling:
        afterwards = Term(
            "labeled", (task.answer, task.variables, task.solver, ",".join(task.labeling))
        )
    else:
        afterwards = Term("plain" if task.is_as_shipped else "value", (task.answer,))
    goals = [task.goal] if isinstance(task.goal, str) else task.goal
    bindings = [Term("=", binding) for binding in {task.answer: None, **task.bindings}.items()]
    tokens = encode([module, goals, bindings, task.where or "true", afterwards, seed]).tokens
    read = None if task.is_as_shipped else solver.decoding
    return solver.start("bridge_tasks:task", [tokens], timeout, read, None, grace)


def _stamp(file: str) -> object:
    with suppress(OSError):
        status = os.stat(file)  # noqa: PTH116
        return status.st_mtime_ns, status.st_size
    return None


@lru_cache(maxsize=8)
def _pool_for(_file: str) -> Pool[Solver]:
    return new_pool()


_POOL = Pool(partial(Solver, BARE))
