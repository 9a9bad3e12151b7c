"""Where generating, hinting and explaining settle their claims about solutions."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable
from typing import Any

from pylogic.logic.deadline import Deadline
from pylogic.logic.errors import SolveTimeout
from pylogic.puzzles.base import Puzzle, Solution
from pylogic.puzzles.clue_interface import Clue, Hints
from pylogic.puzzles.kind import Kind, kind_of
from pylogic.solving.engine import Engine, EngineChoice, engines_to_try
from pylogic.solving.solve import solutions


class Undecided(Exception):
    """A question outlasted its allowance, while the call as a whole still has time."""


class Oracle:
    """Asks an engine about one kind of puzzle, within one time budget.

    Unless the caller named an engine, one that leaves a question undecided hands over to the
    other: they seldom find the same questions hard.
    """

    def __init__(self, kind: Kind[Any, Any], engine: EngineChoice, timeout: float | None) -> None:
        self.hints: Hints[Puzzle[Any], Solution] = kind.hints
        self._engines = deque(engines_to_try(engine))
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
