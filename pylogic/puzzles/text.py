"""Reading typed text line by line, keeping the line numbers for messages."""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

from pylogic.errors import InvalidPuzzle

_CONTENT = re.compile(r"^(?:[^\S\n]|[,;])*+.+", re.MULTILINE)
_MOST_NUMBERS_IN_TITLE = 6  # enough for a date and a time


class Line(NamedTuple):
    number: int
    text: str

    def error(self, cause: str) -> InvalidPuzzle:
        return InvalidPuzzle(f"line {self.number}: {cause}")


def numbered_lines(text: str) -> list[Line]:
    """The lines that hold something, numbered from 1, with their spaces kept.

    A spreadsheet saves an empty row as bare separators, so such a row counts as empty too.
    """
    lines, number, position = [], 1, 0
    for match in _CONTENT.finditer(text):
        number += text.count("\n", position, match.start())
        position = match.start()
        lines.append(Line(number, match[0]))
    return lines


def refuse_surplus(text: str, pieces: re.Pattern[str], most: int, cause: str) -> None:
    """Refuse text with more `pieces` than any puzzle has, before the slow work of reading it."""
    if surplus := next(islice(pieces.finditer(text), most, None), None):
        raise Line(text.count("\n", 0, surplus.start()) + 1, "").error(cause)


def without_title(lines: list[Line], is_title: Callable[[str], bool]) -> list[Line]:
    """The lines from the first one that is no title."""
    start = next((i for i, line in enumerate(lines) if not is_title(line.text)), len(lines))
    return lines[start:]


def has_many_numbers(line: str) -> bool:
    """More than a title has."""
    return len(re.findall(r"\b\d+\b", line)) > _MOST_NUMBERS_IN_TITLE


def quoted(value: object, width: int = 30) -> str:
    """A piece of the user's input for a message: short, and with control characters escaped."""
    try:
        shown = repr(value)
    except ValueError:  # Python refuses to print an integer of thousands of digits.
        shown = "a huge number"
    return shown if len(shown) <= width else f"{shown[: width - 3]}..."
