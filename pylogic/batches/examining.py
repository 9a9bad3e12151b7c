"""One submission against the tests, with the words that its author needs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from itertools import islice
from typing import Any, NamedTuple

from pylogic.batches.marks import Outcome, Verdict
from pylogic.logic.errors import InvalidPuzzle, ProgramError, SolveTimeout
from pylogic.puzzles.base import Puzzle, Solution
from pylogic.puzzles.kind import kind_of
from pylogic.solving.confined import CpuLimit
from pylogic.solving.engine import Engine, WrongAnswer
from pylogic.solving.solve import require_right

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
