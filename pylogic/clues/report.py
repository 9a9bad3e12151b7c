"""How a hint or an explanation shows itself: marked pictures, then words."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from pylogic.puzzles.base import Drawn, kind_of
from pylogic.puzzles.clue_interface import Clue

if TYPE_CHECKING:
    from rich.text import Text


class Report(ABC):
    marked: frozenset[Any]

    @abstractmethod
    def _pictured(self) -> tuple[Drawn, ...]: ...

    @abstractmethod
    def _words(self) -> str: ...

    def text(self, *, colour: bool = False) -> str:
        """The words, then the marked pictures for a terminal."""
        pictures = [
            kind_of(value).terminal.draw(value, marked=self.marked, colour=colour)
            for value in self._pictured()
        ]
        return "\n\n".join([self._words(), *pictures])

    def svg(self) -> str:
        """The marked pictures side by side, as an SVG document."""
        from pylogic.clues.collage import side_by_side

        pictures = [
            kind_of(value).picture.draw(value, marked=self.marked) for value in self._pictured()
        ]
        return side_by_side(pictures, self._words())

    def __str__(self) -> str:
        return self.text()

    def __rich__(self) -> Text:
        from rich.text import Text

        return Text.from_ansi(self.text(colour=True))

    def _repr_svg_(self) -> str:
        return self.svg()


def places_of(clues: Iterable[Clue]) -> frozenset[Any]:
    return frozenset(place for clue in clues for place in clue.places)
