"""The child processes that run clingo: one for each open job, and a few kept for the next."""

from __future__ import annotations

import os
import pickle
import select
import signal
import subprocess
import sys
import weakref
from pathlib import Path
from typing import Any

from pylogic.logic.errors import EngineUnavailable, ProgramError

MAX_IDLE = 4

# A short search spends much of its time in malloc. This lets glibc keep small blocks at hand.
_MALLOC_SETTINGS = {"GLIBC_TUNABLES": "glibc.malloc.tcache_count=8192:glibc.malloc.tcache_max=256"}
# `child` is imported by itself, not as a part of pylogic. Then it gets the parent's search path.
_START = """
import sys
_, parent, home, *path = sys.argv
sys.path.insert(0, home)
from child.serve import serve
sys.path = sys.path[1:] + path
serve(int(parent))
"""


class Child:
    """A process that runs `child.serve`. It ends when dropped, and when its parent ends."""

    def __init__(self) -> None:
        self._parent = os.getpid()
        folders = [Path(__file__).parent, *(Path(entry).absolute() for entry in sys.path if entry)]
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-S", "-P", "-c", _START, str(self._parent), *folders],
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
        self.send("next")
        kind, cause = self.receive()
        if kind == "error":
            self.end()
            raise EngineUnavailable(f"clingo cannot be loaded ({cause}): run `pip install clingo`")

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


def take_child() -> Child:
    # No lock: `pop` is atomic, and the collector may give a child back in the middle of this.
    while True:
        try:
            child = _idle.pop()
        except IndexError:
            return Child()
        if child.is_usable():
            return child


def give_back(child: Child) -> None:
    """Keep a child that is waiting for a request, if there is room."""
    if len(_idle) < MAX_IDLE and child.is_usable():
        child.send("close")
        _idle.append(child)
    else:
        child.end()
