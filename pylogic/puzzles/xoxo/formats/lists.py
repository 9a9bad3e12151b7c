"""Rows in brackets: Python, JSON, or a query for prolog/xoxo.pl. Nothing in them is run."""

from __future__ import annotations

import re
from collections.abc import Iterator

from pylogic.puzzles.text import Line, quoted
from pylogic.puzzles.xoxo.formats import typed
from pylogic.puzzles.xoxo.instance import Xoxo
from pylogic.puzzles.xoxo.pieces import EMPTY

_START = re.compile(r"""\[(?:[^\[\],]*+,){4}|\[\s*+["'\[]|\bXoxo(?:Solution)?\((?!\))""")
_TOKEN = re.compile(r"""[%#].*|"[^"]*+"|'[^']*+'|\w+|\.\.\.|\?-|[^\s,]""")
_BLANK = re.compile(r"""_\d*|None|null|\.\.\.|[.-]|(["'])[._ -]?\1""")
# Any other goal would change the query's meaning, so it is refused and not skipped.
_AROUND_ROWS = re.compile(
    r"[()=.]|\?-|[A-Z]\w+|rows|board|xoxo_solution|xoxo_constraints|maplist|portray_clause"
)


def recognises(text: str) -> bool:
    return _first_line(text.split("\n")) is not None


def rows(text: str) -> list[Line]:
    lines = text.split("\n")
    first = _first_line(lines) or 0
    tokens = (
        Line(number, token)
        for number, line in enumerate(lines[first:], first + 1)
        for token in _TOKEN.findall(line)
        if token[0] not in "%#"
    )
    return [*typed.written_rows("\n".join(lines[:first])), *_rows_among(tokens)]


def write(board: Xoxo) -> str:
    lists = (f"[{','.join(row.lower().replace(EMPTY, '_'))}]" for row in board.rows)
    return "Rows = [" + ",\n        ".join(lists) + "],\nxoxo_solution(Rows)."


def _first_line(lines: list[str]) -> int | None:
    """The index of the line on which the lists start."""
    for index, line in enumerate(lines):
        code = line.partition("%")[0].partition("#")[0].rstrip()
        if _START.search(code) or code.endswith("["):
            return index
    return None


def _rows_among(tokens: Iterator[Line]) -> Iterator[Line]:
    """A row is a string of several cells, or an innermost list of single ones."""
    opened: Line | None = None
    cells: list[str] = []
    for token in tokens:
        text = token.text
        if text == "[":
            if cells:
                raise token.error("a list starts inside a row")
            opened = token
        elif text == "]":
            if opened and cells:
                yield Line(opened.number, "".join(cells))
            opened, cells = None, []
        elif len(text) > len("'Z'") and text[0] in "\"'" and not cells:
            yield from (Line(token.number, row.text) for row in typed.written_rows(text[1:-1]))
        elif opened:
            cells.append(_cell(token))
        elif not (_AROUND_ROWS.fullmatch(text) or (text.isupper() and len(text) == 1)):
            raise token.error(f"{quoted(text)} is no part of a board")
    if opened:
        raise opened.error("this list is never closed")


def _cell(token: Line) -> str:
    if _BLANK.fullmatch(token.text):
        return EMPTY
    letter = token.text.strip("\"'")
    if len(letter) != 1 or not letter.isalnum():
        raise token.error(f"{quoted(token.text)} is neither one letter nor a blank")
    return letter
