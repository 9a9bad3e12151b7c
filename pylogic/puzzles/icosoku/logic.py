"""What the solver needs to know about 3coSoKu: the way to each engine, and when not to count."""

from __future__ import annotations

from collections import Counter

from pylogic.puzzles.icosoku.for_asp import asp_task, from_asp
from pylogic.puzzles.icosoku.for_prolog import from_prolog, prolog_task
from pylogic.puzzles.icosoku.instance import IcoSoKu, IcoSoKuSolution
from pylogic.puzzles.icosoku.toy import TILES, least_turn

__all__ = ["asp_task", "filled", "from_asp", "from_prolog", "prolog_task", "why_endless"]


def filled(puzzle: IcoSoKu, solution: IcoSoKuSolution, /) -> IcoSoKu:
    return IcoSoKu(puzzle.pegs, puzzle.faces, puzzle.tiles, placed=solution.tiles)


def why_endless(puzzle: IcoSoKu, /) -> str | None:
    """Only for the bare toy, however lettered: the census shows that it always has solutions."""
    corners = Counter(vertex for face in puzzle.faces for vertex in face)
    if (
        puzzle.pinned
        or puzzle.placed
        or list(corners.values()) != [5] * 12
        or set(puzzle.pegs.values()) != set(range(1, 13))
        or Counter(map(least_turn, puzzle.tiles)) != Counter(TILES)
    ):
        return None
    return (
        "an IcoSoKu has billions of solutions, too many to list: "
        "count them with exact=True (--exact), or stop at a limit (--limit)"
    )
