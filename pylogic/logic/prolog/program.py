"""Anybody's Prolog program, queried from Python."""

from __future__ import annotations

import itertools
import os
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import Any, NoReturn, TypeVar, overload

from pylogic.logic.answers import Answers
from pylogic.logic.prolog.bindings import Answer, toplevel_layout
from pylogic.logic.prolog.goal import Goal
from pylogic.logic.prolog.optimum import Optimum, Texts, best_of, improvements, objectives
from pylogic.logic.prolog.runtime import load_program
from pylogic.logic.prolog.search_tree import SearchTree, explore
from pylogic.logic.prolog.session import Session
from pylogic.logic.prolog.steps import DEFAULT_LIMIT
from pylogic.logic.prolog.tokens import valid_text
from pylogic.logic.prolog.trace import Trace, record
from pylogic.logic.terms import Term

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., object])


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

    def add_facts(self, name: str, rows: Iterable[object], arity: int | None = None) -> None:
        """Add a fact for each row: a record, a tuple or list of arguments, or a single argument.

        `rows` may be a DataFrame. With an `arity`, the predicate exists even if there is no row.
        """
        from pylogic.logic.prolog.facts import add_facts

        add_facts(self._session, name, rows, arity)

    @overload
    def rows(
        self, name: str, into: type[T], *, arity: int | None = None, timeout: float | None = None
    ) -> list[T]: ...

    @overload
    def rows(
        self,
        name: str,
        into: None = None,
        *,
        arity: int | None = None,
        timeout: float | None = None,
    ) -> list[tuple[Any, ...]]: ...

    def rows(
        self, name: str, into: Any = None, *, arity: int | None = None, timeout: float | None = None
    ) -> list[Any]:
        """Every answer of the predicate, as a dataclass or named tuple `into`, or as a tuple."""
        from pylogic.logic.prolog.facts import read_rows

        return read_rows(self._session, self.query, name, into, arity, timeout)

    def predicate(self, function: F) -> F:
        """Make `f(a, b)` the predicate f/3, whose last argument is what it returns or yields."""
        from pylogic.logic.prolog.functions import Functions

        self._session.functions = self._session.functions or Functions(self._session.module)
        self._session.functions.define(function, self.load)
        return function

    def query(
        self, goal: str, /, timeout: float | None = None, **bindings: object
    ) -> Answers[Answer]:
        """The answers to `goal`, lazily. Each keyword gives a value to the variable so named."""
        asked = Goal(goal, bindings)
        search = self._session.start("query", asked.arguments, timeout)
        manner, *heading = next(search)
        search.convert = asked.reader(self._session.module, heading)
        search.comes_in_batches = manner == "batches"
        return Answers(search, toplevel_layout)

    def once(self, goal: str, /, timeout: float | None = None, **bindings: object) -> Answer | None:
        """The first answer to `goal`, or None."""
        asked = Goal(goal, bindings)
        found = self._session.run("once", asked.arguments, timeout)
        return asked.reader(self._session.module, found[0])(found[1]) if found else None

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
        **bindings: object,
    ) -> Optimum | None:
        """The best answer of `goal, labeling(options, variables)`, or None if there is none.

        When time runs out it is the best so far, not `proven`; SolveTimeout if there is none yet.
        """
        asked, wanted = Goal(goal, bindings), objectives(minimize, maximize)
        found = improvements(self._session, asked, wanted, variables, options, timeout)
        return best_of(found, on_improvement)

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
        arguments = Goal(goal, bindings).arguments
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
        return record(self._session, Goal(goal, bindings).arguments, limit, timeout)

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Prolog object cannot be pickled or copied: make one in each process")


@cache
def _shared() -> Prolog:
    return Prolog()


def query(goal: str, /, timeout: float | None = None, **bindings: object) -> Answers[Answer]:
    """The answers to `goal`, lazily, from one `Prolog` that the whole process shares."""
    return _shared().query(goal, timeout, **bindings)
