"""Anybody's Prolog program, queried from Python."""

from __future__ import annotations

import itertools
import os
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NoReturn

from pylogic.logic.answers import Answers
from pylogic.logic.prolog.bindings import Answer, AnswerReader, constraints_on, toplevel_layout
from pylogic.logic.prolog.runtime import load_program
from pylogic.logic.prolog.session import Session
from pylogic.logic.prolog.tokens import encode, valid_text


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
        search = self._session.start("query", _goal_arguments(goal, bindings), timeout)
        search.convert = AnswerReader(self._session.module, *next(search)).read
        return Answers(search, toplevel_layout)

    def once(self, goal: str, /, timeout: float | None = None, **bindings: object) -> Answer | None:
        """The first answer to `goal`, or None."""
        found = self._session.run("once", _goal_arguments(goal, bindings), timeout)
        return AnswerReader(self._session.module, *found[0]).read(found[1]) if found else None

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Prolog object cannot be pickled or copied: make one in each process")


def _goal_arguments(goal: str, bindings: Mapping[str, object]) -> list[Any]:
    if not isinstance(goal, str):
        raise TypeError(f"the goal must be text, not {type(goal).__name__}")
    for name, value in bindings.items():
        if value is None:
            raise TypeError(f"{name} is None: pass ... for an unbound variable")
    encoder = encode([goal, *bindings.values()])
    encoder.add(constraints_on(encoder.uses))
    return [list(bindings), encoder.tokens]


@cache
def _shared() -> Prolog:
    return Prolog()


def query(goal: str, /, timeout: float | None = None, **bindings: object) -> Answers[Answer]:
    """The answers to `goal`, lazily, from one `Prolog` that the whole process shares."""
    return _shared().query(goal, timeout, **bindings)
