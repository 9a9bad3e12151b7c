"""Why a puzzle has no solution, or where its solutions differ."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

from pylogic.clues.oracle import Oracle, Undecided
from pylogic.clues.report import Report, places_of, plainest_fault, why_dead
from pylogic.core.errors import ProgramError, SolveTimeout
from pylogic.puzzles.base import Drawn, Puzzle, Solution
from pylogic.puzzles.common import counted
from pylogic.puzzles.interfaces import Clue, Fault
from pylogic.solving.engine import EngineChoice

FIRST_ALLOWANCE = 0.5  # seconds
DEFAULT_TIMEOUT = 30.0  # A few IcoSoKu conflicts are found at once, and take far longer to trim.


@dataclass(frozen=True)
class Explanation(Report):
    """With no solution, `conflict` holds clues that cannot all be met.

    `in_doubt` are those of them that the time did not suffice to prove needed. With solutions,
    `solutions` holds the only one, or two that differ at the `marked` places.
    """

    verdict: Literal["no solution", "one solution", "several solutions"]
    reason: str
    puzzle: Puzzle[Any]
    conflict: tuple[Clue, ...] = ()
    in_doubt: tuple[Clue, ...] = ()
    solutions: tuple[Solution, ...] = ()
    marked: frozenset[Any] = frozenset()

    @property
    def minimal(self) -> bool:
        """Whether it is proved that without any one clue of the conflict the rest can be met."""
        return self.verdict == "no solution" and not self.in_doubt

    def _pictured(self) -> tuple[Drawn, ...]:
        return self.solutions if self.verdict == "several solutions" else (self.puzzle,)

    def _words(self) -> str:
        lines = [f"{self.verdict.capitalize()}: {self.reason}."]
        if self.in_doubt:
            lines.append("These clues conflict; the time ran out, so some may not be needed:")
        elif len(self.conflict) > 1:
            lines.append("These clues conflict; drop any one and the rest can be met:")
        elif self.conflict:
            lines.append("This clue cannot be met even by itself:")
        lines += [f"  {clue}{', perhaps' * (clue in self.in_doubt)}" for clue in self.conflict]
        return "\n".join(lines)


def explain(
    puzzle: Puzzle[Any], *, engine: EngineChoice = None, timeout: float | None = DEFAULT_TIMEOUT
) -> Explanation:
    """A minimal set of clues that conflict, or two solutions and where they differ.

    If the time runs out, the conflict found so far is returned with `minimal` False; SolveTimeout
    is raised only if not even the verdict is known. A timeout of None waits for the proof.
    """
    oracle = Oracle.of(puzzle, engine, timeout)
    found = tuple(oracle.solutions(puzzle, 2))
    if len(found) == 1:
        return Explanation("one solution", "nothing is wrong", puzzle, solutions=found)
    if found:
        return _ambiguous(oracle, puzzle, found)
    conflict = Conflict(oracle, puzzle)
    with suppress(SolveTimeout):
        conflict.shrink(plainest_fault(puzzle))
    return Explanation(
        "no solution",
        why_dead(puzzle, oracle.engine),
        puzzle,
        conflict=tuple(sorted(conflict.clues, key=lambda clue: (clue.is_move, repr(clue.places)))),
        in_doubt=tuple(conflict.untested),
        marked=places_of(conflict.clues),
    )


def _ambiguous(oracle: Oracle, puzzle: Puzzle[Any], found: tuple[Solution, ...]) -> Explanation:
    first, second = map(oracle.hints.moves, found)
    differing = [move for move in first if move not in second]
    one = differing[0]
    other = next(move for move in second if one.places[0] in move.places)
    reason = (
        f"the two shown differ in {counted(len(differing), oracle.hints.move)}; "
        f"the first has {one}, the second {other}"
    )
    return Explanation(
        "several solutions", reason, puzzle, solutions=found, marked=places_of(differing)
    )


class Conflict:
    """Clues that an engine has shown to have no solution, at every moment of their shrinking."""

    def __init__(self, oracle: Oracle, puzzle: Puzzle[Any]) -> None:
        self._oracle, self._puzzle = oracle, puzzle
        self.clues = oracle.hints.clues(puzzle)
        self.untested = list(self.clues)

    def shrink(self, fault: Fault | None) -> None:
        """Drop each clue that the conflict can do without, the easy questions first.

        A puzzle with clues dropped can be far harder than the whole. Such a question waits for
        the next round, when it has more time and other drops have often made it needless.
        """
        if fault and (others := set(self.clues).difference(fault.clues)):
            with suppress(Undecided):
                if not self._drop(others, FIRST_ALLOWANCE):
                    raise ProgramError(f"a solution contradicts the finding that {fault.reason}")
        allowance = FIRST_ALLOWANCE
        while self.untested:
            for clue in self.untested.copy():
                with suppress(Undecided):
                    if not self._drop({clue}, allowance):
                        self.untested.remove(clue)
            allowance *= 4

    def _drop(self, dropped: set[Clue], allowance: float) -> bool:
        rest = [clue for clue in self.clues if clue not in dropped]
        if self._oracle.answer(self._puzzle, rest, allowance) is not None:
            return False
        self.clues = rest
        self.untested = [clue for clue in self.untested if clue not in dropped]
        return True
