"""A grid as a list of lists in Prolog, JSON or Python: bare, or inside a query or a call.

The three languages agree on so little text that one small reader serves them, and needs no
engine. Whatever else surrounds the list is refused, as it might change the puzzle.
"""

from __future__ import annotations

import re
from collections import defaultdict

from pylogic.errors import InvalidPuzzle
from pylogic.puzzles.grid.formats.entries import (
    MAX_ENTRIES,
    Row,
    is_blank,
    line_at,
    too_much,
    value_of,
)
from pylogic.puzzles.grid.instance import HeaderGrid, Place, place_name
from pylogic.puzzles.text import Line, quoted

_MAX_TITLE_LINES = 100

_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|(?:%|#(?![=<>\\/])|//)[^\n]*", re.DOTALL)
_START = re.compile(r"[\[(]\s*+[\[(]\s*+[^\s\[\](),]*+\s*+[,\]]")
_OPENING = re.compile(r"\s*+(?:[?:]-\s*+)?(?:(?P<name>\w++)\s*+=\s*+|[\w.:]++\(\s*+){0,9}+")
_ROW = re.compile(r"\s*+(?:\[(?P<list>[^\[\]()]*+)\]|\((?P<tuple>[^\[\]()]*+)\))")
_COMMA = re.compile(r"\s*+,")
_END = re.compile(r"\s*+[\])]")
_CLOSING = r"[\s)]*+(?:,\s*+(?:(?:[\w:]++\(\s*+)++{name}\b|nl\b)[\s)]*+)*+[.;]?\s*+"
_VARIABLE = re.compile(r"[A-Z_]\w*")
_FIRST_ROW_HAS_NUMBER = re.compile(r"[^\])]*?[,\[(\s\"'][0-9]")


def occurs_in(text: str) -> bool:
    return _start(_without_comments(text)) is not None


def recognises(text: str) -> bool:
    text = _without_comments(text)
    start = _start(text)
    return start is not None and _FIRST_ROW_HAS_NUMBER.match(text, start) is not None


def read(text: str) -> list[Row]:
    text = _without_comments(text)
    start = _start(text)
    assert start is not None
    name = _read_opening(text[:start])
    table, end = _read_lists(text, start + 1)
    closing = re.compile(_CLOSING.format(name=name)).match(text, end)
    if closing and closing.end() < len(text):
        raise _unexpected(text, closing.end(), "nothing after the grid but a goal that solves it")
    _refuse_shared_variables(table)
    return [
        Row(line, [None if _VARIABLE.fullmatch(e) else value_of(e, line) for e in entries])
        for line, entries in table
    ]


def write(puzzle: HeaderGrid) -> str:
    """A query for the toplevel: `swipl prolog/solve.pl < FILE`."""
    rows = (",".join("_" if cell is None else str(cell) for cell in row) for row in puzzle.rows)
    lists = ",\n          ".join(f"[{row}]" for row in rows)
    return f"Puzzle = [{lists}],\nonce(puzzle_solution(Puzzle)).\n"


def _without_comments(text: str) -> str:
    return _COMMENT.sub(lambda comment: " " + "\n" * comment[0].count("\n"), text)


def _start(text: str) -> int | None:
    """Where the outer list opens. `[solve].` and `f([a, b])` hold no list of lists."""
    for found in _START.finditer(text):
        follows_name = re.fullmatch(r"\w\(", text[max(found.start() - 1, 0) : found.start() + 1])
        if not follows_name:
            return found.start()
    return None


def _read_opening(text: str) -> str:
    """Skips titles and earlier queries. Gives the name that the grid gets, if any."""
    for count, line in enumerate(re.finditer(r"\S.*", text)):
        position = line.start()
        if count > _MAX_TITLE_LINES:
            raise too_much(line_at(text, position))
        if opening := _OPENING.fullmatch(text, position):
            return opening["name"] or "_"
        continues = line.end() == len(text) or re.search(r"=.*,\s*+$", line[0][-200:])
        if continues:
            raise _unexpected(text, position, "nothing before the grid but its name or a title")
    return "_"


def _read_lists(text: str, position: int) -> tuple[list[tuple[Line, list[str]]], int]:
    table: list[tuple[Line, list[str]]] = []
    count = 0
    while not (end := _END.match(text, position)):
        row = _ROW.match(text, position)
        if row is None:
            raise _unexpected(text, position, "a row in brackets, or the end of the list")
        group = row.lastgroup or 0
        line = line_at(text, row.start(group))
        count += row[group].count(",") + 1
        if count > MAX_ENTRIES:
            raise too_much(line)
        table.append((line, _entries(row[group])))
        comma = _COMMA.match(text, row.end())
        position = (comma or row).end()
        if not comma and not _END.match(text, position):
            raise _unexpected(text, position, "a comma, or the end of the list")
    return table, end.end()


def _entries(text: str) -> list[str]:
    entries = [entry.strip() for entry in text.split(",")]
    if not entries[-1] and all(entries[1:-1]):
        entries.pop()  # Python's trailing comma, unless this row writes its blanks as nothing.
    return [re.sub(r"""^(["'])(.*)\1$""", r"\2", entry) for entry in entries]


def _refuse_shared_variables(table: list[tuple[Line, list[str]]]) -> None:
    """In Prolog a repeated variable makes its cells equal. Only the diagonal's are anyway."""
    places: dict[str, list[Place]] = defaultdict(list)
    for i, (line, entries) in enumerate(table):
        for j, entry in enumerate(entries):
            if (i, j) == (0, 0) or is_blank(entry) or not _VARIABLE.fullmatch(entry):
                continue
            places[entry].append((i, j))
            if len(places[entry]) > 1 and any(row != column for row, column in places[entry]):
                raise line.error(
                    f"{quoted(entry)} is both at {place_name(places[entry][0])} and at "
                    f"{place_name((i, j))}, which would make them equal; write _ for a blank"
                )


def _unexpected(text: str, position: int, expected: str) -> InvalidPuzzle:
    rest = text[position:].lstrip()
    found = quoted(rest.partition("\n")[0]) if rest else "the end of the text"
    line = line_at(text, len(text) - len(rest) if rest else len(text.rstrip()))
    return line.error(f"expected {expected}, but found {found}")
