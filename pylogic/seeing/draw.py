"""Any answer as a picture, with pencil marks where it is open and the broken rules marked."""

from __future__ import annotations

from typing import Any

from pylogic.puzzles.attempts import Attempt, read_attempt
from pylogic.puzzles.base import Drawn, Puzzle
from pylogic.puzzles.kind import kind_of

_MOST_IN_A_PICTURE = 16  # lines of caption


class Drawing(Drawn):
    """`broken` has the rules that are broken, in words. Being unfinished breaks none."""

    def __init__(self, puzzle: Puzzle[Any], attempt: Attempt) -> None:
        self.puzzle, self._attempt = puzzle, attempt
        faults = [fault for fault in attempt.faults(puzzle) if not fault.is_gap]
        self.broken = list(map(str, faults))
        self._marked = frozenset(place for fault in faults for place in fault.places)

    def __repr__(self) -> str:
        return str(self)

    def svg(self) -> str:
        from pylogic.puzzles.collage import side_by_side

        kind, (settled, marks, _) = kind_of(self.puzzle), self._attempt
        if kind.load_pencil:
            picture = kind.pencil.svg(settled, marks, self._marked)
        else:
            picture = kind.picture(settled)
        if len(lines := self._caption()) > _MOST_IN_A_PICTURE + 1:
            lines[_MOST_IN_A_PICTURE:] = [f"and {len(lines) - _MOST_IN_A_PICTURE:,} more"]
        return side_by_side([picture], "\n".join(lines)) if lines else picture

    def text(self, *, colour: bool = False) -> str:
        kind, (settled, marks, _) = kind_of(self.puzzle), self._attempt
        if kind.load_pencil:
            picture = kind.pencil.text(settled, marks, self._marked, colour)
        else:
            picture = kind.draw(settled, colour=colour)
        return "\n".join([picture, *self._caption()])

    def _caption(self) -> list[str]:
        return ["Not a solution:", *(f"- {rule}" for rule in self.broken)] if self.broken else []

    def _text(self, colour: bool) -> str:
        return self.text(colour=colour)

    def _repr_svg_(self) -> str | None:
        return self.svg() if kind_of(self.puzzle).svg else None


def draw(puzzle: Puzzle[Any], value: object) -> Drawing:
    """Whatever `check` takes, as something to print or to show in a notebook."""
    return Drawing(puzzle, read_attempt(puzzle, value))
