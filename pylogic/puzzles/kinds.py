"""The register of puzzles. A kind loads each module of its folder only when it is needed."""

from __future__ import annotations

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from pylogic.errors import InvalidPuzzle

if TYPE_CHECKING:
    from pylogic.puzzles.base import Puzzle, Solution
    from pylogic.puzzles.interface import Check, Exact, Formats, Logic, Picture, Terminal


class Kind(NamedTuple):
    name: str

    @property
    def logic(self) -> Logic[Any, Any]:
        return cast("Logic[Any, Any]", self.module("logic"))

    @property
    def check(self) -> Check[Any, Any]:
        return cast("Check[Any, Any]", self.module("check"))

    @property
    def formats(self) -> Formats[Puzzle[Any], Solution]:
        return cast("Formats[Puzzle[Any], Solution]", self.module("formats"))

    @property
    def terminal(self) -> Terminal[Any]:
        return cast("Terminal[Any]", self.module("terminal"))

    @property
    def picture(self) -> Picture[Any]:
        return cast("Picture[Any]", self.module("picture"))

    def count_exactly(self, puzzle: object, timeout: float | None) -> int:
        """Count without listing, for a puzzle whose folder has an `exact` module."""
        if find_spec(f"pylogic.puzzles.{self.name}.exact") is None:
            raise InvalidPuzzle(f"{self.name} has no exact method: its solutions can be listed")
        return cast("Exact[Any]", self.module("exact")).count_exactly(puzzle, timeout)

    def module(self, part: str) -> object:
        return _module(self.name, part)


@cache
def _module(kind: str, part: str) -> object:
    return import_module(f"pylogic.puzzles.{kind}.{part}")


KINDS = {name: Kind(name) for name in ("grid", "icosoku", "xoxo")}


def kind_named(name: str) -> Kind:
    if name not in KINDS:
        raise InvalidPuzzle(f"there is no puzzle {name!r}; the puzzles are {', '.join(KINDS)}")
    return KINDS[name]
