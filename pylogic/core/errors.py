"""The errors that pylogic raises, and the time limit whose end is one of them."""

from __future__ import annotations

import sys
import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

# The errors that pylogic raises on purpose, and its warnings.


class PylogicError(Exception):
    """The base of every error below."""


class InvalidPuzzle(PylogicError, ValueError):
    """The input is not a well-formed puzzle, or the request makes no sense for it."""


class InvalidRow(PylogicError, TypeError, ValueError):
    """A row has the wrong length, or a value that is missing or of the wrong type."""


class SolveTimeout(PylogicError, TimeoutError):
    """The time ran out. Nothing follows about the answers that were not reached.

    `best` is the cheapest answer that an optimisation had found, if any.
    """

    best: Any = None


class ProgramError(PylogicError):
    """A Prolog or ASP program did not load, raised an error, or gave a wrong answer.

    `term` is what Prolog threw, or None.
    """

    def __init__(self, *args: object, term: Any = None) -> None:
        super().__init__(*args)
        self.term = term

    def __copy__(self) -> ProgramError:
        twin = type(self)(*self.args)
        vars(twin).update(vars(self))
        if self.__cause__ is not None:
            twin.__cause__ = self.__cause__
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        """The message must reach another process, even if the term cannot."""
        import pickle

        try:
            pickle.loads(pickle.dumps(self.term))
        except Exception:  # It may hold any object of Python's.
            return type(self), self.args, vars(self) | {"term": None}
        return type(self), self.args, vars(self)


class EngineUnavailable(PylogicError):
    """The engine is not installed, or cannot be."""


_OURS = "pylogic.", "contextlib"


def warn(message: str) -> None:
    """A warning about a program, shown at the first caller outside pylogic."""
    frame, level = sys._getframe(), 1
    while frame.f_back is not None and frame.f_globals.get("__name__", "").startswith(_OURS):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)


# One time budget, shared by all the steps of a call.


class Deadline:
    """Starts counting when made. A timeout of None never runs out."""

    def __init__(self, timeout: float | None) -> None:
        if timeout is not None and not timeout >= 0:
            raise ValueError(f"timeout must be a number of seconds, 0 or more, not {timeout!r}")
        self.timeout = timeout
        self._started = time.monotonic()

    def remaining(self) -> float | None:
        """The seconds left, to hand to the next step. Raises SolveTimeout when there are none."""
        if self.timeout is None:
            return None
        seconds = self.timeout - (time.monotonic() - self._started)
        if seconds <= 0:
            raise out_of_time(self.timeout)
        return seconds

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Stop the clock, as while a caller uses an answer."""
        since = time.monotonic()
        yield
        self._started += time.monotonic() - since


def out_of_time(timeout: float) -> SolveTimeout:
    return SolveTimeout(f"out of time after {timeout:g} s")
