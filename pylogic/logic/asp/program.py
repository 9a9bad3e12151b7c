"""`Asp`: an answer set program of the user's own."""

from __future__ import annotations

import itertools
import os
import re
import time
from collections.abc import Iterable, Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

from pylogic.logic.answers import Answers
from pylogic.logic.asp import sources
from pylogic.logic.asp.child.listing import Listing
from pylogic.logic.asp.includes import joined
from pylogic.logic.asp.jobs import CHILD, COUNTERS, POOL
from pylogic.logic.asp.models import Model, Optimum, Results, as_model, layout
from pylogic.logic.asp.sources import Source
from pylogic.logic.asp.values import NAME, asp_text
from pylogic.logic.children.job import Job
from pylogic.logic.errors import ProgramError, SolveTimeout
from pylogic.logic.tasks import HasFacts
from pylogic.logic.terms import Term

Assumptions = Mapping[Term, bool]


class Brave(Model):
    """The atoms of many models, so that those which contradict each other are no fault."""

    __slots__ = ()
    _is_brave = True


class Asp:
    """A program, put together from files, text and Python data, and the questions to ask of it.

    >>> asp = Asp()
    >>> asp.load("1 { x; y } 1.")
    >>> asp.brave()
    {x, y}

    Every question grounds the program as it stands then. `constants` override its `#const`s, and
    may be changed between questions. `assume` maps atoms to True or False, and admits only the
    models that agree. `timeout` is in seconds, and includes the grounding. `options` are
    clingo's, as in `["--heuristic=Domain"]`.
    """

    def __init__(
        self, constants: Mapping[str, object] | None = None, options: Iterable[str] = ()
    ) -> None:
        self.constants = dict(constants or {})
        self._options: list[str] = []
        self._rules: dict[Path | str, Source] = {}
        self._texts = itertools.count(1)
        self._facts: list[Source] = []
        if options:
            self._set_options([options] if isinstance(options, str) else list(options))

    def consult(self, path: str | os.PathLike[str], *, timeout: float | None = None) -> None:
        """Add a file. Consulting it again replaces what it added."""
        file = Path(path)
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

    def add_facts(self, name: str | HasFacts, rows: Iterable[object] | None = None) -> None:
        """Add a fact for each row: a tuple or list of arguments, or a single argument.

        A puzzle, alone, adds the facts that its encodings take.
        """
        if isinstance(name, str) and rows is not None:
            self._facts.append(sources.from_rows(name, rows))
        elif hasattr(name, "_as_facts_") and rows is None:
            self._facts.append(sources.from_facts(name._as_facts_()))
        else:
            raise TypeError("add_facts takes a predicate's name and its rows, or a puzzle alone")

    def models(
        self,
        limit: int | None = None,
        timeout: float | None = None,
        *,
        show: Iterable[str] | None = None,
        assume: Assumptions | None = None,
        optimal: bool = False,
    ) -> Answers[Model]:
        """The stable models, lazily: all of them, or with `optimal` those of the least cost.

        `show=["queen/2"]` keeps only these predicates, and gives each such set of atoms once.
        """
        if limit is not None and not (isinstance(limit, int) and limit >= 0):
            raise ValueError(f"limit must be a whole number, 0 or more, not {limit!r}")
        show = [show] if isinstance(show, str) else show
        signatures = None if show is None else list(map(_signature, show))
        job = self._job("models", timeout, assume, optimal=optimal, show=signatures, limit=limit)
        return Answers(Results(job, as_model, limit), layout)

    def optimum(
        self, timeout: float | None = None, *, assume: Assumptions | None = None
    ) -> Optimum | None:
        """A model of the least cost, or None if there is no model.

        When time runs out it is the best so far, not `proven`; SolveTimeout if there is none yet.
        """
        best = None
        with closing(self._job("optimum", timeout, assume)) as improvements:
            try:
                for improvement in improvements:
                    best = improvement
            except SolveTimeout:
                if best is None:
                    raise
        return None if best is None else Optimum(as_model(best[0]), tuple(best[1]), best[2])

    def brave(
        self,
        timeout: float | None = None,
        *,
        assume: Assumptions | None = None,
        optimal: bool = False,
    ) -> Model | None:
        """The shown atoms that are in some model, or None if there is no model."""
        atoms = _only(self._job("brave", timeout, assume, optimal=optimal))
        return None if atoms is None else Brave(atoms)

    def cautious(
        self,
        timeout: float | None = None,
        *,
        assume: Assumptions | None = None,
        optimal: bool = False,
    ) -> Model | None:
        """The shown atoms that are in every model, or None if there is no model."""
        return _only(self._job("cautious", timeout, assume, optimal=optimal))

    def _set_options(self, options: list[str]) -> None:
        for definition in sources.from_options(options):
            self._check([definition], None)
        self._options = options
        self._check([], None)

    def _add(self, key: Path | str, source: Source, timeout: float | None) -> None:
        """A source with an error leaves the program as it was."""
        self._check((self._rules | {key: source}).values(), timeout)
        self._rules[key] = source

    def _check(self, parts: Iterable[Source], timeout: float | None) -> None:
        arguments = self._arguments(joined(parts))
        with closing(Job(POOL, f"{CHILD}.questions.check", arguments, timeout)) as check:
            next(check)

    def _job(
        self, kind: str, timeout: float | None, assume: Assumptions | None, **more: object
    ) -> Job:
        if not isinstance(assume, Mapping | None):
            raise TypeError("assume maps each atom to True or False")
        started = time.monotonic()
        truths = {asp_text(atom): bool(truth) for atom, truth in (assume or {}).items()}
        listing = joined([*self._rules.values(), *self._facts])
        arguments = {**self._arguments(listing), "kind": kind, "assume": truths, **more}
        return Job(
            POOL,
            f"{CHILD}.questions.answer",
            arguments,
            timeout,
            time.monotonic() - started,
            is_last=bool(listing.script_folders),
            counters=COUNTERS if kind == "models" else (),
        )

    def _arguments(self, listing: Listing) -> dict[str, Any]:
        for name in self.constants:
            if not NAME.fullmatch(name):
                raise ProgramError(f"{name!r} cannot name a constant: start it in lower case")
        constants = [f"--const={name}={asp_text(v)}" for name, v in self.constants.items()]
        options = [*constants, *self._options]
        return {"program": listing, "folder": str(Path.cwd()), "options": options}


def _signature(text: str) -> tuple[str, int, bool]:
    found = re.fullmatch(rf"\s*(-?)({NAME.pattern})\s*/\s*([0-9]+)\s*", text)
    if found is None:
        raise ValueError(f'a predicate to show is written like "queen/2", not {text!r}')
    return found[2], int(found[3]), not found[1]


def _only(job: Job) -> Model | None:
    with closing(Results(job, as_model)) as results:
        return next(results, None)
