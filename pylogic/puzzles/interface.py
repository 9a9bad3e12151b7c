"""What a puzzle's folder provides: one module for each protocol below, under the same name."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Protocol, TypeVar

from pylogic.puzzles.base import Puzzle, Solution
from pylogic.tasks import AspTask, PrologTask
from pylogic.terms import Term

P = TypeVar("P", bound=Puzzle[Any])
S = TypeVar("S", bound=Solution)
V_contra = TypeVar("V_contra", contravariant=True)


class Logic(Protocol[P, S]):
    """Instance to engine input, and engine output to solution."""

    def prolog_task(self, puzzle: P, /) -> PrologTask: ...

    def from_prolog(self, puzzle: P, answer: Any, /) -> S: ...

    def asp_task(self, puzzle: P, /) -> AspTask: ...

    def from_asp(self, puzzle: P, atoms: Iterable[Term], /) -> S: ...

    def filled(self, puzzle: P, solution: S, /) -> P:
        """The puzzle with all of a right solution given, to ask an engine whether it agrees."""

    def why_endless(self, puzzle: P, /) -> str | None:
        """Why listing every solution would never end, where that is known beforehand."""


class Check(Protocol[V_contra, S]):
    """The rules once more, sharing nothing with the logic programs."""

    def as_solution(self, puzzle: V_contra, answer: object, /) -> S:
        """A solution, right or wrong, from plain data shaped like its `.rows` or `.tiles`."""

    def violations(self, puzzle: V_contra, solution: S, /) -> list[str]: ...


class Formats(Protocol[P, S]):
    """Text to instance and back. The JSON envelope and its version are in `storage`."""

    @property
    def read(self) -> Callable[..., P]:
        """`read(text, **options)`: the instance in any of its text forms, else InvalidPuzzle."""

    def read_solution(self, puzzle: P, text: str, /) -> S:
        """A proposed answer, right or wrong, as typed by hand or as `str` prints it."""

    def recognises(self, text: str, /) -> bool:
        """Whether text, well-formed or not, is meant as this kind of puzzle."""

    @property
    def WRITERS(self) -> Mapping[str, Callable[[P], str]]:  # noqa: N802
        """By format name; at least "text", "prolog" and "asp"."""

    def to_data(self, value: P | S, /) -> dict[str, Any]:
        """The JSON fields of an instance, or of a solution without its instance."""

    def from_data(self, data: Mapping[str, Any], /) -> P: ...

    def solution_from_data(self, puzzle: P, data: Mapping[str, Any], /) -> S: ...


class Terminal(Protocol[V_contra]):
    def draw(self, value: V_contra, /, *, marked: frozenset[Any] = ..., colour: bool = ...) -> str:
        """An instance or solution as lines of text, with the `marked` places standing out."""


class Picture(Protocol[V_contra]):
    def draw(self, value: V_contra, /, *, marked: frozenset[Any] = ...) -> str:
        """An instance or solution as an SVG document, with the `marked` places standing out."""


class Exact(Protocol[V_contra]):
    """Optional: for a puzzle with too many solutions to list."""

    def count_exactly(self, puzzle: V_contra, timeout: float | None, /) -> int: ...
