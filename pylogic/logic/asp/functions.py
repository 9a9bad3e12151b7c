"""The caller's Python functions, which serve `@f(...)` while a child grounds."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from enum import Enum
from itertools import chain, repeat
from typing import Any, NamedTuple

from pylogic.logic.asp.values import NAME, argument_value, asp_text
from pylogic.logic.errors import ProgramError
from pylogic.logic.records.fields import resolved
from pylogic.logic.records.reading import read
from pylogic.logic.records.spelling import term_time
from pylogic.logic.records.writing import written

_AS_THEY_COME = (inspect.Parameter.empty, Any, int, str)


class _Function(NamedTuple):
    code: Callable[..., Any]
    annotations: list[Any]


class Functions:
    """They never change, so that a stream keeps those that it was asked with."""

    def __init__(self, by_name: Mapping[str, _Function]) -> None:
        self._by_name = by_name
        self.names = tuple(by_name)

    def including(self, code: Callable[..., Any]) -> Functions:
        name = getattr(code, "__name__", "")
        if not (callable(code) and name.isidentifier()):
            raise TypeError(f"@ calls a function that has a name, not {code!r:.60}")
        if inspect.iscoroutinefunction(code) or inspect.isasyncgenfunction(code):
            raise TypeError(f"{name} is asynchronous, and clingo cannot await it")
        if not NAME.fullmatch(name):
            raise ProgramError(f"{name!r} cannot follow an @: start it in lower case")
        return Functions({**self._by_name, name: _Function(code, _annotations(code))})

    def __call__(self, name: str, plain_arguments: list[Any]) -> Iterator[str]:
        """The text of each value."""
        code, annotations = self._by_name[name]
        arguments = list(map(argument_value, plain_arguments))
        try:
            result = code(*map(_argument, arguments, chain(annotations, repeat(Any))))
            for value in _values(result):
                yield asp_text(written(value))
        except Exception as error:
            call = f"@{name}({','.join(map(asp_text, arguments)):.80})"
            raise ProgramError(f"{call}: {type(error).__name__}: {error}") from error


def _annotations(code: Callable[..., Any]) -> list[Any]:
    try:
        parameters = inspect.signature(code).parameters.values()
    except ValueError:  # Some built-in functions have no signature.
        return []
    scope = getattr(inspect.unwrap(code), "__globals__", {})
    return [resolved(it.annotation, scope) for it in parameters if it.kind < it.VAR_POSITIONAL]


def _argument(value: Any, annotation: Any) -> Any:
    """An annotation refuses nothing, but it makes an Enum's member or a record of a term."""
    if annotation not in _AS_THEY_COME:
        with suppress(TypeError, ValueError):
            return read(value, annotation)
    return term_time(value)


def _values(result: Any) -> Iterable[Any]:
    if result is None:
        raise TypeError("it returned None; for no value, return []")
    is_one = isinstance(result, str | bytes | tuple | Mapping | Enum)
    return result if isinstance(result, Iterable) and not is_one else [result]
