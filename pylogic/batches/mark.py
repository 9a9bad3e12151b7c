"""A verdict for each of a class's submissions."""

from __future__ import annotations

import os
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event
from typing import Any

from pylogic.batches.examining import Question, WrongReference, outcomes
from pylogic.batches.marks import Mark, Outcome
from pylogic.console import progress_bar
from pylogic.executors import ordered_map
from pylogic.logic.deadline import Deadline
from pylogic.logic.errors import InvalidPuzzle, ProgramError, SolveTimeout
from pylogic.puzzles.base import AnyKind, Puzzle
from pylogic.puzzles.kind import kind_of
from pylogic.puzzles.registry import kind_named
from pylogic.solving.confined import confined
from pylogic.solving.engine import BY_ENDING, Engine
from pylogic.solving.solve import solutions

MOST_SOLUTIONS = 1000
LISTING_SECONDS = 60

PathLike = str | os.PathLike[str]


def mark(
    kind: str,
    paths: PathLike | Iterable[PathLike],
    puzzles: Iterable[Puzzle[Any]] | None = None,
    timeout: float | None = 10,
    *,
    workers: int | None = None,
) -> list[Mark]:
    """Mark each file in `paths`, and each .pl and .lp file in its folders. This is no sandbox.

    `puzzles` replaces the default tests, and `timeout` is for each test.
    """
    return list(marks(kind_named(kind), submissions(paths), puzzles, timeout, workers))


def marks(
    kind: AnyKind,
    sources: list[str],
    puzzles: Iterable[Puzzle[Any]] | None,
    timeout: float | None,
    workers: int | None,
) -> Generator[Mark, None, None]:
    Deadline(timeout)
    tests = _questions(kind, puzzles)
    stop = Event()

    def marked(source: str) -> Mark:
        return _marked(source, tests, timeout, stop)

    # Threads will do: each only waits for its submission's process.
    with (
        ThreadPoolExecutor(workers or _cores()) as threads,
        progress_bar(transient=True) as progress,
    ):
        try:
            results = ordered_map(threads, marked, sources)
            yield from progress.track(results, len(sources), description="Submissions")
        finally:
            stop.set()
            threads.shutdown(cancel_futures=True)


def _marked(source: str, tests: list[Question], timeout: float | None, stop: Event) -> Mark:
    try:
        if Path(source).suffix.lower() not in BY_ENDING:
            raise ProgramError(f"{source}: a submission is a .pl or .lp file")
        engine = Engine(source)
    except ProgramError as error:
        untried = (Outcome(test.puzzle, "not run") for test in tests)
        return Mark(source, "error", str(error), None, tuple(untried))
    with confined(engine, stop, hides_cwd=True) as candidate:
        return Mark.of(source, list(outcomes(candidate, tests, timeout)))


def submissions(paths: PathLike | Iterable[PathLike]) -> list[str]:
    sources = list(_files([paths] if isinstance(paths, str | os.PathLike) else paths))
    if not sources:
        raise InvalidPuzzle("there is no .pl or .lp file to mark")
    return sources


def _files(paths: Iterable[PathLike]) -> Iterator[str]:
    for path in paths:
        if not Path(path).is_dir():
            yield os.fspath(path)
            continue
        for file in sorted(Path(path).rglob("*")):
            is_hidden = any(part.startswith(".") for part in file.relative_to(path).parts)
            if file.suffix.lower() in BY_ENDING and not is_hidden and not file.is_dir():
                yield str(file)


def _questions(kind: AnyKind, puzzles: Iterable[Puzzle[Any]] | None) -> list[Question]:
    """The smallest first, and otherwise in the order given."""
    are_default = puzzles is None
    if puzzles is None:
        puzzles = kind.require(kind.load_tests, "default tests: give some puzzles")()
    given = [puzzles] if isinstance(puzzles, Puzzle) else puzzles
    tests = [_question(kind, number, puzzle) for number, puzzle in enumerate(given, 1)]
    if are_default:
        tests = [test._replace(is_long=kind.is_long_test(test.puzzle)) for test in tests]
    if not tests:
        raise InvalidPuzzle("there is no puzzle to mark by")
    return sorted(tests, key=lambda test: kind.size(test.puzzle))


def _question(kind: AnyKind, number: int, puzzle: Puzzle[Any]) -> Question:
    if not isinstance(puzzle, Puzzle) or kind_of(puzzle) is not kind:
        raise InvalidPuzzle(f"test {number} is no {kind.name} puzzle")
    try:
        found = list(solutions(puzzle, MOST_SOLUTIONS + 1, timeout=LISTING_SECONDS))
        if not kind.tuned_prolog and len(found) <= MOST_SOLUTIONS:  # A plug-in may miss some.
            for solution in solutions(puzzle, MOST_SOLUTIONS + 1, "asp", LISTING_SECONDS):
                if solution not in found:
                    raise WrongReference.missing(puzzle, solution, "its ASP model")
    except SolveTimeout:
        cause = f"cannot be solved in full within {LISTING_SECONDS} s"
    else:
        if len(found) <= MOST_SOLUTIONS:
            return Question(puzzle, found)
        cause = f"has over {MOST_SOLUTIONS:,} solutions"
    raise InvalidPuzzle(f"test {number} {cause}, and a submission must list them all: add clues")


def _cores() -> int | None:
    """More submissions at once than we may use cores would make each look slower."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
