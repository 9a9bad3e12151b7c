"""The module and engines behind one `Prolog`. prolog/bridge/session.pl is the far side."""

from __future__ import annotations

import itertools
import weakref
from typing import Any

from pylogic.logic.deadline import Deadline
from pylogic.logic.prolog.engines import Engines
from pylogic.logic.prolog.output import PREFIX
from pylogic.logic.prolog.runtime import call, deepen_stack, load_program
from pylogic.logic.prolog.search import Search
from pylogic.logic.prolog.turns import turns

_numbers = itertools.count(1)
_living: weakref.WeakValueDictionary[str, Session] = weakref.WeakValueDictionary()


class Session:
    """Its clauses and engines are freed when it is dropped. Its operators stay."""

    def __init__(self, module: str | None = None) -> None:
        load_program("bridge/session")
        deepen_stack()
        self.module = module or f"{PREFIX}{next(_numbers)}"
        self.functions: Any = None  # Here, so that they last as long as any of its streams.
        self._engines = Engines(self.module)
        call("bridge_session:open_session(Module)", Module=self.module)
        weakref.finalize(self, _close, self.module, self._engines).atexit = False
        _living[self.module] = self

    def start(
        self, job: str | tuple[str, str], arguments: list[Any], timeout: float | None = None
    ) -> Search:
        """`job` is one that session.pl names, or a module and a predicate in it."""
        if timeout is not None:
            Deadline(timeout)  # Refuses what is no number of seconds.
        request = ["bridge_session", "session_job", self.module, job, arguments]
        return Search(self._engines, request, timeout, owner=self)

    def run(
        self, job: str | tuple[str, str], arguments: list[Any], timeout: float | None = None
    ) -> Any:
        """The result of a job that sends no answers."""
        return self.start(job, arguments, timeout).outcome()


def session_of(module: str) -> Session:
    """An answer outlives its session, and can still be printed with its operators."""
    return _living.get(module) or Session(module)


def _close(module: str, engines: Engines) -> None:
    engines.close()
    turns.give_up(module)
    call("bridge_session:close_session(Module)", Module=module)
