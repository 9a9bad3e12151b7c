"""Runs the encodings in asp/."""

from __future__ import annotations

import time
from collections.abc import Generator
from typing import Any

import clingo

from pylogic.errors import SolveTimeout
from pylogic.programs import asp_program
from pylogic.tasks import AspTask
from pylogic.terms import String, Term


def run(task: AspTask, *, seed: int, timeout: float | None) -> Generator[list[Term], None, None]:
    """The shown atoms of each model, lazily."""
    started = time.monotonic()
    control = clingo.Control(["--models=0", f"--seed={seed % 2**31}", *task.options])
    control.load(str(asp_program(task.program)))
    control.add("".join(f"{_symbol(fact)}." for fact in task.facts))
    control.ground()
    for atom in task.externals:
        control.assign_external(_symbol(atom), True)
    assumptions = [(_symbol(atom), True) for atom in task.assumptions]
    with control.solve(assumptions, yield_=True, async_=True) as handle:
        while True:
            handle.resume()
            while not handle.wait(0.05):
                if timeout is not None and time.monotonic() - started > timeout:
                    raise SolveTimeout(f"out of time after {timeout:g} s")
            model = handle.model()
            if model is None:
                return
            atoms = [
                Term(s.name, tuple(map(_value, s.arguments))) for s in model.symbols(shown=True)
            ]
            paused = time.monotonic()
            yield atoms
            started += time.monotonic() - paused


def _symbol(value: Any) -> clingo.Symbol:
    if isinstance(value, Term):
        return clingo.Function(value.name, [_symbol(argument) for argument in value.args])
    if isinstance(value, String):
        return clingo.String(value)
    return clingo.Function(value) if isinstance(value, str) else clingo.Number(value)


def _value(symbol: clingo.Symbol) -> Any:
    if symbol.type == clingo.SymbolType.Number:
        return symbol.number
    if symbol.type == clingo.SymbolType.String:
        return String(symbol.string)
    arguments = tuple(map(_value, symbol.arguments))
    return Term(symbol.name, arguments) if arguments else symbol.name
