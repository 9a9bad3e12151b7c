"""The debugger's ports for one goal."""

from __future__ import annotations

import itertools
from functools import partial
from typing import Any

from pylogic.logic.errors import ProgramError, SolveTimeout
from pylogic.logic.markup import Pictured
from pylogic.logic.prolog.bindings import Answer, Goal
from pylogic.logic.prolog.database import Database
from pylogic.logic.prolog.steps import Call, Step, counted, indented, most_steps

_keys = itertools.count()


class Trace(Pictured):
    """The `steps` of a goal, and its first `answer` or the `error` that it raised, if any.

    Unless it is `complete`, the goal was cut off, and having no answer does not mean failure.
    """

    def __init__(
        self, ports: list[Any], answer: Answer | None, error: ProgramError | None, cut_off: str
    ) -> None:
        self._ports = ports  # Flat, unlike the calls, which may nest too deeply to be copied.
        self.steps = _steps_and_calls(ports)[0]
        self.answer, self.error, self.complete = answer, error, not cut_off
        if cut_off:
            self._ending = f"Incomplete: {cut_off}"
        else:
            self._ending = f"Error: {error}" if error else f"{answer or 'false'}."

    def __repr__(self) -> str:
        lines = (indented(depth, f"{port.title()}: {goal}") for port, depth, goal in self.steps)
        return "\n".join([*lines, self._ending])

    def svg(self) -> str:
        """The picture of the call tree."""
        from pylogic.logic.pictures.calls import draw

        return draw(_steps_and_calls(self._ports)[1], self._ending)


def record(database: Database, goal: Goal, limit: int | None, timeout: float | None) -> Trace:
    most, key = most_steps(limit), next(_keys)
    goal.check(database, timeout)
    arguments, read = [*goal.arguments, key, most], partial(goal.reader, database)
    answer, stopped = None, None
    try:
        answer = database.run(
            "bridge_queries:traced_answers", arguments, timeout, read, goal.encoded
        )
    except (ProgramError, SolveTimeout) as error:
        stopped = error
    finally:
        ports = database.run("bridge_tracer:take_ports", [key])
    if len(ports) > most:
        return Trace(ports[:most], None, None, f"cut off at the limit of {counted(most, 'port')}")
    if isinstance(stopped, SolveTimeout):
        return Trace(ports, None, None, f"cut off, {stopped}")
    return Trace(ports, answer, stopped, "")


def _steps_and_calls(ports: list[Any]) -> tuple[list[Step], list[Step | Call]]:
    """A call's first port names its caller's frame. A frame belongs to the last call to take it."""
    top = Call([])
    steps, frames = [], {"none": (0, top)}
    for port, frame, caller, goal in ports:
        if caller != "known":
            depth, parent = frames[caller]
            frames[frame] = depth + 1, Call([])
            parent.history.append(frames[frame][1])
        depth, called = frames[frame]
        steps.append(Step(port, depth, goal))
        called.history.append(steps[-1])
    return steps, top.history
