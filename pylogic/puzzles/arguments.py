"""Lists and whole numbers, from whatever a caller passed to a constructor."""

from __future__ import annotations

import operator
from collections.abc import Mapping, Set
from typing import Any

from pylogic.logic.errors import InvalidPuzzle
from pylogic.logic.terms import Variable
from pylogic.text.lines import quoted


def as_list(values: Any, what: str, wanted: str = "a list") -> list[Any]:
    """The items of anything that has an order, other than text."""
    if isinstance(values, list | tuple):
        return list(values)
    try:
        items = None if isinstance(values, str | bytes | Mapping | Set) else iter(values)
    except TypeError:
        items = None
    if items is None:
        raise InvalidPuzzle(f"{what} must be {wanted}, not {quoted(values)}")
    return list(items)


def is_blank(value: object) -> bool:
    return value is None or value is ... or isinstance(value, Variable)


def whole_number(value: Any) -> int | None:
    """An int or one of NumPy's integers as an int, and None for anything else."""
    try:
        return None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        return None


def main_field(data: Mapping[str, Any], what: str, main: str, *others: str) -> Any:
    """The field that JSON must have. One that it may not have is refused, as it would be lost."""
    if strangers := [key for key in data if key != main and key not in others]:
        known = f"only {', '.join([main, *others])}" if others else f'just one field, "{main}"'
        raise InvalidPuzzle(f"{what} has no field {quoted(strangers[0])}: it has {known}")
    if main not in data:
        raise InvalidPuzzle(f'the JSON has no "{main}"')
    return data[main]
