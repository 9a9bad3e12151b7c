"""Starting, keeping and ending child processes."""

from __future__ import annotations

import os
import pickle
import select
import signal
import subprocess
import sys
import weakref
from pathlib import Path
from threading import Event
from typing import Any, NamedTuple

from pylogic.logic.errors import EngineUnavailable, ProgramError

MAX_IDLE = 4

# A short search spends much of its time in malloc. This lets glibc keep small blocks at hand.
_MALLOC_SETTINGS = {"GLIBC_TUNABLES": "glibc.malloc.tcache_count=8192:glibc.malloc.tcache_max=256"}
# The child imports this very pylogic. Then it gets the parent's search path.
_START = """
import sys
_, parent, home, megabytes, root, *path = sys.argv
sys.path.insert(0, root)
from pylogic.logic.children.serve import serve
sys.path = sys.path[1:] + path
serve(int(parent), home, int(megabytes))
"""


class Confinement(NamedTuple):
    """Where a child works, and how much memory it may take. What it prints is dropped."""

    folder: Path
    megabytes: int
    stop: Event | None = None  # Once another thread sets it, every job raises an error.


class Pool:
    """The children of one engine: one for each open job, and a few kept for the next.

    `home` names the module that starts the engine, and `flags` are Python's. A child is not kept
    after a job of over `long_job` seconds.
    """

    def __init__(
        self,
        engine: str,
        home: str,
        *flags: str,
        confinement: Confinement | None = None,
        long_job: float = float("inf"),
    ) -> None:
        self.engine, self.home, self.flags, self.confinement = engine, home, flags, confinement
        self.long_job = long_job
        self.idle: list[Child] = []

    def take(self) -> Child:
        # No lock: `pop` is atomic, and the collector may give a child back in the middle of this.
        while True:
            try:
                child = self.idle.pop()
            except IndexError:
                return Child(self)
            if child.is_usable():
                return child

    def give_back(self, child: Child) -> None:
        """Keep a child that is waiting for a request, if there is room."""
        if len(self.idle) < MAX_IDLE and child.is_usable():
            child.send("close")
            self.idle.append(child)
        else:
            child.end()

    def is_stopped(self) -> bool:
        return bool(self.confinement and self.confinement.stop and self.confinement.stop.is_set())

    def close(self) -> None:
        while self.idle:
            self.idle.pop().end()


class Child:
    """A process that runs `serve`. It ends when dropped, and when its parent ends."""

    def __init__(self, pool: Pool) -> None:
        self._parent, self._engine = os.getpid(), pool.engine
        folder, megabytes, _ = pool.confinement or (None, 0, None)
        path = [Path(__file__).parents[3], *(Path(entry).absolute() for entry in sys.path if entry)]
        arguments = [str(self._parent), pool.home, str(megabytes), *map(str, path)]
        try:
            self._process = subprocess.Popen(
                [sys.executable, *pool.flags, "-P", "-c", _START, *arguments],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL if pool.confinement else None,
                bufsize=0,
                cwd=folder,
                env={**_MALLOC_SETTINGS, **os.environ},
                process_group=0,  # Ctrl-C at the terminal is for the parent alone.
            )
        except OSError as error:
            raise EngineUnavailable(f"cannot start a process for {pool.engine}: {error}") from None
        self.end = weakref.finalize(self, _end, self._process, self._parent, bool(pool.confinement))
        assert self._process.stdin
        assert self._process.stdout
        self._requests = self._process.stdin.fileno()
        self._replies = os.fdopen(self._process.stdout.fileno(), "rb", closefd=False)
        self._poll = select.poll()
        self._poll.register(self._replies, select.POLLIN)
        self.send("next")
        kind, failure = self.receive()
        if kind == "error":
            self.end()
            raise failure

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
            raise ProgramError(f"{self._engine} {_cause_of_death(self._process.wait())}") from None
        return kind, value

    def pause(self) -> None:
        self._process.send_signal(signal.SIGSTOP)

    def resume(self) -> None:
        self._process.send_signal(signal.SIGCONT)


def _end(process: subprocess.Popen[bytes], parent: int, with_offspring: bool) -> None:
    if parent == os.getpid():
        with process:
            if with_offspring and process.returncode is None:
                os.killpg(process.pid, signal.SIGKILL)
            process.kill()


def _cause_of_death(status: int) -> str:
    causes: dict[int, str] = {
        signal.SIGFPE: "crashed on arithmetic, as in the least integer divided by -1",
        signal.SIGSEGV: "crashed, perhaps on a term that is nested too deeply",
        signal.SIGKILL: "was killed, perhaps because memory ran out",
        signal.SIGABRT: "gave up, perhaps because memory ran out",
    }
    return causes.get(-status, f"ended unexpectedly, with status {status}")
