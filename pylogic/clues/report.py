"""How a hint or an explanation shows itself: marked pictures, and words for a dead position."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any

from pylogic.clues.oracle import simplest_steps
from pylogic.puzzles.base import Drawn, Puzzle
from pylogic.puzzles.common import counted
from pylogic.puzzles.interfaces import Clue, Fault
from pylogic.puzzles.kind import kind_of
from pylogic.solving.engine import Engine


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


# Words for why a position is dead, once an engine has shown that it is.

LONGEST_CHAIN = 4  # forced steps that a reader can follow in their head


def plainest_fault(position: Puzzle[Any]) -> Fault | None:
    return next(kind_of(position).hints.faults(position), None)


def why_dead(position: Puzzle[Any], engine: Engine) -> str:
    """A plain fault, or a few forced steps that run into one, or else that it took search."""
    hints = kind_of(position).hints
    stated = hints.clues(position)
    forced: list[Clue] = []
    while not (fault := plainest_fault(position)):
        _, steps = simplest_steps(hints, hints.take_notes(position))
        if not steps or len(forced) == LONGEST_CHAIN:
            return (
                f"no rule is broken outright, but {engine.shows()} that every way to finish fails"
            )
        forced.append(steps[0].move)
        position = hints.with_clues(position, stated + forced)
    if not forced:
        return fault.reason
    chain = "; ".join(map(str, forced))
    return f"after {counted(len(forced), 'forced step')} ({chain}), {fault.reason}"
