"""A goal on its way to Prolog, and an answer: its values, residual goals, and how it prints."""

from __future__ import annotations

import itertools
import math
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from string import ascii_uppercase
from typing import Any, NamedTuple

from pylogic.core.errors import ProgramError
from pylogic.core.tasks import Tables
from pylogic.core.terms import Domain, String, TaggedDict, Term, Variable, term_text
from pylogic.prolog.database import Database, Syntax
from pylogic.prolog.tokens import Encoder, are_plain, decode, encode, valid_text

_NOTHING_SPECIAL = Encoder()


class Goal:
    """Its `arguments` are as prolog/bridge/queries.pl reads them."""

    __slots__ = ("arguments", "encoded")

    def __init__(self, text: str, bindings: Mapping[str, object], facts: Tables = None) -> None:
        if not isinstance(text, str):
            raise TypeError(f"the goal must be text, not {type(text).__name__}")
        for name, value in bindings.items():
            if value is None:
                raise TypeError(f"{name} is None: pass ... for an unbound variable")
        if are_plain(values := [text, *bindings.values()]) and facts is None:
            self.arguments: list[Any] = [list(bindings), [*values, ("list", 0)]]
            self.encoded = _NOTHING_SPECIAL
            return
        encoder = encode(values)
        encoder.add(_constraints_on(encoder.uses))
        self.arguments = [list(bindings), encoder.tokens]
        self.encoded = encoder
        if facts is not None:
            from pylogic.core.records import named_rows

            encoder.tables = [fact_table(encoder, *each) for each in named_rows(facts)]

    def check(self, database: Database, timeout: float | None) -> bool:
        """Raises what is wrong with its text. True if it only lists facts."""
        names, (text, *_) = self.arguments
        kind = database.run("bridge_queries:check_goal", [names, text], timeout)
        return kind == "facts" and not self.encoded.uses

    def reader(self, database: Database, heading: list[Any]) -> Callable[[list[Any]], Answer]:
        read = _AnswerReader(database, *heading).read
        return (lambda reply: self._restored(read(reply))) if self.encoded.spelt else read

    def row_reader(
        self, database: Database, predicate: str, heading: list[Any]
    ) -> Callable[[list[Any]], tuple[Any, ...] | ProgramError]:
        """Gives the values alone, or an error for an answer that may not be true."""
        read = _AnswerReader(database, *heading).read

        def row(reply: list[Any]) -> tuple[Any, ...] | ProgramError:
            if not reply or type(reply[0]) is not list:
                return tuple(reply)
            if Term("undefined") in (answer := read(reply)).residual_goals:
                return ProgramError(f"a row of {predicate} is undefined, neither true nor false")
            return tuple(answer.values())

        return row

    def _restored(self, answer: Answer) -> Answer:
        answer.update({name: self._original(value) for name, value in answer.items()})
        return answer

    def _original(self, value: Any) -> Any:
        """A date or an Enum's member that went in as a term comes back as itself."""
        if type(value) is list:
            return list(map(self._original, value))
        if isinstance(value, Term) and value not in self.encoded.spelt:
            return Term(value.name, tuple(map(self._original, value.args)))
        return self.encoded.spelt.get(value, value) if type(value) in (Term, str) else value


def fact_table(
    encoder: Encoder, name: str, rows: object, arity: int | None, missing: object
) -> list[Any]:
    """As prolog/bridge/facts.pl reads it. `encoder` learns of the handles in it."""
    from pylogic.core.records import fact_rows

    arity, facts = fact_rows(rows, arity, missing=missing)
    values = list(itertools.chain.from_iterable(facts))
    try:
        if set(map(type, values)) <= {int, float, str}:
            valid_text("".join([it for it in values if type(it) is str]))  # janus checks no text.
            data: tuple[str, Any] = "tuples", facts
        else:
            own = encode(facts)
            encoder.handles += own.handles
            encoder.objects |= own.objects
            encoder.is_plain &= own.is_plain
            data = "tokens", own.tokens
    except (TypeError, ValueError):
        fact_rows(facts, spell=lambda value: encode([value]))  # Raises, with the row and column.
        raise
    return [predicate_name(name), "any" if arity is None else arity, data]


def predicate_name(name: object) -> str:
    if not isinstance(name, str):
        raise TypeError(f"a predicate's name is text, not {name!r:.40}")
    return valid_text(str(name))


def _constraints_on(variables: Iterable[Variable]) -> list[Any]:
    """The goals that give the variables back what they had in their answers."""
    goals = {id(variable._goals): variable._goals for variable in variables}
    return list(itertools.chain.from_iterable(goals.values()))


class _Context(NamedTuple):
    syntax: Syntax
    given: list[str]  # Bound to ground values by the caller, who need not be told them.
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
        """On one line, with every variable, so that two answers that differ look different."""
        bindings, goals = self._texts(is_whole=True)
        return "{" + (", ".join([*bindings.values(), *goals]).replace("\n", " ") or "true") + "}"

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

    def _texts(self, *, is_whole: bool = False) -> tuple[dict[str, str], list[str]]:
        """`X = 1` for each variable that has something to show, and the residual goals."""
        syntax, given, goals = self._context
        values = {name: value for name, value in self.items() if is_whole or name not in given}
        bindings = list(_shown_bindings(values))
        if is_whole:
            used = encode([bindings, goals], to_print=True).uses
            bindings += [
                [name, Variable("_")]
                for name, value in values.items()
                if isinstance(value, Variable) and value not in used
            ]
        if not bindings and not goals:
            return {}, []
        encoder = encode([bindings, goals], to_print=True)
        encoder.add(
            [
                ["_" if uses == 1 and variable.name.startswith("_") else variable.name, variable]
                for variable, uses in encoder.uses.items()
            ]
        )
        equations, pending = _printer(syntax).run("bridge_queries:answer_texts", [encoder.tokens])
        return dict(zip([name for name, _ in bindings], equations, strict=True)), pending

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """IPython would otherwise show a dict."""
        printer.text(repr(self))


class _AnswerReader:
    """Turns the replies to one query into answers."""

    def __init__(
        self, database: Database, shown: list[str], names: list[str], tokens: list[Any]
    ) -> None:
        """Of the variables in `shown`, replies give values for `names`; `tokens` has the rest."""
        self._database, self._names, self._blank = database, names, None
        given = [name for name in shown if name not in names]
        if given:
            self._blank = dict.fromkeys(shown)
            self._blank.update(zip(given, database.decode(tokens)))  # noqa: B905
        self._context = _Context(database.syntax, given)

    def read(self, reply: list[Any]) -> Answer:
        context = self._context
        if reply and type(reply[0]) is list:
            terms, variables = decode(reply[1], self._database)
            reply, (domains, *goals) = terms[: len(self._names)], terms[len(self._names) :]
            if variables:
                self._describe(reply, variables, goals, domains)
            if goals:
                context = context._replace(goals=goals)
        if self._blank is None:
            answer = Answer(zip(self._names, reply))  # noqa: B905 - the keyword doubles its cost
        else:
            answer = Answer(self._blank)
            answer.update(zip(self._names, reply))  # noqa: B905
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


def answer_rows(answers: list[Answer], variables: list[str]) -> tuple[list[str], list[list[Any]]]:
    """A column for each variable, and `where` if an answer holds only under some goals."""
    from pylogic.core.records import unannotated

    rows = [list(map(unannotated, answer.values())) for answer in answers]
    if not any(answer.residual_goals for answer in answers):
        return variables, rows
    conditions = (answer.residual_goals for answer in answers)
    return [*variables, "where"], [[*row, it] for row, it in zip(rows, conditions, strict=True)]


def toplevel_layout(answers: list[Answer], ended: bool) -> str:
    if not answers:
        return "false."
    return " ;\n".join(map(str, answers)) + ("." if ended else " ;")


def _printer(syntax: Syntax) -> Database:
    database = syntax.database()
    if database and not database.worker.death:
        return database
    return _stand_in(syntax.is_bare, syntax.operators, os.getpid())


@lru_cache(maxsize=1)
def _stand_in(is_bare: bool, operators: tuple[Any, ...], pid: int) -> Database:
    """For the answers of a program that is gone."""
    database = Database(is_bare=is_bare, is_interactive=True)
    database.run("bridge_program:declare_operators", [list(map(list, operators))])
    return database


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


# Answers as JSON data, in the format that docs/prolog-reference.md describes.

VERSION = 1
_DEEPEST = 100
_LONGEST_INTEGER_BITS = 14_000  # Python's JSON neither writes nor reads more than 4,300 digits.


def answer_record(answer: Answer) -> dict[str, Any]:
    return {
        "version": VERSION,
        "bindings": {name: _data(value, _DEEPEST) for name, value in answer.items()},
        "residual_goals": _data(answer.residual_goals, _DEEPEST),
    }


def _data(value: Any, room: int) -> object:
    if room == 0:
        raise ProgramError(f"an answer is nested more than {_DEEPEST} deep, too deep for JSON")
    match value:
        case list() | tuple():
            return [_data(item, room - 1) for item in value]
        case Term(name, args):
            return {"name": name, "args": _data(args, room - 1)}
        case dict():
            pairs = {"dict": _data(list(value.items()), room - 1)}
            return pairs | {"tag": _data(value.tag, 1)} if isinstance(value, TaggedDict) else pairs
    return _atomic_data(value)


def _atomic_data(value: object) -> object:
    match value:
        case String():
            return {"string": value}
        case Variable(name):
            return {"variable": name}
        case int() if value.bit_length() > _LONGEST_INTEGER_BITS:
            return {"prolog": hex(value)}
        case str() | int():
            return value
        case float() if math.isfinite(value):
            return value
    return {"prolog": term_text(value)}
