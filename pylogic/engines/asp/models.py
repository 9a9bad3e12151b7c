"""What a search of a user's program gives."""

from __future__ import annotations

import inspect
import time
import warnings
from collections.abc import Callable, Iterable
from typing import Any, Generic, NamedTuple, TypeVar

from pylogic.engines.asp.job import Job
from pylogic.engines.asp.values import asp_text, shown_value
from pylogic.errors import ProgramError
from pylogic.terms import Term

T = TypeVar("T")


class Model(frozenset[Term]):
    """A frozenset of atoms that prints in order, as ASP writes them."""

    __slots__ = ()

    def __repr__(self) -> str:
        return f"{{{', '.join(map(asp_text, sorted(self, key=_order)))}}}"


class Optimum(NamedTuple):
    """The best model found. `cost` has a sum for each priority, the highest first."""

    model: Model
    cost: tuple[int, ...]
    proven: bool


def as_model(atoms: Iterable[Any]) -> Model:
    try:
        return Model(map(shown_value, atoms))
    except RecursionError:
        raise ProgramError("a term is nested too deeply for Python") from None


def layout(models: list[Model], ended: bool) -> str:
    return "\n".join(map(repr, models)) or "no models"


def _order(value: Any) -> tuple[Any, ...]:
    if isinstance(value, Term):
        return 1, value.name, tuple(map(_order, value.args))
    return (1, value, ()) if isinstance(value, str) else (0, value)


class Results(Generic[T]):
    """The results of a job of `child.programs`, at most `limit`, after issuing its warnings."""

    def __init__(self, job: Job, convert: Callable[[Any], T], limit: int | None = None) -> None:
        self._job = job
        self._convert = convert
        self._left = limit
        self._has_warned = False
        if limit == 0:
            self.close()

    def __iter__(self) -> Results[T]:
        return self

    def __next__(self) -> T:
        with self._job.lock:
            self._warn()
            result = next(self._job)
            if self._left is not None:
                self._left -= 1
                if self._left == 0:
                    self.close()
        return self._convert(result)

    def ready(self, seconds: float) -> bool:
        until = time.monotonic() + seconds
        with self._job.lock:
            if not self._job.ready(seconds):
                return False
            self._warn()
            return self._job.ready(max(0.0, until - time.monotonic()))

    def close(self) -> None:
        self._job.close()

    def _warn(self) -> None:
        if not self._has_warned:
            messages = next(self._job, ())
            self._has_warned = True
            for message in messages:
                warnings.warn(message, stacklevel=_callers_level())


def _callers_level() -> int:
    """The stack level, for `warnings.warn`, of the first frame outside pylogic."""
    level, frame = 0, inspect.currentframe()
    while frame is not None and frame.f_globals.get("__name__", "").startswith("pylogic."):
        level, frame = level + 1, frame.f_back
    return level
