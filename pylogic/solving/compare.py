"""Comparing two engines on a puzzle."""

from __future__ import annotations

from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import replace

from pylogic.logic.errors import ProgramError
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
from pylogic.solving.verdict import Comparison, Side, judge, title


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
