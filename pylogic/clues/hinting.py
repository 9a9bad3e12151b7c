"""One next step from a player's position, with its reason."""

from __future__ import annotations

from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar

from pylogic.clues.oracle import Oracle, Undecided, play_out, require_in_answer, simplest_steps
from pylogic.clues.report import Report, places_of, plainest_fault, why_dead
from pylogic.core.errors import InvalidPuzzle
from pylogic.puzzles.base import Drawn, Puzzle
from pylogic.puzzles.common import listed
from pylogic.puzzles.interfaces import Clue, Hints
from pylogic.puzzles.kind import kind_of
from pylogic.solving.engine import EngineChoice

# Which of a player's moves to take back, so that a dead position has a solution again.

ALLOWANCE = 2.0  # seconds, for a question that a hint can do without
TRIES = 150


def moves_to_take_back(oracle: Oracle, position: Puzzle[Any], own: list[Clue]) -> list[Clue] | None:
    """As few of `own` as can be found; None if the puzzle has no solution even without them."""
    fixed = [clue for clue in oracle.hints.clues(position) if clue not in own]
    found = oracle.solutions(oracle.hints.with_clues(position, fixed), 1)
    if not found:
        return None
    answer = oracle.hints.moves(found[0])
    wrong = _against_an_answer(oracle, position, fixed, own, answer)
    return _fewer_than(len(wrong), oracle, position, fixed, own) or wrong


def _against_an_answer(
    oracle: Oracle, position: Puzzle[Any], fixed: list[Clue], own: list[Clue], answer: list[Clue]
) -> list[Clue]:
    """Keep the moves that agree with a solution, and then each other move that can join them."""
    for move in own:
        if move not in answer:
            kept = [other for other in own if other in answer]
            with suppress(Undecided):
                answer = oracle.answer(position, [*fixed, *kept, move], ALLOWANCE) or answer
    return [move for move in own if move not in answer]


def _fewer_than(
    bound: int, oracle: Oracle, position: Puzzle[Any], fixed: list[Clue], own: list[Clue]
) -> list[Clue] | None:
    """Try single moves, then pairs, and so on. Where a fault is plain, only its moves can help."""
    queue: deque[frozenset[Clue]] = deque([frozenset()])
    seen = set(queue)
    for _ in range(TRIES):
        if not queue:
            break
        taken = queue.popleft()
        kept = [move for move in own if move not in taken]
        fault = plainest_fault(oracle.hints.with_clues(position, fixed + kept))
        with suppress(Undecided):
            if taken and not fault and oracle.answer(position, fixed + kept, ALLOWANCE):
                return [move for move in own if move in taken]
        for move in kept if len(taken) + 1 < bound else ():
            if (fault is None or move in fault.clues) and (more := taken | {move}) not in seen:
                seen.add(more)
                queue.append(more)
    return None


P = TypeVar("P", bound=Puzzle[Any])
# One next step from a player's position, with its reason.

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
