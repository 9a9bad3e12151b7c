"""The worker's explanations as a `Conflict` or a `Derivation`, with their words."""

from __future__ import annotations

from contextlib import closing
from typing import Any

from pylogic.asp.models import argument_value, asp_text, shown_value
from pylogic.core.errors import ProgramError, SolveTimeout
from pylogic.core.explanations import Conflict, Derivation, Rule
from pylogic.core.terms import Term
from pylogic.core.workers.job import Job

LEAST_SECONDS_FOR_FACTS = 3.0
MOST_ATOMS_NAMED = 8
_ANY = "__why_any"


def conflict(job: Job) -> Conflict | None:
    """The last that the job gives. When time runs out that is not minimal, and says so."""
    reply = None
    with closing(job):
        try:
            for reply in job:
                if reply.get("is_extra"):  # With the facts switched, grounding may never end.
                    enough = max(LEAST_SECONDS_FOR_FACTS, 10 * job.statistics["seconds"])
                    job.seconds_left = min(job.seconds_left, enough)
        except SolveTimeout:
            if reply is None:
                raise
        except ProgramError:
            if not (reply and reply.get("is_extra")):
                raise
    if reply is None:
        return None
    assume = {shown_value(atom): truth for atom, truth in reply["assume"]}
    rules, facts = (list(map(_rule, reply.get(name, ()))) for name in ("rules", "facts"))
    summary = _summary(reply.get("kind"), assume, has_rules=bool(rules))
    return Conflict(summary, rules, reply["is_minimal"], facts, assume)


def _summary(kind: str | None, assume: dict[Any, bool], *, has_rules: bool) -> str:
    literals = [f"{'' if truth else 'not '}{asp_text(atom)}" for atom, truth in assume.items()]
    literals[MOST_ATOMS_NAMED:] = ["..."] * bool(literals[MOST_ATOMS_NAMED:])
    start = f"No model has {', '.join(literals)}" if assume else "There is no model"
    if kind == "external":
        return f"{start}, as it is external and false."
    if kind == "stops":
        return (
            f"{start}, as no rule for it applies:"
            if has_rules
            else f"{start}, as no rule has it as its head."
        )
    if not has_rules:
        return f"{start}, as nothing supports that. A disjunction gives no more atoms than it must."
    return f"{start}, because of this conflict:"


def derivation(job: Job) -> Derivation | None:
    with closing(job):
        replies = next(job)
    nodes: list[Derivation] = []
    for reply in replies or ():
        atom, children = shown_value(reply["atom"]), [nodes[place] for place in reply["children"]]
        negated = [_with_blanks(shown_value(each)) for each in reply["negated"]]
        parts = _rule(reply["rule"]), reply["remark"], children, negated, reply["conditions"]
        nodes.append(Derivation(atom, asp_text(atom), *parts))
    return nodes[-1] if nodes else None


def _rule(told: tuple[Any, ...]) -> Rule:
    file, line, text, bindings, detail = told
    return Rule(
        file, line, text, {name: argument_value(it) for name, it in bindings.items()}, detail
    )


def _with_blanks(value: Any) -> Any:
    if isinstance(value, Term):
        return Term(value.name, tuple(map(_with_blanks, value.args)))
    return ... if value == _ANY else value
