"""The errors that pylogic raises on purpose, and its warnings."""

from __future__ import annotations

import sys
import warnings
from typing import Any


class PylogicError(Exception):
    """The base of every error below."""


class InvalidPuzzle(PylogicError, ValueError):
    """The input is not a well-formed puzzle, or the request makes no sense for it."""


class InvalidRow(PylogicError, TypeError, ValueError):
    """A row has the wrong length, or a value that is missing or of the wrong type."""


class SolveTimeout(PylogicError, TimeoutError):
    """The time ran out. Nothing follows about the answers that were not reached."""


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


def warn(message: str) -> None:
    """A warning about a program, shown at the first caller outside pylogic."""
    frame, level = sys._getframe(), 1
    while frame.f_back is not None and frame.f_globals.get("__name__", "").startswith("pylogic."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)
