"""The register of puzzles. A kind loads each module of its folder only when it is needed."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple, cast

if TYPE_CHECKING:
    from pylogic.puzzles.interface import Check, Formats, Logic, Picture, Terminal


class Kind(NamedTuple):
    name: str

    @property
    def logic(self) -> Logic[Any, Any]:
        return cast("Logic[Any, Any]", self.module("logic"))

    @property
    def check(self) -> Check[Any, Any]:
        return cast("Check[Any, Any]", self.module("check"))

    @property
    def formats(self) -> Formats[Any, Any]:
        return cast("Formats[Any, Any]", self.module("formats"))

    @property
    def terminal(self) -> Terminal[Any]:
        return cast("Terminal[Any]", self.module("terminal"))

    @property
    def picture(self) -> Picture[Any]:
        return cast("Picture[Any]", self.module("picture"))

    def module(self, part: str) -> object:
        return import_module(f"pylogic.puzzles.{self.name}.{part}")


KINDS = {name: Kind(name) for name in ("grid", "icosoku", "xoxo")}
