"""What a puzzle provides for generating, hinting and explaining, and for pencil marks."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from pylogic.core.terms import LIST_CELL, Term, Variable
from pylogic.puzzles.common import is_blank

# What a puzzle provides for generating, hinting and explaining.
#
# None of it searches: it says what a clue is, and what a person can see in one step.

P = TypeVar("P")  # an instance
S = TypeVar("S")  # a solution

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
    drafts: Callable[[Random, str | None], Iterator[Any]]
    why_not: str = ""  # why the other levels are out of reach
    given: Mapping[str | None, range] | None = None
    tries: int = 1  # drafts to cut for each puzzle, keeping the one that gives the fewest moves
    unique: bool = True
    single_moves_on: Any = None  # instead: list every challenge that gives one move on this


@dataclass(kw_only=True)
class Hints(Generic[P, S]):
    title: str  # of a booklet
    instructions: str
    move: str  # what a player puts down: "digit"

    # All that a puzzle states. A conflict is sought by dropping them in this order.
    clues: Callable[[P], list[Any]]
    # The same board, size or solid, stating just these clues.
    with_clues: Callable[[P, Iterable[Any]], P]
    moves: Callable[[S], list[Any]]
    # Equal for a puzzle and its mirror images.
    fingerprint: Callable[[P], Hashable]

    # What a player would pencil in: the options left, which `rules` and `choices` read.
    take_notes: Callable[[P], Any]
    # From notes to the steps of grade 1, 2 and 3.
    rules: Sequence[Callable[[Any], Iterator[Step]]]
    # From notes to the number of options at each empty place.
    choices: Callable[[Any], Mapping[Any, int]]
    level: Callable[[Effort], str] = level_of_hardest_step

    # The plainest first.
    faults: Callable[[P], Iterator[Fault]]
    # Takes the options of `generate`, and raises InvalidPuzzle for bad values.
    design: Callable[..., Design]


# What a puzzle offers so that an unfinished answer can be read and drawn.

Instance = TypeVar("Instance", contravariant=True)
V = TypeVar("V")

# The values that each place may take.
Candidates = Mapping[Any, frozenset[Any]]


class Pencil(Protocol[Instance, S]):
    """A place is the first arguments of an output atom, and the others say what is there."""

    def places(self, puzzle: Instance, /) -> Mapping[tuple[Any, ...], Any]:
        """Each place in order, with the key that users know it by."""

    def place_name(self, place: Any, /) -> str: ...

    def value(self, arguments: tuple[Any, ...], /) -> Any:
        """What those other arguments put in a place, or None if it is nothing of this puzzle's."""

    def read_term(self, puzzle: Instance, term: Any, /) -> tuple[S, Candidates]:
        """What is settled in Prolog's term, and what the domains leave for the other places."""

    def text(self, settled: S, marks: Candidates, marked: frozenset[Any], colour: bool, /) -> str:
        """With pencil `marks` in the open places, and the `marked` ones standing out."""

    def svg(self, settled: S, marks: Candidates, marked: frozenset[Any], /) -> str: ...


def padded(term: Any, length: int) -> Any:
    """A Prolog list whose tail, or all of which, is unbound, with blanks up to `length`."""
    heads, tail = [], term
    while isinstance(tail, Term) and tail.name == LIST_CELL and len(tail.args) == 2:
        head, tail = tail.args
        heads.append(head)
    return heads + [None] * (length - len(heads)) if is_blank(tail) else term


def is_narrowed(term: object) -> bool:
    """Whether anything is known of an integer."""
    return not is_blank(term) or (isinstance(term, Variable) and term.domain is not None)


def allowed(term: object, values: Iterable[V]) -> frozenset[V]:
    """Those of the integers that the term is, or can still become."""
    if isinstance(term, Variable) and term.domain:
        return frozenset(value for value in values if value in term.domain)
    return frozenset(value for value in values if is_blank(term) or value == term)
