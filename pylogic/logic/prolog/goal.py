"""A goal and its bindings, on their way to Prolog."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from pylogic.logic.prolog.bindings import Answer, AnswerReader
from pylogic.logic.prolog.objects import lent
from pylogic.logic.prolog.tokens import encode
from pylogic.logic.terms import Term, Variable


class Goal:
    """Its `arguments` are as prolog/bridge/queries.pl reads them."""

    __slots__ = ("_spelt", "arguments")

    def __init__(self, text: str, bindings: Mapping[str, object]) -> None:
        if not isinstance(text, str):
            raise TypeError(f"the goal must be text, not {type(text).__name__}")
        for name, value in bindings.items():
            if value is None:
                raise TypeError(f"{name} is None: pass ... for an unbound variable")
        encoder = encode([text, *bindings.values()])
        if encoder.uses:
            encoder.add(_constraints_on(encoder.uses))
        else:
            encoder.tokens.append(("list", 0))
        self.arguments: list[Any] = [list(bindings), lent(encoder)]
        self._spelt = encoder.spelt

    def reader(self, module: str, heading: list[Any]) -> Callable[[list[Any]], Answer]:
        read = AnswerReader(module, *heading).read
        return (lambda reply: self._restored(read(reply))) if self._spelt else read

    def _restored(self, answer: Answer) -> Answer:
        answer.update({name: self._original(value) for name, value in answer.items()})
        return answer

    def _original(self, value: Any) -> Any:
        """A date or an Enum's member that went in as a term comes back as itself."""
        if type(value) is list:
            return list(map(self._original, value))
        if isinstance(value, Term) and value not in self._spelt:
            return Term(value.name, tuple(map(self._original, value.args)))
        return self._spelt.get(value, value) if type(value) in (Term, str) else value


def _constraints_on(variables: Iterable[Variable]) -> list[Any]:
    """The goals that give the variables back what they had in their answers."""
    goals = {id(variable._goals): variable._goals for variable in variables}
    return list(itertools.chain.from_iterable(goals.values()))
