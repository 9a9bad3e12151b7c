"""Rows as a session's facts, and back. prolog/bridge/facts.pl is the far side."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import chain
from typing import Any

from pylogic.logic.deadline import Deadline
from pylogic.logic.errors import ProgramError
from pylogic.logic.prolog.bindings import Answer
from pylogic.logic.prolog.runtime import load_program
from pylogic.logic.prolog.session import Session
from pylogic.logic.prolog.tokens import encode, valid_text
from pylogic.logic.records import fact_rows, from_rows, record_arity
from pylogic.logic.terms import Term, Variable


def add_facts(session: Session, name: str, rows: object, arity: int | None) -> None:
    arity, facts = fact_rows(rows, arity)
    if arity is None:
        return
    try:
        data = ("tuples", facts) if _are_plain(facts) else ("tokens", encode(facts).tokens)
    except (TypeError, ValueError):
        fact_rows(facts, spell=lambda value: encode([value]))  # Raises, with the row and column.
        raise
    session.run((load_program("bridge/facts"), "add_facts"), [_name(name), arity, data])


def read_rows(
    session: Session,
    query: Callable[[str, float | None], Iterable[Answer]],
    name: str,
    into: Any,
    arity: int | None,
    timeout: float | None,
) -> list[Any]:
    deadline, rows = Deadline(timeout), []
    arity = record_arity(into) if arity is None else fact_rows([], arity)[0]
    for count in _arities(session, name) if arity is None else [arity]:
        goal = Term(_name(name), tuple(Variable(f"A{place}") for place in range(count)))
        for answer in query(str(goal), deadline.remaining()):
            if answer._context.goals and Term("undefined") in answer.residual_goals:
                raise ProgramError(f"a row of {name}/{count} is undefined, neither true nor false")
            rows.append(tuple(answer.values()))
    return from_rows(rows, into)


def _arities(session: Session, name: str) -> list[int]:
    arities: list[int] = session.run((load_program("bridge/facts"), "arities"), [_name(name)])
    if not arities:
        raise ProgramError(f"the program has no predicate named {name!r}")
    return arities


def _name(name: object) -> str:
    if not isinstance(name, str):
        raise TypeError(f"a predicate's name is text, not {name!r:.40}")
    return valid_text(str(name))


def _are_plain(facts: list[tuple[Any, ...]]) -> bool:
    """Whether janus carries them as they are. It checks no text, so that is done here."""
    values = list(chain.from_iterable(facts))
    if not set(map(type, values)) <= {int, float, str}:
        return False
    valid_text("".join([value for value in values if type(value) is str]))
    return True
