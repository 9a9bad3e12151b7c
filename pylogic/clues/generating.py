"""New puzzles, each with one solution that an engine has proved to be the only one."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Hashable, Iterable, Iterator, Sequence
from inspect import signature
from itertools import combinations, islice
from random import Random
from typing import Any, NamedTuple

from pylogic.clues.oracle import GUESS, HARDEST_GRADE, Oracle, play_out, rating
from pylogic.core.errors import InvalidPuzzle, ProgramError
from pylogic.puzzles.base import Puzzle
from pylogic.puzzles.common import counted, listed
from pylogic.puzzles.interfaces import LEVELS, Clue, Design
from pylogic.puzzles.kind import Kind
from pylogic.puzzles.registry import kind_named
from pylogic.solving.engine import EngineChoice

# Cutting challenges from a solution, by choosing which of its moves to give.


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


# A stream of different puzzles of one design and level.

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


# The public functions.


def generate(
    kind: str,
    *,
    level: str | None = None,
    seed: int = 0,
    engine: EngineChoice = None,
    timeout: float | None = None,
    **options: Any,
) -> Any:
    """A new "grid", "icosoku" or "xoxo" with exactly one solution.

    `level` is "starter", "junior", "expert", "master" or "wizard", or None for any. A grid takes
    `size`, from 2 to 9. An IcoSoKu takes `solid`, and `unique=False` for bare, solvable pegs.
    """
    puzzles = generate_many(
        kind, 1, level=level, seed=seed, engine=engine, timeout=timeout, **options
    )
    return next(puzzles)


def generate_many(
    kind: str,
    count: int,
    *,
    level: str | None = None,
    seed: int = 0,
    engine: EngineChoice = None,
    timeout: float | None = None,
    **options: Any,
) -> Iterator[Any]:
    """`count` puzzles, lazily, none a repeat or mirror image of another.

    The first is what `generate` gives. If the level runs out, NoMorePuzzles follows its last
    puzzle. `timeout` is for the whole batch, without the time spent using the puzzles.
    """
    if type(count) is not int or count < 0:
        raise InvalidPuzzle(f"count must be a whole number, 0 or more, not {count!r}")
    if not isinstance(seed, int):
        raise InvalidPuzzle(f"seed must be a whole number, not {seed!r}")
    oracle = Oracle(kind_named(kind), engine, timeout)
    design = _design(kind_named(kind), options)
    if design.single_moves_on is not None:
        raise InvalidPuzzle(f"{design.name}s are listed all at once, without a level or count")
    level = _reachable(level, design)
    random = Random(str(seed))  # as a number, -1 would give what 1 gives
    return Series(oracle, design, level, random).take(count)


def one_piece_challenges(*, engine: EngineChoice = None, timeout: float | None = None) -> list[Any]:
    """Every XOXO board with one piece and one solution, mirror images included."""
    return list(
        order(kind_named("xoxo"), {"one_piece": True}, engine=engine, timeout=timeout).puzzles
    )


class Order(NamedTuple):
    puzzles: Iterable[Puzzle[Any]]
    is_many: bool
    unique: bool  # whether each has one solution, and so a level


def order(
    kind: Kind[Any, Any],
    options: dict[str, Any],
    count: int | None = None,
    level: str | None = None,
    seed: int = 0,
    **search: Any,
) -> Order:
    """What a request for puzzles comes to. Nothing is searched for until they are asked for."""
    design = _design(kind, options)
    if design.single_moves_on is None:
        puzzles = generate_many(kind.name, count or 1, level=level, seed=seed, **search, **options)
        return Order(puzzles, (count or 1) > 1, design.unique)
    if count or level:
        raise InvalidPuzzle(f"asking for {design.name}s lists them all, without a level or count")
    return Order(_single_moves(Oracle(kind, **search), design.single_moves_on), True, True)


def _single_moves(oracle: Oracle, empty: Puzzle[Any]) -> Iterator[Puzzle[Any]]:
    """A challenge for each move that is part of just one solution."""
    hints = oracle.hints
    uses = Counter(move for each in oracle.solutions(empty, None) for move in hints.moves(each))
    alone = sorted((move for move in uses if uses[move] == 1), key=lambda move: move.places)
    yield from (hints.with_clues(empty, [move]) for move in alone)


def _design(kind: Kind[Any, Any], options: dict[str, Any]) -> Design:
    design = kind.hints.design
    for name in options:
        if name not in signature(design).parameters:
            raise InvalidPuzzle(f"{kind.name} has no option {name!r}")
    return design(**options)


def _reachable(level: str | None, design: Design) -> str | None:
    if level is None:
        return None
    name = str(level).lower()
    if name not in LEVELS:
        raise InvalidPuzzle(f"level must be {listed(LEVELS, 'or')}, not {level!r}")
    if name not in design.levels:
        raise InvalidPuzzle(f"{design.name}s have no {name} level: {design.why_not}")
    return name
