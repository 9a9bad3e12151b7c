"""Answers a question from the models that a solve call of a script's `main` reported."""

from __future__ import annotations

from collections.abc import Callable, Iterator

import clingo

from .answering import Improvement, Question
from .cores import Conflict
from .solver import Solver, signature_of
from .symbols import Batch, Numbering, Plain, plain


class SolveCall:
    """`found` has the cost of each model that agrees with the question, with the atoms it wants."""

    def __init__(self, solver: Solver, question: Question, warn: Callable[[str], None]) -> None:
        self.found: list[tuple[list[Plain], list[int]]] = []
        self.is_exhausted = False
        self.is_cut_short = False  # by us, and not by the script
        self.has_costs = False
        self.gives_consequences = solver.setting("enum_mode") in ("brave", "cautious", "query")
        self._mode = solver.setting("opt_mode").split(",")[0]
        self._is_projected = solver.setting("project") != "no"
        self._solver, self._question, self._warn = solver, question, warn
        self._projections: set[tuple[frozenset[Plain], tuple[int, ...]]] = set()

    def note(self, model: clingo.Model) -> None:
        if model.number == 1:  # optN starts again when it has the optimum.
            self.found.clear()
            self._projections.clear()
        cost = self._solver.cost(model)
        self.has_costs = bool(cost)
        assume, show = self._question.assume, self._question.show
        if any(model.contains(atom) != truth for atom, truth in assume.items()):
            return
        if show is None:
            self.found.append((list(map(plain, model.symbols(shown=True, theory=True))), cost))
            return
        atoms = [plain(atom) for atom in model.symbols(atoms=True) if signature_of(atom) in show]
        if (frozenset(atoms), tuple(cost)) not in self._projections:
            self._projections.add((frozenset(atoms), tuple(cost)))
            self.found.append((atoms, cost))

    def has_enough(self) -> bool:
        limit = 1 if self._question.kind in ("optimum", "core") else self._question.limit
        return limit is not None and len(self.found) >= limit and not self.has_costs

    def settles_question(self) -> bool:
        """Whether no model that the call left out can change the answer."""
        kind, assume, _, show, _ = self._question
        if self.has_enough():
            return True
        if kind == "core":
            return bool(self.found)
        if self._is_projected and (kind != "models" or assume or show is not None):
            return False
        if self.has_costs and self._mode != "enum":
            has_the_best = kind == "optimum" or self._mode == "optN"
            return self.is_exhausted and has_the_best and not assume
        return self.is_exhausted

    def models(self) -> Iterator[Batch]:
        if not self.settles_question():
            knows_optimum = self.is_exhausted and not self._question.assume
            if not self.found or (self._question.optimal and self.has_costs and not knows_optimum):
                raise self._unsettled()
            if not self.is_cut_short:
                self._warn(f"there may be more models, as {self._gap()}")
        models = self._admitted()
        if self._question.show is not None:
            models = list({frozenset(atoms): atoms for atoms in models}.values())
        if models:
            numbering = Numbering(lambda atom: atom)
            yield numbering.batch(list(map(numbering.numbers, models)))
        if self.is_cut_short and not self.has_enough():
            raise self._unsettled()

    def improvements(self) -> Iterator[Improvement]:
        best = None
        for model, cost in self.found:
            if best is None or cost < best[1]:
                best = model, cost
                yield *best, False
        if best is not None:
            yield *best, self.settles_question()
        elif not self.settles_question():
            raise self._unsettled()

    def consequences(self) -> Iterator[list[Plain]]:
        if not self.settles_question():
            raise self._unsettled()
        if models := list(map(set, self._admitted())):
            combine = set.union if self._question.kind == "brave" else set.intersection
            yield list(combine(*models))

    def conflicts(self) -> Iterator[Conflict]:
        """Its models can show that there is no conflict, but not which part is one."""
        if not self.found and (self._question.assume or not self.is_exhausted):
            raise RuntimeError("a core needs main's last solve call repeated, which it cannot be")
        return iter([] if self.found else [[]])

    def _admitted(self) -> list[list[Plain]]:
        least = min((cost for _, cost in self.found), default=None)
        return [atoms for atoms, cost in self.found if cost == least or not self._question.optimal]

    def _gap(self) -> str:
        if self.is_exhausted or self.is_cut_short:
            return "main's last solve call did not list all models, and cannot be repeated"
        return "main stopped its last solve call before the end of the search"

    def _unsettled(self) -> RuntimeError:
        return RuntimeError(f"the answer is not known, as {self._gap()}")
