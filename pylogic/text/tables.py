"""Tables: CSV with any separator, Markdown, a printed table or spaces; their headers and totals."""

from __future__ import annotations

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from copy import copy
from itertools import islice, tee

from pylogic.core.errors import InvalidPuzzle
from pylogic.text.lines import COMMENT, Line, number_in, numbered_lines
from pylogic.text.titles import FEWEST_NUMBERS, Vocabulary, is_header, is_numeric, words_of

# The one reader of tables: CSV with any separator, Markdown, a printed table, or spaces.

BOX = "\u2500-\u257f"
MISSING = "NA"  # how R writes an empty cell

_SEPARATORS = "|;,\t"
_COMMENT = re.compile(rf"\s*+{COMMENT}")
_FRAME = re.compile(rf"(?=.*?(?:[{BOX}+]|\|\s?:?--))[{BOX}+|:=\s-]*+")
_NO_ROW = re.compile(r'[-=\s|+:",;]*+')
_WORD = re.compile(r'"[^"]*+"(?!\S)|\S+')


def is_decoration(line: str) -> bool:
    """A comment or part of a frame. Bare dashes are not, as they may be cells."""
    return bool(_COMMENT.match(line) or _FRAME.fullmatch(line))


def table_lines(text: str) -> list[Line]:
    """The lines without comments, rules and empty rows."""
    lines = numbered_lines(text)
    return [
        line for line in lines if not (_NO_ROW.fullmatch(line.text) or is_decoration(line.text))
    ]


def separator_in(line: str) -> str | None:
    """What sets apart the cells of a row that has no gaps, such as a header. None is any space."""
    outside = re.sub(r'"[^"]*+"', "x", line)
    if len(outside.split()) > 1:
        outside = outside.strip()
    return next((separator for separator in _SEPARATORS if separator in outside), None)


def separator_among(lines: list[Line], is_cell: Callable[[str], object]) -> str | None:
    """The one that leaves the fewest strange cells, so that `1,344` stays whole among tabs."""

    def strange_cells(separator: str | None) -> int:
        return sum(not is_cell(cell) for line in lines for cell in _cells(line.text, separator))

    present = (sign for sign in _SEPARATORS if sign in lines[0].text)
    return min([separator_in(lines[0].text), *present, None], key=strange_cells)


def cells_of(line: Line, separator: str | None) -> list[str]:
    if separator is None:
        return [word.strip('"') for word in _WORD.findall(line.text)]
    try:
        cells = next(csv.reader([line.text.strip(" ")], delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise line.error(str(error)) from None
    return [cell.strip() for cell in cells]


# The header of a table of puzzles, and which lines below it are rows.

# Such a line is no row of a table: it is JSON, code, or has its own names.
NAMES_ITS_PARTS = re.compile(r"\s*+(?:\{|\?-|\w++(?:\s*+=|\()|[A-Za-z]\s*+:)")

_COMMENT_SIGN = re.compile(r'\s*+(?:%++|#++(?![,;\t"]))\s*+')
_HASH_HEADING = re.compile(r'(?<![^\s,;|"])#(?![^\s,;|"])')
_HASH_ID = re.compile(r'^([\s"|]*+)#(?=\w)')
_LINES_AHEAD = 20
_MOST_OTHER_COLUMNS = 2  # in a row of totals, such as a count or a mean


def has_shape_of(line: str, row: str) -> bool:
    """Whether it has too many numbers for a title, or one in a line of as many cells as `row`."""
    separator = separator_in(row)
    cells = _cells(line, separator)
    numbers = sum(is_numeric(cell) is not None for cell in cells)
    is_as_wide = separator and len(cells) >= len(_cells(row, separator)) > FEWEST_NUMBERS
    return numbers >= (1 if is_as_wide else FEWEST_NUMBERS)


def uncommented(lines: Iterable[str], vocabulary: Vocabulary) -> Iterator[str]:
    """NumPy writes its header as a comment, and a `#` may head a column of ids or start each."""
    header, has_rows = "", False
    for line in (rest := tee(lines, 1)[0]):
        if vocabulary.columns and is_header(line, vocabulary):
            if (sign := _COMMENT_SIGN.match(line)) and (has_rows or not header):
                below = islice(copy(rest), _LINES_AHEAD)
                line = _commented_header(line[sign.end() :], below, vocabulary) or line
            if not _COMMENT_SIGN.match(line):
                header, has_rows = (line := _HASH_HEADING.sub("id", line)), False
        elif header and ("#" in line or not has_rows) and has_shape_of(line, header):
            has_rows = True
            first_column = _cells(header.strip("| "), separator_in(header))[0]
            if _column(first_column) not in vocabulary.columns:
                line = _HASH_ID.sub(r"\1", line)
        yield line


class ColumnSums:
    """Tells a spreadsheet's row of totals from the rows above it."""

    def __init__(self) -> None:
        self._sums: Counter[int] = Counter()  # by column
        self._terms: Counter[int] = Counter()

    def is_total(self, line: str) -> bool:
        """Any other row is added. They line up on the right, since a total may have a label."""
        cells = reversed(_cells(line, separator_in(line)))
        numbers = {column: n for column, cell in enumerate(cells) if (n := number_in(cell))}
        summed = sum(n == self._sums[c] and self._terms[c] > 1 for c, n in numbers.items())
        if summed > FEWEST_NUMBERS and summed >= len(numbers) - _MOST_OTHER_COLUMNS:
            return True
        self._sums.update(numbers)
        self._terms.update(numbers.keys())
        return False


def _commented_header(text: str, below: Iterable[str], vocabulary: Vocabulary) -> str | None:
    """The header that fits the next row. None if the comment does not name every column once."""
    names = [word for word in words_of(text) if _column(word) in vocabulary.columns]
    rows = (line for line in below if has_shape_of(line, text) or has_shape_of(line, line))
    row = next((row for row in rows if _HASH_ID.match(row) or not _COMMENT_SIGN.match(row)), "")
    if sorted(map(_column, names)) != sorted(vocabulary.columns) or not row:
        return None
    if NAMES_ITS_PARTS.match(row) or vocabulary.claims(row):
        return None
    separator = separator_in(row)
    cells = _cells(text, separator)
    surplus = len(_cells(row, separator)) - len(cells)
    if surplus in (0, 1) and set(names) <= set(cells):  # With one more cell, the # was a heading.
        return f"id{separator or ' '}" * surplus + text
    return (separator or " ").join(names)


def _column(word: str) -> str:
    return word.lower().rpartition("_")[2]


def _cells(line: str, separator: str | None) -> list[str]:
    try:
        return cells_of(Line(0, line), separator) or [""]
    except InvalidPuzzle:
        return [line]
