"""Picking the question to ask of a program, and naming the rules that reject an answer."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from pylogic.core.errors import Deadline, ProgramError, PylogicError
from pylogic.core.explanations import Conflict, Derivation, Rule, grouped
from pylogic.core.trees import indented

if TYPE_CHECKING:
    from pylogic.asp.program import Asp
    from pylogic.prolog.program import Prolog
    from pylogic.solving.engine import Engine

SECONDS_FOR_A_REJECTION = 5.0
MOST_LINES = 12


def why_in_asp(asp: Asp, atom: Any, timeout: float | None) -> Derivation | Conflict | None:
    """Why the atom holds or does not. Without one, why there is no model, or None if there is."""
    deadline = Deadline(timeout)
    if not atom:
        return asp.why_unsat(timeout=timeout)
    return asp.why(atom, timeout=timeout) or asp.why_not(atom, deadline.remaining())


def why_in_prolog(prolog: Prolog, goal: str, timeout: float | None) -> Derivation | Conflict | None:
    """`why_not` comes first, as it leaves the program as it was."""
    deadline = Deadline(timeout)
    found = prolog.why_not(goal, timeout) or prolog.why(goal, deadline.remaining())
    if found is None:
        raise ProgramError("the goal succeeds at one time and fails at another")
    return found


def rejection(engine: Engine, answer: Any, timeout: float | None = None) -> Conflict | None:
    """Why the program lacks that answer, if this can be told quickly."""
    seconds = min(SECONDS_FOR_A_REJECTION, SECONDS_FOR_A_REJECTION if timeout is None else timeout)
    with suppress(PylogicError):
        if found := engine.runs.rejection(answer, max(0, seconds)):
            return replace(
                found, rules=[_renamed(rule, engine) for rule in found.rules], program=()
            )
    return None


def rejection_text(who: str, found: Conflict | None, *, quotes: bool = True) -> str:
    """Without `quotes` it gives only places and values, and so does not give a program away."""
    if found is None:
        return ""
    rules = found.rules if quotes else [_unquoted(rule) for rule in found.rules]
    lines = [indented(row.depth, row.goal) for row in grouped(rules, 2)]
    lines[MOST_LINES:] = ["  ..."] * bool(lines[MOST_LINES:])
    is_conflict = found.rules and not found.summary.endswith("applies:")
    cause = "" if is_conflict else f" {found.summary}"
    return "\n".join([f"{who} rejects it{'.' if cause else ':'}{cause}", *lines])


def _renamed(rule: Rule, engine: Engine) -> Rule:
    return replace(rule, file=engine.program) if rule.file == engine.runs.file else rule


def _unquoted(rule: Rule) -> Rule:
    values = ", ".join(f"{name} = {value}" for name, value in rule.bindings.items())
    return replace(rule, text="a rule", detail=values)
