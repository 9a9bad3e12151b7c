"""The engines, behind one interface. Nothing above this module asks which language one speaks."""

from __future__ import annotations

import copy
import os
import re
import sys
from abc import ABC, abstractmethod
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from pylogic.core.errors import Deadline, InvalidPuzzle, ProgramError, SolveTimeout
from pylogic.core.shipped import asp_program, prolog_program
from pylogic.core.tasks import SOLVERS, AspTask, Found, PrologTask, Relation, known_solver
from pylogic.core.terms import Term, term_text
from pylogic.prolog.swipl import prolog_is_installed
from pylogic.puzzles.base import Puzzle, S, Solution
from pylogic.puzzles.common import Misshapen
from pylogic.puzzles.kind import Kind, kind_of

if TYPE_CHECKING:
    from pylogic.core.explanations import Conflict
    from pylogic.core.workers.process import Confinement, Pool
    from pylogic.puzzles.facts import AnswerSet, Facts


# How an engine's program is run, in each of the two languages.

Statistics = dict[str, Any] | None


class Program(ABC):
    """A user's `file`, or else a puzzle's plain model, or if it has one its `tuned` one."""

    language: ClassVar[str]
    # With these options, a program shows the answers that it has more than once.
    repeating_options: ClassVar[tuple[str, ...]] = ()

    def __init__(
        self, file: str | None, tuned: bool, where: str | None, options: tuple[str, ...]
    ) -> None:
        self.file, self.tuned, self.where, self.options = file, tuned, where, options
        self.pool: Pool[Any] | None = None  # workers that serve it alone
        self.cwd = ""  # the caller's, if this is another process
        self.solver: str | None = None  # if it is not the language's own
        self.wants_all = False  # Every answer will be read, so they may come in batches.

    @property
    def is_as_shipped(self) -> bool:
        return not (self.file or self.where or self.options or self.solver)

    @abstractmethod
    def answers(
        self, puzzle: Puzzle[Any], seed: int, timeout: float | None, statistics: Statistics
    ) -> Generator[Any, None, None]:
        """What the program says, lazily. `statistics` is filled in when the search is over."""

    @abstractmethod
    def answer_sets(
        self, facts: Facts, seed: int, timeout: float | None, statistics: dict[str, Any]
    ) -> Generator[Found, None, None]:
        """Ever cheaper answers, if it optimises. Then the optimal ones, the first of them twice."""

    @abstractmethod
    def accepts(
        self, facts: Facts, answers: list[AnswerSet], timeout: float | None
    ) -> Generator[bool, None, None]:
        """For each, whether the program has that answer at that cost."""

    @abstractmethod
    def gives(self, solution: Solution, timeout: float | None) -> bool | None:
        """Whether that is among its answers to the puzzle, or None if only a listing can tell."""

    @abstractmethod
    def rejection(self, solution: Solution, timeout: float) -> Conflict | None:
        """The rules that keep it from that answer, if they can be named."""

    @abstractmethod
    def possible(self, puzzle: Puzzle[Any], timeout: float | None) -> set[Term]:
        """The output atoms that it does not rule out. Prolog does not search for that; ASP does."""

    @abstractmethod
    def solution(self, puzzle: Puzzle[Any], answer: Any) -> Any:
        """Right or wrong. Raises InvalidPuzzle if the answer does not even have the shape."""

    @abstractmethod
    def new_pool(self, confinement: Confinement) -> Pool[Any]: ...

    @abstractmethod
    def prepare(self, puzzle: Puzzle[Any], timeout: float | None) -> None:
        """Have a process ready in the pool."""

    @abstractmethod
    def query(self, puzzle: Puzzle[Any]) -> str:
        """What a user's program is asked, as text to paste."""

    @abstractmethod
    def path(self, kind: Kind[Any, Any]) -> Path: ...


class PrologProgram(Program):
    language = "prolog"

    def answers(
        self, puzzle: Puzzle[Any], seed: int, timeout: float | None, statistics: Statistics
    ) -> Generator[Any, None, None]:
        return self._run(self.task(puzzle), seed, timeout, statistics)

    def answer_sets(
        self, facts: Facts, seed: int, timeout: float | None, statistics: dict[str, Any]
    ) -> Generator[Found, None, None]:
        with closing(self._run(self.task(facts), seed, timeout, statistics)) as answers:
            for atoms, cost, status in answers:
                yield _as_atoms(atoms), tuple(cost), status == "optimal"

    def accepts(
        self, facts: Facts, answers: list[AnswerSet], timeout: float | None
    ) -> Generator[bool, None, None]:
        from pylogic.prolog.runner import accepted
        from pylogic.puzzles.facts import for_prolog

        asked = [[for_prolog(list(answer)), list(answer.cost)] for answer in answers]
        with closing(accepted(self.task(facts), asked, timeout, self.pool)) as replies:
            for answer, found in zip(answers, replies, strict=True):
                yield bool(found) and set(answer) == set(_as_atoms(found[0]))

    def gives(self, solution: Solution, timeout: float | None) -> bool | None:
        """Our own programs are pure, so the solution may be put in as soon as `where` has run."""
        if self.file:
            return None
        kind, puzzle = kind_of(solution), solution.puzzle
        ours = PrologProgram(None, self.tuned, "true", ())
        with closing(ours.answers(kind.filled(puzzle, solution), 0, timeout, None)) as found:
            given = f"{kind.relation(puzzle).answer} = {term_text(next(found, []))}"
        where = f"({(self.where or 'true').strip().removesuffix('.')}\n), {given}"
        narrowed = PrologProgram(None, self.tuned, where, self.options)
        with closing(narrowed.answers(puzzle, 0, timeout, None)) as found:
            return next(found, None) is not None

    def rejection(self, solution: Any, timeout: float) -> Conflict | None:
        from pylogic.prolog.runner import rejection
        from pylogic.puzzles.facts import for_prolog

        if not kind_of(solution).is_facts:
            return None
        return rejection(self.task(solution.puzzle), for_prolog(list(solution)), timeout, self.pool)

    def possible(self, puzzle: Puzzle[Any], timeout: float | None) -> set[Term]:
        kind = kind_of(puzzle)
        relation = self._relation(puzzle)
        kind.require(relation.mark, "constraints to propagate")
        task = self._task_for(kind, relation, relation.posting)._replace(mark=relation.mark)
        # Constraints may leave choices, as in `( Sum #= H ; Product #= H )`. Each one counts.
        return {atom for marks in self._run(task, 0, timeout, None) for atom in marks}

    def _run(
        self,
        task: PrologTask,
        seed: int,
        timeout: float | None,
        statistics: Statistics,
    ) -> Generator[Any, None, None]:
        from pylogic.prolog.runner import run

        reads_ahead = self.wants_all and self.is_as_shipped
        return run(
            task,
            seed=seed,
            timeout=timeout,
            statistics=statistics,
            pool=self.pool,
            reads_ahead=reads_ahead,
        )

    def solution(self, puzzle: Puzzle[Any], answer: Any) -> Any:
        kind = kind_of(puzzle)
        if self.is_as_shipped or not kind.prolog_relation:
            return kind.from_prolog(puzzle, answer)
        return kind.require(kind.as_solution, "reader of answers")(puzzle, answer)

    def new_pool(self, confinement: Confinement) -> Pool[Any]:
        from pylogic.prolog.runner import new_pool

        return new_pool(confinement)

    def prepare(self, puzzle: Puzzle[Any], timeout: float | None) -> None:
        from pylogic.prolog.runner import prepare

        assert self.pool
        prepare(self.task(puzzle), timeout, self.pool)

    def query(self, puzzle: Puzzle[Any]) -> str:
        relation = kind_of(puzzle).relation(puzzle)
        queries = []
        for goal in relation.solving:
            named = (item for item in relation.arguments.items() if item[0] in goal)
            given = [f"{name} = {term_text(value)}" for name, value in named if value is not None]
            queries.append(",\n".join([*given, f"{goal.strip()}."]))
        return "\n% or\n".join(queries)

    def task(self, puzzle: Puzzle[Any]) -> PrologTask:
        kind = kind_of(puzzle)
        program = self.source(kind)
        if kind.is_facts:
            from pylogic.puzzles.facts import for_prolog

            facts = tuple(map(for_prolog, kind.asp_facts(puzzle)))
            task = PrologTask(program, (), {}, "", True, self.where, self.options, facts=facts)
            return task._replace(solver=self.solver or task.solver)
        if self.is_as_shipped:
            return PrologTask(program, kind.prolog_goal, kind.prolog_bindings(puzzle))
        if self.options or self.solver:
            kind.require(kind.prolog_relation, "constraints to label with other options")
        relation = self._relation(puzzle)
        if self.solver:
            task = self._task_for(kind, relation, relation.posting)
            return task._replace(labeling=self.options or ("ff",), solver=self.solver)
        return self._task_for(
            kind, relation, relation.posting if self.options else relation.solving
        )

    def _task_for(
        self, kind: Kind[Any, Any], relation: Relation, goals: tuple[str, ...]
    ) -> PrologTask:
        return PrologTask(
            self.source(kind),
            goals,
            relation.arguments,
            relation.answer,
            bool(self.file),
            self.where,
            self.options,
            relation.variables,
        )

    def _relation(self, puzzle: Puzzle[Any]) -> Relation:
        """A `where` over other variables would succeed, and constrain nothing."""
        relation = kind_of(puzzle).relation(puzzle)
        named = set(re.findall(r"\b[A-Z]\w*", self.where or ""))
        if named and named.isdisjoint(relation.arguments):
            raise InvalidPuzzle(f"where must name the puzzle's variable, {relation.answer}")
        return relation

    def path(self, kind: Kind[Any, Any]) -> Path:
        return prolog_program(self.source(kind))

    def source(self, kind: Kind[Any, Any]) -> str:
        model = (self.tuned and kind.tuned_prolog) or kind.prolog_model
        return self.file or _source(kind.require(model or None, "Prolog model"))


class AspProgram(Program):
    language = "asp"
    repeating_options = ("--project=no",)

    def answers(
        self, puzzle: Puzzle[Any], seed: int, timeout: float | None, statistics: Statistics
    ) -> Generator[Any, None, None]:
        from pylogic.asp.runner import run

        return run(
            self.task(puzzle), seed=seed, timeout=timeout, statistics=statistics, pool=self.pool
        )

    def answer_sets(
        self, facts: Facts, seed: int, timeout: float | None, statistics: dict[str, Any]
    ) -> Generator[Found, None, None]:
        from pylogic.asp.runner import answer_sets

        return answer_sets(self._facts_task(facts), seed, timeout, statistics, self.pool)

    def accepts(
        self, facts: Facts, answers: list[AnswerSet], timeout: float | None
    ) -> Generator[bool, None, None]:
        from pylogic.asp.runner import least_costs
        from pylogic.puzzles.facts import same_cost

        if self.solver:
            yield from self._accepts_values(facts, answers, Deadline(timeout))
            return
        task = self._facts_task(facts)
        with closing(least_costs(task, answers, timeout, self.pool, is_exact=True)) as costs:
            for answer, cost in zip(answers, costs, strict=True):
                yield cost is not None and same_cost(answer.cost, tuple(cost))

    def _accepts_values(
        self, facts: Facts, answers: list[AnswerSet], deadline: Deadline
    ) -> Iterator[bool]:
        """Fixes the variables that an answer's atoms stand for, and looks for it among the rest."""
        from pylogic.asp.models import asp_text, is_symbol
        from pylogic.asp.runner import shown_variables
        from pylogic.puzzles.facts import same_cost

        variables = shown_variables(self._facts_task(facts), deadline.remaining(), self.pool)
        for answer in answers:
            values = [
                (asp_text(variable), atom.args[-1])
                for atom in answer
                if is_symbol(atom)
                and isinstance(atom, Term)
                and atom.args
                and type(atom.args[-1]) is int
                if (variable := Term(atom.name, atom.args[:-1])) in variables
            ]
            fixed = copy.copy(self)
            rules = (f"&diff{{ {x} - 0 }} <= {v}. &diff{{ 0 - {x} }} <= {-v}." for x, v in values)
            fixed.where = "\n".join([self.where or "", *rules])
            with closing(fixed.answer_sets(facts, 0, deadline.remaining(), {})) as found:
                yield any(
                    set(answer) == set(atoms) and same_cost(cost, answer.cost)
                    for atoms, cost, _ in found
                )

    def gives(self, solution: Solution, timeout: float | None) -> bool | None:
        from pylogic.asp.runner import least_costs

        if (atoms := self._as_shown(solution, timeout)) is None:
            return None
        task = self._whole_task(solution.puzzle)
        with closing(least_costs(task, [atoms], timeout, self.pool, is_exact=False)) as costs:
            return next(costs) is not None

    def rejection(self, solution: Any, timeout: float) -> Conflict | None:
        from pylogic.asp.models import is_symbol
        from pylogic.asp.runner import rejection

        if is_facts := kind_of(solution).is_facts:
            task, atoms = self._facts_task(solution.puzzle), list(solution)
        else:
            task, atoms = self._whole_task(solution.puzzle), self._as_shown(solution, timeout) or []
        if self.is_as_shipped or not ((atoms or is_facts) and all(map(is_symbol, atoms))):
            return None
        return rejection(task, atoms, timeout, self.pool, is_exact=is_facts)

    def _as_shown(self, solution: Solution, timeout: float | None) -> list[Term] | None:
        """A right solution's atoms, if the puzzle says which a user's file must show."""
        kind = kind_of(solution)
        if not kind.asp_output:
            return None
        ours = AspProgram(None, bool(kind.tuned_asp), None, ())
        with closing(
            ours.answers(kind.filled(solution.puzzle, solution), 0, timeout, None)
        ) as found:
            return next(found, None)

    def possible(self, puzzle: Puzzle[Any], timeout: float | None) -> set[Term]:
        from pylogic.asp.runner import brave_consequences

        return set(brave_consequences(self._whole_task(puzzle), timeout, self.pool) or ())

    def solution(self, puzzle: Puzzle[Any], answer: Any) -> Any:
        return kind_of(puzzle).from_asp(puzzle, answer)

    def new_pool(self, confinement: Confinement) -> Pool[Any]:
        from pylogic.asp.runner import new_pool

        return new_pool(confinement)

    def prepare(self, puzzle: Puzzle[Any], timeout: float | None) -> None:
        from pylogic.asp.runner import warm_up

        assert self.pool
        warm_up(self.pool)

    def query(self, puzzle: Puzzle[Any]) -> str:
        from textwrap import fill

        from pylogic.asp.runner import facts_text

        facts = facts_text(tuple(kind_of(puzzle).asp_facts(puzzle)))
        return fill(facts, 96, break_long_words=False, break_on_hyphens=False) or "% no facts"

    def path(self, kind: Kind[Any, Any]) -> Path:
        source = self._source(kind)
        is_tuned = self.tuned and kind.tuned_asp  # which lies a folder above the plain model
        return asp_program(source.removeprefix("plain/") if is_tuned else source)

    def task(self, puzzle: Puzzle[Any]) -> AspTask:
        is_ours = self.is_as_shipped and kind_of(puzzle).tuned_asp
        return self._quick_task(puzzle) if is_ours else self._whole_task(puzzle)

    def _quick_task(self, puzzle: Puzzle[Any]) -> AspTask:
        kind = kind_of(puzzle)
        if self.tuned and kind.tuned_asp:
            return kind.tuned_asp(puzzle)
        return AspTask(self._source(kind), tuple(kind.asp_facts(puzzle)))

    def _whole_task(self, puzzle: Puzzle[Any]) -> AspTask:
        """With the documented facts, in place of externals and a grounding that is kept."""
        kind, task = kind_of(puzzle), self._quick_task(puzzle)
        return AspTask(
            task.program,
            tuple(kind.asp_facts(puzzle)),
            options=task.options,
            is_as_shipped=False,
            where=self.where,
            overrides=self.options,
            inputs=kind.asp_input,
            output=kind.asp_output,
            cwd=self.cwd,
            solver=self.solver or "clingo",
        )

    def _facts_task(self, facts: Facts) -> AspTask:
        from pylogic.asp.models import asp_text
        from pylogic.asp.sources import defined_by

        try:
            asp_text(list(facts.atoms))
        except TypeError as error:
            raise InvalidPuzzle(str(error)) from None
        constants = facts.constants.keys() - defined_by(self.options)
        options = [f"--const={name}={facts.constants[name]}" for name in sorted(constants)]
        overrides = (*options, *self.options)
        return self._whole_task(facts)._replace(overrides=overrides, checks_overflow=True)

    def _source(self, kind: Kind[Any, Any]) -> str:
        return self.file or _source(kind.require(kind.asp_model or None, "ASP model"))


def _as_atoms(values: list[Any]) -> list[Any]:
    from pylogic.asp.models import as_atom

    return [as_atom(Term(value) if type(value) is str else value) for value in values]


def _source(model: str | os.PathLike[str]) -> str:
    """A file's absolute path, or the name of one of our own programs, which has no ending."""
    path = os.fspath(model)
    return os.path.abspath(path) if os.path.splitext(path)[1] else path  # noqa: PTH100, PTH122


# An engine: a program, with its name and settings.

BUILT_IN: dict[str, tuple[type[Program], bool]] = {
    "prolog": (PrologProgram, True),
    "asp": (AspProgram, True),
    "plain-prolog": (PrologProgram, False),
    "plain-asp": (AspProgram, False),
}
BY_ENDING: dict[str, type[Program]] = {".pl": PrologProgram, ".lp": AspProgram}
LONGEST_WHERE_IN_NAME = 40


class WrongAnswer(ProgramError):
    """`faults` are the checker's. `solution` is as much of the answer as can be drawn."""

    faults: list[str]
    solution: Any


class Engine:
    """A program that solves puzzles: one of ours by name, or the path of a .pl or .lp file.

    `where` is one more constraint, in the program's language. `options` are those of labeling/2,
    or clingo's. `name` is what tables and messages call it. `solver` is "cp-sat" for Prolog, and
    "clingcon" or "clingo-dl" for ASP.
    """

    def __init__(
        self,
        program: str | os.PathLike[str],
        where: str | None = None,
        options: Iterable[str] = (),
        name: str | None = None,
        solver: str | None = None,
    ) -> None:
        self.program = os.fspath(program) if isinstance(program, os.PathLike) else program
        if not isinstance(where, str | None):
            raise TypeError(f"where is text in the program's language, not {where!r}")
        self.where = where if where and where.strip() else None
        self.options = _as_options(options)
        self.runs = _program(self.program, self.where, self.options)
        if solver and SOLVERS[self.language][solver := known_solver(solver, self.language)]:
            # The tuned Prolog programs have propagators of their own, which no other solver knows.
            self.runs.solver, self.runs.tuned = solver, self.runs.tuned and solver != "cp-sat"
        self.name = str(name or self._usual_name())

    def __repr__(self) -> str:
        return f"<Engine {self.name}>"

    @property
    def language(self) -> str:
        return self.runs.language

    def answers(
        self, puzzle: Puzzle[S], seed: int, timeout: float | None, statistics: Statistics = None
    ) -> Generator[S, None, None]:
        """What the program says, lazily and not yet checked. `statistics` is filled at the end."""
        if kind_of(puzzle).is_facts:
            return self._optimal(puzzle, seed, timeout, {} if statistics is None else statistics)
        return self._read(puzzle, self.runs.answers(puzzle, seed, timeout, statistics))

    def require_program(self) -> None:
        """Before it is given facts. Two files are easily swapped."""
        from pylogic.puzzles.facts import is_instance
        from pylogic.solving.sources import without_comments

        if not self.runs.file:
            raise InvalidPuzzle('facts need a program of your own, as in engine="colour.lp"')
        text = without_comments(Path(self.runs.file))
        if text.strip() and is_instance(text):
            raise InvalidPuzzle(
                f"{self.program} has only facts, so it is an instance: name the program first, "
                f"as in `pylogic solve PROGRAM {self.program}`"
            )

    def prepare(self, puzzle: Puzzle[S], timeout: float | None) -> None:
        """Start and load a confined engine, so that this is no part of its next search."""
        with self.naming_itself():
            self.runs.prepare(puzzle, timeout)

    @contextmanager
    def naming_itself(self) -> Iterator[None]:
        """An error in a program that is not as we ship it says which engine it came from."""
        try:
            yield
        except ProgramError as error:
            if self.runs.is_as_shipped and _is_lack_of_memory(error.term):
                # Prolog's own message lists our frames, and advises a flag that we do not have.
                error.args = ("Prolog ran out of memory on this puzzle",)
            if not (self.runs.is_as_shipped or isinstance(error, WrongAnswer)):
                message = str(error).replace(f"{self.runs.file}:", f"{self.program}:")
                if not (self.runs.file and message.startswith(f"{self._subject()}:")):
                    message = f"{self._subject()}: {message}"
                error.args = (message,)
            raise

    def wrong(self, faults: list[str], solution: Any) -> WrongAnswer:
        error = WrongAnswer(f"{self._subject()} gave a wrong answer: {'; '.join(faults)}")
        error.faults, error.solution = faults, solution
        return error

    def no_solution(self) -> str:
        """Only our own programs are known to lose none."""
        if self.runs.file:
            return f"{self._subject()} claims that there is no solution."
        return "No solution meets the added constraint." if self.where else "No solution."

    def shows(self) -> str:
        return f"search {'with the added constraint ' if self.where else ''}shows"

    def no_more(self) -> str:
        claim = f"{self._subject()} claims that " if self.runs.file else ""
        return f"{claim}there are no more"

    def altered(self, **fields: Any) -> Engine:
        """A copy whose program has other fields."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), runs=copy.copy(self.runs))
        vars(twin.runs).update(fields)
        return twin

    def __getstate__(self) -> dict[str, Any]:
        """A cluster's worker may not have the file, nor those that it loads."""
        from pylogic.solving.sources import packed

        return vars(self) | {"_files": self.runs.file and packed(self.runs.file, self.runs.cwd)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        from pylogic.solving.sources import unpacked

        files = state.pop("_files")
        vars(self).update(state)
        if files:
            self.runs.file, self.runs.cwd = unpacked(files)

    def _read(
        self, puzzle: Puzzle[S], answers: Generator[Any, None, None]
    ) -> Generator[S, None, None]:
        with closing(answers), self.naming_itself():
            for answer in answers:
                yield self._solution(puzzle, answer)

    def _optimal(
        self, facts: Any, seed: int, timeout: float | None, statistics: dict[str, Any]
    ) -> Generator[Any, None, None]:
        from pylogic.puzzles.facts import AnswerSet

        best, given = None, 0
        found = self.runs.answer_sets(facts, seed, timeout, statistics)
        try:
            with closing(found), self.naming_itself():
                for atoms, cost, is_optimal in found:
                    answer = AnswerSet.of(facts, atoms, cost)
                    best = best if given else answer
                    given += is_optimal and answer == best
                    if is_optimal and not (cost and given == 2 and answer == best):
                        yield answer
        except SolveTimeout as error:
            error.best = best
            raise

    def _solution(self, puzzle: Puzzle[S], answer: Any) -> Any:
        try:
            return self.runs.solution(puzzle, answer)
        except Misshapen as error:
            raise self.wrong(error.faults, error.solution) from None
        except InvalidPuzzle as error:
            raise self.wrong([str(error)], None) from None

    def _subject(self) -> str:
        if self.runs.file and self.program not in self.name:
            return f"{self.name} ({self.program})"
        return self.name

    def _usual_name(self) -> str:
        where = " ".join((self.where or "").split())
        if len(where) > LONGEST_WHERE_IN_NAME:
            where = f"{where[:LONGEST_WHERE_IN_NAME]}..."
        solver = ["on", self.runs.solver] if self.runs.solver else []
        return " ".join(
            [str(self.program), *solver, *self.options, *(["where", where] if where else [])]
        )


def _program(program: object, where: str | None, options: tuple[str, ...]) -> Program:
    if isinstance(program, str) and program in BUILT_IN:
        language, tuned = BUILT_IN[program]
        return language(None, tuned, where, options)
    if not isinstance(program, str) or (path := Path(program)).suffix.lower() not in BY_ENDING:
        names = ", ".join(f'"{name}"' for name in BUILT_IN)
        raise ValueError(f"engine must be {names} or a .pl or .lp file, not {program!r}")
    if not os.path.isfile(path):  # noqa: PTH113
        raise ProgramError(f"{program}: no such file")
    return BY_ENDING[path.suffix.lower()](str(path.absolute()), False, where, options)


def engine_for_file(file: str, ending: str, name: str) -> Engine:
    """For a program in the language of `ending`, whatever its own name ends in."""
    engine = Engine("asp", name=name)
    engine.program, engine.runs = (
        name,
        BY_ENDING[ending](str(Path(file).absolute()), False, None, ()),
    )
    return engine


def _is_lack_of_memory(thrown: object) -> bool:
    match thrown:
        case Term("error", (Term("resource_error"), _)):
            return True
    return False


def _as_options(options: Iterable[str]) -> tuple[str, ...]:
    words = tuple(options.split() if isinstance(options, str) else options)
    if not all(isinstance(word, str) for word in words):
        raise TypeError(f'options are texts, as in ["ff"] or ["--heuristic=Domain"], not {words!r}')
    return tuple(filter(None, (word.strip(", ") for word in words)))


ENGINES = {name: Engine(name) for name in BUILT_IN}
# One of each language: `compare` sets them side by side, and they seldom find the same thing hard.
RIVALS = (ENGINES["prolog"], ENGINES["asp"])

EngineChoice = str | os.PathLike[str] | Engine | None


def resolve_engine(engine: EngineChoice, kind: Kind[Any, Any] | None = None) -> Engine:
    """The default depends on which models the `kind` has."""
    if engine is None:
        if kind and not (kind.prolog_model and kind.asp_model):
            return ENGINES["prolog" if kind.prolog_model else "asp"]
        return _default_engine()
    if isinstance(engine, Engine):
        return engine
    return ENGINES[engine] if isinstance(engine, str) and engine in ENGINES else Engine(engine)


def named_apart(engines: Sequence[EngineChoice]) -> list[Engine]:
    """Engines that share a name are told apart by their places."""
    if isinstance(engines, str | os.PathLike | Engine):
        raise TypeError(f'engines is a list, as in ["prolog", "mine.lp"], not {engines!r}')
    named: dict[str, Engine] = {}
    for place, engine in enumerate(map(resolve_engine, engines), 1):
        while engine.name in named:
            engine = engine.altered()
            engine.name += f" ({place})"
        named[engine.name] = engine
    return list(named.values())


def engines_to_try(engine: EngineChoice, kind: Kind[Any, Any]) -> list[Engine]:
    """The one named, or else the default and any rival that can take over from it."""
    first = resolve_engine(engine, kind)
    return [first] if engine or not kind.asp_model else list(RIVALS[RIVALS.index(first) :])


@cache
def _default_engine() -> Engine:
    if prolog_is_installed():
        return ENGINES["prolog"]
    print("pylogic: using ASP; run `pylogic install-prolog` to get Prolog too", file=sys.stderr)
    return ENGINES["asp"]
