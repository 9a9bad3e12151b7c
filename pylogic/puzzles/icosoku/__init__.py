"""IcoSoKu, and 3coSoKu: the same puzzle on any solid with triangular faces."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, Any

from pylogic.puzzles.icosoku import checker, engines, terminal
from pylogic.puzzles.icosoku.instance import IcoSoKu, IcoSoKuSolution
from pylogic.puzzles.icosoku.solids import TILES, least_turn
from pylogic.puzzles.kind import Formats, Kind, Option

if TYPE_CHECKING:
    from click import Command

    from pylogic.puzzles.interfaces import Hints, Pencil


# Counting IcoSoKu's solutions: exactly, and when not by listing them.

# Each given tile leaves roughly a fourteenth of the toy's solutions.
FEW_GIVEN = 4
MOST_TO_LIST = 1_000_000
ADVICE = "too many to list: count them with exact=True (--exact), or stop at a limit (--limit)"


def count_exactly(puzzle: IcoSoKu, timeout: float | None, /) -> int:
    from pylogic.puzzles.icosoku import exact  # NumPy is slow to import.

    return exact.count_exactly(puzzle, timeout)


def why_endless(puzzle: IcoSoKu, /) -> str | None:
    """Only for the toy, however lettered, with few tiles given or none."""
    given = puzzle.pinned.keys() | puzzle.placed.keys()
    if len(given) > FEW_GIVEN or not _is_toy(puzzle):
        return None
    if not given:  # the census shows that it always has solutions
        return f"an IcoSoKu has billions of solutions, {ADVICE}"
    total = count_exactly(puzzle, None)
    return f"this IcoSoKu has {total:,} solutions, {ADVICE}" if total > MOST_TO_LIST else None


def _is_toy(puzzle: IcoSoKu) -> bool:
    corners = Counter(vertex for face in puzzle.faces for vertex in face)
    return (
        list(corners.values()) == [5] * 12
        and set(puzzle.pegs.values()) == set(range(1, 13))
        and Counter(map(least_turn, puzzle.tiles)) == Counter(TILES)
    )


# IcoSoKu's Kind.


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


KIND = Kind[IcoSoKu, IcoSoKuSolution](
    name="icosoku",
    puzzle=IcoSoKu,
    solution=IcoSoKuSolution,
    violations=checker.violations,
    as_solution=checker.as_solution,
    filled=lambda it, solution: IcoSoKu(it.pegs, it.faces, it.tiles, placed=solution.tiles),
    prolog_model="plain/icosoku",
    prolog_goal=engines.GOAL,
    prolog_bindings=engines.bindings,
    tuned_prolog="icosoku",
    from_prolog=engines.from_prolog,
    asp_model="plain/icosoku",
    asp_facts=engines.facts,
    tuned_asp=engines.asp_task,
    from_asp=engines.from_asp,
    count_exactly=count_exactly,
    why_endless=why_endless,
    prolog_relation=engines.relation,
    prolog_term=engines.term,
    asp_input=engines.INPUT,
    asp_output=engines.OUTPUT,
    load_tests=checker.default_tests,
    size=lambda puzzle: len(puzzle.faces),
    draw=terminal.as_text,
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
    load_subcommands={"census": _census},
)
