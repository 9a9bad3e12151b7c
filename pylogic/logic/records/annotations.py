"""Taking an annotation apart."""

from __future__ import annotations

from enum import Enum
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin

NONE = "none"  # The atom for None, where an annotation allows it.
UNION: Any = Union


def parts(annotation: Any) -> tuple[Any, tuple[Any, ...]]:
    """A class, `UNION`, `Literal` or `Any`, and what stands in its brackets."""
    if type(annotation) is type:
        return (Any if annotation is object else annotation), ()
    for wrapped in ("__supertype__", "__value__"):  # NewType, and the `type` statement
        if hasattr(annotation, wrapped):
            return parts(getattr(annotation, wrapped))
    kind, arguments = get_origin(annotation) or annotation, get_args(annotation)
    if kind in (Union, UnionType):
        return UNION, tuple(sorted(arguments, key=_breadth))
    is_checkable = isinstance(kind, type) and not (
        getattr(kind, "_is_protocol", False) or hasattr(kind, "__total__")  # or a TypedDict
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
