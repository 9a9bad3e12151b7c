"""A verdict for each of a class's submissions, in the words that its author needs."""

from __future__ import annotations

import os
from collections.abc import Generator, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from textwrap import indent
from threading import Event
from typing import Any, Literal, NamedTuple

from pylogic.core.console import progress_bar
from pylogic.core.errors import Deadline, InvalidPuzzle, ProgramError, SolveTimeout
from pylogic.core.executors import ordered_map
from pylogic.puzzles.base import AnyKind, Puzzle, Solution
from pylogic.puzzles.kind import kind_of
from pylogic.puzzles.registry import kind_named
from pylogic.solving.engine import BY_ENDING, Engine, WrongAnswer
from pylogic.solving.solve import require_right, solutions
from pylogic.tools.batch import Record
from pylogic.tools.confined import CpuLimit, confined
from pylogic.tools.tables import csv_text, printable

# What marking gives for each submission, and how it is reported.

Verdict = Literal["right", "wrong", "incomplete", "too slow", "error", "not run"]
WORST_FIRST = ("wrong", "error", "incomplete", "too slow")


class Outcome(NamedTuple):
    """How a submission did on one test. `repeats` is whether it gave a solution twice."""

    puzzle: Puzzle[Any]
    verdict: Verdict
    reason: str = ""
    seconds: float = 0.0
    repeats: bool = False


@dataclass(frozen=True, repr=False)
class Mark:
    """`puzzle` is the smallest test that earns the `verdict`, or None if that is "right"."""

    source: str
    verdict: Verdict
    reason: str
    puzzle: Puzzle[Any] | None
    tests: tuple[Outcome, ...]

    @classmethod
    def of(cls, source: str, tests: Sequence[Outcome]) -> Mark:
        for verdict in WORST_FIRST:
            for test in tests:
                if test.verdict == verdict:
                    return cls(source, test.verdict, test.reason, test.puzzle, tuple(tests))
        reason = next((test.reason for test in tests if test.repeats), "")
        return cls(source, "right", reason, None, tuple(tests))

    @property
    def passed(self) -> int:
        return sum(test.verdict == "right" for test in self.tests)

    def __repr__(self) -> str:
        source = self.source.replace("\n", " ")
        heading = f"{source}: {self.verdict}, {self.passed} of {len(self.tests)} tests passed"
        return printable(f"{heading}\n{indent(self.reason, '    ')}".rstrip())


def mark_record(mark: Mark) -> Record:
    return {
        "source": mark.source,
        "verdict": mark.verdict,
        "passed": mark.passed,
        "reason": mark.reason,
        "puzzle": mark.puzzle and _data(mark.puzzle),
        "tests": [test._asdict() | {"puzzle": _data(test.puzzle)} for test in mark.tests],
    }


def marks_csv(marks: Sequence[Mark], unmarked: Sequence[str] = ()) -> str:
    tests = [f"test {number}" for number, _ in enumerate(marks[0].tests, 1)]
    rows = (
        [mark.source, mark.verdict, mark.passed, mark.reason, *(t.verdict for t in mark.tests)]
        for mark in marks
    )
    rest = ([source, "not run", "", "The marking was stopped."] for source in unmarked)
    return csv_text([["source", "verdict", "passed", "reason", *tests], *rows, *rest])


def _data(puzzle: Puzzle[Any]) -> Record:
    return kind_of(puzzle).formats.to_data(puzzle)


# One submission against the tests, with the words that its author needs.

MOST_TIMEOUTS = 2
LONGEST_MESSAGE = 2000
SECONDS_FOR_A_LONG_TEST = 1.0


class Question(NamedTuple):
    puzzle: Puzzle[Any]
    solutions: Sequence[Solution]
    is_long: bool = False  # It is tried for a moment only, and need not end.


class WrongReference(ProgramError):
    @classmethod
    def missing(cls, puzzle: Puzzle[Any], solution: Solution, finder: str) -> WrongReference:
        return cls(
            f"the reference model of {kind_of(puzzle).name} is incomplete, so no mark can be "
            f"trusted: it misses this solution, which {finder} finds:\n{solution}"
        )


def outcomes(engine: Engine, tests: Sequence[Question], timeout: float | None) -> Iterator[Outcome]:
    timeouts, is_broken = 0, False
    for test in tests:
        if is_broken or timeouts == MOST_TIMEOUTS:
            yield Outcome(test.puzzle, "not run")
            continue
        try:
            with (limit := CpuLimit(engine, timeout)).enforced():
                engine.prepare(test.puzzle, limit.wall_seconds)
        except SolveTimeout:
            outcome = Outcome(test.puzzle, "too slow", f"It had not loaded after {timeout:g} s.")
        except ProgramError as error:
            outcome, is_broken = Outcome(test.puzzle, "error", _cut_short(str(error))), True
        else:
            outcome = _outcome(engine, test, SECONDS_FOR_A_LONG_TEST if test.is_long else timeout)
            if test.is_long and outcome.verdict == "too slow":
                outcome = Outcome(test.puzzle, "right", "", outcome.seconds)
        timeouts += outcome.verdict == "too slow"
        yield outcome


def _outcome(engine: Engine, test: Question, timeout: float | None) -> Outcome:
    found: set[Solution] = set()
    expected = set(test.solutions)
    limit, answers = CpuLimit(engine, timeout), 0
    verdict: Verdict
    try:
        with (
            limit.enforced(),
            closing(engine.answers(test.puzzle, 0, limit.wall_seconds)) as stream,
        ):
            for solution in stream:
                require_right(test.puzzle, engine, solution)
                if solution not in expected:
                    raise WrongReference.missing(test.puzzle, solution, engine.name)
                found.add(solution)
                answers += 1
        verdict, finding = _completeness(test, found)
    except WrongReference:
        raise
    except WrongAnswer as error:
        drawn = "" if error.solution is None else f"{error.solution}\n"
        faults = _cut_short("; ".join(error.faults))
        verdict, finding = "wrong", f"It gives a wrong answer:\n{drawn}{faults}"
    except SolveTimeout:
        verdict, finding = (
            "too slow",
            f"It had not ended after {timeout:g} s. {_tally(test, found)}.",
        )
    except (InvalidPuzzle, ProgramError) as error:
        verdict, finding = "error", _cut_short(str(error))
    seconds = limit.used
    repeats = answers > len(found) or (verdict == "right" and _hid_repeats(engine, test, timeout))
    if repeats:
        finding += "\nIt repeats a solution, which counts once."
    reason = finding and f"{engine.runs.query(test.puzzle)}\n{finding.strip()}"
    return Outcome(test.puzzle, verdict, reason, seconds, repeats)


def _completeness(test: Question, found: set[Solution]) -> tuple[Verdict, str]:
    for solution in test.solutions:
        if solution not in found:
            return "incomplete", f"{_tally(test, found)}, and misses this one:\n{solution}"
    return "right", ""


def _tally(test: Question, found: set[Solution]) -> str:
    if not test.solutions:
        return "There is no solution"
    total = len(test.solutions)
    return f"It finds {len(found):,} of {total:,} solution{'s' * (total > 1)}"


def _hid_repeats(engine: Engine, test: Question, timeout: float | None) -> bool:
    """Answer sets that show the same atoms came as one, since there can be millions of them."""
    if engine.runs.repeating_options and test.solutions:
        repeating = engine.altered(options=engine.runs.repeating_options)
        with (
            suppress(SolveTimeout, ProgramError),
            closing(repeating.answers(test.puzzle, 0, timeout)) as stream,
        ):
            return next(islice(stream, len(test.solutions), None), None) is not None
    return False


def _cut_short(message: str) -> str:
    return message if len(message) <= LONGEST_MESSAGE else f"{message[:LONGEST_MESSAGE]}..."


# A verdict for each of a class's submissions.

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
