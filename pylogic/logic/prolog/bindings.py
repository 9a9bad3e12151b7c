"""One answer to a Prolog query: its values, its residual goals, and how it prints."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Mapping, Sequence
from string import ascii_uppercase
from typing import Any, NamedTuple

from pylogic.logic.prolog.session import session_of
from pylogic.logic.prolog.tokens import decode, encode
from pylogic.logic.terms import Domain, Term, Variable


class _Context(NamedTuple):
    module: str
    given: frozenset[str]  # Bound to ground values by the caller, who need not be told them.
    goals: Sequence[Any] = ()


class Answer(dict[str, Any]):
    """The value of each variable of the goal, by name. It is true even when there are none."""

    __slots__ = ("_context",)
    _context: _Context

    @property
    def residual_goals(self) -> list[Term]:
        """The constraints that are still pending: the answer holds only where they do."""
        return [_unqualified(goal) for goal in self._context.goals]

    def __bool__(self) -> bool:
        return True

    def __repr__(self) -> str:
        """On one line and in braces, so that a list of answers shows where each ends."""
        return "{" + str(self).replace("\n", " ") + "}"

    def __str__(self) -> str:
        bindings, goals = self._texts()
        return ",\n".join([*bindings.values(), *goals]) or "true"

    def _cells(self) -> dict[str, str]:
        """Its row in a table."""
        bindings, goals = self._texts()
        cells = {
            name: bindings.get(name, name).removeprefix(f"{name} = ")
            for name in self
            if name not in self._context.given
        }
        return (cells | {"where": ", ".join(goals)} if goals else cells) or {"": "true"}

    def _texts(self) -> tuple[dict[str, str], list[str]]:
        """`X = 1` for each variable that has something to show, and the residual goals."""
        module, given, goals = self._context
        bindings = list(_shown_bindings({n: v for n, v in self.items() if n not in given}))
        if not bindings and not goals:
            return {}, []
        encoder = encode([bindings, goals])
        encoder.add(
            [
                ["_" if uses == 1 and variable.name.startswith("_") else variable.name, variable]
                for variable, uses in encoder.uses.items()
            ]
        )
        equations, pending = session_of(module).run("show", [encoder.tokens])
        return dict(zip([name for name, _ in bindings], equations, strict=True)), pending

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """IPython would otherwise show a dict."""
        printer.text(repr(self))


class AnswerReader:
    """Turns the replies to one query into answers."""

    def __init__(self, module: str, shown: list[str], names: list[str], tokens: list[Any]) -> None:
        """Of the variables in `shown`, replies give values for `names`; `tokens` has the rest."""
        given = dict(zip([n for n in shown if n not in names], decode(tokens)[0]))  # noqa: B905
        self._names = names
        self._blank = dict.fromkeys(shown) | given if given else None
        self._context = _Context(module, frozenset(given))

    def read(self, reply: list[Any]) -> Answer:
        context = self._context
        if reply and type(reply[0]) is list:
            terms, variables = decode(reply[1])
            reply, (domains, *goals) = terms[: len(self._names)], terms[len(self._names) :]
            if variables:
                self._describe(reply, variables, goals, domains)
            if goals:
                context = context._replace(goals=goals)
        if self._blank is None:
            answer = Answer(zip(self._names, reply))  # noqa: B905 - the keyword doubles its cost
        else:
            answer = Answer(self._blank)
            answer.update(zip(self._names, reply, strict=True))
        answer._context = context
        return answer

    def _describe(
        self, values: list[Any], variables: dict[int, Variable], goals: list[Any], domains: Any
    ) -> None:
        for name, value in zip(self._names, values, strict=True):
            if isinstance(value, Variable):
                value.name = name
        names = _fresh_names()
        for _, variable in sorted(variables.items()):
            variable._goals = goals
            if variable.name == "_":
                variable.name = next(names)
        for variable, *intervals in domains:
            bounds = [[b if isinstance(b, int) else None for b in pair] for pair in intervals]
            variable.domain = Domain(tuple((low, high) for low, high in bounds))


def toplevel_layout(answers: list[Answer], ended: bool) -> str:
    if not answers:
        return "false."
    return " ;\n".join(map(str, answers)) + ("." if ended else " ;")


def _shown_bindings(values: Mapping[str, object]) -> Iterator[list[Any]]:
    return (
        [name, value]
        for name, value in values.items()
        if not (isinstance(value, Variable) and value.name == name)
    )


def _fresh_names() -> Iterator[str]:
    for lap in itertools.count():
        yield from (f"_{letter}{lap or ''}" for letter in ascii_uppercase)


def _unqualified(goal: Any) -> Any:
    while isinstance(goal, Term) and goal.name == ":" and len(goal.args) == 2:
        goal = goal.args[1]
    return Term(goal) if isinstance(goal, str) else goal
