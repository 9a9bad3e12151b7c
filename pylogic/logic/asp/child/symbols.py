"""clingo's symbols as plain data: a number, a string, or a pair of a name and its arguments."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, TypeAlias

import clingo

Plain: TypeAlias = int | str | tuple[str, tuple["Plain", ...]]
# The atoms that get the next numbers, and some models, each as the numbers of its atoms.
Batch: TypeAlias = tuple[list[Plain], list[list[int]]]


@lru_cache(maxsize=1 << 16)
def plain(symbol: clingo.Symbol) -> Plain:
    match symbol.type:
        case clingo.SymbolType.Number:
            return symbol.number
        case clingo.SymbolType.String:
            return symbol.string
        case clingo.SymbolType.Function:
            term = symbol.name, tuple(map(plain, symbol.arguments))
            return ("-", (term,)) if symbol.negative else term
    return str(symbol), ()


class Numbering(dict[Any, int]):
    """Gives each atom a number when it is first met, so that it is converted and sent only once."""

    def __init__(self, convert: Callable[[Any], Plain]) -> None:
        self._convert = convert
        self._atoms: list[Plain] = []
        self._sent = 0

    def __missing__(self, atom: Any) -> int:
        self._atoms.append(self._convert(atom))
        number = self[atom] = len(self)
        return number

    def numbers(self, atoms: Iterable[Any]) -> list[int]:
        return list(map(self.__getitem__, atoms))

    def batch(self, models: list[list[int]]) -> Batch:
        new = self._atoms[self._sent :]
        self._sent += len(new)
        return new, models


def shown(model: clingo.Model) -> list[Plain]:
    return list(map(plain, model.symbols(shown=True)))
