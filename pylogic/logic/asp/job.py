"""A lazy stream of values from a child process, with a time limit."""

from __future__ import annotations

import signal
import sys
import threading
import time
from collections.abc import Callable
from typing import Any

from pylogic.logic.asp.process import Child, give_back, take_child
from pylogic.logic.deadline import Deadline, out_of_time
from pylogic.logic.errors import ProgramError, PylogicError, warn

# clingo never frees a symbol, so a child that has worked this long on one job is not kept.
LONG_JOB_SECONDS = 2.0
# Starting a child never uses up the last of a timeout. Otherwise one short timeout, which kills
# its child, would make every later call with that timeout run out too.
SECONDS_LEFT_AFTER_START = 0.1
POLL_SECONDS = 0.05


class Job:
    """The values of a generator in `child`, named "module.function", computed on demand.

    `timeout` limits the time spent waiting for them, on top of what was `spent` before.
    A job that was stopped keeps raising its error, so that it never looks finished.
    One that `runs_scripts` gets a new child, which no other job will use.
    """

    def __init__(
        self,
        name: str,
        arguments: dict[str, Any],
        timeout: float | None,
        spent: float = 0.0,
        *,
        runs_scripts: bool = False,
    ) -> None:
        self._child: Child | None = None
        self.lock = threading.RLock()
        self._request: object = (name, arguments)
        self._is_working = False
        self._reply: tuple[str, Any] | None = None
        self._failure: PylogicError | None = None
        self._spent = spent
        self._runs_scripts = runs_scripts
        Deadline(timeout)  # Refuses a senseless timeout.
        self._timeout = float("inf") if timeout is None else timeout

    def __iter__(self) -> Job:
        return self

    def __next__(self) -> Any:
        with self.lock:
            self.ready(float("inf"))
            if self._failure is not None:
                raise self._failure
            assert self._reply is not None
            kind, value = self._reply
            if kind == "end":
                raise StopIteration
            self._reply = None
            return value

    def ready(self, seconds: float) -> bool:
        """Let the child work for at most so long. True once `next` will return or raise at once."""
        with self.lock:
            if self._reply is None and self._failure is None:
                try:
                    self._advance(seconds)
                except PylogicError as error:
                    self._failure = error
                    self._release()
                except BaseException:
                    self._failure = ProgramError("this search was interrupted; start it again")
                    self._release()
                    raise
            return self._reply is not None or self._failure is not None

    def close(self) -> None:
        with self.lock:
            self._reply = ("end", None)
            self._release()

    def __del__(self, is_finalizing: Callable[[], bool] = sys.is_finalizing) -> None:
        # By then this module's names may be gone, so the function is kept as a default.
        if not is_finalizing():
            self._release()

    def _advance(self, seconds: float) -> None:
        if self._child is None and self._spent < self._timeout:
            self._child = self._timed_start()
        started = time.monotonic()
        left = self._timeout - self._spent
        until = started + min(seconds, left)
        if left > 0:
            child = self._set_to_work()
            reply = _wait_for_reply(child, until)
            self._spent += time.monotonic() - started
            if reply is not None:
                return self._accept(*reply)
            if seconds < left:
                return child.signal(signal.SIGSTOP)
        raise out_of_time(self._timeout)

    def _timed_start(self) -> Child:
        started = time.monotonic()
        child = Child() if self._runs_scripts else take_child()
        spare = max(0.0, self._timeout - self._spent - SECONDS_LEFT_AFTER_START)
        self._spent += min(time.monotonic() - started, spare)
        return child

    def _set_to_work(self) -> Child:
        assert self._child is not None
        if not self._child.is_ours():
            raise ProgramError("this search belongs to the process that started it")
        if self._is_working:
            self._child.signal(signal.SIGCONT)
        else:
            self._is_working = True
            self._child.send(self._request)
            self._request = "next"
        return self._child

    def _accept(self, kind: str, value: Any) -> None:
        self._is_working = False
        if kind == "error":
            raise ProgramError(value)
        self._reply = kind, value
        if kind == "end":
            self._release()

    def _release(self) -> None:
        child, self._child = self._child, None
        if child is None:
            return
        if self._is_working or self._runs_scripts or self._spent > LONG_JOB_SECONDS:
            child.end()
        else:
            give_back(child)


def _wait_for_reply(child: Child, until: float) -> tuple[str, Any] | None:
    """Passes on the warnings and the output that come before it."""
    while True:
        # Short polls: a signal that another thread receives does not end this thread's wait.
        if child.has_replied(max(0.0, min(POLL_SECONDS, until - time.monotonic()))):
            kind, value = child.receive()
            if kind == "warning":
                warn(value)
            elif kind in ("stdout", "stderr"):
                print(value, end="", file=getattr(sys, kind), flush=True)
            else:
                return kind, value
            child.send("next")
        if time.monotonic() >= until:
            return None
