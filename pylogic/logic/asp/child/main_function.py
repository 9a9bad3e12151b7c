"""Runs a script's `main`, which clingo's application calls and its library does not.

No solve call is known to be the last until `main` returns, so the models of each are noted. If
those of the last do not settle the question, it is repeated, provided that nothing has changed.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import clingo

from .answering import Answering, Question
from .scripts import python
from .solve_call import SolveCall
from .solver import Solver

# A solve call whose models the script does not look at is cut short after this many.
UNSEEN_MODELS = 1000
_PARAMETERS = "assumptions on_model on_unsat on_statistics on_finish on_core on_last yield_ async_"


class Main:
    def __init__(self, solver: Solver, question: Question, warn: Callable[[str], None]) -> None:
        self._solver, self._question, self._warn = solver, question, warn
        self._call: SolveCall | None = None
        self._is_seen = self._is_steered = False
        self._state_at_call: tuple[Any, ...] = ()

    def run(self) -> None:
        """The process serves only this job, so the methods that have no hooks are replaced."""
        add_clause = clingo.SolveControl.add_clause

        def steer(context: clingo.SolveControl, literals: Sequence[Any]) -> None:
            self._is_steered = True  # The clause lasts for one solve call only.
            add_clause(context, literals)

        clingo.SolveControl.add_clause = steer  # type: ignore[assignment, method-assign]
        Solver.statistics = property(self._statistics)  # type: ignore[assignment, method-assign]
        vars(self._solver)["solve"] = self._solve
        python.main(self._solver)
        del vars(self._solver)["solve"]

    def last_call(self) -> SolveCall | Answering:
        call = self._call
        if call is None:
            raise RuntimeError("main never calls solve, so it is not known if there are models")
        if call.gives_consequences:
            raise RuntimeError("main's last solve call gives consequences, not models")
        for atom in filter(self._solver.is_external, self._question.assume):
            raise RuntimeError(f"{atom} cannot be assumed: main sets the external atoms")
        if call.settles_question() or not self._can_repeat(call):
            return call
        return Answering(self._solver, self._question, self._solver.observed.assumptions)

    def _solve(self, *arguments: Any, **keywords: Any) -> Any:
        if self._call and self._call.is_cut_short and self._is_seen:
            self._warn(
                "as with clingo's --models, main saw only the first models of an earlier"
                ' solve call; options=["--models=0"] lets it see all'
            )
        given = dict(zip(_PARAMETERS.split(), arguments, strict=False), **keywords)
        self._is_seen = any(map(given.get, ("on_model", "on_statistics", "on_last", "yield_")))
        return self._noted_solve(given)

    def _statistics(self, solver: Solver) -> dict[Any, Any]:
        """They count the models, so a call that was cut short as unseen is first done in full."""
        call = self._call
        if call and call.is_cut_short and not self._is_seen and self._can_repeat(call):
            self._is_seen = True
            self._noted_solve({"assumptions": solver.observed.assumptions})
        return super(Solver, solver).statistics

    def _noted_solve(self, given: dict[str, Any]) -> Any:
        call = self._call = SolveCall(self._solver, self._question, self._warn)
        self._is_steered = False
        asked = self._solver.setting("models")
        may_cut = asked == "-1" or (asked == "0" and not self._is_seen)

        def on_model(model: clingo.Model) -> bool:
            answer = given["on_model"](model) if given.get("on_model") else None
            call.note(model)
            self._is_steered |= bool(model.symbols(theory=True))
            if answer is not None and not answer:
                return False
            if may_cut and not call.gives_consequences and not call.has_costs:
                is_plenty = not self._is_seen and model.number > UNSEEN_MODELS
                call.is_cut_short = call.has_enough() or is_plenty
            return not call.is_cut_short

        def on_finish(result: clingo.SolveResult) -> None:
            call.is_exhausted = result.exhausted
            if given.get("on_finish"):
                given["on_finish"](result)

        noting: dict[str, Any] = {**given, "on_model": on_model, "on_finish": on_finish}
        self._solver.configure(models="0" if asked == "-1" else asked)
        try:
            return Solver.solve(self._solver, **noting)
        finally:
            self._solver.configure(models=asked)
            self._state_at_call = self._state()

    def _can_repeat(self, call: SolveCall) -> bool:
        return (
            (call.is_exhausted or call.is_cut_short)
            and not self._is_steered
            and self._state_at_call == self._state()
            and self._solver.enable_enumeration_assumption  # or the listed models are ruled out
        )

    def _state(self) -> tuple[Any, ...]:
        settings = map(self._solver.setting, ("enum_mode", "opt_mode", "project"))
        return self._solver.observed.steps, self._solver.enable_enumeration_assumption, *settings
