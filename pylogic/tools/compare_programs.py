"""Comparing any Prolog goal with any ASP program."""

from __future__ import annotations

from collections.abc import Generator, Mapping
from contextlib import closing, suppress
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

from pylogic.asp.models import NAME, Model, as_atom, is_symbol
from pylogic.asp.program import Asp
from pylogic.core.errors import Deadline, ProgramError, PylogicError
from pylogic.core.explanations import Conflict
from pylogic.core.terms import String, Term, Variable
from pylogic.prolog.program import Prolog
from pylogic.solving.solve import validate_limit
from pylogic.tools.compare import Comparison, Side, judge, one_by_one
from pylogic.tools.why import SECONDS_FOR_A_REJECTION

ATOMS = "Atoms__"  # a variable of our own in the user's query


def compare_programs(
    prolog: Prolog,
    goal: str,
    asp: Asp,
    /,
    atoms: Mapping[str, str],
    limit: int | None = 1000,
    timeout: float | None = None,
    **bindings: object,
) -> Comparison[Model]:
    """Whether the goal's answers are the ASP program's models, with the verdicts of `compare`.

    `atoms` maps each ASP atom that matters to the Prolog goal that reads it off an answer, as in
    `compare_programs(pl, "queens(8, Qs)", asp, {"queen(R, C)": "nth1(R, Qs, C)"})`.
    A witness is a set of those atoms. Answers that read the same count as one.
    """
    validate_limit(limit)
    if not isinstance(atoms, Mapping) or not atoms:
        raise ValueError('atoms maps atoms to goals, as in {"queen(R, C)": "nth1(R, Qs, C)"}')
    ours = _Goal(prolog, goal, atoms, bindings)
    theirs = _Models(asp, [_signature(prolog, atom) for atom in atoms])
    sides = (
        Side("prolog", "prolog", ours.answers, one_by_one(ours.accepts)),
        Side("asp", "asp", theirs.answers, one_by_one(theirs.accepts)),
    )
    comparison = judge(*sides, limit, timeout)
    if comparison.only_in != "prolog" or comparison.witness is None:
        return comparison
    return replace(comparison, rejection=theirs.rejection(comparison.witness, timeout))


class _Goal:
    def __init__(
        self, prolog: Prolog, goal: str, atoms: Mapping[str, str], bindings: dict[str, Any]
    ) -> None:
        prolog._database.require("bridge/atoms")
        for atom, how in atoms.items():
            _check_variables(prolog, goal, atom, how)
        readings = ", ".join(f"{_enclosed(atom)}-{_enclosed(how)}" for atom, how in atoms.items())
        self._arguments = f"user:{_enclosed(goal)}, user:[{readings}], {ATOMS}"
        self._prolog, self._bindings = prolog, bindings
        self._shape: dict[str, Any] = {}

    def answers(self, timeout: float | None) -> Generator[Model, None, None]:
        with self._prolog.query(self._call("answer_atoms"), timeout, **self._bindings) as answers:
            for answer in answers:
                atoms = answer.pop(ATOMS)
                if answer.residual_goals or not _is_ground(atoms):
                    raise ProgramError(f"the goal left variables open; label them:\n{answer}")
                self._shape = self._shape or {name: _blanked(v) for name, v in answer.items()}
                yield Model(as_atom(Term(atom) if type(atom) is str else atom) for atom in atoms)

    def accepts(self, model: Model, timeout: float | None) -> bool:
        """Try the model in the shape of an earlier answer, and only then search for it."""
        deadline = Deadline(timeout)
        guess = f"sort(_Wanted__, {ATOMS}), {self._call('guess_answer')}"
        given = self._shape | self._bindings | {"_Wanted__": list(map(_in_prolog, model))}
        if self._prolog.once(guess, deadline.remaining(), facts=None, **given) is not None:
            return True
        with closing(self.answers(deadline.remaining())) as answers:
            return model in answers

    def _call(self, predicate: str) -> str:
        return f"bridge_atoms:{predicate}({self._arguments})"


class _Models:
    def __init__(self, asp: Asp, signatures: list[str]) -> None:
        self._asp, self._signatures = asp, signatures

    def answers(self, timeout: float | None) -> Generator[Model, None, None]:
        with self._asp.models(None, timeout, show=self._signatures) as models:
            yield from models

    def accepts(self, wanted: Model, timeout: float | None) -> bool:
        """Assume the wanted atoms, and rule out each other atom as it turns up."""
        if not all(map(is_symbol, wanted)):
            return False
        deadline = Deadline(timeout)
        assumed = dict.fromkeys(wanted, True)
        while True:
            found = self._asp.models(1, deadline.remaining(), show=self._signatures, assume=assumed)
            model = next(found, None)
            if model is None or not wanted < model:
                return model == wanted
            assumed |= dict.fromkeys(model - wanted, False)

    def rejection(self, wanted: Model, timeout: float | None) -> Conflict | None:
        deadline = Deadline(min(timeout or SECONDS_FOR_A_REJECTION, SECONDS_FOR_A_REJECTION))
        with suppress(PylogicError, TypeError):
            assumed = dict.fromkeys(wanted, True)
            while model := next(
                self._asp.models(1, deadline.remaining(), show=self._signatures, assume=assumed),
                None,
            ):
                assumed |= dict.fromkeys(model - wanted, False)
            return self._asp.why_unsat(assumed, deadline.remaining())
        return None


def _check_variables(prolog: Prolog, goal: str, atom: str, how: str) -> None:
    """Either slip would have the two programs differ, or search for ever."""

    def variables(text: str) -> tuple[set[str], set[str]]:
        found = prolog.once("bridge_atoms:variable_names(Text, All, Once)", Text=text)
        assert found is not None
        return set(found["All"]), {name for name in found["Once"] if name[0] != "_"}

    (in_goal, _), (in_atom, _), (in_reading, _) = map(variables, map(_enclosed, (goal, atom, how)))
    _, singletons = variables(f"{_enclosed(atom)}-{_enclosed(how)}")
    for name in sorted(in_atom & in_goal & in_reading):
        raise ProgramError(f"{name} in {atom} is also a variable of the goal: rename one of them")
    for name in sorted((in_atom | in_reading) - in_goal):
        similar = get_close_matches(name, in_goal - in_reading, 1) if name not in in_atom else []
        if name in singletons or (similar and in_goal.isdisjoint(in_reading)):
            advice = f"is it {similar[0]}?" if similar else "write _ if any value will do"
            raise ProgramError(f"{name} in the mapping for {atom} is not in the goal: {advice}")


def _in_prolog(value: Any) -> Any:
    """As `add_facts` would have given it to Prolog."""
    if isinstance(value, Term):
        arguments = [_in_prolog(argument) for argument in value.args]
        return Term(value.name, tuple(arguments)) if value.name else arguments
    return str.__str__(value) if isinstance(value, String) and not NAME.fullmatch(value) else value


def _signature(prolog: Prolog, atom: str) -> str:
    answer = prolog.once(f"{ATOMS} = {_enclosed(atom)}")
    match answer and answer[ATOMS]:
        case str(name):
            return f"{name}/0"
        case Term("-", (str(name),)):
            return f"-{name}/0"
        case Term("-", (Term(name, args),)):
            return f"-{name}/{len(args)}"
        case Term(name, args):
            return f"{name}/{len(args)}"
    raise ValueError(f'an atom is written like "queen(R, C)", not {atom!r}')


def _enclosed(text: str) -> str:
    return f"({text.strip().removesuffix('.')}\n)"  # the line break ends any comment


def _blanked(value: Any) -> Any:
    if isinstance(value, list):
        return [_blanked(item) for item in value]
    if isinstance(value, Term):
        return Term(value.name, tuple(map(_blanked, value.args)))
    return ...


def _is_ground(value: Any) -> bool:
    parts = value.args if isinstance(value, Term) else value if isinstance(value, list) else ()
    return not isinstance(value, Variable) and all(map(_is_ground, parts))
