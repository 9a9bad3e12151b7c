"""Where claims about solutions are settled by an engine, and how a puzzle's level is measured."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from pylogic.core.errors import Deadline, InvalidPuzzle, ProgramError, SolveTimeout
from pylogic.puzzles.base import Puzzle, Solution
from pylogic.puzzles.interfaces import Clue, Effort, Hints, Step
from pylogic.puzzles.kind import Kind, kind_of
from pylogic.solving.engine import Engine, EngineChoice, engines_to_try
from pylogic.solving.solve import solutions

# Where generating, hinting and explaining settle their claims about solutions.


class Undecided(Exception):
    """A question outlasted its allowance, while the call as a whole still has time."""


class Oracle:
    """Asks an engine about one kind of puzzle, within one time budget.

    Unless the caller named an engine, one that leaves a question undecided hands over to the
    other: they seldom find the same questions hard.
    """

    def __init__(self, kind: Kind[Any, Any], engine: EngineChoice, timeout: float | None) -> None:
        self.hints: Hints[Puzzle[Any], Solution] = kind.hints
        self._engines = deque(engines_to_try(engine, kind))
        # A user's program is believed when it shows a solution, but not when it has no more.
        self._users = self._engines[0] if self._engines[0].runs.file else None
        if self._users:
            self._engines = deque([Engine(self._users.language, self._users.where)])
        self.deadline = Deadline(timeout)

    @classmethod
    def of(cls, puzzle: Puzzle[Any], engine: EngineChoice, timeout: float | None) -> Oracle:
        if isinstance(puzzle, Solution):
            raise TypeError(f"expected a puzzle, not a {type(puzzle).__name__}")
        return cls(kind_of(puzzle), engine, timeout)

    @property
    def engine(self) -> Engine:
        return self._engines[0]

    def solutions(
        self,
        puzzle: Puzzle[Any],
        limit: int | None,
        *,
        seed: int = 0,
        allowance: float | None = None,
    ) -> list[Solution]:
        remaining = self.deadline.remaining()
        is_rationed = allowance is not None and (remaining is None or allowance < remaining)
        seconds = allowance if is_rationed else remaining
        try:
            return self._search(puzzle, limit, Deadline(seconds), seed)
        except SolveTimeout:
            if not is_rationed:
                self.deadline.remaining()  # so that the error names the whole budget
                raise
            self._engines.rotate()
            raise Undecided from None

    def _search(
        self, puzzle: Puzzle[Any], limit: int | None, deadline: Deadline, seed: int
    ) -> list[Solution]:
        found: dict[Solution, None] = {}
        for engine in filter(None, (self._users, self.engine)):
            if len(found) != limit:
                found |= dict.fromkeys(solutions(puzzle, limit, engine, deadline.remaining(), seed))
        return list(found)[:limit]

    def answer(
        self, frame: Puzzle[Any], clues: Iterable[Clue], allowance: float | None = None
    ) -> list[Clue] | None:
        """The moves of a solution that meets just these clues, or None if there is none."""
        found = self.solutions(self.hints.with_clues(frame, clues), 1, allowance=allowance)
        return self.hints.moves(found[0]) if found else None


# The measure of a puzzle's level: the steps and guesses that it takes to play it out.

HARDEST_GRADE = 3
GUESS = 4  # the grade of a move that no step forces


@dataclass(frozen=True)
class Rating:
    """`steps` counts the forced steps of grade 1, 2 and 3; `guesses` the moves that none gave."""

    level: str
    score: int
    steps: tuple[int, int, int]
    guesses: int


def rate(
    puzzle: Puzzle[Any], *, engine: EngineChoice = None, timeout: float | None = None
) -> Rating:
    """How much reasoning a puzzle needs. It must have exactly one solution."""
    oracle = Oracle.of(puzzle, engine, timeout)
    found = oracle.solutions(puzzle, 2)
    if len(found) != 1:
        raise InvalidPuzzle(f"a puzzle with {'several' if found else 'no'} solutions has no level")
    return rating(puzzle, oracle.hints.moves(found[0]))


def rating(puzzle: Puzzle[Any], answer: Sequence[Clue]) -> Rating:
    grades = Counter(grade for grade, _ in play_out(puzzle, answer))
    effort = Effort((grades[1], grades[2], grades[3]), grades[GUESS])
    return Rating(kind_of(puzzle).hints.level(effort), effort.score, *effort)


def play_out(
    position: Puzzle[Any],
    answer: Sequence[Clue],
    hardest: int = HARDEST_GRADE,
    guess_at: Callable[..., Clue] = min,
) -> Iterator[tuple[int, Clue]]:
    """The moves that lead to a known answer, each with its grade.

    Each round makes all the forced steps of the simplest grade that has any. When there are none
    it reads one move from the answer, at the place with the fewest options (or `max`, the most).
    """
    hints = kind_of(position).hints
    made = dict.fromkeys(hints.clues(position))
    while missing := [move for move in answer if move not in made]:
        notes = hints.take_notes(position)
        grade, steps = simplest_steps(hints, notes, hardest)
        require_in_answer(steps, missing)
        if steps:
            moves = dict.fromkeys(step.move for step in steps)
        else:
            options = hints.choices(notes).__getitem__
            moves = {guess_at(missing, key=lambda move: min(map(options, move.places))): None}
        yield from ((grade, move) for move in moves)
        made |= moves
        position = hints.with_clues(position, made)


def simplest_steps(
    hints: Hints[Any, Any], notes: Any, hardest: int = HARDEST_GRADE
) -> tuple[int, list[Step]]:
    """The forced steps of the lowest grade that has any, or else GUESS and none."""
    for grade, rule in enumerate(hints.rules[:hardest], start=1):
        if steps := list(rule(notes)):
            return grade, steps
    return GUESS, []


def require_in_answer(steps: Sequence[Step], answer: Sequence[Clue]) -> None:
    for step in steps:
        if step.move not in answer:
            raise ProgramError(f"a solution contradicts the deduction that {step.reason()}")
