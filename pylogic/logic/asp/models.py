"""What a search of a user's program gives."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, Generic, NamedTuple, TypeVar

from pylogic.logic.asp.values import asp_text, is_symbol, shown_value
from pylogic.logic.children.job import Job
from pylogic.logic.errors import ProgramError
from pylogic.logic.terms import Term, term_text

T = TypeVar("T")


class Model(frozenset[Term]):
    """A frozenset of atoms that prints in order, as ASP writes them."""

    __slots__ = ()

    def __repr__(self) -> str:
        return f"{{{', '.join(map(_text, sorted(self, key=_order)))}}}"

    def _cells(self) -> dict[str, str]:
        """Its row in a table, which has a column for each predicate."""
        columns: dict[str, list[str]] = {}
        for atom in sorted(self, key=_order):
            is_atom = isinstance(atom, Term) and atom.name
            column = f"{atom.name}/{len(atom.args)}" if is_atom else "terms"
            columns.setdefault(column, []).append(_text(atom))
        return {column: " ".join(atoms) for column, atoms in columns.items()}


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


def _text(value: Any) -> str:
    """The witness of a comparison may hold values that only Prolog can write."""
    return asp_text(value) if is_symbol(value) else term_text(value)


def _order(value: Any) -> tuple[Any, ...]:
    if isinstance(value, Term):
        return 1, value.name, tuple(map(_order, value.args))
    if isinstance(value, str):
        return 1, value, ()
    return (0, value) if isinstance(value, int | float) else (2, repr(value))


class Results(Generic[T]):
    """The results of a job of `child.questions`, at most `limit`."""

    def __init__(self, job: Job, convert: Callable[[Any], T], limit: int | None = None) -> None:
        self._job = job
        self._convert = convert
        self._left = limit
        if limit == 0:
            self.close()

    def __iter__(self) -> Results[T]:
        return self

    def __next__(self) -> T:
        with self._job.lock:
            result = next(self._job)
            if self._left is not None:
                self._left -= 1
                if self._left == 0:
                    self.close()
        return self._convert(result)

    def ready(self, seconds: float) -> bool:
        return self._job.ready(seconds)

    @property
    def statistics(self) -> dict[str, Any]:
        return self._job.statistics

    def close(self) -> None:
        self._job.close()
