"""Every engine on every puzzle, in turns, under a timeout."""

from __future__ import annotations

import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from typing import Any

from pylogic.batches.results import Record, failure_record
from pylogic.batches.standings import COLUMNS, Race
from pylogic.console import progress_bar
from pylogic.logic.deadline import Deadline
from pylogic.logic.errors import InvalidPuzzle, ProgramError, SolveTimeout
from pylogic.puzzles.base import Puzzle
from pylogic.solving.confined import confined
from pylogic.solving.engine import RIVALS, Engine, EngineChoice, named_apart
from pylogic.solving.solve import checked_solutions

# A puzzle's label, with the puzzle or the reason why it could not be read.
Entrant = tuple[object, Puzzle[Any] | InvalidPuzzle]


def race(
    puzzles: Iterable[Puzzle[Any]] | Mapping[Any, Puzzle[Any]],
    engines: Sequence[EngineChoice] = RIVALS,
    timeout: float | None = 10,
    seed: int = 0,
) -> Race:
    """Time each engine to its first checked solution of each puzzle.

    A puzzle is labelled by its key in a mapping, or else by its place, from 1.
    """
    if isinstance(puzzles, Puzzle):
        puzzles = [puzzles]
    entrants = list(puzzles.items() if isinstance(puzzles, Mapping) else enumerate(puzzles, 1))
    for label, puzzle in entrants:
        if not isinstance(puzzle, Puzzle):
            raise TypeError(f"puzzle {label} is a {type(puzzle).__name__}; `load` reads a puzzle")
    return Race(list(race_rows(entrants, engines, timeout, seed)), timeout)


def race_rows(
    entrants: Sequence[Entrant], engines: Sequence[EngineChoice], timeout: float | None, seed: int
) -> Iterator[Record]:
    Deadline(timeout)
    named = named_apart(engines)
    if not named or not entrants:
        raise InvalidPuzzle("a race needs at least one puzzle and one engine")
    with ExitStack() as stack:
        runners = [stack.enter_context(confined(engine)) for engine in named]
        progress = stack.enter_context(progress_bar(transient=True))
        for label, puzzle in progress.track(entrants, description="Puzzles"):
            rows = [_row(label, puzzle, engine, timeout, seed) for engine in runners]
            disagree = {"solved", "no solution"} <= {row["status"] for row in rows}
            for row in rows:
                yield dict.fromkeys(COLUMNS) | row | {"disagreement": disagree}


def _row(
    label: object,
    puzzle: Puzzle[Any] | InvalidPuzzle,
    engine: Engine,
    timeout: float | None,
    seed: int,
) -> Record:
    counters: Record = {}
    started = time.perf_counter()
    try:
        if isinstance(puzzle, InvalidPuzzle):
            raise puzzle
        engine.prepare(puzzle, timeout)
        started = time.perf_counter()
        with closing(checked_solutions(puzzle, 1, engine, timeout, seed, counters)) as found:
            outcome = {"status": "no solution" if next(found, None) is None else "solved"}
            seconds = time.perf_counter() - started
    except (InvalidPuzzle, SolveTimeout, ProgramError) as error:
        outcome, seconds = failure_record(error), time.perf_counter() - started
    return counters | outcome | {"puzzle": label, "engine": engine.name, "seconds": seconds}
