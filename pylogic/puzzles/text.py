"""Reading typed text line by line, keeping the line numbers for messages."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple

from pylogic.errors import InvalidPuzzle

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
    lines = enumerate(text.split("\n"), 1)
    return [Line(n, line) for n, line in lines if line.replace(",", "").replace(";", "").strip()]


def without_title(lines: list[Line], is_title: Callable[[str], bool]) -> list[Line]:
    """The lines from the first one that is no title."""
    start = next((i for i, line in enumerate(lines) if not is_title(line.text)), len(lines))
    return lines[start:]


def has_many_numbers(line: str) -> bool:
    """More than a title has."""
    return len(re.findall(r"\b\d+\b", line)) > _MOST_NUMBERS_IN_TITLE


def quoted(value: object, width: int = 30) -> str:
    """A piece of the user's input for a message: short, and with control characters escaped."""
    shown = repr(value)
    return shown if len(shown) <= width else f"{shown[: width - 3]}..."
