"""Warnings about directives that had no effect."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from .listing import Remark
from .options import enables_warning
from .solver import Solver

_GROUNDERS = "`#include <incmode>.`, a script's main or `incremental()`"


def repeated_includes(remarks: Iterable[Remark], options: list[str]) -> Iterator[str]:
    for kind, name, place in remarks:
        if kind == "repeated" and enables_warning(options, "file-included"):
            yield f"{place}: warning: already included file:\n  {name}"


def idle_directives(remarks: Iterable[Remark], solver: Solver, *, has_main: bool) -> Iterator[str]:
    """clingo passes over these in silence. Only the first of each kind or part is named."""
    causes = {}
    if not any(each.heuristic.startswith("domain") for each in _threads(solver)):
        causes["heuristic"] = '#heuristic has no effect without options=["--heuristic=Domain"]'
    if solver.setting("project") == "no":
        causes["project"] = '#project has no effect without options=["--project"]'
    if not has_main:
        causes["theory"] = "no theory solver gives these theory atoms a meaning"
    settled = set(solver.grounded_parts)
    for kind, subject, place in remarks:
        if kind in causes:
            yield f"{place}: warning: {causes.pop(kind)}"
        elif kind == "program" and part_signature(subject) not in settled:
            settled.add(part_signature(subject))
            cure = "" if has_main else f"; only {_GROUNDERS} can"
            yield f"{place}: warning: nothing grounds #program {subject}{cure}"


def _threads(solver: Solver) -> list[Any]:
    threads: Any = solver.configuration.solver
    return list(threads)[: int(solver.setting("parallel_mode").split(",")[0])]


def part_signature(part: str) -> tuple[str, int]:
    name, _, parameters = part.removesuffix(")").partition("(")
    return name, parameters.count(",") + 1 if parameters else 0
