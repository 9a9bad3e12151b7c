"""One job in one SWI-Prolog engine, a reply at a time. prolog/bridge.pl is the far side."""

from __future__ import annotations

import itertools
import sys
import threading
from collections.abc import Callable
from time import monotonic
from typing import Any

from pylogic.engines.prolog.runtime import call, error_text
from pylogic.engines.prolog.watcher import Watcher, for_users, watchers
from pylogic.engines.swipl import import_janus
from pylogic.errors import ProgramError, PylogicError

_numbers = itertools.count()


def open_engine(heartbeat: int) -> str:
    """The name of a new engine, which looks at the clock every `heartbeat` inferences."""
    name = f"pylogic_stream_{next(_numbers)}"
    call("bridge:open_stream(Name, Heartbeat)", Name=name, Heartbeat=heartbeat)
    return name


def close_engine(name: str) -> None:
    call("bridge:close_stream(Name)", Name=name)


class Search:
    """The answers of a job. `release` takes the engine back once the job has finished."""

    def __init__(
        self,
        engine: str,
        timeout: float | None,
        release: Callable[[str], None] = close_engine,
        convert: Callable[[list[Any]], Any] = list,
        owner: object = None,
    ) -> None:
        self._owner = owner  # Kept alive, and with it the clauses that the job runs.
        self.convert = convert
        self._engine = engine
        self._release = release
        self._janus = import_janus()
        self._lock = threading.RLock()
        self._watcher = watchers[engine] = Watcher(timeout)
        self._open = True
        self._at_answer = False
        self._waiting: list[Any] | None = None
        self._failure: tuple[type[PylogicError], str] | None = None

    def __iter__(self) -> Search:
        return self

    def __next__(self) -> Any:
        with self._lock:
            while (answer := self._waiting) is None:
                if self._open:
                    self._step()
                elif self._failure is None:
                    raise StopIteration
                else:  # Asked again, a stream that was stopped must not look complete.
                    raise self._failure[0](self._failure[1])
            self._waiting = None
        return self.convert(answer)

    def ready(self, seconds: float) -> bool:
        until = monotonic() + seconds
        with self._lock:
            while self._open and self._waiting is None:
                if monotonic() >= until:
                    return False
                self._step()
        return True

    def close(self) -> None:
        if not self._lock.acquire(blocking=False):
            self._watcher.stop(ProgramError("the query was closed by another thread"))
            self._lock.acquire()
        try:
            self._waiting = None
            self._finish(close_engine if not self._at_answer else self._end_job)
        finally:
            self._lock.release()

    def __del__(self) -> None:
        if not sys.is_finalizing():
            self.close()

    def _step(self) -> None:
        watcher = self._watcher
        self._at_answer = False
        try:
            reply = self._reply() if watcher.timeout is None else self._timed_reply()
            if watcher.has_news:
                watcher.deliver(searching=reply == "tick")
            if type(reply) is list:
                self._waiting = reply
                self._at_answer = True
            elif reply == "done":
                self._finish(self._release)
            elif reply != "tick":
                raise ProgramError(for_users(reply[1]))
        except BaseException as error:
            self._failure = (
                (type(error), str(error))
                if isinstance(error, PylogicError)
                else (ProgramError, f"the query was stopped by {type(error).__name__}")
            )
            self._finish(close_engine)
            raise

    def _timed_reply(self) -> Any:
        watcher = self._watcher
        if watcher.must_stop():
            return "tick"
        watcher.resumed = monotonic()
        reply = self._reply()
        watcher.spent += monotonic() - watcher.resumed
        watcher.resumed = None
        return reply

    def _reply(self) -> Any:
        janus = self._janus
        try:
            # apply_once is much the quicker, but crashes in a thread that Prolog does not know.
            if janus.engine() >= 0:
                return janus.apply_once("system", "engine_next", self._engine)
            return janus.query_once("engine_next(Name, Reply)", {"Name": self._engine})["Reply"]
        except janus.PrologError as error:
            return "error", error_text(error)

    def _end_job(self, engine: str) -> None:
        call("bridge:end_job(Name)", Name=engine)
        self._release(engine)

    def _finish(self, dispose: Callable[[str], None]) -> None:
        if self._open:
            self._open = False
            del watchers[self._engine]
            dispose(self._engine)
