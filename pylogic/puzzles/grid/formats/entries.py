"""What every text form of a grid is made of: numbers and blanks, in rows that know their line."""

from __future__ import annotations

import re
from typing import NamedTuple

from pylogic.errors import InvalidPuzzle
from pylogic.puzzles.grid.instance import MAX_NUMERALS
from pylogic.puzzles.text import Line, quoted

# Far past any grid that is merely too large, which gets a more helpful message.
MAX_ENTRIES = 2000

# A spreadsheet may write 14 as 14.0 or 14.00, but 15.120 and 15.000 could be thousands.
_NUMBER = re.compile(r"([+-]?[0-9]+)(?:\.00?)?")
_BLANK = re.compile(r"|_+|\.|\.\.\.|null|none", re.IGNORECASE)


class Row(NamedTuple):
    line: Line
    values: list[int | None]


def is_number(entry: str) -> bool:
    return _NUMBER.fullmatch(entry) is not None


def is_blank(entry: str) -> bool:
    return _BLANK.fullmatch(entry) is not None


def value_of(entry: str, line: Line) -> int | None:
    if is_blank(entry):
        return None
    number = _NUMBER.fullmatch(entry)
    if number is None:
        raise line.error(
            f"{quoted(entry)} is neither a whole number nor a blank (_ . null None, or empty)"
        )
    if len(number[1]) > MAX_NUMERALS:
        raise line.error(f"{quoted(entry)} is over {MAX_NUMERALS} digits long")
    return int(number[1])


def line_at(text: str, position: int) -> Line:
    return Line(text.count("\n", 0, position) + 1, "")


def too_much(line: Line) -> InvalidPuzzle:
    return line.error("this is far more than one grid, which has at most 10 rows of 10 entries")
