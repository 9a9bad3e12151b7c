"""A grid's rows of numbers and blanks, from a list of lists or from a table."""

from __future__ import annotations

import re
from collections import defaultdict
from math import factorial
from typing import NamedTuple

from pylogic.logic.errors import InvalidPuzzle
from pylogic.puzzles.grid.instance import DIGITS, MAX_NUMERALS, MAX_SIZE, Place, place_name
from pylogic.text.lines import Line, number_in, quoted
from pylogic.text.lists import has_list, read_list
from pylogic.text.quoting import without_comments
from pylogic.text.tabular import MISSING, cells_of, separator_in, table_lines
from pylogic.text.titles import Vocabulary, below_title, is_numeric, words_of

_BLANK = re.compile(rf"|_+|\.|\.\.\.|null|none|{MISSING}", re.IGNORECASE)
_VARIABLE = re.compile(r"[A-Z_]\w*")
_FIRST_ROW_HAS_NUMBER = re.compile(r"[\[(]\s*+[\[(](?:[^\[\]()]*?[,\s\"'])??[-+]?[0-9]")
_CORNERS = ("0", "1", "-1")
_PEGS = 12
_GLANCE = 120_000  # characters: the printed 9 x 9 table with the longest headers


def _has_label_in_corner(lines: list[Line]) -> bool:
    """Whether the lines make a square, with a number among the headers."""
    if len(lines) > MAX_SIZE + 1:
        return False
    separator = separator_in(lines[0].text)
    table = _without_margins([cells_of(line, separator) for line in lines])
    return all(len(row) == len(table) for row in table) and any(map(is_numeric, table[0][1:]))


VOCABULARY = Vocabulary(
    is_cell=lambda word: is_numeric(word) or _BLANK.fullmatch(word),
    claims=re.compile(r"\d\W++_\b|\d / \d.* / \d|\+[ /]?[x\xd7*]\W++\d").search,
    labelled_row=3,
    opens=_has_label_in_corner,
)


class Row(NamedTuple):
    line: Line
    values: list[int | None]


def in_list(text: str) -> list[Row]:
    table = []
    for row in read_list(text, VOCABULARY).items():
        if not row.is_list:
            raise row.unexpected("a row in brackets")
        table.append((Line(row.line), [entry.value for entry in row.items()]))
    _refuse_shared_variables(table)
    return [
        Row(line, [None if _VARIABLE.fullmatch(e) else value_of(e, line) for e in entries])
        for line, entries in table
    ]


def in_table(text: str) -> list[Row]:
    lines = _row_lines(text)
    if not lines:
        raise InvalidPuzzle("found no grid: expected a row of column headers, then the rows")
    separator = separator_in(lines[0].text)
    table = _with_corner(_without_margins([cells_of(line, separator) for line in lines]), lines[0])
    if len(table[0]) > 1 and number_in(table[0][0]) is None:
        table[0][0] = ""  # A label, such as "+/x".
    return [
        Row(line, [value_of(entry, line) for entry in entries])
        for line, entries in zip(lines, table, strict=True)
    ]


def look_like_a_grid(text: str) -> bool:
    if has_list(text) and _FIRST_ROW_HAS_NUMBER.search(without_comments(text)):
        return True
    rows = [words_of(line.text) for line in _row_lines(text[:_GLANCE])]
    words = [word for row in rows for word in row]
    could_be_pegs = len(words) == _PEGS and all(map(is_numeric, words))
    has_gaps = re.search(r"[,;\t] *+[,;\t]", text) is not None
    starts_with_headers = all(row and is_numeric(row[0]) for row in rows[1:])
    return len(rows) > 1 and starts_with_headers and (has_gaps or not could_be_pegs)


def value_of(entry: str, line: Line) -> int | None:
    if _BLANK.fullmatch(entry):
        return None
    if entry.isdecimal() and len(entry) > MAX_NUMERALS:
        raise line.error(f"{quoted(entry)} is over {MAX_NUMERALS} digits long")
    number = number_in(entry)
    if number is None:
        blanks = "_ . null None NA, or empty"
        raise line.error(f"{quoted(entry)} is neither a whole number nor a blank ({blanks})")
    # A spreadsheet saves 362880 as 3.63E+05, and no digits have that sum or product.
    is_cut_short = "e" in entry.lower() and str(number) not in re.sub("[.,]", "", entry)
    if is_cut_short and number > sum(DIGITS) and factorial(MAX_SIZE) ** MAX_SIZE % number:
        raise line.error(f"{quoted(entry)} looks rounded: save the number with all its digits")
    return number


def _refuse_shared_variables(table: list[tuple[Line, list[str]]]) -> None:
    """In Prolog a repeated variable makes its cells equal. Only the diagonal's are anyway."""
    places: dict[str, list[Place]] = defaultdict(list)
    for i, (line, entries) in enumerate(table):
        for j, entry in enumerate(entries):
            if (i, j) == (0, 0) or not _VARIABLE.fullmatch(entry) or _BLANK.fullmatch(entry):
                continue
            places[entry].append((i, j))
            if len(places[entry]) > 1 and any(row != column for row, column in places[entry]):
                raise line.error(
                    f"{quoted(entry)} is both at {place_name(places[entry][0])} and at "
                    f"{place_name((i, j))}, which would make them equal; write _ for a blank"
                )


def _row_lines(text: str) -> list[Line]:
    lines = table_lines(text)
    if lines and not below_title(lines[:-1], VOCABULARY):
        # All on one line, as on the command line: 0 5 5 / 6 _ _ / 5 _ _
        number, last = lines.pop()
        lines += [Line(number, part) for part in last.split("/") if part.strip()]
    rows = below_title(lines, VOCABULARY)
    above = text.split("\n", rows[0].number - 1)[-2:-1] if rows else []
    hashed = [Line(rows[0].number - 1, line) for line in above if re.match(r"\W*#[\s,;|]", line)]
    return hashed + rows if hashed and _has_label_in_corner(hashed + rows) else rows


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
    if number_in(headers[0]) is None or (headers[0] in _CORNERS and len(rows) > 1):
        raise line.error("the header row has one entry fewer than the rows below it")
    return [["", *headers], *rows]
