"""IcoSoKu's Kind."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from pylogic.puzzles.icosoku import checker, counting, for_asp, for_prolog, terminal
from pylogic.puzzles.icosoku.instance import IcoSoKu, IcoSoKuSolution
from pylogic.puzzles.kind import Formats, Kind, Option

if TYPE_CHECKING:
    from click import Command

    from pylogic.puzzles.clue_interface import Hints
    from pylogic.puzzles.pencil import Pencil


def _svg(value: IcoSoKu | IcoSoKuSolution, marked: frozenset[Any]) -> str:
    from pylogic.puzzles.icosoku import picture

    return picture.draw(value, marked=marked)


def _formats() -> Formats[IcoSoKu, IcoSoKuSolution]:
    from pylogic.puzzles.icosoku import formats

    return formats


def _pencil() -> Pencil[IcoSoKu, IcoSoKuSolution]:
    from pylogic.puzzles.icosoku import pencil

    return pencil


def _hints() -> Hints[IcoSoKu, IcoSoKuSolution]:
    from pylogic.puzzles.icosoku.hints import HINTS

    return HINTS


def _census() -> Command:
    from pylogic.puzzles.icosoku.census.command import command

    return command


def _tests() -> list[IcoSoKu]:
    from pylogic.puzzles.icosoku.marking import tests

    return tests()


KIND = Kind[IcoSoKu, IcoSoKuSolution](
    name="icosoku",
    puzzle=IcoSoKu,
    solution=IcoSoKuSolution,
    violations=checker.violations,
    as_solution=checker.as_solution,
    filled=lambda it, solution: IcoSoKu(it.pegs, it.faces, it.tiles, placed=solution.tiles),
    prolog_model="plain/icosoku",
    prolog_goal=for_prolog.GOAL,
    prolog_bindings=for_prolog.bindings,
    tuned_prolog="icosoku",
    from_prolog=for_prolog.from_prolog,
    asp_model="plain/icosoku",
    asp_facts=for_asp.facts,
    tuned_asp=for_asp.asp_task,
    from_asp=for_asp.from_asp,
    count_exactly=counting.count_exactly,
    why_endless=counting.why_endless,
    prolog_relation=for_prolog.relation,
    prolog_term=for_prolog.term,
    asp_input=for_asp.INPUT,
    asp_output=for_asp.OUTPUT,
    load_tests=_tests,
    size=lambda puzzle: len(puzzle.faces),
    draw=terminal.draw,
    svg=_svg,
    load_formats=_formats,
    load_pencil=_pencil,
    load_hints=_hints,
    example="1 2 3 4 5 6 7 8 9 10 11 12",
    reading_options=[
        Option("--solid", "solid", "Play on this solid or mesh.", "NAME|FILE"),
        Option("--lettering", "lettering", "How the lower ring is lettered.", "NAME"),
    ],
    generating_options=[
        Option("--solid", "solid", "Random tiles on this solid or mesh.", "NAME|FILE"),
        Option("--plain", "unique", "Solvable pegs with no tile placed.", value=False),
    ],
    load_verbs={"census": _census},
)
