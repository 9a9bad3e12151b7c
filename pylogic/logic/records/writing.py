"""A Python value as a plain one, which an engine can take, checked against its annotation."""

from __future__ import annotations

import numbers
import reprlib
from collections.abc import Mapping, Sequence, Set
from contextlib import suppress
from datetime import date, datetime
from fractions import Fraction
from os import PathLike, fspath
from typing import Any, Literal

from pylogic.logic.records.annotations import NONE, UNION, element_types, parts, type_name
from pylogic.logic.records.fields import field_types, is_record, term_name
from pylogic.logic.records.reading import read
from pylogic.logic.records.spelling import from_numpy, spelling
from pylogic.logic.terms import Handle, String, TaggedDict, Term, Variable, standard_order

_KEPT = (str, Term, Variable, Handle, TaggedDict, Fraction, type(...))
_ALSO_FITS: dict[Any, Any] = {float: (int, float), Fraction: (int, Fraction)}


def written(value: Any, annotation: Any = Any) -> Any:
    if type(value) is annotation and annotation in (int, str):
        return value
    kind, arguments = parts(annotation)
    if kind is UNION:
        return _one_of(value, annotation, arguments)
    value = from_numpy(value)
    if value is None and (kind is type(None) or (kind is Literal and None in arguments)):
        return NONE
    if _is_missing(value):
        raise ValueError("the value is missing")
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
    if isinstance(value, float | datetime):
        return value != value  # NaN, and pandas's NaT
    return value is None or type(value).__name__ == "NAType"
