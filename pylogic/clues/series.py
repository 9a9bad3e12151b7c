"""A stream of different puzzles of one design and level."""

from __future__ import annotations

from collections import deque
from collections.abc import Hashable, Iterator
from itertools import islice
from random import Random
from typing import Any

from pylogic.clues.cutting import Cutter
from pylogic.clues.oracle import Oracle
from pylogic.logic.errors import InvalidPuzzle, ProgramError
from pylogic.puzzles.base import Puzzle
from pylogic.puzzles.clue_interface import LEVELS, Clue, Design
from pylogic.puzzles.wording import counted

PATIENCE = 2000  # random drafts in a row that may give nothing new


class NoMorePuzzles(InvalidPuzzle):
    """More puzzles were asked for than could be found. The message says if that is all there is."""


class Series:
    def __init__(self, oracle: Oracle, design: Design, level: str | None, random: Random) -> None:
        self._oracle, self._design, self._level, self._random = oracle, design, level, random
        self._hints = oracle.hints
        self._seen: set[Hashable] = set()

    def take(self, count: int) -> Iterator[Puzzle[Any]]:
        sizes = self._design.given
        puzzles = self._every(sizes[self._level]) if sizes else self._at_random()
        for puzzle in islice(puzzles, count):
            self._seen.add(self._hints.fingerprint(puzzle))
            with self._oracle.deadline.paused():
                yield puzzle
        if len(self._seen) < count:
            raise NoMorePuzzles(self._shortage())

    def _shortage(self) -> str:
        found = counted(len(self._seen), f"{self._level or ''} {self._design.name}".strip())
        if self._design.given:
            return f"there are no more: leaving out mirror images, only {found} exist"
        return f"found {found}, and gave up after {PATIENCE:,} tries in a row without a new one"

    def _is_new(self, puzzle: Puzzle[Any]) -> bool:
        return self._hints.fingerprint(puzzle) not in self._seen

    def _at_random(self) -> Iterator[Puzzle[Any]]:
        drafts = self._design.drafts(self._random, self._level)
        while puzzle := self._sparest_of(islice(drafts, PATIENCE)):
            if self._design.unique and len(self._oracle.solutions(puzzle, 2)) != 1:
                raise ProgramError(f"the engine does not confirm the one solution of {puzzle!r}")
            yield puzzle

    def _sparest_of(self, drafts: Iterator[Puzzle[Any]]) -> Puzzle[Any] | None:
        # On the way to a wizard, nearly every move dropped is a question for the engine.
        enough = self._design.tries // (3 if self._ceiling() == "wizard" else 1)
        by_moves_given: dict[int, Puzzle[Any]] = {}
        for tries, draft in enumerate(drafts, start=1):
            if (puzzle := self._cut(draft)) and self._is_new(puzzle):
                by_moves_given.setdefault(len(self._moves_in(puzzle)), puzzle)
            if 0 in by_moves_given or (by_moves_given and tries >= enough):
                break
        return by_moves_given[min(by_moves_given)] if by_moves_given else None

    def _cut(self, draft: Puzzle[Any]) -> Puzzle[Any] | None:
        answer = self._moves_in(draft)
        if not answer or not self._design.unique:
            found = self._oracle.solutions(draft, 1, seed=self._random.getrandbits(31))
            if not found:
                return None
            answer = self._hints.moves(found[0])
        cutter = Cutter(self._oracle, draft, answer, self._level)
        if not self._design.unique:
            return cutter.giving([])
        return cutter.sparest(self._random, self._ceiling())

    def _ceiling(self) -> str:
        return self._level or max(self._design.levels, key=LEVELS.index, default=LEVELS[0])

    def _moves_in(self, puzzle: Puzzle[Any]) -> list[Clue]:
        return [clue for clue in self._hints.clues(puzzle) if clue.is_move]

    def _every(self, sizes: range) -> Iterator[Puzzle[Any]]:
        """All the challenges there are. The solutions take turns, so that a batch is varied."""
        rivals: set[frozenset[Clue]] = set()
        waiting: deque[Iterator[Puzzle[Any]]] = deque()

        def take_turn(challenges: Iterator[Puzzle[Any]]) -> Iterator[Puzzle[Any]]:
            for puzzle in islice(challenges, 1):
                waiting.append(challenges)
                yield puzzle

        for cutter in self._cutters(rivals):
            yield from take_turn(cutter.every(self._random, sizes, rivals))
        while waiting:
            yield from take_turn(waiting.popleft())

    def _cutters(self, rivals: set[frozenset[Clue]]) -> Iterator[Cutter]:
        """One for each solution or its mirror image, so that no two cut the same challenge."""
        solved: set[Hashable] = set()
        for draft in self._design.drafts(self._random, self._level):
            # Sorted, so that the order in which an engine finds them does not matter.
            answers = sorted(map(self._hints.moves, self._oracle.solutions(draft, None)), key=repr)
            rivals.update(map(frozenset, answers))
            for answer in self._random.sample(answers, len(answers)):
                fingerprint = self._hints.fingerprint(self._hints.with_clues(draft, answer))
                if fingerprint not in solved:
                    solved.add(fingerprint)
                    yield Cutter(self._oracle, draft, answer, self._level)
