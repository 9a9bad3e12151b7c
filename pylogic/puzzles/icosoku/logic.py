"""What the solver needs to know about 3coSoKu: the way to each engine, and when not to count."""

from __future__ import annotations

from pylogic.puzzles.icosoku.for_asp import asp_task, from_asp
from pylogic.puzzles.icosoku.for_prolog import from_prolog, prolog_task
from pylogic.puzzles.icosoku.instance import IcoSoKu, IcoSoKuSolution

__all__ = ["asp_task", "filled", "from_asp", "from_prolog", "prolog_task", "why_endless"]

_TOY = IcoSoKu(range(1, 13))


def filled(puzzle: IcoSoKu, solution: IcoSoKuSolution, /) -> IcoSoKu:
    return IcoSoKu(puzzle.pegs, puzzle.faces, puzzle.tiles, placed=solution.tiles)


def why_endless(puzzle: IcoSoKu, /) -> str | None:
    """Only for the bare toy, whose every peg order is known to have solutions in plenty."""
    if puzzle.pinned or puzzle.placed or puzzle.faces != _TOY.faces or puzzle.tiles != _TOY.tiles:
        return None
    if set(puzzle.pegs.values()) != set(_TOY.pegs.values()):
        return None
    return (
        "an IcoSoKu has billions of solutions, too many to list: "
        "count them with exact=True (--exact), or stop at a limit (--limit)"
    )
