"""Calls a puzzle's documented predicate. prolog/bridge/relation.pl is the far side."""

from __future__ import annotations

from collections.abc import Generator
from typing import Any

from pylogic.logic.prolog.runtime import load_program
from pylogic.logic.prolog.search import Search
from pylogic.logic.prolog.session import Session
from pylogic.logic.prolog.tokens import decode, encode
from pylogic.logic.tasks import RelationTask, drained
from pylogic.logic.terms import Term


def run_relation(
    task: RelationTask, seed: int, timeout: float | None, statistics: dict[str, Any] | None
) -> Generator[Any, None, None]:
    """For a program of ours."""
    yield from drained(search(task, seed, timeout, Session()), statistics)


def search(task: RelationTask, seed: int, timeout: float | None, session: Session) -> Search:
    """The values of the relation's answer. A user's program is the one that `session` holds."""
    bridge = load_program("bridge/relation")
    relation = task.relation
    request = [
        session.module if task.is_users else load_program(task.program),
        relation.posting if task.labeling or task.reader else relation.solving,
        [Term("=", binding) for binding in relation.arguments.items()],
        task.where or "true",
        _afterwards(task),
        seed,
    ]
    found = session.start((bridge, "relation_answers"), [encode(request).tokens], timeout)
    found.convert = lambda reply: decode(reply[0])[0][0]
    return found


def _afterwards(task: RelationTask) -> Term:
    relation = task.relation
    if task.reader:
        return Term("marks", (load_program(task.reader), relation.mark))
    if task.labeling:
        return Term("labeled", (relation.answer, relation.variables, ",".join(task.labeling)))
    return Term("value", (relation.answer,))
