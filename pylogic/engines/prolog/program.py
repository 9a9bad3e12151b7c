"""Anybody's Prolog program, queried from Python."""

from __future__ import annotations

import itertools
import os
import sys
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import NoReturn

from pylogic.deadline import Deadline
from pylogic.engines.answers import Answers
from pylogic.engines.prolog.answer import Answer, AnswerReader, constraints_on, toplevel_layout
from pylogic.engines.prolog.runtime import call, deepen_stack, load_program
from pylogic.engines.prolog.search import Search, open_engine
from pylogic.engines.prolog.tokens import encode

# One inference of an unknown program may be slow, so the clock is read often.
_HEARTBEAT = 512

_numbers = itertools.count(1)


class Prolog:
    """A Prolog database of its own, with CLP(FD) and the programs in prolog/ ready to call."""

    def __init__(self) -> None:
        load_program("bridge/session")
        deepen_stack()
        module = f"pylogic_{next(_numbers)}"
        call("bridge_session:create_session(Module)", Module=module)
        self._module = module
        self._texts = itertools.count(1)

    def consult(self, path: str | os.PathLike[str], *, timeout: float | None = None) -> None:
        """Load a file. Consulting it again replaces the clauses that came from it."""
        # Prolog would expand wildcards and variables in the name.
        goal = "load_files(File, [expand(false), encoding(utf8)])"
        self.once(goal, timeout, File=Path(path).absolute())

    def load(self, text: str, *, name: str | None = None, timeout: float | None = None) -> None:
        """Load text as if it were a file. Loading under the same `name` replaces its clauses."""
        self.once(
            "bridge_sources:load_text(Module, Name, _Text)",
            timeout,
            Module=self._module,
            Name=name or f"<text {next(self._texts)}>",
            _Text=text.removeprefix("\ufeff"),
        )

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
            goal = "bridge_session:add_facts(Module, Name, _Facts)"
            self.once(goal, None, Module=self._module, Name=name, _Facts=facts)

    def query(
        self, goal: str, /, timeout: float | None = None, **bindings: object
    ) -> Answers[Answer]:
        """The answers to `goal`, lazily. Each keyword gives a value to the variable so named."""
        return Answers(self._search(goal, timeout, bindings), toplevel_layout)

    def once(self, goal: str, /, timeout: float | None = None, **bindings: object) -> Answer | None:
        """The first answer to `goal`, or None."""
        with self.query(goal, timeout, **bindings) as answers:
            return next(answers, None)

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Prolog object cannot be pickled or copied: make one in each process")

    def __del__(self) -> None:
        if hasattr(self, "_module") and not sys.is_finalizing():
            call("bridge_session:clear_session(Module)", Module=self._module)

    def _search(self, goal: str, timeout: float | None, bindings: Mapping[str, object]) -> Search:
        Deadline(timeout)  # Refuses what is no number of seconds.
        if not isinstance(goal, str):
            raise TypeError(f"the goal must be text, not {type(goal).__name__}")
        for name, value in bindings.items():
            if value is None:
                raise TypeError(f"{name} is None: pass ... for an unbound variable")
        encoder = encode([goal, *bindings.values()])
        encoder.add(constraints_on(encoder.uses))
        engine = open_engine(_HEARTBEAT)
        search = Search(engine, timeout, owner=self)
        call(
            "bridge:start_job(Engine, bridge_session:query(Module, Names, Tokens))",
            Engine=engine,
            Module=self._module,
            Names=list(bindings),
            Tokens=encoder.tokens,
        )
        search.convert = AnswerReader(self._module, *next(search)).read
        return search


@cache
def _shared() -> Prolog:
    return Prolog()


def query(goal: str, /, timeout: float | None = None, **bindings: object) -> Answers[Answer]:
    """The answers to `goal`, lazily, from one `Prolog` that the whole process shares."""
    return _shared().query(goal, timeout, **bindings)
