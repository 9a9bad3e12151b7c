"""What every instance and every solution can do, written once over its kind."""

from __future__ import annotations

import copy
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar

from pylogic.core.tasks import AspInput
from pylogic.puzzles.kind import Kind, kind_of, kind_of_class

if TYPE_CHECKING:
    from rich.text import Text


class Drawn:
    """Draws itself for `print`, for `rich.print` and for notebooks."""

    def _text(self, colour: bool) -> str:
        return kind_of(self).draw(self, colour=colour)

    def __str__(self) -> str:
        return self._text(colour=False)

    def __rich__(self) -> Text:
        from rich.text import Text

        return Text.from_ansi(self._text(colour=True))

    def svg(self) -> str:
        """The picture, as an SVG document."""
        return kind_of(self).picture(self)

    def _repr_svg_(self) -> str | None:
        return self.svg() if kind_of(self).svg else None


class _Data(Drawn):
    """Goes into a Prolog query as a term, and into an `Asp` as facts."""

    def _as_term_(self) -> object:
        return kind_of(self).term(self)

    def _as_facts_(self) -> AspInput:
        kind = kind_of(self)
        return AspInput(tuple(kind.asp_facts(kind.instance(self))), kind.asp_input)


class Solution(_Data):
    """A proposed answer to `puzzle`. Two solutions are equal whatever was given in advance."""

    puzzle: Puzzle[Any]


S = TypeVar("S", bound=Solution)
D = TypeVar("D", bound=Drawn)


class Puzzle(_Data, Generic[S]):
    """An immutable, well-formed instance, whose solutions have the type S."""

    @classmethod
    def parse(cls, text: str, **options: Any) -> Self:
        """Read the puzzle from any of its text forms, or raise InvalidPuzzle."""
        from pylogic.puzzles.storage import read_puzzle  # Solving starts without it.

        return read_puzzle(text, kind_of_class(cls), **options)


class Fault(str):
    """A broken rule in words, and the places to mark for it. A gap is only something not yet in."""

    places: frozenset[Any]
    is_gap: bool

    def __new__(cls, text: str, places: Iterable[Any] = (), *, is_gap: bool = False) -> Self:
        fault = super().__new__(cls, text)
        fault.places, fault.is_gap = frozenset(places), is_gap
        return fault


AnyKind = Kind[Puzzle[Any], Solution]


def unchecked_copy(value: D, **fields: object) -> D:
    """A copy with some fields replaced, past the constructor's checks.

    This is how a clue is taken away: a header or peg of None constrains nothing.
    """
    changed = copy.copy(value)
    for name, field in fields.items():
        object.__setattr__(changed, name, field)
    return changed
