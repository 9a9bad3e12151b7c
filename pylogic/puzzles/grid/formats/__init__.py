"""The text forms of a header grid: nested lists, tables and ASP facts."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from pylogic.errors import InvalidPuzzle
from pylogic.puzzles.grid import terminal
from pylogic.puzzles.grid.check import as_solution
from pylogic.puzzles.grid.formats import facts, lists, tables
from pylogic.puzzles.grid.formats.entries import Row
from pylogic.puzzles.grid.instance import GridSolution, HeaderGrid, InvalidRow

_MARKDOWN_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)

# These hold lists and rows of numbers too.
_OTHER_PUZZLES = re.compile(
    r"\b(?:icosoku_|xoxo_|OFF\n|(?:faces|pegs|tiles|pinned|placed)\s*+:|(?:cap|weight|vrtx)\s*+=)",
    re.I,
)

WRITERS: Mapping[str, Callable[[HeaderGrid], str]] = {
    "text": terminal.draw,
    "prolog": lists.write,
    "asp": facts.write,
}


def read(text: str, **options: object) -> HeaderGrid:
    if options:
        raise InvalidPuzzle(f"a header grid takes no option {', '.join(options)}")
    rows = _rows(text)
    with _naming_lines(rows):
        return HeaderGrid(row.values for row in rows)


def read_solution(puzzle: HeaderGrid, text: str, /) -> GridSolution:
    rows = _rows(text)
    with _naming_lines(rows):
        return as_solution(puzzle, [row.values for row in rows])


def recognises(text: str, /) -> bool:
    if _OTHER_PUZZLES.search(text):
        return False
    text = _MARKDOWN_FENCE.sub("", text)
    return facts.recognises(text) or lists.recognises(text) or tables.recognises(text)


def to_data(value: HeaderGrid | GridSolution, /) -> dict[str, Any]:
    return {"rows": [list(row) for row in value.rows]}


def from_data(data: Mapping[str, Any], /) -> HeaderGrid:
    return HeaderGrid(_rows_field(data))


def solution_from_data(puzzle: HeaderGrid, data: Mapping[str, Any], /) -> GridSolution:
    return as_solution(puzzle, _rows_field(data))


def _rows(text: str) -> list[Row]:
    text = _MARKDOWN_FENCE.sub("", text)
    if facts.recognises(text):
        return facts.read(text)
    return lists.read(text) if lists.occurs_in(text) else tables.read(text)


@contextmanager
def _naming_lines(rows: list[Row]) -> Iterator[None]:
    try:
        yield
    except InvalidRow as error:
        raise rows[error.index].line.error(str(error)) from None


def _rows_field(data: Mapping[str, Any]) -> Any:
    if list(data) != ["rows"]:
        raise InvalidPuzzle('the JSON of a header grid has one field, "rows"')
    return data["rows"]
