"""The header table, as prolog/solve.pl prints it."""

from __future__ import annotations

from collections.abc import Mapping

from pylogic.puzzles.colour import painter
from pylogic.puzzles.grid.instance import GridSolution, HeaderGrid, Place

_BOLD, _DIM, _FOUND, _MARKED = "1", "2", "36", "1;30;43"


def draw(
    value: HeaderGrid | GridSolution,
    /,
    *,
    marked: frozenset[Place] = frozenset(),
    colour: bool = False,
    marks: Mapping[Place, frozenset[int]] | None = None,
) -> str:
    """Marked places stand in brackets, and pencil `marks` in braces.

    In colour, clues are bold and found digits cyan.
    """
    clues = value.puzzle.rows if isinstance(value, GridSolution) else value.rows
    texts = [["_" if cell is None else str(cell) for cell in row] for row in value.rows]
    texts[0][0] = ""
    for (i, j), digits in (marks or {}).items():
        texts[i][j] = "{" + "".join(map(str, sorted(digits))) + "}"
    first = max(len(row[0]) for row in texts)
    other = max(len(text) for row in texts for text in row[1:])
    widths = [first] + [other] * (len(texts) - 1)
    paint = painter(colour)

    def entry(i: int, j: int) -> str:
        text = texts[i][j]
        padding = " " * (widths[j] - len(text))
        if (i, j) in marked:
            return padding + paint(f"[{text}]", _MARKED)
        if value.rows[i][j] is None:
            return padding + paint(f" {text} ", _DIM)
        is_clue = len(clues) == len(texts) and clues[i][j] is not None
        return padding + paint(f" {text} ", _BOLD if is_clue else _FOUND)

    bar = paint("|", _DIM)
    rule = paint("".join("-" * (width + 2) + "+" for width in widths), _DIM)
    places = range(len(texts))
    return "\n".join("".join(entry(i, j) + bar for j in places) + "\n" + rule for i in places)
