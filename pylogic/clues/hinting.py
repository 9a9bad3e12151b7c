"""One next step from a player's position, with its reason."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar

from pylogic.clues.dead_ends import why_dead
from pylogic.clues.levels import play_out, require_in_answer, simplest_steps
from pylogic.clues.oracle import Oracle, Undecided
from pylogic.clues.report import Report, places_of
from pylogic.clues.retracting import ALLOWANCE, moves_to_take_back
from pylogic.logic.errors import InvalidPuzzle
from pylogic.puzzles.base import Drawn, Puzzle
from pylogic.puzzles.clue_interface import Clue, Hints
from pylogic.puzzles.kind import kind_of
from pylogic.puzzles.wording import listed
from pylogic.solving.engine import EngineChoice

P = TypeVar("P", bound=Puzzle[Any])
Action = Literal["forced", "search", "take back", "solved", "unsolvable"]


@dataclass(frozen=True)
class Hint(Report, Generic[P]):
    """`puzzle` is the position with the step made, and `marked` the places that it changed."""

    action: Action
    reason: str
    puzzle: P
    marked: frozenset[Any] = frozenset()

    def _pictured(self) -> tuple[Drawn, ...]:
        return (self.puzzle,)

    def _words(self) -> str:
        return f"Hint: {self.reason}."


def hint(
    position: P,
    original: P | None = None,
    *,
    engine: EngineChoice = None,
    timeout: float | None = None,
) -> Hint[P]:
    """The simplest forced step, else one found by search; from a dead end, what to take back.

    With the `original` puzzle, only the moves made since can be taken back.
    """
    oracle = Oracle.of(position, engine, timeout)
    hints = kind_of(position).hints
    stated = hints.clues(position)
    own = _own_moves(hints, position, original)
    answer = oracle.answer(position, stated)
    if answer is None:
        return _from_dead_end(oracle, position, own)
    if set(answer) <= set(stated):
        return Hint("solved", "the puzzle is solved", position)
    action, reason, move = _next_move(oracle, position, answer)
    after = hints.with_clues(position, [*stated, move])
    return Hint(action, reason, after, places_of([move]))


def _own_moves(
    hints: Hints[Any, Any], position: Puzzle[Any], original: Puzzle[Any] | None
) -> list[Clue]:
    stated = hints.clues(position)
    if original is None:
        return [clue for clue in stated if clue.is_move]
    if kind_of(original) != kind_of(position) or not isinstance(original, Puzzle):
        raise InvalidPuzzle(f"the original must be a {type(position).__name__} like the position")
    given = hints.clues(original)
    for clue in given:
        if clue not in stated:
            raise InvalidPuzzle(f"the original has {clue}, and the position does not")
    own = [clue for clue in stated if clue not in given]
    if hints.with_clues(position, given) != original or not all(clue.is_move for clue in own):
        raise InvalidPuzzle("the position differs from the original by more than a player's moves")
    return own


def _next_move(
    oracle: Oracle, position: Puzzle[Any], answer: list[Clue]
) -> tuple[Action, str, Clue]:
    hints = kind_of(position).hints
    _, steps = simplest_steps(hints, hints.take_notes(position))
    require_in_answer(steps, answer)
    if steps:
        return "forced", steps[0].reason(), steps[0].move
    _, move = next(play_out(position, answer))
    try:
        if len(oracle.solutions(position, 2, allowance=ALLOWANCE)) == 1:
            found = "shows that the only solution has"
        else:
            found = "finds several solutions, one of them with"
    except Undecided:
        found = "finds a solution with"
    return "search", f"no simple step is forced here; search {found} {move}", move


def _from_dead_end(oracle: Oracle, position: P, own: list[Clue]) -> Hint[P]:
    hints = kind_of(position).hints
    kept = [clue for clue in hints.clues(position) if clue not in own]
    wrong = moves_to_take_back(oracle, position, own) if own else None
    if wrong is None:
        why = why_dead(hints.with_clues(position, kept), oracle.engine)
        return Hint("unsolvable", f"the puzzle itself has no solution: {why}", position)
    after = hints.with_clues(position, [*kept, *(move for move in own if move not in wrong)])
    reason = f"{why_dead(position, oracle.engine)}; take back {listed(wrong)}"
    return Hint("take back", reason, after, places_of(wrong))
