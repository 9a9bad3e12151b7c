"""The measure of a puzzle's level: the steps and guesses that it takes to play it out."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from pylogic.clues.oracle import Oracle
from pylogic.logic.errors import InvalidPuzzle, ProgramError
from pylogic.puzzles.base import Puzzle
from pylogic.puzzles.clue_interface import Clue, Effort, Hints, Step
from pylogic.puzzles.kind import kind_of
from pylogic.solving.engine import EngineChoice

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
