"""The pipes to the parent, which answers each message with one request."""

from __future__ import annotations

import os
import pickle
import threading
from collections.abc import Callable, Mapping
from typing import Any, BinaryIO

from pylogic.logic.errors import ProgramError

_requests: BinaryIO
_replies: BinaryIO
_turn = threading.Lock()
# A job puts here how to read its engine's counters, which the parent may ask for at any step.
counters: Callable[[], Mapping[str, Any]] = dict


def connect() -> None:
    global _requests, _replies
    _requests, _replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # Whatever a program reads or prints must stay clear of the two pipes.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)


def ask(message: bytes = b"") -> Any:
    """Send a pickled message, and wait for the next request."""
    with _turn:
        try:
            _replies.write(message)
            _replies.flush()
            return pickle.load(_requests)
        except (EOFError, BrokenPipeError, pickle.UnpicklingError):
            os._exit(0)


def tell(kind: str, text: str) -> None:
    """Pass on a "warning", or text for "stdout" or "stderr". Any thread may, at any time."""
    ask(pickle.dumps((kind, text)))


def call(*arguments: object) -> list[Any]:
    """The values that the job's `callee` gives, in the parent."""
    return list(ask(pickle.dumps(("call", arguments))))


def check_in() -> None:
    """Says that the work goes on, at a point where it can stop and leave the process fit."""
    if ask(pickle.dumps(("busy", None))) == "stop":
        raise ProgramError("this search was stopped")
