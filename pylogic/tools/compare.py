"""Comparing two engines on a puzzle, and the verdict on any two streams of answers."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Callable, Generator, Hashable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import Any, Generic, Literal, NamedTuple, TypeVar, cast

from pylogic.core.errors import Deadline, ProgramError, SolveTimeout
from pylogic.core.explanations import Conflict
from pylogic.puzzles.base import Puzzle, S
from pylogic.puzzles.facts import AnswerSet, Facts, cost_text, is_cheaper
from pylogic.puzzles.kind import kind_of
from pylogic.solving.engine import RIVALS, Engine, EngineChoice, named_apart
from pylogic.solving.solve import (
    check,
    engine_answers,
    refuse_endless,
    require_right,
    validate_limit,
)
from pylogic.tools.confined import confined
from pylogic.tools.why import rejection, rejection_text

# Reaching a verdict on two streams of answers, whatever they are answers to.

Answer = TypeVar("Answer", bound=Hashable)
Verdict = Literal["same", "different", "consistent", "unknown"]

# Of a timeout, each engine may list for this share; the rest is for checking the other's answers.
LISTING_SHARE = 0.4
LEAST_ASKING_SECONDS = LEAST_SHRINKING_SECONDS = 10.0  # without a timeout
TITLES = {"prolog": "Prolog", "asp": "ASP"}


class Run(NamedTuple):
    """How many distinct answers an engine listed, in what time, and whether that was all.

    Where it optimises, `cost` is the least that it found, and its answers are the optimal ones.
    """

    name: str
    language: str
    answers: int
    seconds: float
    finished: bool
    cost: tuple[int, ...] | None = None


@dataclass(frozen=True, repr=False)
class Comparison(Generic[Answer]):
    """The verdict. If "different", `witness` is an answer that only the engine `only_in` has.

    For facts, `small` is the comparison on a small part of them, `.instance`, that still differs.
    `rejection` has the other engine's rules that reject the witness, where they can be named.
    """

    verdict: Verdict
    sides: tuple[Run, Run]
    reason: str
    witness: Answer | None = None
    only_in: str | None = None
    instance: Any = None
    small: Comparison[Answer] | None = None
    rejection: Conflict | None = None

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
            if run.cost:
                ending += f", {'optimal' if run.answers else 'best'} cost {cost_text(run.cost)}"
            lines.append(f"  {title(run.name):<{width}}  {found} in {run.seconds:.3f} s, {ending}")
        if self.witness is not None:
            lines += [self.rejection_text, str(self.witness)]
        if small := self.small:
            lines += [
                "They also differ on this smaller instance:",
                str(small.instance) or "% no facts",
            ]
            lines += [f"There {small.reason}", small.rejection_text, str(small.witness)]
        return "\n".join(filter(None, lines))

    @property
    def rejection_text(self) -> str:
        other = next(run.name for run in self.sides if run.name != self.only_in)
        return rejection_text(title(other), self.rejection)


@dataclass
class Side(Generic[Answer]):
    """An engine's answers, and a way to ask it about some that it has not listed. Both are timed.

    The reply for each is None if the engine seems to lack it, but that cannot be proven.
    """

    name: str
    language: str
    answers: Callable[[float | None], Generator[Answer, None, None]]
    accepts: Callable[[list[Answer], float | None], Generator[bool | None, None, None]]
    lists_all: bool = True  # clingo-dl gives only one assignment for each set of atoms.


@dataclass
class Listed(Generic[Answer]):
    side: Side[Answer]
    found: dict[Answer, None]  # a set that keeps its order, so that the witness is repeatable
    run: Run
    best: Any = None  # its cheapest answer, even if that is not proven optimal

    def counted(self) -> set[Answer]:
        """Without the answer past the limit, which serves only as evidence."""
        return set(islice(self.found, self.run.answers))


def one_by_one(
    accepts: Callable[[Answer, float | None], bool | None],
) -> Callable[[list[Answer], float | None], Generator[bool | None, None, None]]:
    def replies(answers: list[Answer], timeout: float | None) -> Generator[bool | None, None, None]:
        deadline = Deadline(timeout)
        return (accepts(answer, deadline.remaining()) for answer in answers)

    return replies


def title(name: str) -> str:
    return TITLES.get(name, name)


def judge(
    first: Side[Answer], second: Side[Answer], limit: int | None, timeout: float | None
) -> Comparison[Answer]:
    deadline = Deadline(timeout)
    share = None if timeout is None else timeout * LISTING_SHARE
    ours, theirs = _list(first, limit, share), _list(second, limit, share)
    runs = ours.run, theirs.run
    if cheaper := _cheaper(ours, theirs) or _cheaper(theirs, ours):
        return Comparison("different", runs, cheaper[1], cheaper[0].best, cheaper[0].side.name)
    if ours.run.finished and theirs.run.finished and ours.found.keys() == theirs.found.keys():
        return Comparison("same", runs, "both engines finished, with the same solutions")
    if timeout is None:  # Looking for one answer among endless others might never end.
        deadline = Deadline(max(LEAST_ASKING_SECONDS, 10 * sum(run.seconds for run in runs)))
    return _by_asking(ours, theirs, deadline)


def _by_asking(
    ours: Listed[Answer], theirs: Listed[Answer], deadline: Deadline
) -> Comparison[Answer]:
    runs, agreed = (ours.run, theirs.run), ours.found.keys() & theirs.found.keys()
    unchecked = doubt = ""
    # Against a finished listing no search is needed, so that comes first.
    turns = sorted([(ours, theirs), (theirs, ours)], key=lambda turn: not turn[1].run.finished)
    for part, (owner, other) in zip((0.5, 1), turns, strict=True):
        try:
            for answer, is_accepted in _replies(owner, other, deadline, part):
                if is_accepted is False:
                    reason = f"only {title(owner.side.name)} has the solution below"
                    return Comparison("different", runs, reason, answer, owner.side.name)
                if is_accepted is None:
                    doubt = f"{title(other.side.name)} fails when it is given one of the other's"
                    break
                agreed.add(answer)
        except SolveTimeout:
            unchecked = ", and time ran out for the rest"
    if doubt:
        return Comparison("unknown", runs, f"{doubt} solutions, but only a full listing is proof")
    agreed &= ours.counted() | theirs.counted()
    if not agreed:
        return Comparison("unknown", runs, "stopped with nothing to compare")
    reason = f"stopped early; both engines accept {len(agreed):,} of the solutions{unchecked}"
    return Comparison("consistent", runs, reason)


def _list(side: Side[Answer], limit: int | None, timeout: float | None) -> Listed[Answer]:
    found: dict[Answer, None] = {}
    started, deadline = time.perf_counter(), Deadline(timeout)
    finished, best = False, None
    try:
        with closing(side.answers(timeout)) as answers:
            for answer in answers:
                found[answer] = None
                # Looking one past the limit tells "exactly that many" from "more".
                if limit is not None and len(found) > limit:
                    break
                deadline.remaining()
            else:
                finished = side.lists_all or not found
    except SolveTimeout as error:
        best = error.best
    count = len(found) if limit is None else min(len(found), limit)
    best, seconds = next(iter(found), best), time.perf_counter() - started
    cost = best.cost if isinstance(best, AnswerSet) else None
    run = Run(side.name, side.language, count, seconds, finished, cost or None)
    return Listed(side, found, run, None if cost is None else best)


def _cheaper(one: Listed[Answer], other: Listed[Answer]) -> tuple[Listed[Answer], str] | None:
    """If `one` has an answer that beats what `other` has proven to be its best."""
    if one.best is None:
        return None
    name, its_name = title(one.side.name), title(other.side.name)
    if other.run.finished and not other.found:
        return one, f"only {name} has the solution below"
    if other.found and is_cheaper(one.best.cost, other.best.cost):
        optimum = f"the optimal cost of {its_name} is {cost_text(other.best.cost)}"
        return one, f"{optimum}, but {name} has the solution below, at {cost_text(one.best.cost)}"
    return None


def _replies(
    owner: Listed[Answer], other: Listed[Answer], deadline: Deadline, part: float
) -> Iterator[tuple[Answer, bool | None]]:
    """What `other` says of each answer that only `owner` listed, in that part of the time left."""
    disputed = [answer for answer in owner.found if answer not in other.found]
    if other.run.finished or not disputed:
        yield from ((answer, False) for answer in disputed)
        return
    with closing(other.side.accepts(disputed, part * (deadline.remaining() or 0))) as replies:
        yield from zip(disputed, replies, strict=True)


# Comparing two engines on a puzzle, or two programs on facts.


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
    For `Facts`, the engines are two files.
    """
    validate_limit(limit)
    refuse_endless(puzzle, limit, timeout)
    pair = RIVALS if engines is None else named_apart(engines)
    if len(pair) != 2:
        raise ValueError(f"compare takes two engines, not {len(pair)}")
    if isinstance(puzzle, Facts):
        return cast("Comparison[S]", _compare_on_facts(puzzle, pair, limit, timeout, seed))
    listed: dict[S, Engine] = {}
    first, second = (_side(puzzle, engine, seed, listed) for engine in pair)
    comparison = replace(judge(first, second, limit, timeout), instance=puzzle)
    if comparison.witness is None:
        for solution, engine in listed.items():  # two programs can share a mistake
            require_right(puzzle, engine, solution)
        return comparison
    violations = check(puzzle, comparison.witness)
    opinion = f"wrong: {'; '.join(violations)}" if violations else "right"
    comparison = replace(comparison, reason=f"{comparison.reason}, and it is {opinion}")
    return comparison if violations else _with_rejection(comparison, pair, timeout)


def _with_rejection(
    comparison: Comparison[Answer], pair: Sequence[Engine], timeout: float | None
) -> Comparison[Answer]:
    other = next(engine for engine in pair if engine.name != comparison.only_in)
    return replace(comparison, rejection=rejection(other, comparison.witness, timeout))


def _side(puzzle: Puzzle[S], engine: Engine, seed: int, listed: dict[S, Engine]) -> Side[S]:
    everything: set[S] = set()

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

    def accepts(solution: S, timeout: float | None) -> bool | None:
        """A user's program may treat a given value otherwise than one that it has to find."""
        deadline = Deadline(timeout)
        if everything or check(puzzle, solution):
            return solution in everything
        filled = kind_of(puzzle).filled(puzzle, solution)
        with closing(engine_answers(filled, engine, timeout, seed)) as stream:
            if (has_it := next(stream, None) == solution) or engine.runs.is_as_shipped:
                return has_it
        if (gives := engine.runs.gives(solution, deadline.remaining())) is not None:
            return gives
        try:
            everything.update(list(engine_answers(puzzle, engine, deadline.remaining(), seed)))
        except SolveTimeout:
            return None
        return solution in everything

    return Side(engine.name, engine.language, answers, one_by_one(accepts))


def _compare_on_facts(
    facts: Facts, pair: Sequence[Engine], limit: int | None, timeout: float | None, seed: int
) -> Comparison[AnswerSet]:
    def compared(
        instance: Facts, engines: Sequence[Engine], seconds: float | None
    ) -> Comparison[AnswerSet]:
        first, second = (
            Side(
                engine.name,
                engine.language,
                partial(engine_answers, instance, engine, seed=seed),
                partial(engine.runs.accepts, instance),
                engine.runs.solver != "clingo-dl",
            )
            for engine in engines
        )
        return replace(judge(first, second, limit, seconds), instance=instance)

    for engine in pair:
        engine.require_program()
    started = time.monotonic()
    whole = compared(facts, pair, timeout)
    if whole.verdict != "different":
        return whole
    spent = time.monotonic() - started
    seconds = max(LEAST_SHRINKING_SECONDS, 5 * spent) if timeout is None else timeout - spent
    deadline, small = Deadline(max(0, seconds)), whole
    with ExitStack() as stack:
        quiet = [stack.enter_context(confined(engine)) for engine in pair]

        def still_differs(instance: Facts) -> bool:
            nonlocal small
            allowed = min(deadline.remaining() or 0, max(2.0, 3 * spent))
            with suppress(ProgramError):
                if (trial := compared(instance, quiet, allowed)).only_in == whole.only_in:
                    small = trial
            return small.instance is instance

        with suppress(SolveTimeout):
            _shrink(facts, still_differs)
        whole = _with_rejection(whole, quiet, timeout)
        if small.instance is facts:
            return whole
        return replace(whole, small=_with_rejection(small, quiet, timeout))


def _shrink(facts: Facts, still_differs: Callable[[Facts], bool]) -> None:
    """Drops constants with all their facts: half of them at a time, and in the end one.

    A predicate with a single fact is a parameter, as in `colours(3)`, and so it stays.
    """
    counts = Counter((atom.name, len(atom.args)) for atom in facts.atoms)
    parts = {atom: dict.fromkeys(_constants(atom.args)) for atom in facts.atoms}
    kept = {c for atom in parts if counts[atom.name, len(atom.args)] == 1 for c in parts[atom]}

    def droppable() -> list[Any]:
        return [*dict.fromkeys(c for atom in facts.atoms for c in parts[atom] if c not in kept)]

    size = len(droppable())
    while size:
        size, before, constants = (size + 1) // 2, facts, droppable()[::-1]
        for start in range(0, len(constants), size):
            gone = set(constants[start : start + size])
            rest = facts.with_atoms(atom for atom in facts.atoms if gone.isdisjoint(parts[atom]))
            if len(rest.atoms) < len(facts.atoms) and still_differs(rest):
                facts = rest
        if size == 1 and facts is before:
            return


def _constants(values: Iterable[Any]) -> Iterator[Any]:
    for value in values:
        inside = value if isinstance(value, list) else getattr(value, "args", None)
        yield from [value] if inside is None else _constants(inside)
