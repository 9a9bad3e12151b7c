"""SWI-Prolog's engines, which are kept for the next job."""

from __future__ import annotations

import itertools
from contextlib import suppress
from typing import ClassVar
from weakref import WeakSet

from pylogic.logic.prolog.runtime import call

_MOST_IDLE_ENGINES = 2
_numbers = itertools.count()


class Engines:
    """Hands out engines, the oldest first: it remembers most, and has grown its stacks."""

    living: ClassVar[WeakSet[Engines]] = WeakSet()

    def __init__(self, session: str | None = None) -> None:
        self.living.add(self)
        self.session = session
        self._idle: list[tuple[int, str]] = []

    def take(self) -> tuple[int, str]:
        try:
            return self._idle.pop()
        except IndexError:
            number = next(_numbers)
            name = f"pylogic_engine_{number}"
            call("bridge_jobs:open_engine(Name)", Name=name)
            return number, name

    def give_back(self, engine: tuple[int, str]) -> None:
        self._idle.append(engine)
        if len(self._idle) > 1:
            self._idle.sort(reverse=True)
            self.close(keep=_MOST_IDLE_ENGINES)

    def clear_last_jobs(self) -> None:
        """An idle engine still holds the terms of its last job."""
        taken = []
        with suppress(IndexError):
            while True:
                taken.append(self._idle.pop())
        for engine in taken:
            call("engine_post(Name, [bridge_objects, tidy], _)", Name=engine[1])
            self.give_back(engine)

    def close(self, keep: int = 0) -> None:
        while len(self._idle) > keep:
            try:
                close_engine(self._idle.pop(0)[1])
            except IndexError:  # Another thread took it.
                return


def close_engine(name: str) -> None:
    call("bridge_jobs:close_engine(Name)", Name=name)
