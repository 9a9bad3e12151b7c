"""Where generating, hinting and explaining settle their claims about solutions."""

from __future__ import annotations

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from pylogic.deadline import Deadline
from pylogic.errors import SolveTimeout
from pylogic.puzzles.base import Puzzle, Solution, kind_of
from pylogic.puzzles.clue_interface import Clue, toolkit
from pylogic.puzzles.kinds import Kind
from pylogic.solving.solve import resolve_engine, solutions


class Undecided(Exception):
    """A question outlasted its allowance, while the call as a whole still has time."""


class Referee:
    """Asks an engine about one kind of puzzle, within one time budget.

    Unless the caller named an engine, one that leaves a question undecided hands over to the
    other: they seldom find the same questions hard.
    """

    def __init__(self, kind: Kind, engine: str | None, timeout: float | None) -> None:
        self.tools = toolkit(kind)
        self._engine, self._substitute = resolve_engine(engine), engine or "asp"
        self._timeout, self._deadline = timeout, Deadline(timeout)

    @classmethod
    def of(cls, puzzle: Puzzle[Any], engine: str | None, timeout: float | None) -> Referee:
        if isinstance(puzzle, Solution):
            raise TypeError(f"expected a puzzle, not a {type(puzzle).__name__}")
        return cls(kind_of(puzzle), engine, timeout)

    def solutions(
        self,
        puzzle: Puzzle[Any],
        limit: int | None,
        *,
        seed: int = 0,
        allowance: float | None = None,
    ) -> list[Solution]:
        remaining = self.check_time()
        is_rationed = allowance is not None and (remaining is None or allowance < remaining)
        seconds = allowance if is_rationed else remaining
        try:
            return list(solutions(puzzle, limit, self._engine, seconds, seed))
        except SolveTimeout:
            if not is_rationed:
                raise self._out_of_time() from None
            self._engine, self._substitute = self._substitute, self._engine
            raise Undecided from None

    def answer(
        self, frame: Puzzle[Any], clues: Iterable[Clue], allowance: float | None = None
    ) -> list[Clue] | None:
        """The moves of a solution that meets just these clues, or None if there is none."""
        found = self.solutions(self.tools.clues.with_clues(frame, clues), 1, allowance=allowance)
        return self.tools.clues.moves(found[0]) if found else None

    def check_time(self) -> float | None:
        """The seconds left. Raises SolveTimeout when there are none."""
        try:
            return self._deadline.remaining()
        except SolveTimeout:
            raise self._out_of_time() from None

    @contextmanager
    def paused(self) -> Iterator[None]:
        started = time.monotonic()
        yield
        if self._deadline.timeout is not None:
            self._deadline.timeout += time.monotonic() - started

    def _out_of_time(self) -> SolveTimeout:
        return SolveTimeout(f"out of time after {self._timeout:g} s")
