"""The one reader of tables: CSV with any separator, Markdown, a printed table, or spaces."""

from __future__ import annotations

import csv
import re

from pylogic.text.lines import COMMENT, Line, numbered_lines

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


def cells_of(line: Line, separator: str | None) -> list[str]:
    if separator is None:
        return [word.strip('"') for word in _WORD.findall(line.text)]
    try:
        cells = next(csv.reader([line.text.strip(" ")], delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise line.error(str(error)) from None
    return [cell.strip() for cell in cells]
