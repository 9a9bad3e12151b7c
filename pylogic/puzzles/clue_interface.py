"""What a puzzle's folder provides for generating, hinting and explaining.

There is one module for each protocol, under the same name. None of them searches: they say what
a clue is, and what a person can see in one step.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple, Protocol, cast

from pylogic.puzzles.base import Puzzle, Solution
from pylogic.puzzles.kinds import Kind

LEVELS = ("starter", "junior", "expert", "master", "wizard")


class Clue(Protocol):
    """One hashable fact that a puzzle states. `str` names it: "the 7 in row 1, column 2"."""

    @property
    def places(self) -> tuple[Any, ...]:
        """Where it stands, in the terms that the pictures mark."""

    @property
    def is_move(self) -> bool:
        """Whether a player could have made it: a digit is a move, a header is not."""


class Step(NamedTuple):
    """A move that every solution holds. Most steps are never shown, so the words wait."""

    move: Clue
    reason: Callable[[], str]


class Effort(NamedTuple):
    """What it takes to play a puzzle out: forced steps of grade 1, 2 and 3, and guesses."""

    steps: tuple[int, int, int]
    guesses: int

    @property
    def score(self) -> int:
        return 2 * self.steps[0] + 3 * self.steps[1] + 4 * self.steps[2] + 10 * self.guesses


def level_of_hardest_step(effort: Effort, /) -> str:
    """A scale that does not depend on the puzzle's size."""
    if effort.guesses:
        return "master" if effort.guesses == 1 else "wizard"
    return "expert" if effort.steps[2] else "junior" if effort.steps[1] else "starter"


class Fault(NamedTuple):
    """A plain reason why there is no solution, and clues that suffice for it."""

    reason: str
    clues: Sequence[Clue]


class Design(NamedTuple):
    """What to generate.

    `drafts(random, level)` gives puzzles whose solutions the challenges are cut from. Without
    `given`, it never ends and as few moves are given as the level allows. With `given`, the
    number of moves for each level, it leads to every solution there is.
    """

    name: str
    levels: Sequence[str]
    drafts: Callable[[Random, str | None], Iterator[Puzzle[Any]]]
    why_not: str = ""  # why the other levels are out of reach
    given: Mapping[str | None, range] | None = None
    tries: int = 1  # drafts to cut for each puzzle, keeping the one that gives the fewest moves
    unique: bool = True


class Clues(Protocol):
    TITLE: str  # of a booklet
    INSTRUCTIONS: str
    MOVE: str  # what a player puts down: "digit"

    def clues(self, puzzle: Any, /) -> list[Clue]:
        """All that it states. A conflict is sought by dropping them in this order."""

    def with_clues(self, puzzle: Any, clues: Iterable[Clue], /) -> Puzzle[Any]:
        """The same board, size or solid, stating just these clues."""

    def moves(self, solution: Solution, /) -> list[Clue]: ...

    def fingerprint(self, puzzle: Any, /) -> Hashable:
        """Equal for a puzzle and its mirror images."""


class Deductions(Protocol):
    RULES: Sequence[Callable[[Any], Iterator[Step]]]  # from notes to steps of grade 1, 2 and 3

    def take_notes(self, position: Any, /) -> Any:
        """What a player would pencil in: the options left, which the rules read."""

    def choices(self, notes: Any, /) -> Mapping[Any, int]:
        """The number of options at each empty place."""

    def level(self, effort: Effort, /) -> str: ...


class Faults(Protocol):
    def faults(self, puzzle: Any, /) -> Iterator[Fault]:
        """The plainest first."""


class Drafts(Protocol):
    @property
    def design(self) -> Callable[..., Design]:
        """`design(**options)`, with the options of `generate`; InvalidPuzzle for bad values."""


class Toolkit(NamedTuple):
    clues: Clues
    deductions: Deductions
    faults: Faults
    drafts: Drafts


def toolkit(kind: Kind) -> Toolkit:
    return Toolkit(*(cast("Any", kind.module(part)) for part in Toolkit._fields))
