"""The child's main loop. A job is a generator, which the parent advances one step at a time."""

from __future__ import annotations

import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Generator
from importlib import import_module
from typing import Any

from .parent import ask, connect

PR_SET_PDEATHSIG = 1


def serve(parent: int) -> None:
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()
    connect()
    job = _greeting()
    request = ask()
    while True:
        if request == "close":
            job.close()
            request = ask()
            continue
        if request != "next":
            job = _replies(*request)
        request = ask(next(job))


def _greeting() -> Generator[bytes]:
    try:
        import_module("clingo")
    except ImportError as error:
        yield pickle.dumps(("error", str(error)))
    else:
        yield pickle.dumps(("end", None))


def _replies(name: str, arguments: dict[str, Any]) -> Generator[bytes]:
    module, function = name.split(".")
    try:
        job = getattr(import_module(f"{__package__}.{module}"), function)
        for value in job(**arguments):
            yield pickle.dumps(("value", value))
    except Exception as error:
        yield pickle.dumps(("error", _explain(error)))
    else:
        yield pickle.dumps(("end", None))


def _explain(error: Exception) -> str:
    if isinstance(error, RecursionError):
        return "a term is nested too deeply for Python"
    if isinstance(error, MemoryError):
        return "clingo ran out of memory"
    if str(error).endswith("Integer overflow!"):
        return "the weights of a sum add up to more than clingo's 32-bit integers hold"
    if str(error).endswith("weight too large"):
        return "the costs that depend on one condition add up to more than clingo's 32 bits hold"
    return str(error)


def _end_with(parent: int) -> None:
    """Runs beside clingo, which releases the interpreter's lock while it works."""
    if sys.platform == "linux":
        import ctypes

        # A child that was paused has to wake up to notice that it is alone.
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGCONT)
    while os.getppid() == parent:
        time.sleep(0.1)
    os._exit(0)
