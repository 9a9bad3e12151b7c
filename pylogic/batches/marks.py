"""What marking gives for each submission, and how it is reported."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from textwrap import indent
from typing import Any, Literal, NamedTuple

from pylogic.batches.results import Record
from pylogic.batches.tables import csv_text, printable
from pylogic.puzzles.base import Puzzle
from pylogic.puzzles.kind import kind_of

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
