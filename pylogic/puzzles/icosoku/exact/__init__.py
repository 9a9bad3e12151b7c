"""Counting every solution without listing them.

The solid is cut in two along a ring of vertices. Each half is tabulated by the tiles that it uses
and the dots that it puts on the ring, and entries that complete each other are multiplied.
"""

from __future__ import annotations

from pylogic.logic.deadline import Deadline
from pylogic.puzzles.icosoku.exact.cut import cheapest_order
from pylogic.puzzles.icosoku.exact.layout import layouts
from pylogic.puzzles.icosoku.exact.problem import Problem
from pylogic.puzzles.icosoku.exact.tables import join, tabulate
from pylogic.puzzles.icosoku.instance import IcoSoKu

__all__ = ["count_exactly"]


def count_exactly(puzzle: IcoSoKu, timeout: float | None = None) -> int:
    """The number of solutions. InvalidPuzzle says that the tables would be too large."""
    deadline = Deadline(timeout)
    if sum(puzzle.pegs.values()) != sum(map(sum, puzzle.tiles)):
        return 0
    problem = Problem(puzzle)
    order = cheapest_order(problem, deadline)
    middle = len(order) // 2
    # Both halves are laid out first, so that a refusal comes before the long work.
    halves = [layouts(problem, faces, deadline) for faces in (order[:middle], order[middle:][::-1])]
    first, second = (tabulate(problem, half, deadline) for half in halves)
    return join(problem, first, second, deadline)
