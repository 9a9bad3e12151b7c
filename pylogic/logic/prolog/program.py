"""Anybody's Prolog program, queried from Python."""

from __future__ import annotations

import itertools
import os
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import NoReturn

from pylogic.logic.answers import Answers
from pylogic.logic.prolog.bindings import Answer, AnswerReader, goal_arguments, toplevel_layout
from pylogic.logic.prolog.runtime import load_program
from pylogic.logic.prolog.search_tree import SearchTree, explore
from pylogic.logic.prolog.session import Session
from pylogic.logic.prolog.steps import DEFAULT_LIMIT
from pylogic.logic.prolog.tokens import encode, valid_text
from pylogic.logic.prolog.trace import Trace, record
from pylogic.logic.terms import Term


class Prolog:
    """A Prolog database of its own, with CLP(FD) and the programs in prolog/ ready to call."""

    def __init__(self) -> None:
        self._session = Session()
        load_program("bridge/ready")
        self._texts = itertools.count(1)

    def consult(self, path: str | os.PathLike[str], *, timeout: float | None = None) -> None:
        """Load a file. Consulting it again replaces the clauses that came from it."""
        self._session.run("consult", [valid_text(str(Path(path).absolute()))], timeout)

    def load(self, text: str, *, name: str | None = None, timeout: float | None = None) -> None:
        """Load text as if it were a file. Loading under the same `name` replaces its clauses."""
        if not isinstance(text, str):
            kind = type(text).__name__
            raise TypeError(f"a program is text, not {kind}; `consult` reads a file")
        name = str(name or f"<text {next(self._texts)}>")
        arguments = [valid_text(name), valid_text(text.removeprefix("\ufeff"))]
        self._session.run("load", arguments, timeout)

    def add_facts(self, name: str, rows: Iterable[object]) -> None:
        """Add a fact for each row: a tuple or list of arguments, or a single argument."""
        if isinstance(rows, str | Mapping):
            raise TypeError("rows must be a collection of rows; for a mapping, pass its .items()")
        arrays_opened = (row.tolist() if hasattr(row, "tolist") else row for row in rows)
        facts = [row if isinstance(row, tuple | list) else [row] for row in arrays_opened]
        for number, fact in enumerate(facts, 1):
            if len(fact) != len(facts[0]):
                raise ValueError(
                    f"row {number} has {len(fact)} values, but row 1 has {len(facts[0])}"
                )
        if facts:
            self._session.run("facts", [encode([name, facts]).tokens])

    def query(
        self, goal: str, /, timeout: float | None = None, **bindings: object
    ) -> Answers[Answer]:
        """The answers to `goal`, lazily. Each keyword gives a value to the variable so named."""
        search = self._session.start("query", goal_arguments(goal, bindings), timeout)
        search.convert = AnswerReader(self._session.module, *next(search)).read
        return Answers(search, toplevel_layout)

    def once(self, goal: str, /, timeout: float | None = None, **bindings: object) -> Answer | None:
        """The first answer to `goal`, or None."""
        found = self._session.run("once", goal_arguments(goal, bindings), timeout)
        return AnswerReader(self._session.module, *found[0]).read(found[1]) if found else None

    def search_tree(
        self,
        goal: str,
        variables: str,
        /,
        options: Iterable[str | Term] = (),
        limit: int | None = DEFAULT_LIMIT,
        timeout: float | None = None,
        **bindings: object,
    ) -> SearchTree:
        """The tree that `goal, labeling(options, variables)` searches, up to `limit` nodes."""
        arguments = goal_arguments(goal, bindings)
        return explore(self._session, arguments, variables, variables, options, limit, timeout)

    def trace(
        self,
        goal: str,
        /,
        limit: int | None = DEFAULT_LIMIT,
        timeout: float | None = None,
        **bindings: object,
    ) -> Trace:
        """The debugger's ports for `goal`, up to its first answer, its failure or `limit` ports."""
        return record(self._session, goal_arguments(goal, bindings), limit, timeout)

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Prolog object cannot be pickled or copied: make one in each process")


@cache
def _shared() -> Prolog:
    return Prolog()


def query(goal: str, /, timeout: float | None = None, **bindings: object) -> Answers[Answer]:
    """The answers to `goal`, lazily, from one `Prolog` that the whole process shares."""
    return _shared().query(goal, timeout, **bindings)
