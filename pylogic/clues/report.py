"""How a hint or an explanation shows itself: marked pictures, then words."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any

from pylogic.puzzles.base import Drawn
from pylogic.puzzles.clue_interface import Clue
from pylogic.puzzles.kind import kind_of


class Report(Drawn, ABC):
    marked: frozenset[Any]

    @abstractmethod
    def _pictured(self) -> tuple[Drawn, ...]: ...

    @abstractmethod
    def _words(self) -> str: ...

    def text(self, *, colour: bool = False) -> str:
        """The words, then the marked pictures for a terminal."""
        pictures = [
            kind_of(value).draw(value, marked=self.marked, colour=colour)
            for value in self._pictured()
        ]
        return "\n\n".join([self._words(), *pictures])

    def svg(self) -> str:
        """The marked pictures side by side, as an SVG document."""
        from pylogic.puzzles.collage import side_by_side

        pictures = [kind_of(value).picture(value, self.marked) for value in self._pictured()]
        return side_by_side(pictures, self._words())

    def _text(self, colour: bool) -> str:
        return self.text(colour=colour)

    def _repr_svg_(self) -> str | None:
        return self.svg() if kind_of(self._pictured()[0]).svg else None


def places_of(clues: Iterable[Clue]) -> frozenset[Any]:
    return frozenset(place for clue in clues for place in clue.places)
