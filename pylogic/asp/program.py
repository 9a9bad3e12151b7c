"""`Asp`: an answer set program of the user's own."""

from __future__ import annotations

import itertools
import re
import threading
import time
import weakref
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

from pylogic.asp import sources
from pylogic.asp.models import NAME, as_atom, asp_text
from pylogic.asp.questions import Assumptions, Functions, Incremental, Questions, truths
from pylogic.asp.runner import POOL, WORKER
from pylogic.asp.sources import Source, as_data, joined
from pylogic.asp.worker.listing import Listing
from pylogic.core.errors import ProgramError
from pylogic.core.files import File, on_disk
from pylogic.core.records import named_rows
from pylogic.core.tasks import HasFacts, Tables, known_solver
from pylogic.core.workers.job import Job

if TYPE_CHECKING:
    from pylogic.core.explanations import Conflict, Derivation
    from pylogic.core.terms import Term

F = TypeVar("F", bound=Callable[..., Any])

CLOSED = "this Asp is closed"
_DEFINES = re.compile("#(?:const|theory|include)")
_adding = threading.Lock()


class Asp(Questions):
    """A program, put together from files, text and Python data, and the questions to ask of it.

    >>> asp = Asp()
    >>> asp.load("1 { x; y } 1.")
    >>> asp.brave()
    {x, y}

    Every question grounds the program as it stands then. `constants` override its `#const`s, and
    may be changed between questions. `assume` maps atoms to True or False, and admits only the
    models that agree. `timeout` is in seconds, and includes the grounding. `options` are
    clingo's, as in `["--heuristic=Domain"]`. Arithmetic past 32 bits is an error; without
    `check_overflow` it wraps, as in clingo. For integer variables, `solver` is "clingcon" or
    "clingo-dl".
    """

    def __init__(
        self,
        constants: Mapping[str, object] | None = None,
        options: Iterable[str] = (),
        *,
        check_overflow: bool = True,
        solver: str = "clingo",
    ) -> None:
        self._solver = known_solver(solver, "asp")
        self.constants = dict(constants or {})
        self._checks_overflow = bool(check_overflow)
        self._options: list[str] = []
        self._rules: dict[Path | str, Source] = {}
        self._defining: dict[Path | str, Source] = {}  # Only these can clash with a new one.
        self._texts = itertools.count(1)
        self._facts: list[Source] = []
        self._functions = Functions({})
        self._open: weakref.WeakSet[Job | Incremental] = weakref.WeakSet()
        self._is_closed = False
        if options:
            self._set_options([options] if isinstance(options, str) else list(options))

    def consult(self, path: File, *, timeout: float | None = None) -> None:
        """Add a file. Consulting it again replaces what it added."""
        file = on_disk(path)
        self._add(file.resolve(), sources.from_file(file), timeout)

    def load(
        self, text: str | HasFacts, *, name: str | None = None, timeout: float | None = None
    ) -> None:
        """Add text as if it were a file, or a puzzle's facts.

        Loading under the same `name` replaces what it added.
        """
        name = name or f"<text {next(self._texts)}>"
        if hasattr(text, "_as_facts_"):
            self._add(name, sources.from_facts(text._as_facts_()), timeout)
        else:
            self._add(name, sources.from_text(text, name, Path.cwd()), timeout)

    def add_facts(
        self,
        name: str | HasFacts,
        rows: Iterable[object] | None = None,
        arity: int | None = None,
        *,
        replace: bool = False,
        missing: object = ...,
    ) -> None:
        """Add a fact for each row: a record, a tuple or list of arguments, or a single argument.

        `rows` may be a DataFrame. With an `arity`, the predicate exists even if there is no row.
        With `replace`, they take the place of the rows added before. `missing` stands in for a
        missing value; a mapping gives one for each column.

        A puzzle, alone, adds the facts that its encodings take.
        """
        if isinstance(name, str) and rows is not None:
            new = sources.from_rows(name, rows, arity, missing)
        elif hasattr(name, "_as_facts_") and rows is None and arity is None and not replace:
            new = sources.from_facts(name._as_facts_())
        else:
            raise TypeError("add_facts takes a predicate's name and its rows, or a puzzle alone")
        with _adding:
            if replace:
                self._facts = _replaced(self._facts, new)
            else:
                self._facts.append(new)

    def function(self, function: F) -> F:
        """Serve `@name(...)` with this function, in this process. A list gives several values."""
        self._functions = self._functions.including(function)
        return function

    def why_unsat(
        self,
        assume: Assumptions | None = None,
        timeout: float | None = None,
        *,
        facts: Tables = None,
    ) -> Conflict | None:
        """A minimal set of ground rules that conflict, or None if there is a model."""
        from pylogic.asp import explaining

        return explaining.conflict(
            self._start("why.why_unsat", {"assume": truths(assume)}, timeout, facts)
        )

    def why_not(
        self, atom: Term | str, timeout: float | None = None, *, facts: Tables = None
    ) -> Conflict | None:
        """The conflict that it would cause, or where its rules stop. None if a model has it."""
        from pylogic.asp import explaining

        question = {"atom": asp_text(as_atom(atom))}
        return explaining.conflict(self._start("why.why_not", question, timeout, facts))

    def why(
        self,
        atom: Term | str,
        model: Iterable[Any] | None = None,
        timeout: float | None = None,
        *,
        facts: Tables = None,
    ) -> Derivation | None:
        """How the atom is derived in `model`, or in some model. None if it is not in that."""
        from pylogic.asp import explaining

        if isinstance(model, str) or hasattr(model, "proven"):
            raise TypeError(
                "model is a set of atoms, as `models` gives or an optimum has in .model"
            )
        shown = None if model is None else [asp_text(as_atom(each)) for each in model]
        question = {"atom": asp_text(as_atom(atom)), "shown": shown}
        return explaining.derivation(self._start("why.why", question, timeout, facts))

    def ground_program(self, timeout: float | None = None, *, facts: Tables = None) -> str:
        """The ground program, as `clingo --text` prints it."""
        with closing(self._start("why.ground_program", {}, timeout, facts, is_last=True)) as job:
            return str(next(job))

    def incremental(self, *, facts: Tables = None) -> Incremental:
        """One solver for the program as it stands, to ground part by part. `base` comes first."""
        run = Incremental(self._arguments(self._listing(facts)), self._functions)
        self._open.add(run)
        return run

    def close(self) -> None:
        """End its open streams and incremental runs. It answers no more questions."""
        self._is_closed = True
        for each in list(self._open):
            if isinstance(each, Job):
                each.close(ProgramError(CLOSED))
            else:
                each.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_open": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _open=weakref.WeakSet())

    def _set_options(self, options: list[str]) -> None:
        for definition in sources.from_options(options):
            self._check([definition], None)
        self._options = options
        self._check([], None)

    def _add(self, key: Path | str, source: Source, timeout: float | None) -> None:
        """A source with an error leaves the program as it was."""
        self._check((self._defining | {key: source}).values(), timeout)
        self._rules[key] = source
        if key in self._defining or _DEFINES.search(source.text):
            self._defining[key] = source

    def _check(self, parts: Iterable[Source], timeout: float | None) -> None:
        arguments = self._arguments(joined(parts, self._constant_names()))
        with closing(Job(POOL, f"{WORKER}.jobs.check", arguments, timeout)) as check:
            next(check)

    def _job(
        self,
        question: dict[str, Any],
        timeout: float | None,
        counters: Iterable[str],
        facts: Tables,
    ) -> Job:
        return self._start("jobs.answer", question, timeout, facts, counters)

    def _start(
        self,
        name: str,
        question: dict[str, Any],
        timeout: float | None,
        facts: Tables,
        counters: Iterable[str] = (),
        *,
        is_last: bool = False,
    ) -> Job:
        started = time.monotonic()
        listing = self._listing(facts)
        job = Job(
            POOL.for_one_job() if listing.script_folders or is_last else POOL,
            f"{WORKER}.{name}",
            self._arguments(listing) | question,
            timeout,
            time.monotonic() - started,
            counters=counters,
            callee=self._functions,
        )
        self._open.add(job)
        return job

    def _listing(self, facts: Tables) -> Listing:
        own = [sources.from_rows(*each) for each in named_rows({} if facts is None else facts)]
        listing = joined([*self._rules.values(), *self._facts, *own], self._constant_names())
        return listing._replace(
            functions=self._functions.names, checks_overflow=self._checks_overflow
        )

    def _constant_names(self) -> list[str]:
        return [*filter(NAME.fullmatch, self.constants), *sources.defined_by(self._options)]

    def _arguments(self, listing: Listing) -> dict[str, Any]:
        if self._is_closed:
            raise ProgramError(CLOSED)
        for name in self.constants:
            if not NAME.fullmatch(name):
                raise ProgramError(f"{name!r} cannot name a constant: start it in lower case")
        constants = [
            f"--const={name}={as_data(asp_text(value), listing.constants)}"
            for name, value in self.constants.items()
        ]
        options = [*constants, *self._options]
        return {
            "program": listing._replace(solver=self._solver),
            "folder": str(Path.cwd()),
            "options": options,
        }


def _replaced(tables: list[Source], new: Source) -> list[Source]:
    """Without a row or an arity, `new` empties every arity of its name."""
    named = {it.arity for it in tables if it.predicate == new.predicate}
    arities = named if new.arity is None else {new.arity}
    kept = [it for it in tables if it.predicate != new.predicate or it.arity not in arities]
    empty = [sources.from_rows(str(new.predicate), [], arity, ...) for arity in arities]
    return kept + (empty if new.arity is None else [new])
