"""Words for why a position is dead, once an engine has shown that it is."""

from __future__ import annotations

from typing import Any

from pylogic.clues.levels import simplest_steps
from pylogic.puzzles.base import Puzzle
from pylogic.puzzles.clue_interface import Clue, Fault
from pylogic.puzzles.kind import kind_of
from pylogic.puzzles.wording import counted
from pylogic.solving.engine import Engine

LONGEST_CHAIN = 4  # forced steps that a reader can follow in their head


def plainest_fault(position: Puzzle[Any]) -> Fault | None:
    return next(kind_of(position).hints.faults(position), None)


def why_dead(position: Puzzle[Any], engine: Engine) -> str:
    """A plain fault, or a few forced steps that run into one, or else that it took search."""
    hints = kind_of(position).hints
    stated = hints.clues(position)
    forced: list[Clue] = []
    while not (fault := plainest_fault(position)):
        _, steps = simplest_steps(hints, hints.take_notes(position))
        if not steps or len(forced) == LONGEST_CHAIN:
            return (
                f"no rule is broken outright, but {engine.shows()} that every way to finish fails"
            )
        forced.append(steps[0].move)
        position = hints.with_clues(position, stated + forced)
    if not forced:
        return fault.reason
    chain = "; ".join(map(str, forced))
    return f"after {counted(len(forced), 'forced step')} ({chain}), {fault.reason}"
