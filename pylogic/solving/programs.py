"""How an engine's program is run, in each of the two languages."""

from __future__ import annotations

import os
import re
from abc import ABC, abstractmethod
from collections.abc import Generator
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from pylogic.logic.errors import InvalidPuzzle
from pylogic.logic.shipped import asp_program, prolog_program
from pylogic.logic.tasks import AspTask, EncodingTask, PrologTask, Relation, RelationTask
from pylogic.logic.terms import Term, term_text
from pylogic.puzzles.base import Puzzle
from pylogic.puzzles.kind import Kind, kind_of

if TYPE_CHECKING:
    from pylogic.logic.workers.process import Confinement, Pool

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

    @property
    def is_as_shipped(self) -> bool:
        return not (self.file or self.where or self.options)

    @abstractmethod
    def answers(
        self, puzzle: Puzzle[Any], seed: int, timeout: float | None, statistics: Statistics
    ) -> Generator[Any, None, None]:
        """What the program says, lazily. `statistics` is filled in when the search is over."""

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

    def possible(self, puzzle: Puzzle[Any], timeout: float | None) -> set[Term]:
        kind = kind_of(puzzle)
        relation = self._relation(puzzle)
        kind.require(relation.mark, "constraints to propagate")
        source, is_users = self.source(kind), bool(self.file)
        task = RelationTask(source, is_users, relation, self.where, reader="pencil_marks")
        # Constraints may leave choices, as in `( Sum #= H ; Product #= H )`. Each one counts.
        return {atom for marks in self._run(task, 0, timeout, None) for atom in marks}

    def _run(
        self,
        task: PrologTask | RelationTask,
        seed: int,
        timeout: float | None,
        statistics: Statistics,
    ) -> Generator[Any, None, None]:
        from pylogic.logic.prolog.runner import run

        return run(task, seed=seed, timeout=timeout, statistics=statistics, pool=self.pool)

    def solution(self, puzzle: Puzzle[Any], answer: Any) -> Any:
        kind = kind_of(puzzle)
        if self.is_as_shipped or not kind.prolog_relation:
            return kind.from_prolog(puzzle, answer)
        return kind.require(kind.as_solution, "reader of answers")(puzzle, answer)

    def new_pool(self, confinement: Confinement) -> Pool[Any]:
        from pylogic.logic.prolog.runner import new_pool

        return new_pool(confinement)

    def prepare(self, puzzle: Puzzle[Any], timeout: float | None) -> None:
        from pylogic.logic.prolog.runner import prepare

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

    def task(self, puzzle: Puzzle[Any]) -> PrologTask | RelationTask:
        kind = kind_of(puzzle)
        program = self.source(kind)
        if self.is_as_shipped:
            return PrologTask(program, kind.prolog_goal, kind.prolog_bindings(puzzle))
        if self.options:
            kind.require(kind.prolog_relation, "constraints to label with other options")
        return RelationTask(
            program, bool(self.file), self._relation(puzzle), self.where, self.options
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
        return self.file or _source((self.tuned and kind.tuned_prolog) or kind.prolog_model)


class AspProgram(Program):
    language = "asp"
    repeating_options = ("--project=no",)

    def answers(
        self, puzzle: Puzzle[Any], seed: int, timeout: float | None, statistics: Statistics
    ) -> Generator[Any, None, None]:
        task = self.task(puzzle)
        if isinstance(task, EncodingTask):
            from pylogic.logic.asp.any_encoding import run_encoding

            return run_encoding(task, seed, timeout, statistics, self.pool)
        from pylogic.logic.asp.runner import run

        return run(task, seed=seed, timeout=timeout, statistics=statistics, pool=self.pool)

    def possible(self, puzzle: Puzzle[Any], timeout: float | None) -> set[Term]:
        from pylogic.logic.asp.any_encoding import brave_consequences

        return set(brave_consequences(self._whole_task(puzzle), timeout, self.pool) or ())

    def solution(self, puzzle: Puzzle[Any], answer: Any) -> Any:
        return kind_of(puzzle).from_asp(puzzle, answer)

    def new_pool(self, confinement: Confinement) -> Pool[Any]:
        from pylogic.logic.asp.jobs import new_pool

        return new_pool(confinement)

    def prepare(self, puzzle: Puzzle[Any], timeout: float | None) -> None:
        from pylogic.logic.asp.any_encoding import warm_up

        assert self.pool
        warm_up(self.pool)

    def query(self, puzzle: Puzzle[Any]) -> str:
        from textwrap import fill

        from pylogic.logic.asp.runner import facts_text

        facts = facts_text(tuple(kind_of(puzzle).asp_facts(puzzle)))
        return fill(facts, 96, break_long_words=False, break_on_hyphens=False) or "% no facts"

    def path(self, kind: Kind[Any, Any]) -> Path:
        source = self.file or _source(kind.asp_model)
        is_tuned = self.tuned and kind.tuned_asp  # which lies a folder above the plain model
        return asp_program(source.removeprefix("plain/") if is_tuned else source)

    def task(self, puzzle: Puzzle[Any]) -> AspTask | EncodingTask:
        return self._quick_task(puzzle) if self.is_as_shipped else self._whole_task(puzzle)

    def _quick_task(self, puzzle: Puzzle[Any]) -> AspTask:
        kind = kind_of(puzzle)
        if self.tuned and kind.tuned_asp:
            return kind.tuned_asp(puzzle)
        return AspTask(self.file or _source(kind.asp_model), tuple(kind.asp_facts(puzzle)))

    def _whole_task(self, puzzle: Puzzle[Any]) -> EncodingTask:
        """With the documented facts, in place of externals and a grounding that is kept."""
        kind, task = kind_of(puzzle), self._quick_task(puzzle)
        return EncodingTask(
            task.program,
            tuple(kind.asp_facts(puzzle)),
            self.where,
            self.options,
            task.options,
            kind.asp_input,
            kind.asp_output,
        )


def _source(model: str | os.PathLike[str]) -> str:
    """A file's absolute path, or the name of one of our own programs, which has no ending."""
    path = os.fspath(model)
    return os.path.abspath(path) if os.path.splitext(path)[1] else path  # noqa: PTH100, PTH122
