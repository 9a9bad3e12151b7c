"""A worker that runs clingo. A job is a generator, which the caller advances a step at a time."""

from __future__ import annotations

import io
import os
import sys
import threading
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from importlib import import_module
from typing import Any

from pylogic.asp.worker.listing import Listing
from pylogic.core.errors import EngineUnavailable, ProgramError, PylogicError
from pylogic.core.workers import caller
from pylogic.core.workers.caller import Relay

# A job puts here how to read clingo's counters, which the caller may ask for at any step.
counters: Callable[[], Mapping[str, Any]] = dict
_interrupt: tuple[int, Callable[[], None]] | None = None
_job = _stopped_job = 0  # Jobs are numbered, so that a late stop cannot hit the next.
_calling = threading.Lock()


def start(is_warm: object = False) -> None:
    try:
        import_module("clingo")
    except ImportError as error:
        raise EngineUnavailable(
            f"clingo cannot be loaded ({error}): run `pip install clingo`"
        ) from None
    if is_warm:
        warm_up()
    os.chdir(sys.prefix)  # On Windows, a folder that an idle worker is in cannot be removed.


def serve(_is_interactive: bool) -> None:
    global counters, _job, _interrupt
    while True:
        _, _, name, arguments, counts = caller.receive()
        _job += 1
        error = _run(_values(name, arguments))
        caller.tell("end", ([], counters() if counts else None, error))
        counters, _interrupt = dict, None  # This frees the solver now, while the caller is busy.


def control(message: str, job: int = 0) -> None:
    global _stopped_job
    if message == "stop":
        _stopped_job = job
        if (known := _interrupt) and known[0] == job:
            known[1]()


def on_stop(interrupt: Callable[[], None]) -> None:
    """For a search that does not check in. It is called from another thread."""
    global _interrupt
    _interrupt = _job, interrupt


def call(*arguments: object) -> list[Any]:
    """The values that the job's `callee` gives, in the caller."""
    with _calling:
        caller.tell("call", arguments)
        match caller.receive():
            case ("return", values):
                return list(values)
    raise ProgramError("this search was stopped")


def check_in() -> None:
    """A point where the work can stop and leave the process fit."""
    if _stopped_job == _job:
        raise ProgramError("this search was stopped")


@contextmanager
def relaying_output(program: Listing) -> Iterator[None]:
    """All that its scripts print inside has arrived when it ends. The streams are not put back."""
    relays = _relays() if program.script_folders else ()
    try:
        yield
    finally:
        for relay, stream in relays:
            with suppress(ValueError):  # The script has closed or detached it.
                stream.flush()
            relay.catch_up()


@cache
def _relays() -> list[tuple[Relay, io.TextIOWrapper]]:
    relays: list[tuple[Relay, io.TextIOWrapper]] = []
    for descriptor, name in enumerate(["stdout", "stderr"], 1):
        # Line by line, because a timeout kills the process.
        raw = io.FileIO(descriptor, "w", closefd=False)
        stream = io.TextIOWrapper(raw, "utf-8", "backslashreplace", "\n", line_buffering=True)
        setattr(sys, name, stream)
        relays.append((Relay(name, descriptor), stream))
    return relays


def warm_up() -> Iterable[None]:
    for module in (".groundings", ".jobs"):
        import_module(module, __package__)
    return ()


def _values(name: str, arguments: dict[str, Any]) -> Generator[Any]:
    module, _, function = name.rpartition(".")
    yield from getattr(import_module(module), function)(**arguments)


def _run(job: Generator[Any]) -> PylogicError | None:
    try:
        for value in job:
            caller.tell("values", ([value], None))
            while (request := caller.receive()[0]) == "count":
                caller.tell("values", ([], counters()))
            if request == "close":
                job.close()
    except PylogicError as error:
        return error
    except Exception as error:
        return ProgramError(explained(error))
    finally:
        job.close()
    return None


def explained(error: Exception) -> str:
    if isinstance(error, RecursionError):
        return "a term is nested too deeply for Python"
    if isinstance(error, MemoryError) or str(error).endswith("bad_alloc"):  # from a search's thread
        return "clingo ran out of memory"
    if str(error).endswith("Integer overflow!"):
        return "the weights of a sum add up to more than clingo's 32-bit integers hold"
    if str(error).endswith("weight too large"):
        return "the costs that depend on one condition add up to more than clingo's 32 bits hold"
    return str(error)
