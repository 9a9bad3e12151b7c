"""A notebook's cell of Prolog. prolog/bridge/cells.pl is the far side."""

from __future__ import annotations

from pylogic.logic.prolog.runtime import call, load_program
from pylogic.logic.prolog.tokens import valid_text


def split_cell(cell: str) -> tuple[str, list[str]]:
    """The cell's clauses, each still on its line, and the goals of its `?-` queries."""
    load_program("bridge/cells")
    queries = call("bridge_cells:cell_queries(Text, Queries)", Text=valid_text(cell))["Queries"]
    for start, end, _ in reversed(queries):
        cell = cell[:start] + " " + "\n" * cell.count("\n", start, end) + cell[end:]
    return cell, [goal for _, _, goal in queries]
