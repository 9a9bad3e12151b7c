"""The tests of an assignment, with their names and points, and the answers that are expected."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from pylogic.core.errors import InvalidPuzzle, ProgramError, SolveTimeout, warn
from pylogic.core.files import read_whole
from pylogic.puzzles import facts
from pylogic.puzzles.base import AnyKind, Puzzle
from pylogic.puzzles.kind import kind_of
from pylogic.puzzles.registry import kind_named
from pylogic.solving.engine import BY_ENDING, Engine
from pylogic.solving.solve import solutions, validate_limit
from pylogic.solving.sources import loaded_by, without_comments
from pylogic.tools.confined import CpuLimit, confined
from pylogic.tools.entries import Entry, file_entries
from pylogic.tools.marking.submissions import Assignment, PathLike
from pylogic.tools.marking.tests import (
    JOBS,
    REFERENCE_SECONDS,
    Attempt,
    InstanceTest,
    PuzzleTest,
    QueryTest,
    Test,
    TestFile,
    UnitTest,
    WrongReference,
)

MOST_ANSWERS = 1000  # that are compared in full
QUERY_LIMIT, INSTANCE_LIMIT = 20, 200  # how many are compared where there are more
MOST_TIMEOUTS = 2
SECONDS_FOR_A_LONG_TEST = 1.0
# Past these, a query that has given `limit` answers is taken to be endless.
MOST_INFERENCES, MOST_CHARACTERS = 2_000_000, 1_000_000

APART = " (tests)"  # Under the reference's own name, the tests would replace its clauses.
_POINTS = re.compile(
    r"(?:^|[-,:(\[])\s*(\d+(?:\.\d+)?)\s*(?:points?|pts?|marks?)\s*(?:[])]|\.?$)"
    r"|[(\[]?\b(?:points|marks)\s*[:=]\s*(\d+(?:\.\d+)?)[])]?",
    re.IGNORECASE,
)
_BEFORE_QUERY = re.compile(r"(?:\s|%.*|/\*(?s:.*?)\*/)*+")


@dataclass
class Entries:
    """Puzzles yet to be read, with these options. They are named by their paths in `root`."""

    entries: Iterable[Entry]
    options: Mapping[str, Any]
    root: Path


class Suite(NamedTuple):
    tests: list[Test]
    assignment: Assignment
    files: list[Path]  # the teacher's
    reference: Engine | None = None

    @property
    def most_timeouts(self) -> int | None:
        """A puzzle's tests grow in size, so a solver that is too slow would fail the rest too."""
        return None if self.reference else MOST_TIMEOUTS

    def in_running_order(self) -> list[Test]:
        """A query may need what an earlier one has asserted."""
        return self.tests if self.reference else sorted(self.tests, key=lambda test: test.size)


def suite_for(
    kind: PathLike, tests: Any, timeout: float | None, limit: int | None, stack: ExitStack
) -> Suite:
    """`stack` closes the reference's workers."""
    validate_limit(limit)
    if isinstance(tests, Iterator):
        tests = list(tests)
    paths = [Path(each) for each in _listed(tests) if isinstance(each, str | os.PathLike)]
    if Path(kind).suffix.lower() not in BY_ENDING:
        suite = _for_puzzles(kind_named(os.fspath(kind)), tests)
    else:
        reference = stack.enter_context(confined(Engine(kind)))
        texts = [without_comments(path) for path in paths]
        if any(re.search(r"\?-|\bbegin_tests\(", text) for text in texts):
            if len(paths) > 1 or reference.language != "prolog":
                raise InvalidPuzzle("queries and plunit tests are one file, for a .pl reference")
            suite = _from_file(reference, paths[0], timeout, limit or QUERY_LIMIT)
        elif tests is None and reference.language == "prolog" and _lacks_solution(Path(kind)):
            raise InvalidPuzzle(
                f"{kind} has no solution/1, so give the tests (--tests): "
                "a file of ?- queries, or plunit tests"
            )
        else:
            suite = _for_instances(reference, tests, limit or INSTANCE_LIMIT)
        paths += [Path(kind), *loaded_by(Path(kind))]
    if not suite.tests:
        raise InvalidPuzzle("there is no puzzle, instance or query to mark by")
    seen: Counter[str] = Counter()
    for test in suite.tests:
        seen[test.name] += 1
        test.name += f" ({seen[test.name]})" * (seen[test.name] > 1)
    return suite._replace(files=paths)


def _lacks_solution(program: Path) -> bool:
    return all("solution(" not in without_comments(file) for file in [program, *loaded_by(program)])


def _named(test: Test, name: str, heading: str = "") -> Test:
    """A heading such as `appends two lists (2 points)` gives the points, and a better name."""
    if found := _POINTS.search(heading):
        number = found[1] or found[2]
        test.points = float(number) if "." in number else int(number)
    test.name = " ".join((_POINTS.sub("", heading).strip(" \t%#:,-=") or name).split())
    return test


def _heading(lines: list[str], number: int) -> str:
    """The comment at the end of that line, or else the first of those just above it."""
    if found := re.search(r"\.\s+%(.*)", lines[number - 1]):
        return found[1].strip()
    above: list[str] = []
    while number > 1 and (line := lines[number - 2].strip()).startswith(("%", "#")):
        above, number = [line.strip("%# \t"), *above], number - 1
    name = next((line for line in above[::-1] if re.search(r"\w", _POINTS.sub("", line))), "")
    points = (found[0] for line in above if line != name and (found := _POINTS.search(line)))
    return f"{name}, {next(points, '')}".strip(", ")


# Puzzles and instances


def _for_puzzles(kind: AnyKind, given: Any) -> Suite:
    are_default = given is None
    given = (
        kind.require(kind.load_tests, "default tests: give some puzzles")()
        if are_default
        else given
    )
    tests = []
    for name, heading, puzzle in _instances(kind, given):
        test = _named(PuzzleTest(puzzle, _all_solutions(name, puzzle)), name, heading)
        if are_default and kind.is_long_test(puzzle):
            test.seconds = SECONDS_FOR_A_LONG_TEST
        tests.append(test)
    has_goal = tests and (kind.prolog_relation or kind.prolog_model)
    goals = kind.relation(puzzle).solving if has_goal else ()
    return Suite(tests, Assignment(frozenset(re.findall(r"(\w+)\(", "".join(goals)))), [])


def _all_solutions(name: str, puzzle: Puzzle[Any]) -> list[Any]:
    kind = kind_of(puzzle)
    try:
        found = list(solutions(puzzle, MOST_ANSWERS + 1, timeout=REFERENCE_SECONDS))
        if not kind.tuned_prolog and kind.asp_model and len(found) <= MOST_ANSWERS:
            for solution in solutions(puzzle, MOST_ANSWERS + 1, "asp", REFERENCE_SECONDS):
                if solution not in found:  # A plug-in may miss some.
                    raise WrongReference.missing(puzzle, solution, "its ASP model")
    except SolveTimeout:
        cause = f"cannot be solved in full within {REFERENCE_SECONDS} s"
    else:
        if len(found) <= MOST_ANSWERS:
            return found
        cause = f"has over {MOST_ANSWERS:,} solutions"
    raise InvalidPuzzle(f"{name} {cause}, and a submission must list them all: add clues")


def _for_instances(reference: Engine, given: Any, limit: int) -> Suite:
    reference.require_program()
    tests = []
    for name, heading, instance in _instances(
        facts.KIND, facts.Facts() if given is None else given
    ):
        most = max(limit, MOST_ANSWERS)
        with _as_reference(name):
            found = list(solutions(instance, most + 1, reference, REFERENCE_SECONDS))
        test = InstanceTest(instance, found, reference, limit if len(found) > most else None)
        tests.append(_named(test, name, heading))
    return Suite(tests, Assignment(frozenset(["solution"]), Path(reference.program)), [], reference)


def _instances(kind: Any, given: Any) -> Iterator[tuple[str, str, Any]]:
    """Each with a name and a heading."""
    if isinstance(given, Mapping):
        found = [(str(name), str(name), each) for name, each in given.items()]
    else:
        found = [each for item in _listed(given) for each in _read(kind, item)]
    for number, (name, heading, puzzle) in enumerate(found, 1):
        if not isinstance(puzzle, Puzzle) or kind_of(puzzle) is not kind:
            wanted = "instance: pass Facts" if kind.is_facts else f"{kind.name} puzzle"
            raise InvalidPuzzle(f"test {number} is no {wanted}")
        yield name or f"test {number}", heading, puzzle


def _listed(given: Any) -> list[Any]:
    is_many = isinstance(given, Iterable) and not isinstance(given, str | Mapping)
    return list(given) if is_many else [given]


def _read(kind: AnyKind, item: Any) -> Iterator[tuple[str, str, Any]]:
    if isinstance(item, str | os.PathLike):
        item = Entries(file_entries([Path(item)], kind, {}), {}, Path(item))
    return _from_entries(kind, item) if isinstance(item, Entries) else iter([("", "", item)])


def _from_entries(kind: AnyKind, given: Entries) -> Iterator[tuple[str, str, Any]]:
    root, options = given.root, given.options
    for entry in given.entries:
        try:
            puzzle = entry.puzzle(kind, options)
        except InvalidPuzzle as error:
            raise InvalidPuzzle(f"{entry.source}: {error}") from None
        if entry.line is None:
            comments = (line.strip("%# \t\r") for line in re.findall(r"(?m)^\s*[%#].*", entry.data))
            points = next(filter(None, map(_POINTS.search, comments)), [""])[0]
            path = Path(entry.source)
            name = path.relative_to(root).as_posix() if root in path.parents else path.name
            yield name if root in path.parents or kind.is_facts else "", points, puzzle
        else:
            file = Path(entry.source.rpartition(":")[0])
            lines = read_whole(file).splitlines() if file.is_file() else []
            yield "", _heading(lines, entry.line) if lines else "", puzzle


@contextmanager
def _as_reference(name: str) -> Iterator[None]:
    try:
        yield
    except (ProgramError, SolveTimeout) as error:
        raise ProgramError(f"the reference does not pass its own test, {name}: {error}") from None


# Queries and plunit


def _from_file(reference: Engine, path: Path, timeout: float | None, limit: int) -> Suite:
    assert reference.runs.file
    text = re.sub("\r\n?", "\n", read_whole(path))
    lines, has_units = text.split("\n"), "begin_tests(" in without_comments(path)
    assert reference.runs.pool
    solver = reference.runs.pool.take()
    spans = solver.run("bridge_program:cell_queries", [text])
    reference.runs.pool.give_back(solver)
    queries: list[tuple[int, str]] = []
    for start, end, _ in reversed(spans):
        start = _BEFORE_QUERY.match(text, start).end()  # type: ignore[union-attr]
        goal = text[start:end].strip()
        queries.insert(0, (text.count("\n", 0, start) + 1, goal.removesuffix(".") + "."))
        text = text[:start] + " " + "\n" * text.count("\n", start, end) + text[end:]
    name = f"{path.absolute()}{APART}"
    file = TestFile(name, _without_solution(text, path, reference), reference.runs.file, has_units)
    with _as_reference(path.name), file.loaded(reference, REFERENCE_SECONDS) as solver:
        units = solver.start(f"{JOBS}:unit_tests", []).all() if has_units else []
    tests = _unit_tests(file, units)
    for line, goal in () if has_units else queries:
        test = QueryTest(file, goal, reference)
        _named(test, goal.removeprefix("?-").removesuffix("."), _heading(lines, line))
        with _as_reference(f"{path.name}:{line}"):
            with file.loaded(reference, REFERENCE_SECONDS) as solver:
                is_negation, *names = solver.run(f"{JOBS}:query_subject", [goal])
            _expect(test, reference, timeout, limit)
        test.should_fail = bool(test.expected) == bool(is_negation)
        test.predicates = frozenset(map(tuple, names))
        tests.append(test)
    wanted = frozenset(name for test in tests for name, _ in test.predicates)
    return Suite(tests, Assignment(wanted, Path(reference.program), ".pl"), [], reference)


def _without_solution(text: str, path: Path, reference: Engine) -> str:
    """The tests are loaded after a submission, and must not replace it by the reference's rules."""
    if path.samefile(reference.program):
        kept = r"(?s)(:-\s*begin_tests\(.*?end_tests\([^)]*\)\s*\.)|[^\n]"
        return re.sub(kept, lambda found: found[1] or "", text)
    ours, theirs = (
        set(re.findall(r"(?m)^([a-z]\w*)\(.*\)\s*(?::-|-->)", without_comments(Path(file))))
        for file in (path, reference.program)
    )
    for name in sorted(ours & theirs - {"test"}):
        raise InvalidPuzzle(f"{path} has rules for {name}, which would replace each student's own")
    return text


def _expect(test: QueryTest, reference: Engine, timeout: float | None, limit: int) -> None:
    expected: dict[Any, Any] = {}
    test.expected, characters, attempt = expected, 0, Attempt()
    with (
        (cpu := CpuLimit(reference, timeout)).enforced(),
        closing(test.answers(reference, cpu.wall_seconds, attempt)) as answers,
    ):
        for number, (key, text) in enumerate(answers, 1):
            expected[key], characters = text, characters + len(str(key))
            is_long = attempt.inferences > MOST_INFERENCES or characters > MOST_CHARACTERS
            if len(expected) > limit and (number > MOST_ANSWERS or is_long):
                test.limit = limit
                return


def _unit_tests(file: TestFile, found: list[list[Any]]) -> list[Test]:
    """plunit runs the tests of one name together, so they are one test here."""
    tests: dict[str, Test] = {}
    for unit, name, path, line, state, is_negation, *names in found:
        label = f"{unit}:{name}"
        if state == "blocked":
            warn(f"{label} is blocked, and is left out")
            continue
        lines = read_whole(Path(path.removesuffix(APART))).splitlines()
        end = re.compile(r"[^%]*\.\s*(%.*)?$").match
        source = lines[
            line - 1 : line
            + next(n for n, each in enumerate([*lines[line - 1 :], "."]) if end(each))
        ]
        test = _named(UnitTest(file, unit, name, "\n".join(source)), label, _heading(lines, line))
        test.name, test.should_fail, test.predicates = (
            label,
            bool(is_negation),
            frozenset(map(tuple, names)),
        )
        if (first := tests.setdefault(label, test)) is not test:
            first.points += test.points
            first.should_fail &= test.should_fail
            first.predicates |= test.predicates
    return list(tests.values())
