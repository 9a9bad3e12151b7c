"""Rows of any kind as tuples of plain values, and tuples as records."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain, repeat
from math import isnan
from operator import attrgetter, itemgetter
from typing import Any

from pylogic.logic.errors import InvalidRow, ProgramError
from pylogic.logic.records.fields import built, field_types, is_record
from pylogic.logic.records.reading import read, unannotated
from pylogic.logic.records.writing import written
from pylogic.logic.terms import TaggedDict

Row = tuple[Any, ...]


def fact_rows(
    rows: Any, arity: int | None = None, spell: Callable[[Any], Any] | None = None
) -> tuple[int | None, list[Row]]:
    """The arity, unless nothing tells it, and the arguments of a fact for each row.

    Each value then goes through `spell`, so that what an engine refuses gets a row and column too.
    """
    if arity is not None and not (type(arity) is int and arity >= 0):
        raise ValueError(f"arity must be a whole number, 0 or more, not {arity!r}")
    table = _Table(rows)
    arity = table.arity(arity)
    facts = table.values if table.is_plain() else table.mapped(table.values, written, typed=True)
    return arity, table.mapped(facts, spell) if spell else facts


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
        records.append(built(into, values))
    return records


def record_arity(into: Any) -> int | None:
    """The number of its fields. None for plain tuples, which have any."""
    if into is None or into is tuple:
        return None
    if not (isinstance(into, type) and is_record(into)):
        raise TypeError(f"into must be a dataclass or a named tuple's class, not {into!r:.60}")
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

    def _place(self, row: int, column: int) -> str:
        kind = type(self._rows[row])
        names = list(field_types(kind)) if is_record(kind) else self._columns
        label = "" if self._index is None else f" (index {self._index[row]})"
        return f"row {row + 1}{label}, column {names[column] if names else column + 1!r}"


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
