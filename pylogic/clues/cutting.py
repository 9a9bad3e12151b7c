"""Cutting challenges from a solution, by choosing which of its moves to give."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, islice
from random import Random
from typing import Any

from pylogic.clues.levels import GUESS, HARDEST_GRADE, play_out, rating
from pylogic.clues.oracle import Oracle
from pylogic.puzzles.base import Puzzle
from pylogic.puzzles.clue_interface import LEVELS, Clue


class Cutter:
    """The challenges of one level, or of any if that is None, whose solution is `answer`."""

    def __init__(
        self, oracle: Oracle, draft: Puzzle[Any], answer: Sequence[Clue], level: str | None
    ) -> None:
        self._oracle, self._draft, self._answer, self._level = oracle, draft, answer, level
        self._fixed = [clue for clue in oracle.hints.clues(draft) if not clue.is_move]

    def giving(self, moves: Iterable[Clue]) -> Puzzle[Any]:
        return self._oracle.hints.with_clues(self._draft, [*self._fixed, *moves])

    def sparest(self, random: Random, ceiling: str) -> Puzzle[Any] | None:
        """A puzzle with one solution, no harder than `ceiling`, and with no move to spare.

        None if it is even then too easy. Whatever forced steps alone can solve has one solution,
        so the engine is asked only about the drops that go beyond them.
        """
        hardest = min(LEVELS.index(ceiling) + 1, HARDEST_GRADE)
        shuffled = random.sample(self._answer, len(self._answer))
        played = play_out(self.giving([]), shuffled, hardest, guess_at=max)
        given = [move for grade, move in played if grade == GUESS]
        for move in given.copy():
            if self._needs_at_most(0, hardest, _without(given, move)):
                given.remove(move)
        if ceiling in ("master", "wizard"):
            given = self._past_forced_steps(given, 1 if ceiling == "master" else None)
        return self.giving(given) if self._is_of_level(given) else None

    def every(
        self, random: Random, sizes: range, rivals: set[frozenset[Clue]]
    ) -> Iterator[Puzzle[Any]]:
        """Each challenge that gives so many moves, in random order.

        `rivals` gathers the solutions that the engine has shown, so that it need not again.
        """
        choices = [given for size in sizes for given in combinations(self._answer, size)]
        random.shuffle(choices)
        for given in choices:
            if sum(rival.issuperset(given) for rival in rivals) < 2 and self._is_of_level(given):
                found = self._oracle.solutions(puzzle := self.giving(given), 2)
                rivals.update(frozenset(self._oracle.hints.moves(each)) for each in found)
                if len(found) == 1:
                    yield puzzle

    def _past_forced_steps(self, given: list[Clue], guesses: int | None) -> list[Clue]:
        # A move that uniqueness needs stays needed. The guesses, though, can fall after a drop.
        untested, before = given.copy(), None
        while given != before:
            before = given
            for move in untested.copy():
                rest = _without(given, move)
                if guesses is None or self._needs_at_most(guesses, HARDEST_GRADE, rest):
                    untested.remove(move)
                    if len(self._oracle.solutions(self.giving(rest), 2)) == 1:
                        given = rest
        return given

    def _needs_at_most(self, guesses: int, hardest: int, given: Iterable[Clue]) -> bool:
        self._oracle.deadline.remaining()
        played = play_out(self.giving(given), self._answer, hardest)
        needed = (move for grade, move in played if grade == GUESS)
        return not list(islice(needed, guesses, guesses + 1))

    def _is_of_level(self, given: Iterable[Clue]) -> bool:
        self._oracle.deadline.remaining()
        return self._level is None or rating(self.giving(given), self._answer).level == self._level


def _without(moves: list[Clue], dropped: Clue) -> list[Clue]:
    return [move for move in moves if move != dropped]
