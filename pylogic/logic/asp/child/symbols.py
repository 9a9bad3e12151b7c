"""clingo's symbols as plain data: a number, a string, or a pair of a name and its arguments."""

from __future__ import annotations

from functools import lru_cache
from typing import TypeAlias

import clingo

Plain: TypeAlias = int | str | tuple[str, tuple["Plain", ...]]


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


def shown(model: clingo.Model) -> list[Plain]:
    return list(map(plain, model.symbols(shown=True)))
