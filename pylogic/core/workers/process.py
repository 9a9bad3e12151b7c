"""Starting, keeping and ending worker processes."""

from __future__ import annotations

import os
import signal
import socket
import subprocess
import sys
import threading
import weakref
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from io import FileIO
from math import inf
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from pylogic.core.errors import EngineUnavailable, ProgramError
from pylogic.core.workers import caller
from pylogic.core.workers.channel import Channel
from pylogic.core.workers.interrupts import deliver_ctrl_c
from pylogic.core.workers.job import INTERRUPTED, Job, Message

MAX_IDLE = 4
MOST_WARNINGS_KEPT = 20
# Waits are short, because a signal that another thread receives does not end this thread's wait.
POLL_SECONDS = 0.01

_PRINTED = frozenset(["stdout", "stderr", "warning"])
_ARITHMETIC = "crashed on arithmetic, as in the least integer divided by -1"
_DEPTH = "crashed, perhaps on a term that is nested too deeply"
_GAVE_UP = "gave up, perhaps because memory ran out"
if sys.platform == "win32":
    _CAUSES_OF_DEATH = {
        0xC0000094: _ARITHMETIC,
        0xC0000095: _ARITHMETIC,
        0xC0000005: _DEPTH,
        0xC00000FD: _DEPTH,
        0xC0000409: _GAVE_UP,
    }
    _OWN_GROUP: dict[str, Any] = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
else:
    _CAUSES_OF_DEATH = {
        -signal.SIGFPE: _ARITHMETIC,
        -signal.SIGSEGV: _DEPTH,
        -signal.SIGBUS: _DEPTH,
        -signal.SIGKILL: "was killed, perhaps because memory ran out",
        -signal.SIGABRT: _GAVE_UP,
    }
    _OWN_GROUP: dict[str, Any] = {"process_group": 0}

# The process imports this very pylogic. Then it gets the caller's search path.
_START = """
import sys
sys.path.insert(0, {root!a})
from {module} import {function}
sys.path = sys.path[1:] + {path!a}
{function}(*{arguments!a})
"""


class Kind(NamedTuple):
    """What a worker runs: the module of an engine, started with these arguments.

    On Linux, workers that `fork` are copies of one template process that has started the engine.
    """

    name: str
    module: str
    arguments: tuple[str, ...] = ()
    python_flags: tuple[str, ...] = ()
    forks: bool = False


class CpuClock:
    """The CPU time of some workers, those that have ended included."""

    def __init__(self) -> None:
        self._running: dict[int, Any] = {}
        self._seconds: dict[int, float] = {}

    def add(self, pid: int) -> None:
        import psutil

        with suppress(psutil.Error):
            self._running[pid] = psutil.Process(pid)

    def seconds(self) -> float:
        import psutil

        for pid, process in list(self._running.items()):
            try:
                self._seconds[pid] = sum(process.cpu_times()[:4])
            except psutil.Error:
                self._running.pop(pid, None)
        return sum(list(self._seconds.values()))


class Confinement(NamedTuple):
    """Where a worker runs, and how much memory it may take. What it prints is dropped."""

    folder: Path
    megabytes: int
    stop: threading.Event | None = None  # Once another thread sets it, every job raises an error.
    clock: CpuClock | None = None
    # For a submission. `#include` does not see the caller's folder, and these two are collected.
    warnings: list[str] | None = None
    load_errors: list[str] | None = None


class Worker:
    """A process that runs an engine. It ends when it is dropped, and when the caller ends.

    One that `is_interactive` gets a moment to save its files before it is killed.
    """

    def __init__(
        self,
        kind: Kind,
        confinement: Confinement | None = None,
        *,
        is_interactive: bool = False,
        is_template: bool = False,
    ) -> None:
        self._name = kind.name
        self.confinement, self._stop = confinement, confinement and confinement.stop
        self.is_ours = True  # False in a forked copy of the caller, which must leave it alone.
        self.death: str | None = None
        self.inboxes: dict[int, deque[Message]] = {0: deque()}
        # Takes a message for a thread that has no inbox.
        self.on_other_thread: Callable[[int, Message], None] = lambda *_: None
        self._jobs = 0
        self._is_interactive = is_interactive
        self._reading = threading.RLock()
        self._waiting: list[SimpleQueue[None]] = []
        self._pauses: list[subprocess.Popen[bytes]] = []
        self.pid = 0  # until it is ready
        try:
            self._start(kind, is_template=is_template)
        except OSError as error:
            raise self._unavailable(error) from None
        if not is_template:
            self.wait_until_ready()
            folder, megabytes, _, clock, *_ = confinement or (None, 0, None, None)
            if clock:
                clock.add(self.pid)
            self.send((folder and str(folder), megabytes, is_interactive))

    def wait_until_ready(self) -> None:
        try:
            while (greeting := self.channel.receive()) is None:
                if self._process.popen:  # A fork is soon over, and we must learn its process id.
                    deliver_ctrl_c()
        except EOFError:
            status = self._process.status()
            self.end()
            raise self._unavailable(f"Python ended with status {status}") from None
        if greeting[1] == "failed":
            self.end()
            raise greeting[2]
        self.pid = self._process.pid = greeting[2]

    def is_usable(self) -> bool:
        if self.death is None and self._process.is_alive():
            try:
                self.control.ends[0].recv(1)  # A worker never writes here, so this is its end.
            except OSError as error:
                return isinstance(error, BlockingIOError)
        return False

    def send(self, request: Any) -> None:
        if self.death:
            raise ProgramError(self.death)
        self._jobs += request[0] == "start"
        self.channel.send(request)

    def receive(self, thread: int = 0) -> Message | None:
        """The next message from that thread of the worker, or None after a short wait."""
        inbox = self.inboxes[thread]
        if self._stop and self._stop.is_set():
            raise ProgramError(INTERRUPTED)
        if not self._reading.acquire(False) and not self._wait_to_read(inbox):
            return inbox.popleft() if inbox else None
        try:
            if inbox:
                return inbox.popleft()
            if (message := self.channel.receive()) is None:
                return None
            sender, kind, value = message
            if sender == thread and kind not in _PRINTED:
                return kind, value
            self._pass_on(sender, kind, value)
        except EOFError:
            if self.death is None:
                status = self._process.status()
                self.end(_CAUSES_OF_DEATH.get(status, f"ended unexpectedly, with status {status}"))
            raise ProgramError(self.death) from None
        finally:
            self._reading.release()
            while self._waiting:
                with suppress(IndexError):
                    self._waiting.pop().put(None)
        return None

    def pause(self) -> None:
        self._pauses.append(_python(f"{__package__}.pause.hold", self.pid, stdin=subprocess.PIPE))

    def resume(self) -> None:
        while self._pauses:
            self._pauses.pop().communicate()

    def stop(self) -> None:
        self.control.send(("stop", self._jobs), is_optional=True)

    def end(self, cause: str = "was killed") -> None:
        if not self.death and self.confinement and self.confinement.clock:
            self.confinement.clock.seconds()  # the last reading
        self.death = self.death or f"{self._name} {cause}"
        self._end()

    def _start(self, kind: Kind, *, is_template: bool) -> None:
        with _starting:
            template = None if is_template else start_template(kind)  # so that it ends last
            if template and not template.pid:
                template.wait_until_ready()
        _allow_more_files()
        with ExitStack() as closing_theirs:
            self.channel, self.control, theirs = _channels(closing_theirs)
            self._process = process = _Process(self.channel, self.control, self._pauses)
            self._end = weakref.finalize(self, process.end, 0.5 if self._is_interactive else 0)
            _workers.add(self)
            if template:
                process.fork(template, theirs)
            else:
                process.spawn(kind, theirs, is_template=is_template)

    def _unavailable(self, cause: object) -> EngineUnavailable:
        return EngineUnavailable(f"cannot start a process for {self._name}: {cause}")

    def _wait_to_read(self, inbox: deque[Message]) -> bool:
        """One of our threads reads for all, and wakes the others when it is done."""
        waker: SimpleQueue[None] = SimpleQueue()
        self._waiting.append(waker)
        if self._reading.acquire(blocking=False):
            return True
        with suppress(Empty):
            waker.get(block=not inbox, timeout=POLL_SECONDS)
        return False

    def _pass_on(self, thread: int, kind: str, value: Any) -> None:
        if kind in _PRINTED and self.confinement:
            kept = self.confinement.warnings
            if kind == "warning" and kept is not None and len(kept) < MOST_WARNINGS_KEPT:
                kept.append(value)
            return
        if kind in ("stdout", "stderr"):
            _write(kind, value)
        elif thread in self.inboxes:
            self.inboxes[thread].append((kind, value))
        else:
            self.on_other_thread(thread, (kind, value))


class _Process:
    """What it takes to end a worker. It holds no reference to the `Worker`."""

    def __init__(
        self, channel: Channel, control: Channel, pauses: list[subprocess.Popen[bytes]]
    ) -> None:
        self._owner, self._channels, self._pauses = os.getpid(), (channel, control), pauses
        self.popen: subprocess.Popen[bytes] | None = None
        self.pid = 0
        self._template: Worker | None = None

    def spawn(self, kind: Kind, theirs: Sequence[Any], *, is_template: bool) -> None:
        entry = f"{caller.__name__}.main", kind.module, kind.arguments, is_template
        pipe, nothing = subprocess.PIPE, subprocess.DEVNULL
        if sys.platform == "win32":
            self.popen = _python(*entry, flags=kind.python_flags, stdin=pipe, stdout=pipe)
            assert self.popen.stdin
            assert self.popen.stdout
            # In a virtual environment, the process that we started is only a launcher.
            with self.popen.stdin as tickets, self.popen.stdout as lines:
                if greeting := next((line for line in lines if caller.GREETING in line), None):
                    pid = int(greeting.split()[-1])
                    tickets.write("".join(f"{end.share(pid).hex()}\n" for end in theirs).encode())
        else:
            descriptors = [end.fileno() for end in theirs]
            self.popen = _python(
                *entry,
                *descriptors,
                flags=kind.python_flags,
                pass_fds=descriptors,
                stdin=nothing,
                stdout=nothing,
                stderr=None if _has_stderr() else nothing,
            )

    def fork(self, template: Worker, theirs: Sequence[Any]) -> None:
        self._template = template
        with open(os.devnull, "wb") as nothing:  # noqa: PTH123
            stderr = 2 if _has_stderr() else nothing.fileno()
            self._ask_template(0, [*(end.fileno() for end in theirs), stderr])

    def is_alive(self) -> bool:
        return self.popen is None or self.popen.poll() is None

    def status(self) -> int:
        """Of a process that has closed its channels."""
        if self.popen:
            with suppress(subprocess.TimeoutExpired):
                self.popen.wait(1)
        return self._kill()

    def end(self, patience: float) -> None:
        if self._owner == os.getpid():
            if patience:
                with suppress(OSError):
                    control = self._channels[1].ends[0]
                    control.shutdown(socket.SHUT_WR)
                    control.settimeout(patience)
                    control.recv(1)
            self._kill()
            while self._pauses:
                self._pauses.pop().communicate()
        for channel in self._channels:
            channel.close()

    def _kill(self) -> int:
        """With the processes that it has started."""
        if self.popen:
            if self.popen.returncode is None:
                _kill_family(self.popen.pid)
                self.popen.kill()
            return self.popen.wait()
        pid, self.pid = self.pid, 0
        status = b""
        with suppress(OSError), ExitStack() as stack:
            if pid:
                ours, theirs = map(stack.enter_context, _socket_pair())
                self._ask_template(pid, [theirs.fileno()])
                theirs.close()
                status = ours.recv(20)
        if pid and not status and sys.platform == "linux":  # The template is gone.
            _kill_family(pid)
        return int(status or 1)

    def _ask_template(self, number: int, descriptors: list[int]) -> None:
        if sys.platform == "linux" and self._template:
            message = number.to_bytes(caller.NUMBER_BYTES)
            socket.send_fds(self._template.control.ends[0], [message], descriptors)


def _write(stream: str, text: str) -> None:
    """To sys.stdout or sys.stderr."""
    if (file := getattr(sys, stream)) is not None:
        file.write(text)
        getattr(file, "flush", bool)()


def _python(
    function: str, *arguments: object, flags: Sequence[str] = (), **options: Any
) -> subprocess.Popen[bytes]:
    """Call a "module.function" in a new process, which Ctrl-C at the terminal does not reach."""
    module, _, name = function.rpartition(".")
    root = str(Path(__file__).parents[3])
    path = [str(Path(entry).absolute()) for entry in sys.path if entry]
    code = _START.format(root=root, module=module, function=name, path=path, arguments=arguments)
    return subprocess.Popen([sys.executable, *flags, "-P", "-c", code], **_OWN_GROUP, **options)


def _has_stderr() -> bool:
    """False if we have closed it, even if another file has taken its number."""
    with suppress(OSError):
        return os.get_inheritable(2)
    return False


def _channels(stack: ExitStack) -> tuple[Channel, Channel, list[Any]]:
    """Our two, and the worker's ends of them, which `stack` closes."""
    if sys.platform == "win32":
        ours, end = _socket_pair()
        channel, theirs = Channel(ours, timeout=POLL_SECONDS), [end]
    else:
        # If our standard streams are closed, no channel may take their numbers.
        while stack.enter_context(FileIO(os.devnull)).fileno() < 2:
            pass
        (their_input, our_output), (our_input, their_output) = os.pipe(), os.pipe()
        channel = Channel(our_input, our_output, timeout=POLL_SECONDS)
        theirs: list[Any] = [FileIO(their_input), FileIO(their_output, "w")]
    control, end = _socket_pair()
    return channel, Channel(control, timeout=0), list(map(stack.enter_context, [*theirs, end]))


def _socket_pair() -> tuple[socket.socket, socket.socket]:
    ours, theirs = socket.socketpair()
    for end in (ours, theirs):
        end.setblocking(True)
        if end.family == socket.AF_INET:
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return ours, theirs


def _allow_more_files() -> None:
    """Each worker takes three, and the usual soft limit is 256 or 1,024."""
    if sys.platform != "win32" and len(_workers) >= 40:
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 < soft < (wanted := 5 * len(_workers)):
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (min(2 * wanted, hard % 2**63), hard))


def _kill_family(pid: int) -> None:
    if sys.platform == "win32":
        import psutil

        with suppress(psutil.Error):
            family = psutil.Process(pid).children(recursive=True)
            for member in family:
                with suppress(psutil.Error):
                    member.kill()
            psutil.wait_procs(family, timeout=1)  # Till then, their folder cannot be removed.
    else:
        with suppress(ProcessLookupError, PermissionError):  # macOS refuses a group of zombies.
            os.killpg(pid, signal.SIGKILL)


def start_template(kind: Kind) -> Worker | None:
    """The process from which such workers are forked, if they are. It may not be ready yet."""
    if not (kind.forks and sys.platform == "linux"):
        return None
    # A caller that has given up its rights must not get them back through a template.
    key = kind, getattr(os, "geteuid", int)()
    with _starting:
        template = _templates.get(key)
        if not template or template.death or (template.pid and not template.is_usable()):
            _templates[key] = Worker(kind, is_template=True)
        return _templates[key]


def _after_fork() -> None:
    """A forked copy that held the channels would keep the workers of a dead caller alive."""
    global _starting
    _starting = threading.RLock()
    for worker in list(_workers):
        for pause in worker._pauses:
            assert pause.stdin
            pause.stdin.close()
        worker.is_ours = False
        worker.end("belongs to the process that started it: after a fork, make a new one")


_starting = threading.RLock()
_templates: dict[tuple[Kind, int], Worker] = {}
_workers: weakref.WeakSet[Worker] = weakref.WeakSet()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)


class Reusable(Protocol):
    def is_usable(self) -> bool: ...

    def end(self) -> None: ...


W = TypeVar("W", bound=Reusable)


class Pool(Generic[W]):
    """Gives each open job a worker, and keeps a few for the next.

    A worker is not kept after a job of over `long_job` seconds.
    """

    def __init__(
        self,
        start: Callable[[Confinement | None], W],
        confinement: Confinement | None = None,
        long_job: float = inf,
    ) -> None:
        self._start, self.confinement, self.long_job = start, confinement, long_job
        self.idle: list[W] = []

    def take(self, job: Job | None = None) -> W:
        # No lock: `pop` is atomic, and the collector may give a worker back in the middle of this.
        while True:
            try:
                worker = self.idle.pop()
            except IndexError:
                return self._start(self.confinement)
            if worker.is_usable():
                return worker

    def give_back(self, worker: W, seconds: float = 0.0) -> None:
        if len(self.idle) < MAX_IDLE and seconds <= self.long_job and worker.is_usable():
            self.idle.append(worker)
        else:
            worker.end()

    def for_one_job(self) -> Pool[W]:
        """A pool whose workers are new, and are used once."""
        return Pool(self._start, self.confinement, long_job=-1)

    def close(self) -> None:
        while self.idle:
            self.idle.pop().end()
