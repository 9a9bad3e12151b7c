"""IQ XOXO: ten pentominoes fill a board of X and O, each on marks that match its own."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from pylogic.puzzles.base import unchecked_copy
from pylogic.puzzles.kind import Formats, Kind, Option
from pylogic.puzzles.xoxo import checker, engines, instance
from pylogic.puzzles.xoxo.instance import Xoxo, XoxoSolution
from pylogic.puzzles.xoxo.pieces import EMPTY

if TYPE_CHECKING:
    from pylogic.puzzles.interfaces import Hints, Pencil


# IQ XOXO's Kind.


def _svg(value: Xoxo | XoxoSolution, marked: frozenset[Any]) -> str:
    from pylogic.puzzles.xoxo import picture

    return picture.draw(value, marked=marked)


def _formats() -> Formats[Xoxo, XoxoSolution]:
    from pylogic.puzzles.xoxo import formats

    return formats


def _pencil() -> Pencil[Xoxo, XoxoSolution]:
    from pylogic.puzzles.xoxo import pencil

    return pencil


def _hints() -> Hints[Xoxo, XoxoSolution]:
    from pylogic.puzzles.xoxo.hints import HINTS

    return HINTS


KIND = Kind[Xoxo, XoxoSolution](
    name="xoxo",
    puzzle=Xoxo,
    solution=XoxoSolution,
    violations=checker.violations,
    as_solution=checker.as_solution,
    filled=lambda board, solution: unchecked_copy(board, rows=solution.rows),
    prolog_model="plain/xoxo",
    prolog_goal=engines.GOAL,
    prolog_bindings=engines.bindings,
    tuned_prolog="xoxo",
    from_prolog=engines.from_prolog,
    asp_model="plain/xoxo",
    asp_facts=engines.given_facts,
    tuned_asp=engines.asp_task,
    from_asp=engines.from_asp,
    prolog_relation=engines.relation,
    asp_input=engines.INPUT,
    asp_output=engines.OUTPUT,
    load_tests=checker.default_tests,
    is_long_test=lambda board: board == Xoxo(),
    size=lambda board: "".join(board.rows).count(EMPTY),
    draw=instance.as_text,
    svg=_svg,
    load_formats=_formats,
    load_pencil=_pencil,
    load_hints=_hints,
    example="board.txt",
    generating_options=[Option("--one-piece", "one_piece", "List every one-piece challenge.")],
)
