"""What every instance and every solution can do, written once over its kind."""

from __future__ import annotations

import copy
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar, cast

from pylogic.puzzles.kinds import Kind

if TYPE_CHECKING:
    from rich.text import Text


class Drawn:
    """Draws itself for `print`, for `rich.print` and for notebooks."""

    _kind: ClassVar[Kind]

    def __str__(self) -> str:
        return self._kind.terminal.draw(self)

    def __rich__(self) -> Text:
        from rich.text import Text

        return Text.from_ansi(self._kind.terminal.draw(self, colour=True))

    def svg(self) -> str:
        """The picture, as an SVG document."""
        return self._kind.picture.draw(self)

    def _repr_svg_(self) -> str:
        return self.svg()


class Solution(Drawn):
    """A proposed answer to `puzzle`. Two solutions are equal whatever was given in advance."""

    puzzle: Puzzle[Any]


S = TypeVar("S", bound=Solution)
D = TypeVar("D", bound=Drawn)


class Puzzle(Drawn, Generic[S]):
    """An immutable, well-formed instance, whose solutions have the type S."""

    @classmethod
    def parse(cls, text: str, **options: Any) -> Self:
        """Read the puzzle from any of its text forms, or raise InvalidPuzzle."""
        from pylogic.puzzles.storage import read_puzzle

        return cast("Self", read_puzzle(text, cls._kind, **options))


def kind_of(value: object) -> Kind:
    if not isinstance(value, Drawn):
        raise TypeError(f"expected a HeaderGrid, an IcoSoKu or a Xoxo, not {type(value).__name__}")
    return value._kind


def unchecked_copy(value: D, **fields: object) -> D:
    """A copy with some fields replaced, past the constructor's checks.

    This is how a clue is taken away: a header or peg of None constrains nothing.
    """
    changed = copy.copy(value)
    for name, field in fields.items():
        object.__setattr__(changed, name, field)
    return changed
