"""One job in one SWI-Prolog engine, a reply at a time. prolog/bridge.pl is the far side."""

from __future__ import annotations

import copy
import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from math import inf
from threading import RLock, get_ident
from time import monotonic
from typing import Any

from pylogic.logic.errors import ProgramError, PylogicError
from pylogic.logic.prolog.engines import Engines, close_engine
from pylogic.logic.prolog.runtime import call, error_text
from pylogic.logic.prolog.turns import turns
from pylogic.logic.prolog.watchdog import watchdog
from pylogic.logic.prolog.watcher import Watcher, running
from pylogic.logic.swipl import import_janus


class Search:
    """The answers of a job, and then its `result`."""

    def __init__(
        self,
        engines: Engines,
        job: list[Any],
        timeout: float | None,
        convert: Callable[[list[Any]], Any] = list,
        owner: object = None,
    ) -> None:
        self.convert = convert
        self.comes_in_batches = False
        self.result: Any = None
        self._owner = owner  # Kept alive, and with it the clauses that the job runs.
        self._engines = engines
        self._janus = import_janus()
        self._lock = RLock()
        self._left = inf if timeout is None else timeout
        self._request: object = job
        self._waiting: deque[list[Any]] = deque()
        self._failure: PylogicError | None = None
        self._is_stepping = False
        self._seconds, self._inferences = 0.0, 0
        engine = engines.take()
        self._watcher = Watcher(engine[1], engines.session, timeout, turns.keep)
        self._engine: tuple[int, str] | None = engine

    def __iter__(self) -> Search:
        return self

    def __next__(self) -> Any:
        with self._lock:
            while not self._waiting:
                if self._engine is not None:
                    self._step()
                elif self._failure is None:
                    raise StopIteration
                else:  # Asked again, a stream that was stopped must not look complete.
                    raise copy.copy(self._failure)
            answer = self._waiting.popleft()
        return self.convert(answer)

    def outcome(self) -> Any:
        """The result of a job that sends no answers, and that no other thread knows of."""
        while self._engine is not None:
            self._step()
        return self.result

    def ready(self, seconds: float) -> bool:
        with self._lock:
            self._watcher.pause_at = until = monotonic() + seconds
            try:
                while self._engine is not None and not self._waiting:
                    if monotonic() >= until:
                        return False
                    self._step()
            finally:
                self._watcher.pause_at = inf
        return True

    @property
    def statistics(self) -> dict[str, Any]:
        if (engine := self._engine) and self._request == "next":
            counted = call("bridge_counting:inferences_so_far(Engine, Count)", Engine=engine[1])
            self._inferences = counted["Count"]
        return {"seconds": self._seconds, "inferences": self._inferences}

    def close(self) -> None:
        if not self._lock.acquire(blocking=False):
            self._watcher.stop(ProgramError("the query was closed by another thread"))
            self._lock.acquire()
        try:
            self._waiting.clear()
            if self._is_stepping:
                self._watcher.stop(ProgramError("the query was closed while it ran"))
            elif self._engine is not None:
                self._wind_up()
                with suppress(PylogicError):  # What is left is Ctrl-C in a cleanup handler.
                    self._watcher.deliver(searching=False)
        finally:
            self._lock.release()

    def __del__(self, is_finalizing: Callable[[], bool] = sys.is_finalizing) -> None:
        # By then this module's names may be gone, so the function is kept as a default.
        if not is_finalizing() and getattr(self, "_engine", None):
            self.close()

    def _step(self) -> None:
        if self._is_stepping:
            raise ProgramError("a query cannot ask for its own next answer")
        watcher = self._watcher
        try:
            if self._left <= 0:
                watcher.must_stop()
            reply: Any = "paused" if watcher.has_news and watcher.must_stop() else self._reply()
            if type(reply) is list:
                self._waiting += reply if self.comes_in_batches else (reply,)
            elif "error" in reply:
                watcher.error(*reply["error"])
            elif reply != "paused":
                self.result = reply["result"]
            if watcher.has_news:
                watcher.deliver(searching=reply == "paused")
        except BaseException as error:
            self._waiting.clear()
            self._failure = (
                copy.copy(error)
                if isinstance(error, PylogicError)
                else ProgramError(f"the query was stopped by {type(error).__name__}")
            )
            self._wind_up()
            raise

    def _wind_up(self) -> None:
        """End the job wherever it is, so that its cleanup handlers run and its engine is free."""
        if self._engine is not None and self._request != "next":  # It has not begun.
            engine, self._engine = self._engine, None
            self._engines.give_back(engine)
        self._watcher.unwinding()
        while self._engine is not None:
            self._request = "stop"
            self._reply()

    def _reply(self) -> Any:
        engine, watcher, thread = self._engine, self._watcher, get_ident()
        assert engine is not None
        outer, reply, started = running.get(thread), None, monotonic()
        watcher.stop_at = started + self._left
        watcher.caller = outer if outer is not None and outer.is_in_function else None
        try:
            self._is_stepping = True
            running[thread] = watcher
            watcher.signs_of_life += 1
            if watcher.session != turns.session:
                turns.keep(watcher)
            if not watchdog.is_awake:
                watchdog.wake()
            request, self._request = self._request, "next"
            reply = self._post(engine[1], request)
            if type(reply) is dict:
                self._inferences = reply["inferences"]
            return reply
        except self._janus.PrologError as error:
            return {"error": [error_text(error), []]}
        finally:
            self._is_stepping = False
            seconds = monotonic() - started
            self._seconds += seconds
            self._left -= seconds
            if type(reply) is not list and reply != "paused":
                self._engine = None
                if reply is None:  # There is no telling what state it is in.
                    close_engine(engine[1])
                else:
                    self._engines.give_back(engine)
            if outer is None:
                running.pop(thread, None)
            else:
                running[thread] = outer
                turns.keep(outer)

    def _post(self, engine: str, request: object) -> Any:
        # apply_once is much the quicker, but crashes in a thread that Prolog does not know.
        if self._janus.engine() >= 0:
            return self._janus.apply_once("system", "engine_post", engine, request)
        inputs = {"Engine": engine, "Request": request}
        return self._janus.query_once("engine_post(Engine, Request, Reply)", inputs)["Reply"]
