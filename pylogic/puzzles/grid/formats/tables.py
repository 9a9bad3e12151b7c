"""A grid with a row on each line: the printed table, Markdown, CSV, TSV, or spaces."""

from __future__ import annotations

import csv
import re
from itertools import islice

from pylogic.errors import InvalidPuzzle
from pylogic.puzzles.grid.formats.entries import (
    MAX_ENTRIES,
    Row,
    is_blank,
    is_number,
    line_at,
    too_much,
    value_of,
)
from pylogic.puzzles.text import Line, numbered_lines, without_title

_SEPARATORS = "|;,\t"
_RULE_OR_COMMENT = re.compile(r'[\s|+:]*+[-=][-=\s|+:]*+|\s*+[#%].*|[\s",;|]*+')
_WORD = re.compile(r'[^\s|;,"]+')
_CORNERS = ("0", "1", "-1")
_PEGS = 12
_LARGEST_TABLE = 110_000  # Characters: the printed 9 x 9 table with the longest headers.


def read(text: str) -> list[Row]:
    end = _end_of_room(text)
    if end < len(text):
        raise too_much(line_at(text, end))
    lines = _table_lines(text)
    if not lines:
        raise InvalidPuzzle("found no grid: expected a row of column headers, then the rows")
    if sum(len(line.text.strip()) for line in lines) > _LARGEST_TABLE:
        raise too_much(lines[0])
    separator = _separator(lines[0].text)
    table = [_split(line, separator) for line in lines]
    table = _with_corner(_without_margins(table), lines[0])
    if len(table[0]) > 1 and not is_number(table[0][0]):
        table[0][0] = ""  # A label, such as "+/x".
    return [
        Row(line, [value_of(entry, line) for entry in entries])
        for line, entries in zip(lines, table, strict=True)
    ]


def recognises(text: str) -> bool:
    rows = [_words(line.text) for line in _table_lines(text[: _end_of_room(text)])]
    words = [word for row in rows for word in row]
    could_be_pegs = len(words) == _PEGS and all(map(is_number, words))
    has_gaps = re.search(r"[,;\t] *[,;\t]", text) is not None
    starts_with_headers = all(row and is_number(row[0]) for row in rows[1:])
    return len(rows) > 1 and starts_with_headers and (has_gaps or not could_be_pegs)


def _end_of_room(text: str) -> int:
    surplus = islice(re.finditer(r"[^\s,;].*", text), MAX_ENTRIES, None)
    return next((line.start() for line in surplus), len(text))


def _table_lines(text: str) -> list[Line]:
    lines = [line for line in numbered_lines(text) if not _RULE_OR_COMMENT.fullmatch(line.text)]
    if lines and not without_title(lines[:-1], _is_title):
        # All on one line, as on the command line: 0 5 5 / 6 _ _ / 5 _ _
        number, last = lines.pop()
        lines += [Line(number, part) for part in last.split("/", MAX_ENTRIES) if part.strip()]
    return without_title(lines, _is_title)


def _words(text: str) -> list[str]:
    return [word[0] for word in islice(_WORD.finditer(text), 50)]


def _is_title(text: str) -> bool:
    """One odd word among numbers is more likely a label in the corner, or a slip."""
    words = _words(text)
    odd = [word for word in words if not is_number(word) and not is_blank(word)]
    if len(odd) != 1:
        return bool(odd)
    return len(words) < (2 if odd[0][0].isdigit() else 4)


def _separator(header_row: str) -> str | None:
    """The header row has no gaps, so it shows what separates the entries. None is any space."""
    if len(_words(header_row)) > 1:
        header_row = header_row.strip()
    return next((separator for separator in _SEPARATORS if separator in header_row), None)


def _split(line: Line, separator: str | None) -> list[str]:
    if separator is None:
        return [word.strip('"') for word in line.text.split()]
    text = line.text.strip(" ")
    try:
        fields = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise line.error(str(error)) from None
    return [field.strip() for field in fields]


def _without_margins(table: list[list[str]]) -> list[list[str]]:
    """Drops the empty entries that a frame or a spreadsheet puts left and right of every row."""
    left = min(_leading_gaps(row) for row in table)
    table = [row[left:] for row in table]
    frame = _leading_gaps(table[0][::-1])
    width = max(len(table[0]) - frame, len(table))
    rows = []
    for row in table:
        # The frame goes first: a row with an entry missing must not pass it off as a blank.
        gaps = _leading_gaps(row[::-1])
        rows.append(row[: len(row) - min(gaps, max(frame, len(row) - width))])
    return rows


def _leading_gaps(row: list[str]) -> int:
    return next((i for i, entry in enumerate(row) if entry), len(row))


def _with_corner(table: list[list[str]], line: Line) -> list[list[str]]:
    headers, *rows = table
    if len(headers) != len(rows) or any(len(row) != len(rows) + 1 for row in rows) or not rows:
        return table
    if not is_number(headers[0]) or (headers[0] in _CORNERS and len(rows) > 1):
        raise line.error("the header row has one entry fewer than the rows below it")
    return [["", *headers], *rows]
