"""Python's records as facts and back, the same for both engines."""

from __future__ import annotations

import dataclasses
import numbers
import re
import reprlib
import sys
from collections import ChainMap
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence, Set
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from enum import Enum, Flag
from fractions import Fraction
from functools import lru_cache, partial
from inspect import isabstract
from itertools import chain, repeat
from math import isnan
from operator import attrgetter, itemgetter
from os import PathLike, fspath
from pathlib import PurePath
from types import FrameType, SimpleNamespace, UnionType
from typing import Any, Literal, NamedTuple, TypeVar, Union, get_args, get_origin, get_type_hints
from uuid import UUID

from pylogic.core.errors import InvalidRow, ProgramError
from pylogic.core.terms import Handle, String, TaggedDict, Term, Variable, standard_order

# The fields of dataclasses, named tuples and pydantic's models, and what their annotations say.

T = TypeVar("T")


def _per_class(function: Callable[[Any], T]) -> Callable[[Any], T]:
    return lru_cache(maxsize=256)(function)


@_per_class
def is_record(kind: Any) -> bool:
    """Our own terms and puzzles are dataclasses too, but have a form in logic already."""
    if not isinstance(kind, type) or kind.__module__ == Term.__module__:
        return False
    has_fields = (
        dataclasses.is_dataclass(kind)
        or _is_model(kind)
        or (issubclass(kind, tuple) and hasattr(kind, "_fields"))
    )
    return has_fields and not hasattr(kind, "_as_term_")


def _is_model(kind: type) -> bool:
    return hasattr(kind, "__pydantic_core_schema__") and hasattr(kind, "model_validate")


@_per_class
def field_types(kind: Any) -> dict[str, Any]:
    if _is_model(kind):
        types = {name: resolved(it.annotation, {}) for name, it in kind.model_fields.items()}
        if kind.model_config.get("use_enum_values"):  # It keeps their values, not the members.
            types |= {name: Any for name, it in types.items() if isinstance(it, type(Enum))}
        return types
    names = kind._fields if issubclass(kind, tuple) else [f.name for f in dataclasses.fields(kind)]
    types = dict.fromkeys(names, Any)
    for base in reversed(kind.__mro__):
        scope = vars(sys.modules[base.__module__]) if base.__module__ in sys.modules else {}
        for name, annotation in getattr(base, "__annotations__", {}).items():
            if name in types:
                types[name] = resolved(annotation, scope, {base.__name__: base}, vars(base))
    return types


def resolved(annotation: Any, scope: dict[str, Any], *nearer: Mapping[str, Any]) -> Any:
    """The type that an annotation names, even in quotes; `Any` if it cannot be found.

    A class that was defined inside a function is looked for among the callers' variables.
    """
    holder = SimpleNamespace(__annotations__={"it": annotation})
    classes = [{k: v for k, v in names.items() if isinstance(v, type)} for names in nearer]
    try:
        names = ChainMap(*classes, scope, *_callers_variables())
        return get_type_hints(holder, {}, names)["it"]
    except (NameError, AttributeError, SyntaxError, TypeError):
        return Any


def _callers_variables() -> Iterator[dict[str, Any]]:
    frame: FrameType | None = sys._getframe()
    while frame is not None:
        if not frame.f_globals.get("__name__", "").startswith("pylogic."):
            yield frame.f_locals
        frame = frame.f_back


@_per_class
def term_name(kind: type) -> str:
    """`TimeSlot` is `time_slot`."""
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", kind.__name__.lstrip("_")).lower()


def built(kind: Any, values: Sequence[Any]) -> Any:
    if issubclass(kind, tuple):
        return kind(*values)
    if _is_model(kind):
        fields = dict(zip(kind.model_fields, values, strict=True))
        return kind.model_validate(fields, by_name=True, by_alias=False)
    pairs = list(zip(dataclasses.fields(kind), values, strict=True))
    record = kind(**{field.name: value for field, value in pairs if field.init})
    for field, value in pairs:
        if not field.init:
            object.__setattr__(record, field.name, value)
    return record


# Taking an annotation apart.

NONE = "none"  # The atom for None, where an annotation allows it.
UNION: Any = Union


def parts(annotation: Any) -> tuple[Any, tuple[Any, ...]]:
    """A class, `UNION`, `Literal` or `Any`, and what stands in its brackets."""
    if type(annotation) is type and not annotation.__module__.startswith("pydantic."):
        return (Any if annotation is object else annotation), ()
    for wrapped in ("__supertype__", "__value__"):  # NewType, and the `type` statement
        if hasattr(annotation, wrapped):
            return parts(getattr(annotation, wrapped))
    kind, arguments = get_origin(annotation) or annotation, get_args(annotation)
    if kind in (Union, UnionType):
        return UNION, tuple(sorted(arguments, key=_breadth))
    is_checkable = isinstance(kind, type) and not (
        getattr(kind, "_is_protocol", False)
        or hasattr(kind, "__total__")  # or a TypedDict
        or kind.__module__.startswith("pydantic.")  # such as EmailStr, whose values are plain
    )
    return (kind, arguments) if is_checkable or kind is Literal else (Any, ())


def _breadth(choice: Any) -> int:
    """Of the types that could read a value, the narrowest has the first try."""
    if choice is type(None):
        return 0
    return 3 if choice in (str, float, Any) else 2 if isinstance(choice, type(Enum)) else 1


def element_types(kind: Any, arguments: tuple[Any, ...], length: int) -> list[Any]:
    if kind is not tuple or not arguments or arguments[-1] is ...:
        return [arguments[0] if arguments else Any] * length
    if len(arguments) != length:
        raise ValueError(f"expected {len(arguments)} values, not {length}")
    return list(arguments)


def type_name(annotation: Any) -> str:
    kind, arguments = parts(annotation)
    if kind is UNION or kind is Literal:
        return " or ".join(map(type_name if kind is UNION else repr, reversed(arguments)))
    return "None" if kind is type(None) else str(kind.__name__)


# How Enums, dates and the like are written in logic. Those of one type compare there as in Python.

TIMES = (date, time, timedelta)

_TIME_MAKERS: dict[tuple[str, int], Callable[..., object]] = {
    ("date", 3): date,
    ("time", 4): time,
    ("datetime", 7): datetime,
    ("utc", 7): partial(datetime, tzinfo=UTC),
    ("timedelta", 3): timedelta,
}


def spelling(value: object) -> object:
    """None for a value that is no Enum, date, time, Decimal or UUID."""
    if isinstance(value, Decimal):
        return exactly(value)
    if isinstance(value, UUID):
        return str(value)
    if isinstance(value, Enum):
        return member_value(value)
    return time_term(value) if isinstance(value, TIMES) else None


def exactly(number: Decimal) -> int | Fraction:
    if not number.is_finite() or abs(number.adjusted()) > 4000:
        raise ValueError(f"{number!r} has no exact value within 4,000 digits")
    return ratio if (ratio := Fraction(number)).denominator > 1 else ratio.numerator


def _decimal(number: int | Fraction) -> Any:
    """A third has none."""
    for places in range(number.denominator.bit_length()):
        if (scaled := number * 10**places).denominator == 1:
            return Decimal(f"{scaled}e-{places}")
    return _MISFIT


def member_value(member: Enum) -> str | int:
    """Its value if that is text or is meant for arithmetic, and otherwise its name."""
    if isinstance(member.value, str):
        return member.value
    if isinstance(member, int | Flag):
        return int(member.value)
    name = member.name.lower()
    namesakes = [
        other for other in type(member) if other.name.lower() == name or other.value == name
    ]
    return name if len(namesakes) == 1 else member.name


def time_term(value: date | time | timedelta) -> Term:
    if value != value:  # pandas's NaT
        raise ValueError("the value is missing")
    if getattr(value, "nanosecond", 0) or getattr(value, "nanoseconds", 0):
        raise ValueError(f"{value!r} is finer than a microsecond: round it")
    match value:
        case datetime() if value.utcoffset() is None:
            return Term("datetime", (*value.timetuple()[:6], value.microsecond))
        case datetime():
            return Term("utc", (*value.astimezone(UTC).timetuple()[:6], value.microsecond))
        case date():
            return Term("date", (value.year, value.month, value.day))
        case timedelta():
            return Term("timedelta", (value.days, value.seconds, value.microseconds))
    if value.tzinfo is not None:
        raise ValueError(f"{value!r} has a time zone but no date: pass a datetime")
    return Term("time", (value.hour, value.minute, value.second, value.microsecond))


def term_time(value: Any) -> Any:
    """The date or time that a term spells. Any other value is returned as it is."""
    if isinstance(value, Term) and (make := _TIME_MAKERS.get((value.name, len(value.args)))):
        with suppress(ValueError, OverflowError):
            if all(type(part) is int for part in value.args):
                return make(*value.args)
    return value


def from_numpy(value: Any) -> Any:
    """NumPy's `tolist` would give a count for a fine time, and itself for a long float."""
    dtype = getattr(value, "dtype", None)
    kind = getattr(dtype, "kind", None)
    if kind in ("m", "M") or getattr(dtype, "names", None):
        if value.ndim or kind == "V":
            return list(value)
        if isinstance(value.tolist(), int):
            coarse = value.astype(f"{kind}8[us]")
            if coarse != value or isinstance(coarse.tolist(), int):
                raise ValueError(f"{value!r} is finer than a microsecond, or too far off: round it")
            value = coarse
    if kind in ("f", "c") and not value.ndim:
        return float(value) if kind == "f" else complex(value)
    return value.tolist() if hasattr(value, "tolist") else value


# A value from an engine as the Python value that its annotation asks for.

_WORDS = {"true": True, "false": False}
_MISFIT = object()


def read(value: Any, annotation: Any = Any) -> Any:
    if type(value) is annotation and annotation in (int, str):
        return value
    kind, arguments = parts(annotation)
    if kind is Any:
        return unannotated(value)
    result = _read(value, kind, arguments)
    if result is _MISFIT:
        shown = str(value) if isinstance(value, Term) else reprlib.repr(value)
        raise TypeError(f"expected {type_name(annotation)}, not {shown:.80}")
    return result


def unannotated(value: Any) -> Any:
    if type(value) is int:
        return value
    if type(value) is str:
        return _WORDS.get(value, value)
    if type(value) is list:
        return list(map(unannotated, value))
    if isinstance(value, Term) and not value.name:  # A tuple of ASP.
        return tuple(map(unannotated, value.args))
    return term_time(value)


def _read(value: Any, kind: Any, arguments: tuple[Any, ...]) -> Any:
    if kind is UNION or kind is Literal:
        for choice in arguments:
            with suppress(TypeError, ValueError):
                result = read(value, choice if kind is UNION else type(choice))
                if kind is UNION or result == choice:
                    return result
        return _MISFIT
    if is_record(kind):
        return _record(value, kind)
    if issubclass(kind, Enum):
        return _member(value, kind)
    if issubclass(kind, TIMES):
        return _time(term_time(value), kind)
    if issubclass(kind, Collection) and not issubclass(kind, str | bytes | Mapping):
        return _read_collection(value, kind, arguments)
    if type(value) is dict and isinstance(value, kind) and len(arguments) == 2:
        return {read(key, arguments[0]): read(part, arguments[1]) for key, part in value.items()}
    return _read_single(value, kind)


def _read_single(value: Any, kind: Any) -> Any:
    if type(value) is str and kind in (bool, type(None)):
        return _WORDS.get(value, _MISFIT) if kind is bool else None if value == NONE else _MISFIT
    if isinstance(value, str) and issubclass(kind, str | PurePath | UUID):
        return kind(value)
    if type(value) in (int, Fraction) and kind is Decimal:
        return _decimal(value)
    if type(value) is str and kind is Term:
        return Term(value)
    if type(value) is int and kind is not bool and issubclass(kind, int | float | Fraction):
        return kind(value)
    return value if isinstance(value, kind) else _MISFIT


def _member(value: Any, kind: Any) -> Any:
    if type(value) is int and issubclass(kind, Flag):
        return kind(value)
    return _members(kind).get(value, _MISFIT) if isinstance(value, str | int) else _MISFIT


@lru_cache(maxsize=256)
def _members(kind: Any) -> dict[str | int, Enum]:
    """By their spelling, and else by a whole number that is their value."""
    by_value = {member.value: member for member in kind if type(member.value) is int}
    return by_value | {member_value(member): member for member in kind}


def _time(value: Any, kind: Any) -> Any:
    if isinstance(value, datetime) and kind is date:  # A DataFrame holds its days as midnights.
        return value.date() if value.timetz() == time() else _MISFIT
    if type(value) is kind:
        return value
    return kind(value) if isinstance(value, TIMES) and issubclass(kind, type(value)) else _MISFIT


def _record(value: Any, kind: Any) -> Any:
    types = field_types(kind)
    if type(value) is str:
        value = Term(value)
    is_named = isinstance(value, Term) and value.name == term_name(kind)
    values = value.args if is_named else _elements(value)
    if values is None or len(values) != len(types):
        return value if isinstance(value, kind) else _MISFIT
    return built(kind, list(map(read, values, types.values())))


def _read_collection(value: Any, kind: Any, arguments: tuple[Any, ...]) -> Any:
    values = _elements(value)
    if values is None:
        return _MISFIT
    if isabstract(kind):
        kind = set if issubclass(kind, Set) else list
    return kind(map(read, values, element_types(kind, arguments, len(values))))


def _elements(value: Any) -> Any:
    if isinstance(value, Term) and not value.name:
        return value.args
    return value if isinstance(value, list | tuple) else None


# A Python value as a plain one, which an engine can take, checked against its annotation.

_KEPT = (str, Term, Variable, Handle, TaggedDict, Fraction, type(...))
_ALSO_FITS: dict[Any, Any] = {float: (int, float), Fraction: (int, Fraction)}


class _Filler(NamedTuple):
    """It stands for a missing value, whatever the column's type."""

    plain: Any


def written(value: Any, annotation: Any = Any) -> Any:
    if type(value) is annotation and annotation in (int, str):
        return value
    if type(value) is _Filler:
        return value.plain
    kind, arguments = parts(annotation)
    if kind is UNION:
        return _one_of(value, annotation, arguments)
    value = from_numpy(value)
    if value is None and (kind is type(None) or (kind is Literal and None in arguments)):
        return NONE
    if _is_missing(value):
        raise ValueError("the value is missing; say what stands for it with missing=")
    if not _fits(value, kind, arguments):
        raise TypeError(f"expected {type_name(annotation)}, not {reprlib.repr(value)}")
    if isinstance(value, Sequence | Set) and not isinstance(value, str | bytes | bytearray):
        return _collection(value, kind, arguments)
    if isinstance(value, Mapping) and not isinstance(value, TaggedDict):
        keys, values = arguments if len(arguments) == 2 else (Any, Any)
        return {written(key, keys): written(part, values) for key, part in value.items()}
    return _single(value)


def _single(value: Any) -> Any:
    if (form := spelling(value)) is not None:
        return form
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, _KEPT) or hasattr(type(value), "_as_term_"):
        return value
    if is_record(type(value)):
        return _nested(value)
    return _converted(value)


def _converted(value: Any) -> Any:
    if isinstance(value, float):
        return float(value)
    if isinstance(value, numbers.Integral) or hasattr(value, "__index__"):
        return int(value)
    if isinstance(value, PathLike):
        return fspath(value)
    if hasattr(value, "unicode_string"):  # pydantic's URLs
        return str(value)
    raise TypeError(f"a {type(value).__name__} has no form in logic: {reprlib.repr(value)}")


def _nested(record: Any) -> Any:
    values = []
    for name, annotation in field_types(type(record)).items():
        try:
            values.append(written(getattr(record, name), annotation))
        except (TypeError, ValueError) as error:
            raise TypeError(f"in {name!r}, {error}") from None
    return Term(term_name(type(record)), tuple(values))


def _collection(values: Any, kind: Any, arguments: tuple[Any, ...]) -> Any:
    if is_record(type(values)):
        return _nested(values)
    elements = list(map(written, values, element_types(kind, arguments, len(values))))
    return sorted(elements, key=standard_order) if isinstance(values, Set) else elements


def _one_of(value: Any, union: Any, choices: tuple[Any, ...]) -> Any:
    for choice in choices:
        with suppress(TypeError, ValueError):
            plain = written(value, choice)
            # The text "none" must not come back as None, nor "true" as True.
            is_mistaken = type(plain) is str and read(plain, union) != value
            return String(plain) if is_mistaken else plain
    written(value)  # It may have a fault whatever its type.
    raise TypeError(f"expected {type_name(union)}, not {reprlib.repr(value)}")


def _fits(value: Any, kind: Any, arguments: tuple[Any, ...]) -> bool:
    if kind is Literal:
        return any(isinstance(value, type(choice)) and value == choice for choice in arguments)
    if kind is Any:
        return True
    # Python takes these for subtypes, but they are spelt differently.
    if isinstance(value, bool) and kind in (int, float, Fraction):
        return False
    if isinstance(value, datetime) and kind is date:
        return False
    return isinstance(value, _ALSO_FITS.get(kind, kind))


def _is_missing(value: Any) -> bool:
    if isinstance(value, Decimal):
        return value.is_nan()
    if isinstance(value, float | datetime):
        return value != value  # NaN, and pandas's NaT
    return value is None or type(value).__name__ == "NAType"


# Rows of any kind as tuples of plain values, and tuples as records.

Row = tuple[Any, ...]


def fact_rows(
    rows: Any,
    arity: int | None = None,
    spell: Callable[[Any], Any] | None = None,
    missing: object = ...,
) -> tuple[int | None, list[Row]]:
    """The arity, unless nothing tells it, and the arguments of a fact for each row.

    Each value then goes through `spell`, so that what an engine refuses gets a row and column too.
    """
    if arity is not None and not (type(arity) is int and arity >= 0):
        raise ValueError(f"arity must be a whole number, 0 or more, not {arity!r}")
    table = _Table(rows)
    arity = table.arity(arity)
    if missing is not ...:
        table.fill(missing)
    facts = table.values if table.is_plain() else table.mapped(table.values, written, typed=True)
    return arity, table.mapped(facts, spell) if spell else facts


def named_rows(facts: Any) -> Iterator[tuple[str, Any, int | None, object]]:
    """The name, rows, arity and stand-in for missing values of each table in `facts=`."""
    if not isinstance(facts, Mapping):
        raise TypeError('facts maps each name to its rows, as in {"role": [("ann", "admin")]}')
    for name, rows in facts.items():
        if isinstance(rows, Mapping) and {"rows"} <= set(rows) <= {"rows", "arity", "missing"}:
            yield name, rows["rows"], rows.get("arity"), rows.get("missing", ...)
        else:
            yield name, rows, None, ...


def from_rows(rows: Iterable[Sequence[Any]], into: Any = None) -> list[Any]:
    """Each row as an `into`, by its annotations, or else as a tuple."""
    if record_arity(into) is None:
        return [tuple(map(unannotated, row)) for row in rows]
    types, records = field_types(into), []
    for number, row in enumerate(rows, 1):
        if len(row) != len(types):
            fields = f"{into.__name__} has {len(types)} fields"
            raise InvalidRow(f"row {number} has {len(row)} values, but {fields}")
        values = []
        for value, (name, annotation) in zip(row, types.items(), strict=True):
            try:
                values.append(read(value, annotation))
            except (TypeError, ValueError, RecursionError) as error:
                raise InvalidRow(f"row {number}, column {name!r}: {error}") from None
        try:
            records.append(built(into, values))
        except ValueError as error:  # The class's own checks.
            raise InvalidRow(f"row {number}: {error}") from error
    return records


def record_arity(into: Any) -> int | None:
    """The number of its fields. None for plain tuples, which have any."""
    if into is None or into is tuple:
        return None
    if not (isinstance(into, type) and is_record(into)):
        raise TypeError(
            f"into must be a dataclass, named tuple or pydantic model, not {into!r:.60}"
        )
    return len(field_types(into))


class _Table:
    """The values of some rows, with what is known of their columns."""

    def __init__(self, rows: Any) -> None:
        self._columns: list[Any] | None = None
        self._index: Any = None
        if hasattr(rows, "itertuples"):  # pandas
            self._columns, self._index = list(rows.columns), rows.index
            rows = rows.itertuples(index=False, name=None)
        elif hasattr(rows, "iter_rows") and hasattr(rows, "schema"):  # Polars
            self._columns, rows = list(rows.columns), rows.iter_rows()
        elif isinstance(rows, Mapping):
            raise TypeError("rows must be a collection of rows; for a mapping, pass its .items()")
        elif isinstance(rows, str | bytes) or is_record(type(rows)):
            raise TypeError("rows must be a collection of rows; put a single row in a list")
        elif described := getattr(rows, "description", None):  # a database's cursor
            self._columns = [column[0] for column in described]
        elif hasattr(rows, "fieldnames"):  # csv.DictReader
            self._columns = list(rows.fieldnames or ())
        self._rows = list(rows)
        self._kinds = set(map(type, self._rows))
        if any(map(_is_mapping, self._kinds)):
            self._rows = [self._by_column(number, row) for number, row in enumerate(self._rows, 1)]
            self._kinds = {tuple}
        if self._kinds <= {tuple}:
            self.values = self._rows
        else:
            openers = {kind: _opener(kind) for kind in self._kinds}
            self.values = [openers[type(row)](row) for row in self._rows]

    def arity(self, stated: int | None) -> int | None:
        found = len(self.values[0]) if self.values else len(self._columns or ()) or None
        arity = found if stated is None else stated
        if self._columns and len(self._columns) != arity:
            raise InvalidRow(f"there are {len(self._columns)} columns, but the arity is {arity}")
        if set(map(len, self.values)) - {arity}:
            number, row = next((n, r) for n, r in enumerate(self.values, 1) if len(r) != arity)
            others = f"row 1 has {arity}" if stated is None else f"the arity is {arity}"
            raise InvalidRow(f"row {number} has {len(row)} values, but {others}")
        return arity

    def fill(self, missing: object) -> None:
        """`missing` is for every column, or maps a column's name, or place from 0, to its own."""
        if not self.values:
            return
        columns = list(map(list, zip(*self.values, strict=True)))
        for place, value in self._by_place(missing, len(columns)):
            filler, column = _Filler(NONE if value is None else written(value)), columns[place]
            if self._index is not None and _were_integers(column):
                column = [it if _is_missing(it) else int(it) for it in column]
            columns[place] = [filler if _is_missing(it) else it for it in column]
        self.values = list(zip(*columns, strict=True)) or self.values

    def _by_place(self, missing: object, width: int) -> list[tuple[int, object]]:
        if not isinstance(missing, Mapping):
            return [(place, missing) for place in range(width)]
        names, pairs = self._names(0), []
        for key, value in missing.items():
            place = names.index(key) if key in names else key
            if place not in range(width):
                raise InvalidRow(f"missing= names {key!r}, which is not a column")
            pairs.append((place, value))
        return pairs

    def is_plain(self) -> bool:
        """Whether nothing needs converting: the common case, which is checked at the speed of C."""
        for kind in filter(is_record, self._kinds):
            for column, annotation in enumerate(field_types(kind).values()):
                found = set(map(type, map(itemgetter(column), self.values)))
                if annotation is not Any and list(found) != [annotation]:
                    return False
        kinds = set(map(type, chain.from_iterable(self.values)))
        floats = (value for row in self.values for value in row if type(value) is float)
        return kinds <= {int, str, float} and not (float in kinds and any(map(isnan, floats)))

    def mapped(self, rows: list[Row], convert: Any, *, typed: bool = False) -> list[Row]:
        """If `typed`, `convert` is also given the annotation of each value."""
        results = []
        for number, (row, kind) in enumerate(zip(rows, map(type, self._rows), strict=True)):
            types = field_types(kind).values() if typed and is_record(kind) else repeat(Any)
            values: list[Any] = []
            try:
                for value in map(convert, row, types) if typed else map(convert, row):
                    values.append(value)  # Their number is the faulty column
            except (TypeError, ValueError, ProgramError, RecursionError) as error:
                kind = ProgramError if isinstance(error, ProgramError) else InvalidRow
                raise kind(f"{self._place(number, len(values))}: {error}") from None
            results.append(tuple(values))
        return results

    def _by_column(self, number: int, row: Any) -> Row:
        """The first row gives the order of the keys."""
        if not _is_mapping(type(row)):
            raise InvalidRow(f"row {number} is no mapping, but another is")
        if number == 1:
            self._columns = self._columns or list(row)
        columns = self._columns or []
        if len(row) != len(columns) or not all(column in row for column in columns):
            raise InvalidRow(f"row {number} has the keys {list(row)}, and not {columns}")
        return tuple(row[column] for column in columns)

    def _names(self, row: int) -> list[Any]:
        kind = type(self._rows[row])
        return list(field_types(kind)) if is_record(kind) else self._columns or []

    def _place(self, row: int, column: int) -> str:
        names = self._names(row)
        label = "" if self._index is None else f" (index {self._index[row]})"
        return f"row {row + 1}{label}, column {names[column] if names else column + 1!r}"


def _were_integers(column: list[Any]) -> bool:
    """pandas turns a column of integers into floats when it has a gap."""
    present = [it for it in column if not _is_missing(it)]
    return len(present) < len(column) and all(
        type(it) is float and it.is_integer() and abs(it) < 2**53 for it in present
    )


def _is_mapping(kind: type) -> bool:
    return issubclass(kind, Mapping) and kind is not TaggedDict


def _opener(kind: type) -> Callable[[Any], Row]:
    if issubclass(kind, Sequence) and not issubclass(kind, str | bytes | bytearray):
        return tuple
    if not is_record(kind):
        return _array_or_value
    names = list(field_types(kind))
    if len(names) > 1:
        return attrgetter(*names)
    return lambda row: tuple(getattr(row, name) for name in names)


def _array_or_value(row: Any) -> Row:
    is_array = getattr(row, "ndim", 0) or getattr(getattr(row, "dtype", None), "names", None)
    return tuple(row) if is_array or type(row).__name__ == "array" else (row,)
