"""Serves `@f(...)` with the functions that the parent has."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from functools import partial
from typing import Any

import clingo
from clingo.ast import Location
from clingo.script import Script

from pylogic.logic.asp.child import worker

from .listing import CONSTANT
from .symbols import plain

# clingo asks a language for functions only once it has met a script in it.
LANGUAGE = "pylogic_functions"
OPENING = f"#script ({LANGUAGE}) #end."


class _Functions(Script):
    names: Collection[str] = ()

    def execute(self, location: Location, code: str) -> None:
        """Its only script is the `OPENING`."""

    def callable(self, name: str) -> bool:
        return name in self.names or name == CONSTANT

    def call(self, location: Location, name: str, arguments: Iterable[clingo.Symbol]) -> Any:
        return _call(name, *arguments)

    def beside(self, context: Any) -> Any:
        """A script's own context would hide every other function."""
        return _Context(context)


class _Context:
    def __init__(self, own: Any) -> None:
        self.__own = own

    def __getattr__(self, name: str) -> Any:
        return partial(_call, name) if functions.callable(name) else getattr(self.__own, name)


def _call(name: str, *arguments: clingo.Symbol) -> list[clingo.Symbol]:
    if name == CONSTANT:
        return [clingo.Function(arguments[0].string)]
    return list(map(clingo.parse_term, worker.call(name, list(map(plain, arguments)))))


functions = _Functions()
