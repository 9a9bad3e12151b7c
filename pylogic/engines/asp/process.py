"""Runs jobs in child processes: one child for each open job, and a few kept for the next."""

from __future__ import annotations

import os
import pickle
import select
import signal
import subprocess
import sys
import threading
import time
import weakref
from pathlib import Path
from typing import Any

import pylogic
from pylogic.deadline import Deadline
from pylogic.errors import EngineUnavailable, ProgramError, PylogicError, SolveTimeout

MAX_IDLE = 4
# clingo never frees a symbol, so a child that has worked this long on one job is not kept.
LONG_JOB_SECONDS = 2.0
POLL_SECONDS = 0.05

# A short search spends a quarter of its time in malloc. Other C libraries ignore this.
_MALLOC_SETTINGS = {"GLIBC_TUNABLES": "glibc.malloc.tcache_count=8192"}
_START = (
    "import sys; sys.path += sys.argv[2:]; "
    "from pylogic.engines.asp.child.serve import serve; serve(int(sys.argv[1]))"
)


class Child:
    """A process that runs `child.serve`. It ends when dropped, and when its parent ends."""

    def __init__(self) -> None:
        self._parent = os.getpid()
        folders = [Path(pylogic.__file__).parent.parent, *map(Path, filter(None, sys.path))]
        path = [folder.absolute() for folder in folders]
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-S", "-P", "-c", _START, str(self._parent), *path],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                bufsize=0,
                env={**_MALLOC_SETTINGS, **os.environ},
                process_group=0,  # Ctrl-C at the terminal is for the parent alone.
            )
        except OSError as error:
            raise EngineUnavailable(f"cannot start a process for clingo: {error}") from None
        self.end = weakref.finalize(self, _end, self._process, self._parent)
        assert self._process.stdin
        assert self._process.stdout
        self._requests = self._process.stdin.fileno()
        self._replies = os.fdopen(self._process.stdout.fileno(), "rb", closefd=False)
        self._poll = select.poll()
        self._poll.register(self._replies, select.POLLIN)

    def is_ours(self) -> bool:
        """False in a forked copy of the parent, which must leave the child alone."""
        return self._parent == os.getpid()

    def is_usable(self) -> bool:
        return self.is_ours() and self._process.poll() is None

    def send(self, request: object) -> None:
        data = memoryview(pickle.dumps(request))
        try:
            while data:
                data = data[os.write(self._requests, data) :]
        except BrokenPipeError:
            pass  # `receive` says how it died.

    def has_replied(self, seconds: float) -> bool:
        return bool(self._poll.poll(1000 * seconds))

    def receive(self) -> tuple[str, Any]:
        try:
            kind, value = pickle.load(self._replies)
        except (EOFError, pickle.UnpicklingError):
            raise ProgramError(_cause_of_death(self._process.wait())) from None
        return kind, value

    def signal(self, number: int) -> None:
        self._process.send_signal(number)


def _end(process: subprocess.Popen[bytes], parent: int) -> None:
    if parent == os.getpid():
        with process:
            process.kill()


def _cause_of_death(status: int) -> str:
    causes: dict[int, str] = {
        signal.SIGFPE: "clingo crashed on arithmetic, as in the least integer divided by -1",
        signal.SIGSEGV: "clingo crashed, perhaps on a term that is nested too deeply",
        signal.SIGKILL: "clingo was killed, perhaps because memory ran out",
    }
    return causes.get(-status, f"clingo ended unexpectedly, with status {status}")


_idle: list[Child] = []


def _take_child() -> Child:
    # No lock: `pop` is atomic, and the collector may give a child back in the middle of this.
    while True:
        try:
            child = _idle.pop()
        except IndexError:
            return Child()
        if child.is_usable():
            return child


class Job:
    """The values of a generator in `child`, named "module.function", computed on demand.

    `timeout` limits the time spent waiting for them. A job that was stopped keeps raising its
    error, so that it never looks finished.
    """

    def __init__(self, name: str, arguments: dict[str, Any], timeout: float | None) -> None:
        self._child: Child | None = None
        self.lock = threading.RLock()
        self._request: object = (name, arguments)
        self._is_working = False
        self._reply: tuple[str, Any] | None = None
        self._failure: PylogicError | None = None
        self._spent = 0.0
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

    def __del__(self) -> None:
        if not sys.is_finalizing():
            self._release()

    def _advance(self, seconds: float) -> None:
        started = time.monotonic()
        left = self._timeout - self._spent
        until = started + min(seconds, left)
        if left > 0:
            child = self._set_to_work()
            # Short polls: a signal that another thread receives does not end this thread's wait.
            while not (replied := child.has_replied(_pause_before(until))):
                if time.monotonic() >= until:
                    break
            self._spent += time.monotonic() - started
            if replied:
                return self._accept(*child.receive())
            if seconds < left:
                return child.signal(signal.SIGSTOP)
        raise SolveTimeout(f"out of time after {self._timeout:g} s")

    def _set_to_work(self) -> Child:
        if self._child is None:
            self._child = _take_child()
        elif not self._child.is_ours():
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
        if kind == "unavailable":
            raise EngineUnavailable(f"clingo cannot be loaded ({value}): run `pip install clingo`")
        self._reply = kind, value
        if kind == "end":
            self._release()

    def _release(self) -> None:
        child, self._child = self._child, None
        if child is None:
            return
        worth_keeping = self._spent < LONG_JOB_SECONDS and len(_idle) < MAX_IDLE
        if worth_keeping and not self._is_working and child.is_ours() and child.end.alive:
            child.send("close")
            _idle.append(child)
        else:
            child.end()


def _pause_before(until: float) -> float:
    return max(0.0, min(POLL_SECONDS, until - time.monotonic()))
