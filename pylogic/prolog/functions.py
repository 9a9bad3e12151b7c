"""Python's functions as predicates of one database. See function_result/4 in the bridge."""

from __future__ import annotations

import inspect
import itertools
import weakref
from collections.abc import Callable, Generator
from contextlib import suppress
from typing import Any, NamedTuple

from pylogic.core.records import NONE, read, resolved, term_time
from pylogic.core.terms import Term, Variable
from pylogic.prolog.database import Database
from pylogic.prolog.tokens import encode

_AS_THEY_COME = (inspect.Parameter.empty, Any, int, float, str)


class _Function(NamedTuple):
    name: str
    code: Callable[..., object]
    annotations: list[Any]


class Functions:
    """One database's functions, and the generators of theirs that are open."""

    def __init__(self, database: Database) -> None:
        self._database = weakref.proxy(database)
        self._functions: dict[int, _Function] = {}
        self._generators: dict[int, Generator[object, None, object]] = {}
        self._keys = itertools.count()

    def define(self, code: Callable[..., object], load: Callable[..., None]) -> None:
        """`load` loads a text under a name. A new key in it makes the program's tables stale."""
        name, parameters = _name(code), _parameters(code)
        scope = getattr(inspect.unwrap(code), "__globals__", {})
        function = _Function(name, code, [resolved(p.annotation, scope) for p in parameters])
        key = next(self._keys)
        required = sum(parameter.default is parameter.empty for parameter in parameters)
        clauses = [_clause(key, name, count) for count in range(required, len(parameters) + 1)]
        self._functions[key] = function
        load("\n".join(clauses), name=f"<function {name}>")
        for old in [k for k, other in self._functions.items() if other.name == name and k != key]:
            del self._functions[old]

    def __call__(self, request: str, *arguments: Any) -> object:
        try:
            return getattr(self, f"_{request}")(*arguments)
        except Exception as error:
            return "raised", (type(error).__name__, self._tokens(error))

    def _call(self, key: int, tokens: list[Any]) -> object:
        function = self._functions[key]
        result = function.code(*map(_argument, self._database.decode(tokens), function.annotations))
        if not isinstance(result, Generator):
            return self._value(result)
        self._generators[number := next(self._keys)] = result
        return "generator", number

    def _resume(self, number: int) -> object:
        for value in self._generators[number]:
            return self._value(value)
        return "done"

    def _close(self, number: int) -> object:
        self._generators.pop(number).close()
        return "done"

    def _value(self, value: object) -> object:
        return "value", self._tokens(NONE if value is None else value)

    def _tokens(self, value: object) -> list[object]:
        self._database.admit(encoded := encode([value]))
        self._database.keep(encoded)
        return encoded.tokens


def _name(code: Any) -> str:
    name = getattr(code, "__name__", "")
    if not (callable(code) and isinstance(name, str) and name.isidentifier()):
        raise TypeError(f"a predicate is made of a function that has a name, not {code!r:.60}")
    if inspect.iscoroutinefunction(code) or inspect.isasyncgenfunction(code):
        raise TypeError(f"{name} is asynchronous, and Prolog cannot await it")
    return name


def _parameters(code: Any) -> list[inspect.Parameter]:
    parameters = inspect.signature(code).parameters.values()
    for it in parameters:
        if it.kind is it.VAR_POSITIONAL or (it.kind is it.KEYWORD_ONLY and it.default is it.empty):
            raise TypeError(f"a predicate has a fixed number of arguments, and no place for {it}")
    return [it for it in parameters if it.kind <= it.POSITIONAL_OR_KEYWORD]


def _clause(key: int, name: str, count: int) -> str:
    *inputs, result = [Variable(f"A{place}") for place in range(count + 1)]
    body = Term("function_result", (key, name, inputs, result))
    return f"{Term(name, (*inputs, result))} :- bridge_queries:{body}."


def _argument(value: Any, annotation: Any) -> Any:
    """As in any call, an annotation refuses nothing. But it tells an Enum's member from text."""
    if annotation not in _AS_THEY_COME:
        with suppress(TypeError, ValueError):
            return read(value, annotation)
    return term_time(value)
