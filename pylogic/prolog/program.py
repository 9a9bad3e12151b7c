"""Anybody's Prolog program, queried from Python."""

from __future__ import annotations

import itertools
import os
import weakref
from collections.abc import Callable, Iterable
from contextlib import nullcontext, suppress
from functools import cache, partial
from typing import TYPE_CHECKING, Any, NoReturn, Self, TypeVar, overload

from pylogic.core.errors import Deadline, ProgramError, PylogicError
from pylogic.core.files import File, on_disk
from pylogic.core.streams import Answers
from pylogic.core.tasks import Tables, known_solver
from pylogic.core.terms import Term, Variable
from pylogic.core.trees import DEFAULT_LIMIT
from pylogic.core.workers.job import Job
from pylogic.prolog.answers import (
    Answer,
    Goal,
    answer_rows,
    fact_table,
    predicate_name,
    toplevel_layout,
)
from pylogic.prolog.database import Database
from pylogic.prolog.optimum import Optimum, Texts, best_of, improvements, labeling, objectives
from pylogic.prolog.tokens import Encoder, valid_text
from pylogic.prolog.trees import SearchTree, Trace, explore, record

if TYPE_CHECKING:
    from pylogic.core.explanations import Conflict, Derivation
    from pylogic.core.pencil_marks import PencilMarks

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., object])

_ANSWERS = "bridge_queries:answers"


class Prolog:
    """An SWI-Prolog of its own, in a worker process.

    CLP(FD) and the three puzzles are ready to call, unless it is `bare`.
    """

    def __init__(self, bare: bool = False) -> None:
        self._database = Database(is_bare=bool(bare), is_interactive=True)
        self._streams: weakref.WeakSet[Job] = weakref.WeakSet()
        self._texts = itertools.count(1)
        self._sources: set[str] = set()

    def consult(self, path: File, *, timeout: float | None = None) -> None:
        """Load a file. Consulting it again replaces its clauses, unless it now has an error."""
        file = valid_text(str(on_disk(path).absolute()))
        self._load("consult_file", [file], timeout)

    def load(self, text: str, *, name: str | None = None, timeout: float | None = None) -> None:
        """Load text as if it were a file. Loading under the same `name` replaces its clauses."""
        if not isinstance(text, str):
            kind = type(text).__name__
            raise TypeError(f"a program is text, not {kind}; `consult` reads a file")
        name = str(name or f"<text {next(self._texts)}>")
        arguments = [valid_text(name), valid_text(text.removeprefix("\ufeff"))]
        self._load("load_text", arguments, timeout)

    def add_facts(
        self,
        name: str,
        rows: Iterable[object],
        arity: int | None = None,
        *,
        replace: bool = False,
        missing: object = ...,
    ) -> None:
        """Add a fact for each row: a record, a tuple or list of arguments, or a single argument.

        `rows` may be a DataFrame. With an `arity`, the predicate exists even if there is no row.
        With `replace`, they take the place of its facts at one stroke. `missing` stands in for a
        missing value; a mapping gives one for each column.
        """
        encoded, run = Encoder(), self._database.run
        table = fact_table(encoded, name, rows, arity, missing)
        if replace:
            with self._database.replacing_facts() as readers:
                run("bridge_facts:replace_facts", [table, readers], encoded=encoded)
        elif table[1] != "any":
            with self._database.adding_facts():
                run("bridge_facts:add_facts", [table], encoded=encoded)

    @overload
    def rows(
        self,
        name: str,
        into: type[T],
        *,
        arity: int | None = None,
        timeout: float | None = None,
        facts: Tables = None,
    ) -> list[T]: ...

    @overload
    def rows(
        self,
        name: str,
        into: None = None,
        *,
        arity: int | None = None,
        timeout: float | None = None,
        facts: Tables = None,
    ) -> list[tuple[Any, ...]]: ...

    def rows(
        self,
        name: str,
        into: Any = None,
        *,
        arity: int | None = None,
        timeout: float | None = None,
        facts: Tables = None,
    ) -> list[Any]:
        """Every answer of the predicate, as a dataclass or named tuple `into`, or as a tuple."""
        from pylogic.core.records import fact_rows, from_rows, record_arity

        deadline, rows = Deadline(timeout), []
        arity = record_arity(into) if arity is None else fact_rows([], arity)[0]
        lent, names = Goal("", {}, facts).encoded, [predicate_name(name)]
        module, predicate, arities = self._database.run("bridge_facts:arities", names, encoded=lent)
        if arity is None and not arities and name not in (facts or ()):
            raise ProgramError(f"the program has no predicate named {name!r}")
        for count in arities if arity is None else [arity]:
            head = Term(predicate, tuple(Variable(f"A{n}") for n in range(count)))
            goal = Goal(str(head if module == "user" else Term(":", (module, head))), {})
            read = partial(goal.row_reader, self._database, f"{name}/{count}")
            rows += self._database.start(
                _ANSWERS, goal.arguments, deadline.remaining(), read, lent
            ).all()
        for row in rows:
            if isinstance(row, ProgramError):
                raise row
        return from_rows(rows, into)

    def predicate(self, function: F) -> F:
        """Make `f(a, b)` the predicate f/3, whose last argument is what it returns or yields."""
        from pylogic.prolog.functions import Functions

        if not isinstance(functions := self._database.functions, Functions):
            functions = self._database.functions = Functions(self._database)
        functions.define(function, self.load)
        return function

    def query(
        self,
        goal: str,
        /,
        timeout: float | None = None,
        *,
        facts: Tables = None,
        **bindings: object,
    ) -> Answers[Answer]:
        """The answers to `goal`, lazily. Each keyword gives a value to the variable so named."""
        return self._stream(_ANSWERS, Goal(goal, bindings, facts), [], timeout)

    def once(
        self,
        goal: str,
        /,
        timeout: float | None = None,
        *,
        facts: Tables = None,
        **bindings: object,
    ) -> Answer | None:
        """The first answer to `goal`, or None."""
        asked = Goal(goal, bindings, facts)
        read = partial(asked.reader, self._database)
        search = self._database.start(_ANSWERS, asked.arguments, timeout, read, asked.encoded)
        answer: Answer | None = search.first()
        return answer

    def label(
        self,
        goal: str,
        variables: str,
        /,
        options: Texts = (),
        timeout: float | None = None,
        solver: str = "clpfd",
        *,
        facts: Tables = None,
        **bindings: object,
    ) -> Answers[Answer]:
        """The answers to `goal, labeling(options, variables)`. The solver may be "cp-sat"."""
        how = [known_solver(solver, "prolog"), labeling(variables, options)]
        job = f"{self._database.require('bridge/labeling')}:labelings"
        return self._stream(job, Goal(goal, bindings, facts), how, timeout)

    def optimum(
        self,
        goal: str,
        variables: str,
        /,
        minimize: Texts | None = None,
        options: Texts = (),
        timeout: float | None = None,
        *,
        maximize: Texts | None = None,
        on_improvement: Callable[[Optimum], object] | None = None,
        solver: str = "clpfd",
        facts: Tables = None,
        **bindings: object,
    ) -> Optimum | None:
        """The best answer of `goal, labeling(options, variables)`, or None if there is none.

        When time runs out it is the best so far, not `proven`; SolveTimeout if there is none yet.
        """
        asked, wanted = Goal(goal, bindings, facts), objectives(minimize, maximize)
        how = [known_solver(solver, "prolog"), *wanted, labeling(variables, options)]
        return best_of(improvements(self._database, asked, how, timeout), on_improvement)

    def search_tree(
        self,
        goal: str,
        variables: str,
        /,
        options: Iterable[str | Term] = (),
        limit: int | None = DEFAULT_LIMIT,
        timeout: float | None = None,
        *,
        facts: Tables = None,
        **bindings: object,
    ) -> SearchTree:
        """The tree that `goal, labeling(options, variables)` searches, up to `limit` nodes."""
        asked = Goal(goal, bindings, facts)
        return explore(self._database, asked, variables, variables, options, limit, timeout)

    def trace(
        self,
        goal: str,
        /,
        limit: int | None = DEFAULT_LIMIT,
        timeout: float | None = None,
        *,
        facts: Tables = None,
        **bindings: object,
    ) -> Trace:
        """The debugger's ports for `goal`, up to its first answer, its failure or `limit` ports."""
        return record(self._database, Goal(goal, bindings, facts), limit, timeout)

    def why(
        self,
        goal: str,
        /,
        timeout: float | None = None,
        *,
        facts: Tables = None,
        **bindings: object,
    ) -> Derivation | None:
        """The proof tree of the first answer, or None if the goal fails."""
        from pylogic.prolog.why import proof

        return proof(self._database, Goal(goal, bindings, facts), timeout)

    def why_not(
        self,
        goal: str,
        /,
        timeout: float | None = None,
        *,
        facts: Tables = None,
        **bindings: object,
    ) -> Conflict | None:
        """The goals of the program that its failure needs, or None if the goal succeeds."""
        from pylogic.prolog.why import failure

        return failure(self._database, Goal(goal, bindings, facts), timeout)

    def propagate(
        self,
        goal: str,
        variables: str,
        /,
        timeout: float | None = None,
        *,
        facts: Tables = None,
        **bindings: object,
    ) -> PencilMarks:
        """The values that the goal's answers leave for `variables`: a list, or a list of rows."""
        from pylogic.prolog.why import pencil_marks

        return pencil_marks(
            self._database, Goal(goal, bindings, facts), variables, bindings, timeout
        )

    def close(self) -> None:
        """End its open streams and its worker now, rather than when it is dropped."""
        if self._database.worker.is_ours:
            for stream in list(self._streams):
                stream.close(ProgramError("this Prolog is closed"))
        self._database.end()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _stream(
        self, job: str, goal: Goal, arguments: list[Any], timeout: float | None
    ) -> Answers[Answer]:
        database = self._database
        only_lists_facts, variables = goal.check(database, timeout), list[str]()

        def read(heading: list[Any]) -> Callable[[list[Any]], Answer]:
            variables.extend(heading[0])
            return goal.reader(database, heading)

        search = database.start(job, [*goal.arguments, *arguments], timeout, read, goal.encoded)
        search.reads_ahead = only_lists_facts and job == _ANSWERS
        self._streams.add(search)
        return Answers(search, toplevel_layout, partial(answer_rows, variables=variables))

    def _load(self, job: str, arguments: list[str], timeout: float | None) -> None:
        is_reload = arguments[0] in self._sources
        self._sources.add(arguments[0])
        with self._database.replacing_rules() if is_reload else nullcontext():
            try:
                self._database.run(f"bridge_program:{job}", arguments, timeout)
            except (PylogicError, KeyboardInterrupt):
                with suppress(ProgramError):
                    self._database.run("bridge_program:restore_source", arguments[:1])
                raise

    def _split_cell(self, cell: str) -> tuple[str, list[str]]:
        """A notebook cell's clauses, each still on its line, and the goals of its `?-` queries."""
        queries = self._database.run("bridge_program:cell_queries", [valid_text(cell)])
        for start, end, _ in reversed(queries):
            cell = cell[:start] + " " + "\n" * cell.count("\n", start, end) + cell[end:]
        return cell, [goal for _, _, goal in queries]

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Prolog object cannot be pickled or copied: make one in each process")


@cache
def _shared(pid: int) -> Prolog:
    return Prolog()


def query(
    goal: str, /, timeout: float | None = None, *, facts: Tables = None, **bindings: object
) -> Answers[Answer]:
    """The answers to `goal`, lazily, from one `Prolog` that the whole process shares."""
    return _shared(os.getpid()).query(goal, timeout, facts=facts, **bindings)
