"""The header grid: each header is the sum or the product of its line."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from pylogic.puzzles.base import unchecked_copy
from pylogic.puzzles.grid import checker, engines, instance
from pylogic.puzzles.grid.instance import GridSolution, HeaderGrid
from pylogic.puzzles.kind import Formats, Kind, Option

if TYPE_CHECKING:
    from pylogic.puzzles.interfaces import Hints, Pencil


# The header grid's Kind.


def _svg(value: HeaderGrid | GridSolution, marked: frozenset[Any]) -> str:
    from pylogic.puzzles.grid import picture

    return picture.draw(value, marked=marked)


def _formats() -> Formats[HeaderGrid, GridSolution]:
    from pylogic.puzzles.grid import formats

    return formats


def _pencil() -> Pencil[HeaderGrid, GridSolution]:
    from pylogic.puzzles.grid import pencil

    return pencil


def _hints() -> Hints[HeaderGrid, GridSolution]:
    from pylogic.puzzles.grid.hints import HINTS

    return HINTS


KIND = Kind[HeaderGrid, GridSolution](
    name="grid",
    puzzle=HeaderGrid,
    solution=GridSolution,
    violations=checker.violations,
    as_solution=checker.as_solution,
    filled=lambda grid, solution: unchecked_copy(grid, rows=solution.rows),
    prolog_model="plain/header_grid",
    prolog_goal=engines.GOAL,
    prolog_bindings=engines.bindings,
    tuned_prolog="header_grid",
    from_prolog=engines.with_headers,
    asp_model="plain/header_grid",
    asp_facts=engines.facts,
    tuned_asp=engines.asp_task,
    from_asp=engines.from_asp,
    prolog_relation=engines.relation,
    asp_input=engines.INPUT,
    asp_output=engines.OUTPUT,
    load_tests=checker.default_tests,
    size=lambda grid: grid.size,
    draw=instance.as_text,
    svg=_svg,
    load_formats=_formats,
    load_pencil=_pencil,
    load_hints=_hints,
    example="'[[0,14,10,35],[14,_,_,_],[15,_,_,_],[28,_,1,_]]'",
    generating_options=[Option("--size", "size", "N x N, from 2 to 9. Default: 4.", "N", int)],
)
