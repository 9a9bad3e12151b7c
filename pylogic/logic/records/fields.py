"""The fields of dataclasses and named tuples, and what their annotations say."""

from __future__ import annotations

import dataclasses
import re
import sys
from collections import ChainMap
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from types import FrameType, SimpleNamespace
from typing import Any, TypeVar, get_type_hints

from pylogic.logic.terms import Term

T = TypeVar("T")


def _per_class(function: Callable[[Any], T]) -> Callable[[Any], T]:
    return lru_cache(maxsize=256)(function)


@_per_class
def is_record(kind: Any) -> bool:
    """Our own terms and puzzles are dataclasses too, but have a form in logic already."""
    if not isinstance(kind, type) or kind.__module__ == Term.__module__:
        return False
    has_fields = dataclasses.is_dataclass(kind) or (
        issubclass(kind, tuple) and hasattr(kind, "_fields")
    )
    return has_fields and not hasattr(kind, "_as_term_")


@_per_class
def field_types(kind: Any) -> dict[str, Any]:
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
    pairs = list(zip(dataclasses.fields(kind), values, strict=True))
    record = kind(**{field.name: value for field, value in pairs if field.init})
    for field, value in pairs:
        if not field.init:
            object.__setattr__(record, field.name, value)
    return record
