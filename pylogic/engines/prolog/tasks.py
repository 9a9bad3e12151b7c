"""Runs the programs in prolog/."""

from __future__ import annotations

import itertools
import sys
import time
from collections.abc import Generator
from typing import Any

from pylogic.engines.prolog.runtime import call, load_program
from pylogic.errors import ProgramError, SolveTimeout
from pylogic.tasks import PrologTask

_numbers = itertools.count()


def run(task: PrologTask, *, seed: int, timeout: float | None) -> Generator[Any, None, None]:
    """Each value of `Answer`, lazily."""
    load_program(task.program)
    name = f"pylogic_stream_{next(_numbers)}"
    spent = 0.0
    try:
        call(
            "bridge:open_task(Name, Module, Goal, Inputs, Seed)",
            Name=name,
            Module=task.program,
            Goal=task.goal,
            Inputs=list(task.bindings.items()),
            Seed=seed,
        )
        while True:
            if timeout is not None and spent >= timeout:
                raise SolveTimeout(f"out of time after {timeout:g} s")
            started = time.monotonic()
            reply = call("bridge:next_reply(Name, Reply)", Name=name)["Reply"]
            spent += time.monotonic() - started
            if isinstance(reply, list):
                yield reply[0]
            elif reply[0] == "done":
                return
            elif reply[0] == "error":
                raise ProgramError(reply[1])
    finally:
        if not sys.is_finalizing():
            call("bridge:close_stream(Name)", Name=name)
