"""A Control that knows what clingo's does not tell."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import clingo

from .counting import Counted, Part
from .functions import functions
from .messages import Messages
from .overflow import LARGE, OVERFLOW, OverflowChecks

# The name, the number of arguments, and False for a classically negated predicate.
Signature = tuple[str, int, bool]
_TRUTHS = {clingo.TruthValue.True_: True, clingo.TruthValue.False_: False}


class _Observed(clingo.Observer):
    def __init__(self) -> None:
        self.steps = 0  # The first change after a solve call begins a step.
        self.assumptions: list[int] = []
        self.weights: dict[int, list[tuple[int, int]]] = defaultdict(list)
        self.externals: dict[int, clingo.TruthValue] = {}
        self.projected: list[int] | None = None
        self.conditions: dict[clingo.Symbol, list[int]] = defaultdict(list)  # of shown terms

    def begin_step(self) -> None:
        self.steps += 1
        self.assumptions = []

    def assume(self, literals: Sequence[int]) -> None:
        self.assumptions += literals

    def minimize(self, priority: int, literals: Sequence[tuple[int, int]]) -> None:
        self.weights[priority] += literals

    def external(self, atom: int, value: clingo.TruthValue) -> None:
        self.externals[atom] = value

    def output_term(self, symbol: clingo.Symbol, condition: Sequence[int]) -> None:
        self.conditions[symbol] += condition  # The grounder makes it one literal, or none.

    def project(self, atoms: Sequence[int]) -> None:
        self.projected = self.projected or []
        self.projected += atoms


class Solver(Counted):
    overflow: OverflowChecks | None = None

    def __init__(self, options: Sequence[str], messages: Messages) -> None:
        super().__init__(options, messages)
        self._messages = messages
        self.grounded_parts: set[tuple[str, int]] = set()
        self.observed = _Observed()
        self.register_observer(self.observed)
        if self.configuration.stats == "0":
            self.configuration.stats = "1"  # clasp then adds up its counters over the solve calls.
        self._wide: tuple[int, set[int]] = -1, set()
        self._unassumed: dict[clingo.Symbol, bool | None] = {}
        self._never = 0

    def ground(self, parts: Sequence[Part] = (("base", ()),), context: Any = None) -> None:
        self.grounded_parts.update((name, len(arguments)) for name, arguments in parts)
        context, checks = context and functions.beside(context), self.overflow
        super().ground([*parts, *(checks.probing(parts) if checks else ())], context)
        if checks and (found := checks.check(parts, context)):
            raise RuntimeError(self._messages.overflow(*found))

    def remove_minimize(self) -> None:
        self.observed.weights.clear()
        super().remove_minimize()

    def configure(self, **settings: str) -> None:
        for name, value in settings.items():
            setattr(self.configuration.solve, name, value)

    def setting(self, name: str) -> str:
        return str(getattr(self.configuration.solve, name))

    def cost(self, model: clingo.Model) -> list[int]:
        """`Model.cost` is cut to 32 bits, so a sum that may be larger is added up here."""
        wide, weights = self._wide_priorities(), self.observed.weights
        return [
            sum(weight for literal, weight in weights[priority] if model.is_true(literal))
            if priority in wide
            else cost
            for priority, cost in zip(model.priority, model.cost, strict=False)
        ]

    def require_known(self, signatures: Iterable[Signature]) -> None:
        known = {it for it in self.symbolic_atoms.signatures if it[0] not in (LARGE, OVERFLOW)}
        for signature in signatures:
            if signature not in known:
                listed = ", ".join(sorted(map(signature_text, known))) or "none"
                raise RuntimeError(
                    f"the program has no predicate {signature_text(signature)}; it has {listed}"
                )

    def is_external(self, symbol: clingo.Symbol) -> bool:
        atom = self.symbolic_atoms[symbol]
        return atom is not None and atom.is_external

    def assume_externals(self, truths: Mapping[clingo.Symbol, bool]) -> None:
        """Passes over the atoms that are not external."""
        for atom in filter(self.is_external, truths):
            value = self.observed.externals.get(self._literal(atom), clingo.TruthValue.False_)
            self._unassumed.setdefault(atom, _TRUTHS.get(value))
            self.assign_external(atom, truths[atom])

    def unassume_external(self, atom: clingo.Symbol) -> None:
        """Gives it the value that it had before it was assumed."""
        if atom in self._unassumed:
            self.assign_external(atom, self._unassumed.pop(atom))

    def literals(self, truths: Mapping[clingo.Symbol, bool]) -> list[int]:
        return [self._literal(atom) * (1 if truth else -1) for atom, truth in truths.items()]

    def _literal(self, symbol: clingo.Symbol) -> int:
        atom = self.symbolic_atoms[symbol]
        if atom is not None and atom.literal:
            return atom.literal
        if not self._never:  # No rule derives it: it is false.
            with self.backend() as backend:
                self._never = backend.add_atom()
                backend.add_rule([], [self._never])
        return self._never

    def _wide_priorities(self) -> set[int]:
        if self._wide[0] != self.observed.steps:
            wide = {
                priority
                for priority, weights in self.observed.weights.items()
                if sum(abs(weight) for _, weight in weights) >= 2**31
            }
            self._wide = self.observed.steps, wide
        return self._wide[1]


def signature_of(atom: clingo.Symbol) -> Signature:
    return atom.name, len(atom.arguments), atom.positive


def signature_text(signature: Signature) -> str:
    name, arity, positive = signature
    return f"{'' if positive else '-'}{name}/{arity}"
