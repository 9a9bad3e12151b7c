"""Which of a player's moves to take back, so that a dead position has a solution again."""

from __future__ import annotations

from collections import deque
from contextlib import suppress
from typing import Any

from pylogic.clues.dead_ends import plainest_fault
from pylogic.clues.oracle import Oracle, Undecided
from pylogic.puzzles.base import Puzzle
from pylogic.puzzles.clue_interface import Clue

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
