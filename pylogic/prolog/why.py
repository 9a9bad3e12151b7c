"""A goal's proof tree, the goals that its failure needs, and what its constraints leave."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import closing
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

from pylogic.core.errors import SolveTimeout
from pylogic.core.explanations import MOST_INSTANCES, Conflict, Derivation, Rule, folded, grouped
from pylogic.core.pencil_marks import PencilMarks
from pylogic.core.terms import Domain, Term
from pylogic.core.trees import Row
from pylogic.prolog.answers import Goal
from pylogic.prolog.database import Database

QUERY = "<query>"
MOST_VALUES = 10_000  # that a place lists


def proof(database: Database, goal: Goal, timeout: float | None) -> Derivation | None:
    goal.check(database, timeout)
    job, read = f"{database.require('bridge/why')}:proofs", partial(goal.reader, database)
    if (answer := database.run(job, goal.arguments, timeout, read, goal.encoded)) is None:
        return None
    nodes: list[Derivation] = []
    for term, text, written, names, remark, places in answer.pop("proof"):
        bindings = {name.args[0]: name.args[1] for name in names}
        rule = Rule(*_place(written), str(written[2]), bindings) if written else None
        atom = Term(term) if type(term) is str else term
        nodes.append(Derivation(atom, str(text), rule, remark, [nodes[place] for place in places]))
    nodes[-1].answer = answer
    return nodes[-1]


class _Goal(NamedTuple):
    clause: list[Any]  # its file, line and text
    start: int
    end: int
    state: str
    details: list[str]

    def rule(self, detail: str = "") -> Rule:
        (file, line), text = _place(self.clause), self.clause[2]
        line = line and line + text.count("\n", 0, self.start)
        return Rule(file, line, text[self.start : self.end], {}, detail or "; ".join(self.details))


def failure(database: Database, goal: Goal, timeout: float | None) -> Conflict | None:
    goal.check(database, timeout)
    job, reply = f"{database.require('bridge/why')}:failures", None
    with closing(database.start(job, goal.arguments, timeout, None, goal.encoded)) as replies:
        try:
            for reply in replies:  # noqa: B007
                pass
        except SolveTimeout:
            if reply is None:
                raise
    if reply is None:
        return None
    status, found = database.decode(reply)[0]
    goals = [_Goal(*each) for each in found]
    if status == "impure":
        return _impure(goals)
    goals.sort(key=lambda it: (it.clause[0] != QUERY, it.clause, it.start))
    rules = [each.rule() for each in goals if each.state == "kept"]
    is_whole = len(rules) == len(goals)
    summary = (
        "It fails by these goals:" if is_whole else "It fails even without the goals after a *:"
    )
    return Conflict(summary, rules, status == "minimal", program=_program(goals))


def _impure(goals: list[_Goal]) -> Conflict:
    causes = [f" ({each.rule()})" for each in goals if each.state == "impure"]
    rules = [each.rule() for each in goals if each.state == "failed"]
    summary = (
        f"The program is impure{''.join(causes)}, so striking goals out would be unsound.\n"
        "These are the deepest calls that failed:"
    )
    return Conflict(summary, rules, program=list(grouped(rules, 1)), is_sound=False)


def _program(goals: list[_Goal]) -> list[Row]:
    """Each clause as it is written, with what its goals came to below the line of each."""
    rows = []
    for clause, same in groupby(goals, key=lambda it: it.clause):
        own, text = list(same), clause[2]
        for each in reversed(own):
            text = text[: each.start] + "* " * (each.state == "struck") + text[each.start :]
        for number, line in enumerate(text.rstrip().split("\n")):
            here = [it for it in own if clause[2].count("\n", 0, it.start) == number]
            state = (
                "failure"
                if any(it.state == "kept" for it in here)
                else "open"
                if here
                else "choice"
            )
            place = "" if number else f"{Rule(*_place(clause), '').place}: "
            rows.append(Row(depth := 1 + bool(number), state, place + line.strip()))
            details = [Row(depth + 1, "choice", "", detail) for it in here for detail in it.details]
            rows += folded(details, 2 * MOST_INSTANCES)
    return rows


def _place(written: list[Any]) -> tuple[str | None, int | None]:
    return (None, None) if written[0] == "none" else (written[0], written[1])


def pencil_marks(
    database: Database,
    goal: Goal,
    variables: str,
    bindings: Mapping[str, Any],
    timeout: float | None,
) -> PencilMarks:
    """Constraints may leave choices, as in `( Sum #= H ; Product #= H )`. Each one counts."""
    if not isinstance(variables, str) or not variables.strip():
        raise TypeError(f'name the variables in text, as "Rows" or "[X, Y]", not {variables!r:.40}')
    job, arguments = f"{database.require('bridge/labeling')}:domains", [*goal.arguments, variables]
    domains: dict[Any, set[Any]] = {}
    for reply in database.start(job, arguments, timeout, None, goal.encoded).all():
        for place, kind, value in database.decode(reply)[0]:
            left = domains.setdefault(tuple(place) if isinstance(place, list) else place, set())
            if kind == "domain":
                left.update(tuple(it if type(it) is int else None for it in ends) for ends in value)
            else:
                left.add(None if kind == "free" else value)
    given = bindings.get(variables.strip())
    rows = (
        [row for row in given if isinstance(row, list | tuple)]
        if isinstance(given, list | tuple)
        else []
    )
    givens = {
        (i, j) for i, row in enumerate(rows, 1) for j, it in enumerate(row, 1) if type(it) is int
    }
    return PencilMarks({place: _values(left) for place, left in domains.items()}, givens)


def _values(left: set[Any]) -> frozenset[Any] | Domain | None:
    if None in left:
        return None
    domain = Domain.union(each for each in left if isinstance(each, tuple))
    is_short = all(None not in ends for ends in domain.intervals) and len(domain) <= MOST_VALUES
    others = {each for each in left if not isinstance(each, tuple)}
    return frozenset([*domain, *others]) if is_short else domain
