"""What a search of a user's program gives."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Set
from typing import Any, NamedTuple, TypeVar, overload

from pylogic.logic.asp.values import as_atom, asp_text, is_symbol, predicate_name, shown_value
from pylogic.logic.errors import ProgramError
from pylogic.logic.terms import Term, standard_order, term_text
from pylogic.logic.workers.job import INTERRUPTED, Job

T = TypeVar("T")

FEW_ATOMS = 10_000
TOO_DEEP = "a term is nested too deeply for Python"
_union = frozenset[Any]().union


class Model(frozenset[Term]):
    """A frozenset of atoms that prints in order, as ASP writes them. Text stands for an atom."""

    __slots__ = ()
    __hash__ = frozenset.__hash__

    def __contains__(self, atom: object) -> bool:
        return super().__contains__(atom) or super().__contains__(as_atom(atom))

    def __repr__(self) -> str:
        return f"{{{', '.join(map(_text, sorted(self, key=_order)))}}}"

    @overload
    def rows(self, name: str, into: type[T], *, arity: int | None = None) -> list[T]: ...

    @overload
    def rows(
        self, name: str, into: None = None, *, arity: int | None = None
    ) -> list[tuple[Any, ...]]: ...

    def rows(self, name: str, into: Any = None, *, arity: int | None = None) -> list[Any]:
        """The atoms of this name in order, as a dataclass or named tuple `into`, or as tuples."""
        from pylogic.logic.records import fact_rows, from_rows, record_arity

        name, is_negated = predicate_name(name)
        atoms = map(_negated, self) if is_negated else self
        found = [atom for atom in atoms if isinstance(atom, Term) and atom.name == name]
        if (arity := fact_rows([], arity)[0]) is not None:
            found = [atom for atom in found if len(atom.args) == arity]
        elif (fields := record_arity(into)) is not None:
            # If none fits the class, they are all refused, rather than passed over.
            found = [atom for atom in found if len(atom.args) == fields] or found
        return from_rows([atom.args for atom in sorted(found, key=standard_order)], into)

    def _cells(self) -> dict[str, str]:
        """Its row in a table, which has a column for each predicate."""
        columns: dict[str, list[str]] = {}
        for atom in sorted(self, key=_order):
            is_atom = isinstance(atom, Term) and atom.name
            column = f"{atom.name}/{len(atom.args)}" if is_atom else "terms"
            columns.setdefault(column, []).append(_text(atom))
        return {column: " ".join(atoms) for column, atoms in columns.items()}


def _taking_text(name: str) -> Callable[..., Any]:
    method = getattr(frozenset, name)

    def atoms(model: Model, given: Any) -> Any:
        if isinstance(given, Model) or not isinstance(given, Set if "__" in name else Iterable):
            return given
        return {atom if frozenset.__contains__(model, atom) else as_atom(atom) for atom in given}

    return lambda model, *others: method(model, *(atoms(model, other) for other in others))


for _name in (
    *(f"__{sign}__" for sign in ("eq", "ne", "le", "lt", "ge", "gt", "and", "or", "sub", "xor")),
    *("issubset", "issuperset", "isdisjoint", "intersection", "union", "difference"),
):
    setattr(Model, _name, _taking_text(_name))


class Optimum(NamedTuple):
    """The best model found. `cost` has a sum for each priority, the highest first."""

    model: Model
    cost: tuple[int, ...]
    proven: bool


def as_model(atoms: Iterable[Any]) -> Model:
    try:
        return Model(map(shown_value, atoms))
    except RecursionError:
        raise ProgramError(TOO_DEEP) from None


def layout(models: list[Model], ended: bool) -> str:
    return "\n".join(map(repr, models)) or "no models"


def _negated(value: Any) -> Any:
    """The atom that this is the classical negation of, if any."""
    if isinstance(value, Term) and value.name == "-" and len(value.args) == 1:
        return Term(atom) if isinstance(atom := value.args[0], str) else atom
    return None


def _text(value: Any) -> str:
    """The witness of a comparison may hold values that only Prolog can write."""
    return asp_text(value) if is_symbol(value) else term_text(value)


def _order(value: Any) -> tuple[Any, ...]:
    if isinstance(value, Term):
        return 1, value.name, tuple(map(_order, value.args))
    if isinstance(value, str):
        return 1, value, ()
    return (0, value) if isinstance(value, int | float) else (2, repr(value))


class Models:
    """The models of a job that sends them in batches, at most `limit`."""

    def __init__(self, job: Job, limit: int | None = None) -> None:
        self._job = job
        self._atoms: list[Any] = []  # by their numbers
        self._singletons: list[frozenset[Any]] = []
        self._received: deque[list[int]] = deque()
        self._left = limit
        if limit == 0:
            self.close()

    def __iter__(self) -> Models:
        return self

    def __next__(self) -> Model:
        with self._job.lock:
            try:
                if not self._received or self._job.failure is not None:
                    self._receive()
                numbers = self._received.popleft()
                if self._singletons:  # A union reuses their hashes, which are slow to compute.
                    return Model(_union(*map(self._singletons.__getitem__, numbers)))
                return Model(map(self._atoms.__getitem__, numbers))
            except RecursionError:
                raise self._failed(TOO_DEEP) from None
            except KeyboardInterrupt:
                self._failed(INTERRUPTED)
                raise

    def all(self) -> list[Model]:
        return list(self)

    def ready(self, seconds: float) -> bool:
        return bool(self._received) or self._job.ready(seconds)

    @property
    def statistics(self) -> dict[str, Any]:
        return self._job.statistics

    def close(self) -> None:
        with self._job.lock:
            self._job.close()
            self._received.clear()

    def _receive(self) -> None:
        new, models = next(self._job)
        self._atoms += map(shown_value, new)
        if len(self._atoms) <= FEW_ATOMS:
            self._singletons += (frozenset([it]) for it in self._atoms[len(self._singletons) :])
        else:
            self._singletons.clear()
        self._received += models[: self._left]
        if self._left is not None:
            self._left -= len(self._received)
            if self._left == 0:
                self._job.close()

    def _failed(self, cause: str) -> ProgramError:
        """A model may have been lost, so the stream must not go on."""
        self.close()
        self._job.failure = failure = ProgramError(cause)
        return failure
