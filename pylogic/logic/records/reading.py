"""A value from an engine as the Python value that its annotation asks for."""

from __future__ import annotations

import reprlib
from collections.abc import Collection, Mapping, Set
from contextlib import suppress
from datetime import date, datetime, time
from enum import Enum, Flag
from fractions import Fraction
from functools import lru_cache
from inspect import isabstract
from pathlib import PurePath
from typing import Any, Literal

from pylogic.logic.records.annotations import NONE, UNION, element_types, parts, type_name
from pylogic.logic.records.fields import built, field_types, is_record, term_name
from pylogic.logic.records.spelling import TIMES, member_value, term_time
from pylogic.logic.terms import Term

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
        return _collection(value, kind, arguments)
    if type(value) is dict and isinstance(value, kind) and len(arguments) == 2:
        return {read(key, arguments[0]): read(part, arguments[1]) for key, part in value.items()}
    return _single(value, kind)


def _single(value: Any, kind: Any) -> Any:
    if type(value) is str and kind in (bool, type(None)):
        return _WORDS.get(value, _MISFIT) if kind is bool else None if value == NONE else _MISFIT
    if isinstance(value, str) and issubclass(kind, str | PurePath):
        return kind(value)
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


def _collection(value: Any, kind: Any, arguments: tuple[Any, ...]) -> Any:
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
