"""One test of a submission: a puzzle, an instance, a query, or a test of plunit's."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Generator, Hashable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Literal, NamedTuple, cast

from pylogic.core.errors import InvalidPuzzle, ProgramError, SolveTimeout
from pylogic.core.tasks import PrologTask
from pylogic.core.terms import standard_order, term_text
from pylogic.prolog.runner import Solver, loaded
from pylogic.puzzles.base import Puzzle, Solution
from pylogic.puzzles.facts import AnswerSet, Facts, cost_text, for_prolog, is_cheaper, same_cost
from pylogic.puzzles.kind import kind_of
from pylogic.solving.engine import Engine, WrongAnswer
from pylogic.solving.solve import require_right
from pylogic.tools.confined import CpuLimit
from pylogic.tools.why import rejection, rejection_text

Verdict = Literal["right", "wrong", "incomplete", "too slow", "error", "not earned", "not run"]

LONGEST_MESSAGE = 2000
MOST_SHOWN = 8
REFERENCE_SECONDS = 60
JOBS = "bridge_marking"


@dataclass
class Attempt:
    """It is filled in as a test runs, so that one which is stopped can tell how far it came."""

    verdict: Verdict = "right"
    reason: str = ""
    seconds: float = 0.0
    repeats: bool = False
    choice_point: bool = False
    has_answered: bool = False
    may_run_out: bool = False  # of time, and still be right
    inferences: int = 0
    disputed: Any = None
    found: dict[Any, Any] = field(default_factory=dict)


class Failure(Exception):
    def __init__(self, verdict: Verdict, finding: str, disputed: Any = None) -> None:
        """`disputed` is the answer that is wrong or missing."""
        self.verdict, self.finding, self.disputed = verdict, finding, disputed


class WrongReference(ProgramError):
    @classmethod
    def missing(cls, puzzle: Puzzle[Any], solution: Solution, finder: str) -> WrongReference:
        return cls(
            f"the reference model of {kind_of(puzzle).name} is incomplete, so no mark can be "
            f"trusted: it misses this solution, which {finder} finds:\n{solution}"
        )


class Test(ABC):
    name = ""
    points: float = 1
    size = 0  # The smallest failure is reported.
    should_fail = False
    predicates: frozenset[tuple[str, int]] = frozenset()  # of the program's, that it calls
    puzzle: Puzzle[Any] | None = None
    seconds: float | None = None  # If it has these, it need not end within them.

    @abstractmethod
    def prepare(self, engine: Engine, timeout: float | None) -> None: ...

    @abstractmethod
    def question(self, engine: Engine) -> str:
        """As text to paste."""

    @abstractmethod
    def run(self, engine: Engine, timeout: float | None, attempt: Attempt) -> None:
        """Raises Failure."""

    def so_far(self, engine: Engine, attempt: Attempt) -> str:
        """What was expected, and what came."""
        return ""

    def rejections(self, engine: Engine, attempt: Attempt) -> tuple[str, str]:
        """The rules behind a failure, for the teacher and for the student."""
        return "", ""

    def attempt(self, engine: Engine, timeout: float | None) -> Attempt:
        attempt, finding = Attempt(may_run_out=bool(self.seconds)), ""
        try:
            with (limit := CpuLimit(engine, self.seconds or timeout)).enforced():
                self.run(engine, limit.wall_seconds, attempt)
        except Failure as failure:
            attempt.verdict, finding, attempt.disputed = (
                failure.verdict,
                failure.finding,
                failure.disputed,
            )
        except WrongReference:
            raise
        except WrongAnswer as error:
            drawn = "" if error.solution is None else f"{error.solution}\n"
            faults = cut_short("; ".join(error.faults))
            attempt.verdict, finding = "wrong", f"It gives a wrong answer:\n{drawn}{faults}"
            attempt.has_answered = True
        except SolveTimeout:
            if not attempt.may_run_out:
                attempt.verdict, finding = "too slow", f"It had not ended after {timeout:g} s."
        except (InvalidPuzzle, ProgramError) as error:
            attempt.verdict, finding = "error", cut_short(str(error))
        attempt.seconds = limit.used
        lines = [self.so_far(engine, attempt), finding] if finding else []
        lines += ["It repeats a solution, which counts once."] * attempt.repeats
        if lines:
            attempt.reason = "\n".join(filter(None, [self.question(engine), *lines]))
        return attempt


class Listing(Test):
    """The answers are compared as sets. With a `limit`, those `expected` are only the first."""

    expected: Mapping[Any, Any]  # each answer, with what shows it
    limit: int | None = None
    reference: Engine  # It is asked only if there is a limit.

    @abstractmethod
    def answers(
        self, engine: Engine, timeout: float | None, attempt: Attempt
    ) -> Generator[tuple[Hashable, Any]]: ...

    @abstractmethod
    def text(self, engine: Engine, shown: Any) -> str: ...

    def accepted(
        self, engine: Engine, answers: list[Any], timeout: float | None
    ) -> Generator[bool]:
        """For each, whether a program has it somewhere among very many."""
        return engine.runs.accepts(cast(Facts, self.puzzle), answers, timeout)

    def run(self, engine: Engine, timeout: float | None, attempt: Attempt) -> None:
        found, has_ended = attempt.found, False
        with closing(self.answers(engine, timeout, attempt)) as answers:
            for answer, shown in answers:
                attempt.has_answered = True
                attempt.repeats |= answer in found
                found[answer] = shown
                if answer not in self.expected and self.limit is None:
                    raise self._extra(engine, shown)
                if len(found) == self.limit:
                    break
            else:
                has_ended = True
        if unseen := [answer for answer in found if answer not in self.expected]:
            self._confirm(engine, {answer: found[answer] for answer in unseen})
        wanted = islice(self.expected, None if has_ended else self.limit)
        if missing := [answer for answer in wanted if answer not in found]:
            # A search for one answer among a puzzle's or an instance's may be long, and right.
            attempt.may_run_out = not has_ended and self.puzzle is not None
            has = [False] if has_ended else self.accepted(engine, missing, timeout)
            for answer, is_there in zip(missing, has, strict=False):
                if not is_there:
                    shown = self.text(engine, self.expected[answer])
                    raise Failure(
                        "incomplete",
                        f"{self.tally(attempt)}, and misses this one:\n{shown}",
                        answer,
                    )

    def tally(self, attempt: Attempt) -> str:
        total = len(self.expected)
        of = "very many" if self.limit else f"{total:,}"
        return f"It finds {len(attempt.found):,} of {of} solution{'s' * (total != 1)}"

    def so_far(self, engine: Engine, attempt: Attempt) -> str:
        sides = {"Expected": self.expected}
        if attempt.found or attempt.verdict == "incomplete":
            sides["Got"] = attempt.found
        return "\n".join(
            f"{side}:\n{self.listed(engine, answers.values())}" for side, answers in sides.items()
        )

    def listed(self, engine: Engine, answers: Iterable[Any]) -> str:
        texts = [self.text(engine, each) for each in islice(answers, MOST_SHOWN + 1)]
        texts[MOST_SHOWN:] = ["..."] * len(texts[MOST_SHOWN:])
        if engine.language == "asp":
            return cut_short("\n".join(texts) or "UNSATISFIABLE")
        return cut_short(" ;\n".join(texts) + "." if texts else "false.").replace("....", "...")

    def _confirm(self, engine: Engine, unseen: Mapping[Any, Any]) -> None:
        with closing(self.accepted(self.reference, [*unseen], REFERENCE_SECONDS)) as replies:
            for shown in unseen.values():
                try:
                    is_right = next(replies)
                except SolveTimeout:
                    doubt = f"In {REFERENCE_SECONDS} s the reference cannot tell if this is right"
                    raise Failure("error", f"{doubt}:\n{self.text(engine, shown)}") from None
                if not is_right:
                    raise self._extra(engine, shown)

    def _extra(self, engine: Engine, shown: Any) -> Exception:
        return Failure("wrong", f"It gives a wrong answer:\n{self.text(engine, shown)}", shown)


class PuzzleTest(Listing):
    puzzle: Puzzle[Any]

    def __init__(self, puzzle: Puzzle[Any], expected: Iterable[Any]) -> None:
        self.puzzle, self.size = puzzle, kind_of(puzzle).size(puzzle)
        self.expected = {solution: solution for solution in expected}
        self.should_fail = not self.expected

    def prepare(self, engine: Engine, timeout: float | None) -> None:
        engine.prepare(self.puzzle, timeout)

    def question(self, engine: Engine) -> str:
        return engine.runs.query(self.puzzle)

    def answers(
        self, engine: Engine, timeout: float | None, attempt: Attempt
    ) -> Generator[tuple[Hashable, Any]]:
        """Hidden atoms may repeat an answer millions of times, so only one repeat is read."""
        options = engine.runs.repeating_options
        for program in [engine.altered(options=options)] * bool(options) + [engine]:
            with closing(program.answers(self.puzzle, 0, timeout)) as solutions:
                for solution in solutions:
                    self.check(engine, solution, attempt)
                    if solution in attempt.found and program is not engine:
                        attempt.repeats = True
                        break
                    yield solution, solution
                else:
                    return

    def rejections(self, engine: Engine, attempt: Attempt) -> tuple[str, str]:
        if attempt.disputed is None:
            return "", ""
        if attempt.verdict == "incomplete":
            return (rejection_text(engine.name, rejection(engine, attempt.disputed)),) * 2
        found, who = rejection(self.reference, attempt.disputed), "The reference"
        return rejection_text(who, found), rejection_text(who, found, quotes=False)

    def check(self, engine: Engine, solution: Any, attempt: Attempt) -> None:
        require_right(self.puzzle, engine, solution)

    def text(self, engine: Engine, shown: Any) -> str:
        return str(shown)

    def so_far(self, engine: Engine, attempt: Attempt) -> str:
        if attempt.verdict != "too slow":
            return ""
        return f"{self.tally(attempt)}." if self.expected else "There is no solution."

    def _extra(self, engine: Engine, shown: Any) -> Exception:
        """It has passed the checker."""
        return WrongReference.missing(self.puzzle, shown, engine.name)


class InstanceTest(PuzzleTest):
    puzzle: Facts

    def __init__(
        self, facts: Facts, expected: list[AnswerSet], reference: Engine, limit: int | None
    ) -> None:
        super().__init__(facts, expected)
        self.reference, self.limit = reference, limit
        self._cost = expected[0].cost if expected else None

    def question(self, engine: Engine) -> str:
        goal = "?- solution(Atoms, Cost)." if self._cost else "?- solution(Atoms)."
        facts = cut_short(str(self.puzzle)) or "% no facts"
        return f"% {self.name}\n{facts}" + f"\n{goal}" * (engine.language == "prolog")

    def check(self, engine: Engine, solution: AnswerSet, attempt: Attempt) -> None:
        if self._cost is not None and not same_cost(solution.cost, self._cost):
            attempt.has_answered, attempt.found[solution] = True, solution
            costs = f"is {cost_text(solution.cost)}, and not {cost_text(self._cost)}"
            is_loss = is_cheaper(self._cost, solution.cost) and solution not in self.expected
            raise Failure("incomplete" if is_loss else "wrong", f"Its optimal cost {costs}.")

    def text(self, engine: Engine, shown: AnswerSet) -> str:
        if engine.language == "asp":
            return f"{shown!r}" + f", optimum {cost_text(shown.cost)}" * bool(shown.cost)
        atoms = term_text(for_prolog(sorted(shown, key=standard_order)))
        cost = term_text(shown.cost[0] if len(shown.cost) == 1 else shown.cost)
        return f"Atoms = {atoms}" + f", Cost = {cost}" * bool(shown.cost)

    so_far, _extra = Listing.so_far, Listing._extra


class TestFile(NamedTuple):
    """Its `text` is loaded after the program. It has no queries."""

    path: str
    text: str
    reference: str
    has_units: bool

    @contextmanager
    def loaded(
        self, engine: Engine, timeout: float | None, needed: Iterable[tuple[str, int]] = ()
    ) -> Iterator[Solver]:
        assert engine.runs.file
        task = PrologTask(engine.runs.file, (), {}, is_users=True)
        before = f"{JOBS}:before_unit_tests" if self.has_units else None
        with loaded(task, timeout, engine.runs.pool, before=before) as (solver, _, _):
            if not solver.has_tests:
                solver.run(f"{JOBS}:load_tests", [self.path, self.text, self.reference], timeout)
                solver.has_tests = True
            solver.run(f"{JOBS}:require_own", [list(map(list, needed))])
            yield solver


class QueryTest(Listing):
    def __init__(self, file: TestFile, goal: str, reference: Engine) -> None:
        self._file, self._goal, self.reference, self.size = file, goal, reference, len(goal)

    def prepare(self, engine: Engine, timeout: float | None) -> None:
        with self._file.loaded(engine, timeout):
            pass

    def question(self, engine: Engine) -> str:
        return self._goal

    def answers(
        self, engine: Engine, timeout: float | None, attempt: Attempt
    ) -> Generator[tuple[Hashable, Any]]:
        with self._started(engine, timeout, "query_answers") as answers:
            exit = "last"
            for key, text, exit in answers:  # noqa: B007
                attempt.inferences = answers.statistics["inferences"]
                yield key, text
            attempt.choice_point = exit == "choice"

    def accepted(
        self, engine: Engine, answers: list[Any], timeout: float | None
    ) -> Generator[bool]:
        with self._started(engine, timeout, "has_answers", answers) as replies:
            yield from map(bool, replies)

    def text(self, engine: Engine, shown: str) -> str:
        return shown

    @contextmanager
    def _started(
        self, engine: Engine, timeout: float | None, job: str, *more: Any
    ) -> Iterator[Any]:
        """With a grace, so that a stop keeps what earlier queries have asserted."""
        with self._file.loaded(engine, timeout, self.predicates) as solver:
            search = solver.start(f"{JOBS}:{job}", [self._goal, *more], timeout, grace=1.0)
            with closing(search):
                yield search


class UnitTest(Test):
    def __init__(self, file: TestFile, unit: str, test: str, source: str) -> None:
        self._file, self._names, self._source, self.size = file, [unit, test], source, len(source)

    def prepare(self, engine: Engine, timeout: float | None) -> None:
        with self._file.loaded(engine, timeout):
            pass

    def question(self, engine: Engine) -> str:
        return self._source

    def run(self, engine: Engine, timeout: float | None, attempt: Attempt) -> None:
        with self._file.loaded(engine, timeout, self.predicates) as solver:
            status, exit, report = solver.run(f"{JOBS}:run_unit_test", self._names, timeout)
        attempt.has_answered, attempt.choice_point = status in ("passed", "wrong"), exit == "choice"
        if status != "passed":
            report = re.sub(r"(?m)^.*:\d+:\s+test .*: \n?", "", report)  # the question says where
            raise Failure("incomplete" if status == "failed" else status, cut_short(report.strip()))


def cut_short(message: str) -> str:
    return message if len(message) <= LONGEST_MESSAGE else f"{message[:LONGEST_MESSAGE]}..."
