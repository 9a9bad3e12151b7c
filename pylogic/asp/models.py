"""Models and their atoms: Python's values as ASP text, and clingo's symbols as Python's values."""

from __future__ import annotations

import operator
import re
from collections import deque
from collections.abc import Callable, Iterable, Set
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar, overload

from pylogic.asp.worker.listing import ASSIGNS
from pylogic.core.errors import ProgramError
from pylogic.core.terms import String, Term, has_spelling, standard_order, term_text
from pylogic.core.workers.job import INTERRUPTED, Job

# Python values as ASP text, and the worker's plain data as Python values.

INTEGERS = range(-(2**31), 2**31)
NAME = re.compile(r"(?!not\Z)[_']*[a-z][A-Za-z0-9_']*")
_UNWRITABLE = re.compile("[\0\ud800-\udfff]")
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n"})


def asp_text(value: Any) -> str:
    """One ground term. Text that ASP cannot write as a constant becomes a string."""
    if type(value) is int:
        return _number_text(value)
    match value:
        case Term():
            return _term_text(value)
        case str():
            return _constant_or_string(value)
        case bool():
            return str(value).lower()
        case tuple() | list():
            return f"({','.join(map(asp_text, value))}{',' * (len(value) == 1)})"
    if hasattr(value, "__index__"):
        return _number_text(operator.index(value))
    if isinstance(value, Fraction):
        raise TypeError(
            f"ASP has no fractions such as {value}: count in a smaller unit, as in cents"
        )
    raise TypeError(f"ASP has integers, text, tuples and terms, but no value like {value!r}")


def as_atom(given: Any) -> Any:
    """What a model would hold for this term, or for this text of one."""
    value = as_symbol(Term.parse(given) if type(given) is str else given)
    return Term(value) if type(value) is str else value


def as_symbol(value: Any) -> Any:
    """As it comes back from ASP, if it can go there: `"Paris"` is a string, and a list a tuple."""
    match value:
        case bool():
            return str(value).lower()
        case Term(",", (first, rest)):  # Prolog's (1,2,3)
            others = as_symbol(rest).args if getattr(rest, "name", "") == "," else [as_symbol(rest)]
            return Term("", (as_symbol(first), *others))
        case Term(name, ()) if NAME.fullmatch(name):
            return name
        case Term(name, arguments):
            return Term(name, tuple(map(as_symbol, arguments)))
        case tuple() | list():
            return Term("", tuple(map(as_symbol, value)))
        case _ if has_spelling(value):
            from pylogic.core.records import spelling

            return as_symbol(spelling(value))
        case str() if not NAME.fullmatch(value):
            return String(value)
    return value


def predicate_name(text: str) -> tuple[str, bool]:
    """The name, and whether it is classically negated, as in "-p"."""
    if not isinstance(text, str):
        raise TypeError(f"a predicate's name is text, not {text!r:.40}")
    if not NAME.fullmatch(name := text.removeprefix("-")):
        raise ProgramError(f"{text!r} is not a name in ASP, which starts with a lower-case letter")
    return name, name != text


def is_symbol(value: Any) -> bool:
    """Whether a model can hold this very value, and not just one that it converts to."""
    match value:
        case Term("-", (Term(name) | str(name) as negated,)):
            is_function = not isinstance(negated, String) and (not name or NAME.fullmatch(name))
            return bool(is_function) and is_symbol(negated)
        case Term("#inf" | "#sup", ()):
            return True
        case Term(name, args):
            return bool(not name or NAME.fullmatch(name)) and all(map(is_symbol, args))
        case String():
            return not _UNWRITABLE.search(value)
        case str():
            return bool(NAME.fullmatch(value))
    return type(value) is int and value in INTEGERS


def _number_text(number: int) -> str:
    if number not in INTEGERS:
        shown = number if number.bit_length() < 200 else "a huge number"
        raise ProgramError(f"{shown} does not fit clingo's 32-bit integers")
    return str(number)


def _constant_or_string(text: str) -> str:
    if not isinstance(text, String) and NAME.fullmatch(text):
        return text
    if _UNWRITABLE.search(text):
        raise ProgramError(f"clingo's strings cannot hold a NUL or a lone surrogate: {text!r}")
    return f'"{text.translate(_ESCAPES)}"'


def _term_text(term: Term) -> str:
    if NAME.fullmatch(term.name):
        return f"{term.name}({','.join(map(asp_text, term.args))})" if term.args else term.name
    match term.name, term.args:
        case "", elements:
            return asp_text(elements)
        case "#inf" | "#sup", ():
            return term.name
        case "-", (Term() | str() as negated,) if not asp_text(negated).startswith(('"', "#")):
            return f"-{asp_text(negated)}"
    raise ProgramError(f"{term.name!r} is not a name in ASP, which starts with a lower-case letter")


@lru_cache(maxsize=1 << 16)
def shown_value(plain: Any) -> Any:
    """An element of a model: a Term, unless the program shows a bare number or string."""
    if isinstance(plain, tuple):
        name, arguments = plain
        return Term(name, tuple(map(argument_value, arguments)))
    return String(plain) if isinstance(plain, str) else plain


def argument_value(plain: Any) -> Any:
    if type(plain) is int:
        return plain
    value = shown_value(plain)
    is_constant = isinstance(value, Term) and not value.args and NAME.fullmatch(value.name)
    return value.name if is_constant else value


# What a search of a user's program gives.

T = TypeVar("T")

TOO_DEEP = "a term is nested too deeply for Python"


class Model(frozenset[Term]):
    """A frozenset of atoms that prints in order, as ASP writes them. Text stands for an atom."""

    __slots__ = ()
    __hash__ = frozenset.__hash__

    @property
    def assignment(self) -> Assignment:
        """The values of a theory solver's variables."""
        return getattr(self, "_assignment", None) or Assignment()

    def __contains__(self, atom: object) -> bool:
        return super().__contains__(atom) or super().__contains__(as_atom(atom))

    def __repr__(self) -> str:
        atoms = f"{{{', '.join(map(_text, sorted(self, key=_order)))}}}"
        return " ".join([atoms, *(f"{_text(x)}={value}" for x, value in self.assignment.items())])

    @overload
    def rows(self, name: str, into: type[T], *, arity: int | None = None) -> list[T]: ...

    @overload
    def rows(
        self, name: str, into: None = None, *, arity: int | None = None
    ) -> list[tuple[Any, ...]]: ...

    def rows(self, name: str, into: Any = None, *, arity: int | None = None) -> list[Any]:
        """The atoms of this name in order, as a dataclass or named tuple `into`, or as tuples."""
        from pylogic.core.records import fact_rows, from_rows, record_arity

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
        values = {_text(variable): str(value) for variable, value in self.assignment.items()}
        return {column: " ".join(atoms) for column, atoms in columns.items()} | values


class Assignment(dict[Any, int]):
    """By variable, which is a `str` or a `Term`. Its text will do as a key."""

    def __missing__(self, key: Any) -> int:
        if (variable := as_symbol(Term.parse(key) if type(key) is str else key)) in self:
            return self[variable]
        raise KeyError(key)


class Assigned(Model):
    _assignment: Assignment


def with_assignment(values: Iterable[Any]) -> Model:
    """Some of the values may be those of variables."""
    found = Model(values)
    if not (pairs := {it for it in found if isinstance(it, Term) and it.name == ASSIGNS}):
        return found
    model = Assigned(it for it in found if it not in pairs)
    model._assignment = Assignment(sorted((it.args for it in pairs), key=lambda it: _order(it[0])))
    return model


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
        return with_assignment(map(shown_value, atoms))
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


def atom_rows(models: list[Model], arity: int) -> tuple[list[str], list[list[Any]]]:
    """A row for each atom, and one without a predicate for an empty model. Models count from 1."""
    from pylogic.core.records import unannotated

    rows: list[list[Any]] = []
    for number, model in enumerate(models, 1):
        atoms: list[Any] = sorted(model, key=_order)
        atoms += (Term("=", pair) for pair in model.assignment.items())
        for atom in atoms or [None]:
            if isinstance(positive := _negated(atom), Term):
                cells = [f"-{positive.name}", *map(unannotated, positive.args)]
            elif isinstance(atom, Term):
                cells = [atom.name, *map(unannotated, atom.args)]
            else:
                cells = [] if atom is None else ["", atom]
            rows.append([number, *cells])
    width = max([arity + 2, *map(len, rows)])
    columns = ["model", "predicate", *(f"arg{place}" for place in range(1, width - 1))]
    return columns, [row + [None] * (width - len(row)) for row in rows]


class Models:
    """The models of a job that sends them in batches, at most `limit`."""

    def __init__(self, job: Job, limit: int | None = None) -> None:
        self._job = job
        self._atoms: list[Any] = []  # by their numbers
        self._received: deque[list[int]] = deque()
        self._left = limit
        self._make: Callable[[Iterable[Any]], Model] = Model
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
                return self._make(map(self._atoms.__getitem__, numbers))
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
        if any(isinstance(atom, tuple) and atom[0] == ASSIGNS for atom in new):
            self._make = with_assignment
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
