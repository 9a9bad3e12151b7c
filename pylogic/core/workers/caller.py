"""A worker's start, and its connection to the caller.

A worker has two channels. On the first it sends `(thread, kind, value)`, and its main thread, which
has the number 0, receives requests. The second is read by a control thread: it carries what cannot
wait for the engine, and the worker ends when it closes.

An engine is a module with these functions:

- `start(*arguments)` loads the engine. On Linux, many workers may be forked after one start.
- `serve(is_interactive)` answers requests, in the main thread.
- `control(*message)` runs in the control thread. The first message is "begin", the last "exit".
"""

from __future__ import annotations

import codecs
import os
import select
import signal
import socket
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from types import ModuleType
from typing import Any

from pylogic.core.errors import PylogicError
from pylogic.core.workers.channel import Channel

GREETING = b"pylogic worker "
NUMBER_BYTES = 8

channel: Channel


def main(engine: str, arguments: Sequence[str], is_template: bool, *descriptors: int) -> None:
    global channel
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    channel, control = _channels(descriptors)
    module = import_module(engine)
    try:
        module.start(*arguments)
    except PylogicError as error:
        tell("failed", error)
        return
    if is_template:
        tell("ready", os.getpid())
        channel.close()
        channel, control = _channels(_fork_on_request(control.ends[0]))
    tell("ready", os.getpid())
    folder, megabytes, is_interactive = receive()
    _set_up(folder, megabytes)
    threading.Thread(target=_obey, args=(control, module), daemon=True).start()
    module.serve(is_interactive)


def tell(kind: str, value: object, thread: int = 0) -> None:
    """Any thread may, at any time."""
    channel.send((thread, kind, value))


def receive() -> Any:
    """The main thread's next message."""
    try:
        return channel.receive()
    except EOFError:
        threading.Event().wait(1)  # The control thread is winding up.
        os._exit(0)


def _channels(descriptors: Sequence[int]) -> list[Channel]:
    if sys.platform == "win32":
        import msvcrt

        msvcrt.SetErrorMode(msvcrt.SEM_NOGPFAULTERRORBOX)  # A crash must not wait in a dialog.
        try:
            os.write(1, b"%b%d\n" % (GREETING, os.getpid()))
            shared = [bytes.fromhex(sys.stdin.readline()) for _ in range(2)]
            return [Channel(socket.fromshare(each)) for each in shared]
        except (OSError, ValueError):  # The caller was interrupted.
            os._exit(0)
    else:
        for descriptor in descriptors:
            os.set_inheritable(descriptor, False)
        return [Channel(*descriptors[:2]), Channel(socket.socket(fileno=descriptors[2]))]


def _set_up(folder: str | None, megabytes: int) -> None:
    """With a folder, the worker is confined."""
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    if folder:
        os.chdir(folder)
        os.dup2(nothing, 2)
    os.dup2(2, 1)
    if megabytes and sys.platform == "linux":  # Elsewhere this limit does not cover mapped memory.
        import resource

        size, hard = megabytes * 2**20, resource.getrlimit(resource.RLIMIT_DATA)[1]
        size = size if hard == resource.RLIM_INFINITY else min(size, hard)
        resource.setrlimit(resource.RLIMIT_DATA, (size, size))


def _obey(control: Channel, engine: ModuleType) -> None:
    """Runs beside the engine, which releases the interpreter's lock while it works."""
    try:
        engine.control("begin")
        with suppress(EOFError):
            while True:
                engine.control(*control.receive())
        engine.control("exit")
    except BaseException as error:
        os.write(2, f"pylogic: a worker has failed: {error!r}\n".encode())
        os._exit(1)
    os._exit(0)


def _fork_on_request(control: socket.socket) -> list[int]:
    """The life of a template. It returns in each new worker, with that worker's descriptors.

    A request is a number with descriptors. 0 asks for a worker, and comes with its channels and its
    standard error. A process id asks to end that worker, and to write its status.
    """
    if sys.platform == "linux":
        workers: set[int] = set()
        while (request := socket.recv_fds(control, NUMBER_BYTES, 4))[0]:
            pid, descriptors = int.from_bytes(request[0]), request[1]
            with suppress(OSError):  # The caller finds the descriptors closed.
                if pid:
                    workers.discard(pid)
                    os.killpg(pid, signal.SIGKILL)
                    status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
                    os.write(descriptors[0], b"%d" % status)
                elif pid := os.fork():
                    workers.add(pid)
                else:
                    os.setpgid(0, 0)
                    control.close()
                    os.dup2(descriptors[3], 2)
                    os.close(descriptors[3])
                    return descriptors[:3]
            for descriptor in descriptors:
                os.close(descriptor)
        _outlast(workers)
    os._exit(0)


def _outlast(workers: set[int]) -> None:
    """The caller is gone. Its workers end by themselves, unless they are stuck."""
    if sys.platform == "linux":
        import time

        until = time.monotonic() + 0.5
        for pid in workers:
            with suppress(OSError):
                ended = os.WEXITED | os.WNOHANG | os.WNOWAIT
                while not os.waitid(os.P_PID, pid, ended) and time.monotonic() < until:
                    time.sleep(0.002)
                os.killpg(pid, signal.SIGKILL)
                os.waitpid(pid, 0)


# Passes what a worker and its subprocesses print on to the caller.

_MARK = b"\xff"  # UTF-8 has no such byte.


class Relay:
    """From now on, all that is written to the descriptor goes to the caller's stream `name`."""

    def __init__(self, name: str, descriptor: int) -> None:
        self._name = name
        self._source, self._sink = os.pipe()
        self._has_caught_up = threading.Event()
        self._sending, self._catching_up = threading.Lock(), threading.Lock()
        os.dup2(self._sink, descriptor)
        if sys.platform != "win32":
            self._unread = select.poll()
            self._unread.register(self._source, select.POLLIN)
        threading.Thread(target=self._pump, daemon=True).start()

    def catch_up(self) -> None:
        """Wait until all that was written so far has been sent."""
        with self._catching_up:
            if sys.platform == "win32" or self._unread.poll(0) or self._sending.locked():
                self._has_caught_up.clear()
                os.write(self._sink, _MARK)
                self._has_caught_up.wait()

    def _pump(self) -> None:
        decoder = codecs.getincrementaldecoder("utf-8")("replace")
        while True:
            if sys.platform != "win32":
                (waiting := select.poll()).register(self._source, select.POLLIN)
                waiting.poll()
            with self._sending:
                data = os.read(self._source, 1 << 16)
                if text := decoder.decode(data.replace(_MARK, b"")):
                    tell(self._name, text)
            if _MARK in data:
                self._has_caught_up.set()
