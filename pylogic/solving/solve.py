"""Solving, listing and counting, on any engine. Every answer passes the checker first."""

from __future__ import annotations

import sys
from collections.abc import Generator
from contextlib import closing
from itertools import islice
from typing import Any

from pylogic.core.errors import Deadline, InvalidPuzzle
from pylogic.puzzles.base import Puzzle, S
from pylogic.puzzles.common import whole_number
from pylogic.puzzles.kind import kind_of
from pylogic.solving.engine import Engine, EngineChoice, Statistics, resolve_engine

SEED_RANGE = 2**31


def solve(
    puzzle: Puzzle[S], engine: EngineChoice = None, timeout: float | None = None, seed: int = 0
) -> S | None:
    """One solution, or None when the engine has proved that there is none.

    `engine` is "prolog", the default where it is installed, "asp", "plain-prolog", "plain-asp",
    a .pl or .lp file, or an Engine. For `Facts` it is a file, and the solution is a set of atoms:
    an optimal one, if the program optimises. From a file, None is only that program's claim.
    The same seed gives the same solution. Past `timeout` seconds, SolveTimeout is raised.
    """
    with closing(solutions(puzzle, 1, engine, timeout, seed)) as found:
        return next(found, None)


def solutions(
    puzzle: Puzzle[S],
    limit: int | None = None,
    engine: EngineChoice = None,
    timeout: float | None = None,
    seed: int = 0,
) -> Generator[S, None, None]:
    """Each solution once, lazily. `timeout` counts the time spent finding them, not using them."""
    return checked_solutions(puzzle, limit, resolve_engine(engine, kind_of(puzzle)), timeout, seed)


def checked_solutions(
    puzzle: Puzzle[S],
    limit: int | None,
    engine: Engine,
    timeout: float | None,
    seed: int,
    statistics: Statistics = None,
) -> Generator[S, None, None]:
    validate_limit(limit)
    answers = engine_answers(puzzle, engine, timeout, seed, statistics)
    return _checked(puzzle, engine, answers, limit, timeout)


def count(
    puzzle: Puzzle[Any],
    limit: int | None = None,
    engine: EngineChoice = None,
    timeout: float | None = None,
    seed: int = 0,
    *,
    exact: bool = False,
) -> int:
    """The number of solutions; a result equal to `limit` means at least that many.

    `exact=True` counts an IcoSoKu's billions without listing them, and without an engine.
    """
    kind = kind_of(puzzle)
    if exact:
        validate_limit(limit)
        if isinstance(engine, Engine) and engine.where:
            raise InvalidPuzzle("the exact count uses no engine, so it cannot add a constraint")
        method = kind.require(kind.count_exactly, "exact method: its solutions can be listed")
        total = method(puzzle, timeout)
        return total if limit is None else min(total, int(limit))
    refuse_endless(puzzle, limit, timeout)
    engine = resolve_engine(engine, kind).altered(wants_all=limit is None)
    return sum(1 for _ in solutions(puzzle, limit, engine, timeout, seed))


def check(puzzle: Puzzle[Any], solution: object) -> list[str]:
    """The rules that a solution breaks, in words; empty when it is right.

    It may also be text, plain data shaped like its `.rows` or `.tiles`, Prolog's term with its
    variables, or an ASP model.
    """
    from pylogic.puzzles.attempts import read_attempt  # Solving starts without it.

    if kind_of(puzzle).is_facts:
        raise InvalidPuzzle("facts have no rules to check by: `compare` two programs instead")
    return list(map(str, read_attempt(puzzle, solution).faults(puzzle)))


def validate_limit(limit: int | None) -> None:
    if limit is not None and (whole_number(limit) is None or not 0 <= limit <= sys.maxsize):
        raise ValueError(f"limit must be a whole number, 0 or more, not {limit!r}")


def refuse_endless(puzzle: Puzzle[Any], limit: int | None, timeout: float | None) -> None:
    """For callers that show nothing until the listing has ended."""
    why_endless = kind_of(puzzle).why_endless
    if limit is None and timeout is None and why_endless and (endless := why_endless(puzzle)):
        raise InvalidPuzzle(endless)


def engine_answers(
    puzzle: Puzzle[S],
    engine: Engine,
    timeout: float | None,
    seed: int,
    statistics: Statistics = None,
) -> Generator[S, None, None]:
    """What the engine says, not yet checked. Bad arguments raise now, not at the first answer."""
    Deadline(timeout)
    if whole_number(seed) is None:
        raise ValueError(f"seed must be a whole number, not {seed!r}")
    if kind_of(puzzle).is_facts:
        engine.require_program()
    answers = engine.answers(puzzle, int(seed) % SEED_RANGE, timeout, statistics)
    return answers if engine.runs.is_as_shipped else _without_repeats(answers, timeout)


def require_right(puzzle: Puzzle[S], engine: Engine, solution: S) -> None:
    if violations := kind_of(puzzle).violations(puzzle, solution):
        raise engine.wrong(violations, solution)


def _without_repeats(
    answers: Generator[S, None, None], timeout: float | None
) -> Generator[S, None, None]:
    seen: set[S] = set()
    deadline = None
    with closing(answers):
        for solution in answers:
            deadline = deadline or Deadline(timeout)
            if solution in seen:
                deadline.remaining()  # A program may repeat itself faster than we can read.
                continue
            seen.add(solution)
            with deadline.paused():
                yield solution


def _checked(
    puzzle: Puzzle[S],
    engine: Engine,
    answers: Generator[S, None, None],
    limit: int | None,
    timeout: float | None,
) -> Generator[S, None, None]:
    # The engine's clock stops between answers, so the checker's share is counted here.
    deadline = Deadline(timeout)
    with closing(answers):
        for number, solution in enumerate(islice(answers, limit), start=1):
            require_right(puzzle, engine, solution)
            with deadline.paused():
                yield solution
            if number != limit:
                deadline.remaining()
