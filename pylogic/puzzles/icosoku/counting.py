"""Counting IcoSoKu's solutions: exactly, and when not by listing them."""

from __future__ import annotations

from collections import Counter

from pylogic.puzzles.icosoku.instance import IcoSoKu
from pylogic.puzzles.icosoku.toy import TILES, least_turn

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
