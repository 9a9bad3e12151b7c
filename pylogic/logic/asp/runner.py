"""Runs the encodings in asp/."""

from __future__ import annotations

import time
from collections.abc import Generator
from contextlib import closing
from functools import cache, lru_cache
from typing import Any

from pylogic.logic.asp.job import Job
from pylogic.logic.asp.values import asp_text, shown_value
from pylogic.logic.shipped import asp_program
from pylogic.logic.tasks import AspTask
from pylogic.logic.terms import Term


def run(task: AspTask, *, seed: int, timeout: float | None) -> Generator[list[Term]]:
    """The shown atoms of each model, lazily. They depend on the task and the seed alone."""
    started = time.monotonic()
    arguments: dict[str, Any] = {
        "path": _path(task.program),
        "facts": _facts_text(task.facts),
        "options": task.options,
        "seed": seed % 2**31,
    }
    name = "encodings.solve"
    if task.reuse or task.externals or task.assumptions:
        name = "encodings.solve_reusing"
        arguments["externals"] = list(map(asp_text, task.externals))
        arguments["assumptions"] = list(map(asp_text, task.assumptions))
    with closing(Job(name, arguments, timeout, spent=time.monotonic() - started)) as models:
        for atoms in models:
            yield list(map(shown_value, atoms))


@cache
def _path(program: str) -> str:
    return str(asp_program(program))


@lru_cache(maxsize=4)
def _facts_text(facts: tuple[Term, ...]) -> str:
    return "".join(f"{asp_text(fact)}.\n" for fact in facts)
