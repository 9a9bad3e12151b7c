"""clingo's symbols as plain data: a number, a string, or a pair of a name and its arguments."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import compress, repeat
from typing import TypeAlias

import clingo
from clingo._internal import _ffi, _lib  # type: ignore[attr-defined]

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


class Literals:
    """Asks a model about many literals.

    `Model.is_true` allocates its result anew each time, which can cost more than the search. This
    calls the C function behind it.
    """

    def __init__(self, literals: Sequence[int]) -> None:
        self._literals = literals
        self._truths = _ffi.new("bool[]", len(literals))
        self._slots = [self._truths + index for index in range(len(literals))]

    def true_in(self, model: clingo.Model) -> Iterable[int]:
        """The positions of the literals that hold."""
        if not all(map(_lib.clingo_model_is_true, repeat(model._rep), self._literals, self._slots)):
            raise RuntimeError("clingo could not read a model")
        return compress(range(len(self._literals)), bytes(_ffi.buffer(self._truths)))
