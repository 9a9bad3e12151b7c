"""Answers a question about a ground program: its models, optimum, consequences or core."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations, compress
from typing import NamedTuple

import clingo

from pylogic.asp.worker.search import (
    Batch,
    Batches,
    Numbering,
    Plain,
    Read,
    plain,
    require_exhausted,
    wait_for,
)
from pylogic.asp.worker.solver import Signature, Solver

# Shrinks assumptions that admit no model, until none of them can be left out.
#
# Leaving out an ordinary assumption only adds models. An external atom that is left out takes its
# default, which can take models away: so what was needed before may not be needed after that.

# Up to so many external atoms in a core, every part of them is tried.
EXTERNALS_TRIED_IN_FULL = 6

Subset = frozenset[int]  # Assumptions, by their places in the question.
# None if there is a model under these assumptions. Otherwise those that clingo gives as a core.
CoreOf = Callable[[Subset], Subset | None]
Core = list[int]  # A part that admits no model.


def shrinking_cores(count: int, externals: Subset, core_of: CoreOf) -> Iterator[Core]:
    """Ever smaller conflicts, of which the last is minimal. Nothing if there is a model."""
    conflict = frozenset(range(count))
    if (candidate := core_of(conflict)) is None:
        return
    yield sorted(conflict)
    if externals and core_of(frozenset()) is not None:
        yield []
        return
    needed: set[int] = set()
    to_recheck: set[int] = set()
    while conflict:
        for part in _parts(conflict, candidate, externals, needed, to_recheck):
            if (smaller := core_of(part)) is not None:
                if (conflict - part) & externals:
                    to_recheck, needed = to_recheck | needed, set()
                conflict, candidate = part, smaller
                break
        else:
            return
        yield sorted(conflict)


def _parts(
    conflict: Subset, candidate: Subset, externals: Subset, needed: set[int], to_recheck: set[int]
) -> Iterator[Subset]:
    """The parts to try, for as long as each has a model. That adds to what is `needed`."""
    if candidate < conflict:
        yield candidate
    for place in sorted(conflict - needed, key=lambda place: (place in to_recheck, -place)):
        yield conflict - {place}
        needed.add(place)
    if len(set_here := sorted(conflict & externals)) <= EXTERNALS_TRIED_IN_FULL:
        for size in range(2, len(set_here) + 1):
            yield from map(conflict.difference, combinations(set_here, size))


class CoreFinder:
    """Solves under one part of `assume` after another. The `given` literals always hold."""

    def __init__(
        self, solver: Solver, assume: Mapping[clingo.Symbol, bool], given: list[int]
    ) -> None:
        self._solver, self._given = solver, given
        self._literals = solver.literals(assume)
        self._externals = {
            place: (atom, truth)
            for place, (atom, truth) in enumerate(assume.items())
            if solver.is_external(atom)
        }
        self.externals = self._set = frozenset(self._externals)

    def core_of(self, part: Subset) -> Subset | None:
        for place in self._set - part:
            self._solver.unassume_external(self._externals[place][0])
        for place in (part & self.externals) - self._set:
            self._solver.assume_externals(dict([self._externals[place]]))
        self._set = part & self.externals
        return core_among(self._solver, {at: self._literals[at] for at in part}, self._given)


def core_among(solver: Solver, literals: Mapping[int, int], given: list[int]) -> Subset | None:
    """The places of the literals in clingo's core, or None if there is a model."""
    assumed = [*given, *(literals[place] for place in sorted(literals))]
    with solver.solve(assumed, async_=True) as search:
        wait_for(search)
        result = search.get()
        if result.unknown:
            raise RuntimeError("clingo stopped before the end of the search")
        if result.satisfiable:
            return None
        core = set(search.core())
    return frozenset(place for place, literal in literals.items() if literal in core)


# Answers a question about a ground program, by solving it.

# A model, its cost, and whether that is known to be the least.
Improvement = tuple[list[Plain], list[int], bool]


class Question(NamedTuple):
    """`kind` is "models", "optimum", "brave", "cautious" or "core"."""

    kind: str
    assume: Mapping[clingo.Symbol, bool]
    optimal: bool = False
    show: list[Signature] | None = None
    limit: int | None = None

    def require_answerable(self, solver: Solver) -> None:
        is_plain = self.kind == "models" and not self.optimal and self.show is None
        if solver.setting("enum_mode") == "domRec" and not is_plain:
            raise RuntimeError("under --enum-mode=domRec, ask for `models` without show or optimal")
        mode = solver.setting("opt_mode").split(",")[0]
        if mode in ("enum", "ignore") and (self.optimal or self.kind == "optimum"):
            raise RuntimeError(f"under --opt-mode={mode}, clingo seeks no optimum")


class Answerer:
    """`assumptions` are the literals that a script's last solve call assumed.

    Unless the solver `is_kept` for other questions, this one's assumptions become constraints.
    """

    def __init__(
        self,
        solver: Solver,
        question: Question,
        assumptions: Sequence[int] = (),
        *,
        is_kept: bool = False,
    ) -> None:
        self._solver, self._question, self._assumptions = solver, question, list(assumptions)
        self._mode, *self._bound = solver.setting("opt_mode").split(",")
        question.require_answerable(solver)  # A script may have changed the settings.
        solver.enable_cleanup = False
        solver.configure(models="0")
        solver.bound_cost(None)
        if question.kind == "core":
            return
        literals = solver.literals(question.assume)
        if is_kept:
            self._assumptions += literals
        else:
            with solver.backend() as backend:
                for literal in literals:
                    backend.add_rule([], [-literal])

    def models(self) -> Iterator[Batch]:
        show, numbering = self._question.show, Numbering(plain)
        number = numbering.__getitem__

        def read(model: clingo.Model) -> list[int]:
            return list(map(number, self._solver.shown(model)))

        batches = Batches(
            read if show is None else self._project(show, numbering), self._question.limit
        )
        self._admit()
        return map(numbering.batch, batches.of(self._solver, self._assumptions))

    def improvements(self) -> Iterator[Improvement]:
        best = None
        for model in self._optimise():
            best = list(map(plain, self._solver.shown(model))), self._solver.cost(model)
            if not best[1]:
                break
            yield *best, False
        if best is not None:
            yield *best, True

    def consequences(self) -> Iterator[list[Plain]]:
        self._admit()
        # By default, only the atoms in #project statements would count.
        self._solver.configure(enum_mode=self._question.kind, project="show")
        if (found := self._last_model([])) is None:
            return iter([])
        if self._question.kind == "cautious" and self._solver.observed.conditions:
            self._solver.configure(enum_mode="auto", models="1")
            others = (self._last_model([]) or set()) - found
            found.update(filter(self._is_always_shown, others))
        return iter([list(map(plain, found))])

    def _last_model(self, assumptions: list[int]) -> set[clingo.Symbol] | None:
        with self._solver.solve([*self._assumptions, *assumptions], async_=True) as search:
            wait_for(search)
            if self._solver.setting("models") == "0" or not search.get().satisfiable:
                require_exhausted(search)
            last = search.last()
            return None if last is None else set(self._solver.atoms(last))

    def _is_always_shown(self, symbol: clingo.Symbol) -> bool:
        """clingo misses one that is shown now as an atom and now as a term, or by two steps."""
        unmet = [-literal for literal in self._solver.observed.conditions.get(symbol, ())]
        atom = self._solver.symbolic_atoms[symbol]
        if len(unmet) + (atom is not None) < 2:
            return False
        is_false = [[-atom.literal]] if atom is not None and atom.literal else []
        models = (self._last_model(unmet + more) for more in [[], *is_false])
        return all(model is None or symbol in model for model in models)

    def least_cost(self, literals: list[int]) -> list[int] | None:
        """Of the models in which these hold, or None if there is none."""
        cost = None
        for model in self._optimise(literals):
            if not (cost := self._solver.cost(model)):
                break
        return cost

    def conflicts(self) -> Iterator[Core]:
        trials = self.trials()
        return shrinking_cores(len(self._question.assume), trials.externals, trials.core_of)

    def trials(self) -> CoreFinder:
        self._solver.configure(models="1")
        self._enumerate(self._bound)
        return CoreFinder(self._solver, self._question.assume, self._assumptions)

    def _optimise(self, literals: Sequence[int] = ()) -> Iterator[clingo.Model]:
        # Under projection, a cheaper model with the same shown atoms can be missed.
        self._solver.configure(opt_mode=",".join(["opt", *self._bound]), project="no")
        return self._solver.improving([*self._assumptions, *literals])

    def _admit(self) -> None:
        """Makes the next search range over all the models, or over those of the least cost."""
        bound = self._bound
        if self._question.optimal or self._mode == "optN":
            project = self._solver.setting("project")
            for model in self._optimise():
                if not (bound := list(map(str, self._solver.cost(model)))):
                    break
            self._solver.configure(project=project)
            if self._solver.has_objective and bound:
                self._solver.bound_cost(int(bound[0]))
                bound = []
        self._enumerate(bound)

    def _enumerate(self, bound: list[str]) -> None:
        self._solver.configure(opt_mode=",".join(["enum", *bound]) if bound else "ignore")

    def _project(self, show: list[Signature], numbering: Numbering) -> Read:
        """Makes the models differ on these predicates. The result reads those from a model."""
        atoms = {
            numbering[atom.symbol]: atom.literal
            for signature in show
            for atom in self._solver.symbolic_atoms.by_signature(*signature)
            if atom.literal
        }
        self._solver.replace_project(list(atoms.values()))
        self._solver.configure(project="project")
        return lambda model: list(compress(atoms, map(model.is_true, atoms.values())))
