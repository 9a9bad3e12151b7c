"""The text forms of a header grid: nested lists, tables and ASP facts."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeVar

from pylogic.puzzles.arguments import main_field
from pylogic.puzzles.grid import terminal
from pylogic.puzzles.grid.checker import as_solution
from pylogic.puzzles.grid.formats import lp, rows
from pylogic.puzzles.grid.instance import GridSolution, HeaderGrid, InvalidRow
from pylogic.text.lines import refuse_surplus
from pylogic.text.lists import has_list, query_text
from pylogic.text.titles import Vocabulary

T = TypeVar("T")

_MOST_WORDS_AND_SIGNS = 20_000  # A grid that is merely too large gets a more helpful message.

# These hold lists and rows of numbers too.
_OTHER_PUZZLES = re.compile(
    r"\b(?:icosoku_|xoxo_|OFF\n|(?:faces|pegs|tiles|pinned|placed)\s*+:|(?:cap|weight|vrtx)\s*+=)",
    re.I,
)


def _query(puzzle: HeaderGrid) -> str:
    """For the toplevel: `swipl prolog/solve.pl < FILE`."""
    cells = (["_" if cell is None else str(cell) for cell in row] for row in puzzle.rows)
    return query_text("Puzzle", cells, "once(puzzle_solution(Puzzle))")


WRITERS: Mapping[str, Callable[[HeaderGrid], str]] = {
    "text": terminal.draw,
    "prolog": _query,
    "asp": lp.write,
}


def read(text: str) -> HeaderGrid:
    return _read(text, HeaderGrid)


def read_solution(puzzle: HeaderGrid, text: str, /) -> GridSolution:
    return _read(text, partial(as_solution, puzzle))


def recognises(text: str, /) -> bool:
    return not _OTHER_PUZZLES.search(text) and (lp.recognises(text) or rows.look_like_a_grid(text))


def vocabulary(options: Mapping[str, Any], /) -> Vocabulary:
    return rows.VOCABULARY


def to_data(value: HeaderGrid | GridSolution, /) -> dict[str, Any]:
    return {"rows": [list(row) for row in value.rows]}


def from_data(data: Mapping[str, Any], /) -> HeaderGrid:
    return HeaderGrid(main_field(data, "a header grid", "rows"))


def solution_from_data(puzzle: HeaderGrid, data: Mapping[str, Any], /) -> GridSolution:
    return as_solution(puzzle, main_field(data, "a header grid", "rows"))


def _read(text: str, make: Callable[[list[list[int | None]]], T]) -> T:
    cause = "this is far more than one grid, which has at most 10 rows of 10 entries"
    refuse_surplus(text, _MOST_WORDS_AND_SIGNS, cause)
    reader = lp.read if lp.recognises(text) else rows.in_list if has_list(text) else rows.in_table
    found = reader(text)
    try:
        return make([values for _, values in found])
    except InvalidRow as error:
        raise found[error.index].line.error(str(error)) from None
