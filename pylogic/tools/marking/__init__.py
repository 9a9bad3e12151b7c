"""A mark for each student of a class, in the words that the student needs."""

from __future__ import annotations

import os
from collections.abc import Generator, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from textwrap import indent
from threading import Event
from typing import Any, NamedTuple

from pylogic.core.console import progress_bar
from pylogic.core.errors import Deadline, ProgramError, SolveTimeout
from pylogic.core.executors import ordered_map
from pylogic.puzzles.base import Puzzle
from pylogic.solving.engine import Engine, engine_for_file
from pylogic.tools.confined import CpuLimit, confined
from pylogic.tools.marking.submissions import PathLike, Submission, submissions
from pylogic.tools.marking.suites import Suite, suite_for
from pylogic.tools.marking.tests import Attempt, Test, Verdict, cut_short
from pylogic.tools.tables import printable

WORST_FIRST: tuple[Verdict, ...] = ("wrong", "error", "incomplete", "too slow")
NOT_EARNED = (
    "It finds nothing, which is right. But it finds nothing where there are answers either."
)


class Outcome(NamedTuple):
    """How a submission did on one test, which is worth `points`.

    `feedback` is the `reason` as a student may see it: it quotes no rule of the reference's.
    """

    name: str
    points: float
    puzzle: Puzzle[Any] | None
    verdict: Verdict
    reason: str = ""
    seconds: float = 0.0
    repeats: bool = False
    choice_point: bool = False
    feedback: str = ""

    @property
    def score(self) -> float:
        return self.points if self.verdict == "right" else 0


@dataclass(frozen=True, repr=False)
class Mark:
    """`reason` is about the smallest test that earns the `verdict`, which is `puzzle` if it is one.

    `errors` are those of loading. `smallest` is the smallest test that was not passed.
    """

    student: str
    source: str
    verdict: Verdict
    reason: str
    puzzle: Puzzle[Any] | None
    tests: tuple[Outcome, ...]
    errors: tuple[str, ...] = ()
    smallest: Outcome | None = None
    id: str | None = None  # in Moodle or Canvas
    warnings: str = ""  # of its engine

    @property
    def passed(self) -> int:
        return sum(test.verdict == "right" for test in self.tests)

    @property
    def score(self) -> float:
        return round(sum(test.score for test in self.tests), 6)

    @property
    def max_score(self) -> float:
        return round(sum(test.points for test in self.tests), 6)

    @property
    def summary(self) -> str:
        tally = f"{self.verdict}, {self.passed} of {len(self.tests)} tests passed"
        is_weighted = any(test.points != 1 for test in self.tests)
        return f"{tally}, {self.score:g} of {self.max_score:g} points" if is_weighted else tally

    def __repr__(self) -> str:
        who = (self.student if self.id else self.source).replace("\n", " ")
        return printable(f"{who}: {self.summary}\n{indent(self.reason, '    ')}".rstrip())


def mark(
    kind: PathLike,
    paths: PathLike | Iterable[PathLike],
    puzzles: Any = None,
    timeout: float | None = 10,
    *,
    tests: Any = None,
    limit: int | None = None,
    workers: int | None = None,
) -> list[Mark]:
    """A mark for each student in these files, folders and zip files. This is no sandbox.

    `kind` is a puzzle's name, or a reference program. `tests` are puzzles, instances, or a file of
    queries or of plunit tests. `timeout` is for each test. Where the answers are endless, `limit`
    of them are compared.
    """
    if puzzles is not None and tests is not None:
        raise TypeError("`puzzles` is another name for `tests`: give one of them")
    with marking(kind, paths, tests if puzzles is None else puzzles, timeout, limit) as work:
        return list(work.marks(workers))


class Marking(NamedTuple):
    suite: Suite
    submissions: list[Submission]
    timeout: float | None

    def marks(self, workers: int | None) -> Generator[Mark, None, None]:
        stop = Event()

        def marked(submission: Submission) -> Mark:
            return _marked(submission, self.suite, self.timeout, stop)

        # Threads will do: each only waits for its submission's process.
        with (
            ThreadPoolExecutor(workers or _cores()) as threads,
            progress_bar(transient=True) as progress,
        ):
            try:
                results = ordered_map(threads, marked, self.submissions)
                yield from progress.track(results, len(self.submissions), description="Students")
            finally:
                stop.set()
                threads.shutdown(cancel_futures=True)


@contextmanager
def marking(
    kind: PathLike,
    paths: PathLike | Iterable[PathLike],
    tests: Any,
    timeout: float | None,
    limit: int | None,
    *,
    others: Iterable[PathLike] = (),
    is_one_student: bool = False,
) -> Iterator[Marking]:
    """`others` are files of the teacher's, which may lie among the submissions."""
    Deadline(timeout)
    with ExitStack() as stack:
        suite = suite_for(kind, tests, timeout, limit, stack)
        if suite.reference:
            own = Submission("", "", Path(kind), Path(kind).suffix.lower())
            if (result := _marked(own, suite, timeout, Event())).verdict != "right":
                raise ProgramError(f"the reference does not pass its own tests:\n{result.reason}")
        paths = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
        found = submissions(paths, suite.assignment, [*others, *suite.files], is_one_student)
        yield Marking(suite, stack.enter_context(found), timeout)


def _marked(submission: Submission, suite: Suite, timeout: float | None, stop: Event) -> Mark:
    student, source, file, ending, problem, id = submission
    if file is None:
        untried = tuple(_untried(test) for test in suite.tests)
        return Mark(student, source, "error", problem, None, untried, (problem,), None, id)
    program = engine_for_file(str(file), ending, file.name)
    warnings: list[str] = []
    errors: list[str] = []
    with confined(program, stop, warnings, errors) as engine:
        outcomes = _outcomes(engine, suite, timeout)

    def told(texts: Iterable[str]) -> str:
        """Without our folders, which mean nothing to a student."""
        text = "\n".join(dict.fromkeys(filter(None, texts)))
        for folder in file.absolute().parent, file.resolve().parent:
            text = text.replace(f"{folder}{os.sep}", "").replace(f"{folder.as_posix()}/", "")
        return text

    outcomes = {
        test: it._replace(reason=told([it.reason]), feedback=told([it.feedback]))
        for test, it in outcomes.items()
    }
    failed = [it for it in outcomes.values() if it.verdict in WORST_FIRST]
    worst = min(failed, key=lambda it: WORST_FIRST.index(it.verdict), default=None)
    verdict = worst.verdict if worst else "right"
    if errors and verdict != "wrong":
        verdict = "error"
    errors = [cut_short(told(errors))] if errors else []
    repeating = next((it.reason for it in outcomes.values() if it.repeats), "")
    warned = cut_short(told(warnings))
    notes = [worst.reason, warned] if worst else [repeating]
    in_order = tuple(outcomes[test] for test in suite.tests)
    puzzle, smallest = worst and worst.puzzle, failed[0] if failed else None
    reason = told([*errors, *notes])
    return Mark(
        student, source, verdict, reason, puzzle, in_order, tuple(errors), smallest, id, warned
    )


def _outcomes(engine: Engine, suite: Suite, timeout: float | None) -> dict[Test, Outcome]:
    """From the smallest test to the largest."""
    attempts, answered = {}, set()
    timeouts, unloaded = 0, 0
    for test in suite.in_running_order():
        if timeouts == suite.most_timeouts or unloaded >= 2:
            attempts[test] = Attempt("not run")
            continue
        try:
            with (limit := CpuLimit(engine, timeout)).enforced():
                test.prepare(engine, limit.wall_seconds)
        except SolveTimeout:
            attempt = Attempt("too slow", f"It had not loaded after {timeout:g} s.")
            unloaded += 1
        except ProgramError as error:
            attempt, unloaded = Attempt("error", cut_short(str(error))), 2
        else:
            attempt = test.attempt(engine, timeout)
        timeouts += attempt.verdict == "too slow"
        answered |= {test} if attempt.has_answered else set()
        attempts[test] = attempt
    outcomes, explained = {}, set()
    for test in sorted(suite.tests, key=lambda test: test.size):
        attempt = attempts[test]
        if attempt.verdict == "right" and not _is_earned(test, suite.tests, answered):
            attempt = Attempt("not earned", NOT_EARNED, attempt.seconds)
        # Only the smallest test of a verdict is reported, and naming its rules takes time.
        rules = ("", "") if attempt.verdict in explained else test.rejections(engine, attempt)
        explained.add(attempt.verdict)
        reason, feedback = (f"{attempt.reason}\n{each}".strip() for each in rules)
        figures = attempt.seconds, attempt.repeats, attempt.choice_point
        about = test.name, test.points, test.puzzle, attempt.verdict
        outcomes[test] = Outcome(*about, reason, *figures, feedback)
    return outcomes


def _is_earned(test: Test, tests: Sequence[Test], answered: set[Test]) -> bool:
    """Failing is free. It counts if the same predicates have an answer where they should."""
    others = [each for each in tests if not each.should_fail]
    others = [each for each in others if each.predicates & test.predicates] or others
    return not (test.should_fail and others and answered.isdisjoint(others))


def _untried(test: Test) -> Outcome:
    return Outcome(test.name, test.points, test.puzzle, "not run")


def _cores() -> int | None:
    """More submissions at once than we may use cores would make each look slower."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
