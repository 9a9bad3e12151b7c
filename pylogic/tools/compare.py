"""Comparing two engines on a puzzle, and the verdict on any two streams of answers."""

from __future__ import annotations

import time
from collections.abc import Callable, Generator, Hashable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import chain, islice, zip_longest
from typing import Generic, Literal, NamedTuple, TypeVar

from pylogic.core.errors import Deadline, ProgramError, SolveTimeout
from pylogic.puzzles.base import Puzzle, S
from pylogic.puzzles.kind import kind_of
from pylogic.solving.engine import RIVALS, Engine, EngineChoice, named_apart
from pylogic.solving.solve import (
    check,
    engine_answers,
    refuse_endless,
    require_right,
    validate_limit,
)

# Reaching a verdict on two streams of answers, whatever they are answers to.

Answer = TypeVar("Answer", bound=Hashable)
Verdict = Literal["same", "different", "consistent", "unknown"]

# Of a timeout, each engine may list for this share; the rest is for checking the other's answers.
LISTING_SHARE = 0.4
TITLES = {"prolog": "Prolog", "asp": "ASP"}


class Run(NamedTuple):
    """How many distinct answers an engine listed, in what time, and whether that was all."""

    name: str
    language: str
    answers: int
    seconds: float
    finished: bool


@dataclass(frozen=True, repr=False)
class Comparison(Generic[Answer]):
    """The verdict. If "different", `witness` is an answer that only the engine `only_in` has."""

    verdict: Verdict
    sides: tuple[Run, Run]
    reason: str
    witness: Answer | None = None
    only_in: str | None = None

    @property
    def prolog(self) -> Run:
        return self._side_in("prolog")

    @property
    def asp(self) -> Run:
        return self._side_in("asp")

    def _side_in(self, language: str) -> Run:
        found = [side for side in self.sides if side.language == language]
        if len(found) != 1:
            raise AttributeError("both engines are of one language: see .sides")
        return found[0]

    def __repr__(self) -> str:
        lines = [f"{self.verdict}: {self.reason}"]
        width = max(len(title(run.name)) for run in self.sides)
        for run in self.sides:
            found = f"{run.answers:,} solution{'' if run.answers == 1 else 's'}"
            ending = "finished" if run.finished else "stopped"
            lines.append(f"  {title(run.name):<{width}}  {found} in {run.seconds:.3f} s, {ending}")
        if self.witness is not None:
            lines.append(str(self.witness))
        return "\n".join(lines)


@dataclass
class Side(Generic[Answer]):
    """An engine's answers, and a way to ask it about one that it has not listed. Both are timed."""

    name: str
    language: str
    answers: Callable[[float | None], Generator[Answer, None, None]]
    accepts: Callable[[Answer, float | None], bool]


@dataclass
class Listed(Generic[Answer]):
    side: Side[Answer]
    found: dict[Answer, None]  # a set that keeps its order, so that the witness is repeatable
    run: Run

    def counted(self) -> set[Answer]:
        """Without the answer past the limit, which serves only as evidence."""
        return set(islice(self.found, self.run.answers))


def title(name: str) -> str:
    return TITLES.get(name, name)


def judge(
    first: Side[Answer], second: Side[Answer], limit: int | None, timeout: float | None
) -> Comparison[Answer]:
    deadline = Deadline(timeout)
    share = None if timeout is None else timeout * LISTING_SHARE
    ours, theirs = _list(first, limit, share), _list(second, limit, share)
    runs = ours.run, theirs.run
    agreed = ours.found.keys() & theirs.found.keys()
    unchecked = ""
    try:
        for answer, owner, other in _disputed(ours, theirs):
            if other.run.finished or not other.side.accepts(answer, deadline.remaining()):
                reason = f"only {title(owner.side.name)} has the solution below"
                return Comparison("different", runs, reason, answer, owner.side.name)
            agreed.add(answer)
    except SolveTimeout:
        unchecked = ", and time ran out for the rest"
    if ours.run.finished and theirs.run.finished:
        return Comparison("same", runs, "both engines finished, with the same solutions")
    agreed &= ours.counted() | theirs.counted()
    if not agreed:
        return Comparison("unknown", runs, "stopped with nothing to compare")
    reason = f"stopped early; both engines accept {len(agreed):,} of the solutions{unchecked}"
    return Comparison("consistent", runs, reason)


def _list(side: Side[Answer], limit: int | None, timeout: float | None) -> Listed[Answer]:
    found: dict[Answer, None] = {}
    started, deadline = time.perf_counter(), Deadline(timeout)
    finished = False
    try:
        with closing(side.answers(timeout)) as answers:
            for answer in answers:
                found[answer] = None
                # Looking one past the limit tells "exactly that many" from "more".
                if limit is not None and len(found) > limit:
                    break
                deadline.remaining()
            else:
                finished = True
    except SolveTimeout:
        pass
    count = len(found) if limit is None else min(len(found), limit)
    run = Run(side.name, side.language, count, time.perf_counter() - started, finished)
    return Listed(side, found, run)


def _disputed(
    one: Listed[Answer], two: Listed[Answer]
) -> Iterator[tuple[Answer, Listed[Answer], Listed[Answer]]]:
    """Answers that only one side listed, taking turns, so that a timeout is fair to both."""
    by_side = [
        [(answer, owner, other) for answer in owner.found if answer not in other.found]
        for owner, other in ((one, two), (two, one))
    ]
    # Against a finished listing no search is needed, so those come first.
    if one.run.finished:
        by_side.reverse()
    return filter(None, chain.from_iterable(zip_longest(*by_side)))


# Comparing two engines on a puzzle.


def compare(
    puzzle: Puzzle[S],
    limit: int | None = 1000,
    timeout: float | None = None,
    seed: int = 0,
    *,
    engines: Sequence[EngineChoice] | None = None,
) -> Comparison[S]:
    """List up to `limit` solutions on each of two `engines`, Prolog and ASP by default.

    The `.verdict` is "same", "different" (with a `.witness`), "consistent" (stopped early, and
    each engine accepts the other's solutions) or "unknown" (stopped with nothing to compare).
    """
    validate_limit(limit)
    refuse_endless(puzzle, limit, timeout)
    pair = RIVALS if engines is None else named_apart(engines)
    if len(pair) != 2:
        raise ValueError(f"compare takes two engines, not {len(pair)}")
    listed: dict[S, Engine] = {}
    first, second = (_side(puzzle, engine, seed, listed) for engine in pair)
    comparison = judge(first, second, limit, timeout)
    if comparison.witness is None:
        for solution, engine in listed.items():  # two programs can share a mistake
            require_right(puzzle, engine, solution)
        return comparison
    violations = check(puzzle, comparison.witness)
    opinion = f"wrong: {'; '.join(violations)}" if violations else "right"
    return replace(comparison, reason=f"{comparison.reason}, and it is {opinion}")


def _side(puzzle: Puzzle[S], engine: Engine, seed: int, listed: dict[S, Engine]) -> Side[S]:
    def answers(timeout: float | None) -> Generator[S, None, None]:
        seen: set[S] = set()
        with closing(engine_answers(puzzle, engine, timeout, seed)) as stream:
            for solution in stream:
                if solution in seen:
                    raise ProgramError(
                        f"{title(engine.name)} gave this solution twice:\n{solution}"
                    )
                seen.add(solution)
                listed.setdefault(solution, engine)
                yield solution

    def accepts(solution: S, timeout: float | None) -> bool:
        if check(puzzle, solution):
            return False
        filled = kind_of(puzzle).filled(puzzle, solution)
        with closing(engine_answers(filled, engine, timeout, seed)) as stream:
            return next(stream, None) == solution

    return Side(engine.name, engine.language, answers, accepts)
