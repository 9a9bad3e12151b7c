"""`#include <incmode>.`, which clingo's application runs and its library does not."""

from __future__ import annotations

import itertools
from collections.abc import Mapping

from clingo import Function, Number, Symbol, SymbolType

from .solver import Solver


def run_incmode(solver: Solver, assume: Mapping[Symbol, bool]) -> None:
    """Leaves the solver at the last step. Of `assume`, only external atoms affect which that is."""
    solver.add("check", ["t"], "#external query(t).")
    solver.grounded_parts.add(("step", 1))  # even if step 0 is the last
    least, most = _number(solver, "imin"), _number(solver, "imax")
    if most is not None and most <= 0:
        raise RuntimeError(f"with imax = {most}, incmode never solves")
    wanted = _stop_criterion(solver)
    settings = {name: solver.setting(name) for name in ("models", "opt_mode")}
    # One model tells whether to go on. Only a bound on the cost can rule a model out.
    has_bound = "," in settings["opt_mode"]
    solver.configure(models="1", opt_mode=settings["opt_mode"] if has_bound else "ignore")
    for step in itertools.count():
        _ground_step(solver, step, assume)
        if step + 1 == most:
            break
        if str(solver.solve()) == wanted and step + 1 >= (least or 0):
            break
    solver.configure(**settings)


def _ground_step(solver: Solver, step: int, assume: Mapping[Symbol, bool]) -> None:
    time = [Number(step)]
    if step > 0:
        solver.release_external(Function("query", [Number(step - 1)]))
    solver.ground([("check", time), ("step", time) if step > 0 else ("base", [])])
    solver.assume_externals(assume)
    solver.assign_external(Function("query", time), True)


def _number(solver: Solver, name: str) -> int | None:
    value = solver.get_const(name)
    return value.number if value is not None and value.type == SymbolType.Number else None


def _stop_criterion(solver: Solver) -> str:
    value = solver.get_const("istop")
    if value is not None and value.type == SymbolType.String:
        return value.string
    if value is not None and value.type == SymbolType.Function and not value.arguments:
        return value.name
    return "SAT"
