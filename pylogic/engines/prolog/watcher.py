"""What a running search says to Python. prolog/bridge/watch.pl is the far side."""

from __future__ import annotations

import builtins
import os
import re
import sys
import warnings
from pathlib import Path
from time import monotonic
from typing import Any, cast

from pylogic.errors import ProgramError, SolveTimeout

_PACKAGE = f"{Path(__file__).parents[2]}{os.sep}"

# By the name of the engine.
watchers: dict[str, Watcher] = {}


def call_watcher(name: str, method: str, arguments: list[Any]) -> object:
    """Prolog's way into Python. A thread that a query started may outlive its watcher."""
    return getattr(watchers.get(name) or Watcher(None), method)(*arguments)


class Watcher:
    """Keeps one search's time, and what happened during a step until the step is over."""

    def __init__(self, timeout: float | None) -> None:
        self.timeout = timeout
        self.spent = 0.0
        self.resumed: float | None = None
        self.has_news = False
        self._reason: BaseException | None = None
        self._errors: list[str] = []
        self._warnings: list[str] = []

    def must_stop(self) -> bool:
        running = 0.0 if self.resumed is None else monotonic() - self.resumed
        if self.timeout is not None and self.spent + running >= self.timeout:
            self.stop(SolveTimeout(f"out of time after {self.timeout:g} s"))
        return self._reason is not None

    def stop(self, reason: BaseException) -> None:
        self._reason = self._reason or reason
        self.has_news = True

    def raised(self, kind: str, value: object) -> bool:
        """Another method raised. An exception from C, as on Ctrl-C, is not an object yet."""
        if not isinstance(value, BaseException):
            value = getattr(builtins, kind, ProgramError)(*([] if value is None else [value]))
        self.stop(cast(BaseException, value))
        return True

    def halt(self, text: str) -> None:
        self.stop(ProgramError(text))

    def message(self, kind: str, text: str) -> None:
        (self._errors if kind == "error" else self._warnings).append(for_users(text))
        self.has_news = True

    def write(self, stream: str, text: str) -> None:
        getattr(sys, stream).write(text)

    def deliver(self, *, searching: bool) -> None:
        """Issue the warnings and raise the errors. A file's errors wait until it is all read."""
        while self._warnings:
            warnings.warn(self._warnings.pop(0), stacklevel=_callers_level())
        if self._reason is not None:
            raise self._reason
        if self._errors and not searching:
            raise ProgramError("\n".join(self._errors))
        self.has_news = bool(self._errors)


def for_users(message: str) -> str:
    """Without the names that keep one Prolog() apart from another, or our own callers'."""
    ours = r"\bpylogic_\d+:|#pylogic_\d+|(bridge\w*:\w+/\d|catch/3|'\$run_init_goal'/1): "
    return re.sub(ours, "", message).strip()


def _callers_level() -> int:
    """The stack level, for `warnings.warn`, of the first frame outside this package."""
    frame, level = sys._getframe(1), 1
    while frame.f_back is not None and frame.f_code.co_filename.startswith(_PACKAGE):
        frame, level = frame.f_back, level + 1
    return level
