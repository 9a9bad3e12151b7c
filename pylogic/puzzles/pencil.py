"""What a puzzle offers so that an unfinished answer can be read and drawn."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, Protocol, TypeVar

from pylogic.logic.terms import LIST_CELL, Term, Variable
from pylogic.puzzles.arguments import is_blank

P = TypeVar("P", contravariant=True)
S = TypeVar("S")
V = TypeVar("V")

# The values that each place may take.
Candidates = Mapping[Any, frozenset[Any]]


class Pencil(Protocol[P, S]):
    """A place is the first arguments of an output atom, and the others say what is there."""

    def places(self, puzzle: P, /) -> Mapping[tuple[Any, ...], Any]:
        """Each place in order, with the key that users know it by."""

    def place_name(self, place: Any, /) -> str: ...

    def value(self, arguments: tuple[Any, ...], /) -> Any:
        """What those other arguments put in a place, or None if it is nothing of this puzzle's."""

    def read_term(self, puzzle: P, term: Any, /) -> tuple[S, Candidates]:
        """What is settled in Prolog's term, and what the domains leave for the other places."""

    def text(self, settled: S, marks: Candidates, marked: frozenset[Any], colour: bool, /) -> str:
        """With pencil `marks` in the open places, and the `marked` ones standing out."""

    def svg(self, settled: S, marks: Candidates, marked: frozenset[Any], /) -> str: ...


def padded(term: Any, length: int) -> Any:
    """A Prolog list whose tail, or all of which, is unbound, with blanks up to `length`."""
    heads, tail = [], term
    while isinstance(tail, Term) and tail.name == LIST_CELL and len(tail.args) == 2:
        head, tail = tail.args
        heads.append(head)
    return heads + [None] * (length - len(heads)) if is_blank(tail) else term


def is_narrowed(term: object) -> bool:
    """Whether anything is known of an integer."""
    return not is_blank(term) or (isinstance(term, Variable) and term.domain is not None)


def allowed(term: object, values: Iterable[V]) -> frozenset[V]:
    """Those of the integers that the term is, or can still become."""
    if isinstance(term, Variable) and term.domain:
        return frozenset(value for value in values if value in term.domain)
    return frozenset(value for value in values if is_blank(term) or value == term)
