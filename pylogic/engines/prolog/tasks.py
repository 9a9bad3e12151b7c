"""Runs the programs in prolog/."""

from __future__ import annotations

from collections.abc import Generator
from operator import itemgetter
from typing import Any

from pylogic.engines.prolog.runtime import call, load_program
from pylogic.engines.prolog.search import Search, close_engine, open_engine
from pylogic.tasks import PrologTask

_HEARTBEAT = 8192
_MOST_IDLE_ENGINES = 2

# A new engine must set up its random generator and grow its stacks: as much work as a small solve.
_idle: list[str] = []


def run(task: PrologTask, *, seed: int, timeout: float | None) -> Generator[Any, None, None]:
    """Each value of `Answer`, lazily."""
    module = load_program(task.program)
    engine = _take_engine()
    search = Search(engine, timeout, release=_keep_engine, convert=itemgetter(0))
    try:
        call(
            "bridge:start_job(Engine, bridge:task(Module, Goal, Inputs, Seed))",
            Engine=engine,
            Module=module,
            Goal=task.goal,
            Inputs=list(task.bindings.items()),
            Seed=seed,
        )
        yield from search
    finally:
        search.close()


def _take_engine() -> str:
    try:
        return _idle.pop()
    except IndexError:
        return open_engine(_HEARTBEAT)


def _keep_engine(engine: str) -> None:
    if len(_idle) < _MOST_IDLE_ENGINES:
        _idle.append(engine)
    else:
        close_engine(engine)
