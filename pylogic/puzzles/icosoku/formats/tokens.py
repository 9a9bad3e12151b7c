"""Cutting text into tokens that know their line, and stepping through them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

from pylogic.errors import InvalidPuzzle
from pylogic.puzzles.icosoku.surface import MAX_FACES
from pylogic.puzzles.text import quoted

T = TypeVar("T")

_MAX_DIGITS = 20  # Far past any limit, and short enough to convert at once.


class Token(NamedTuple):
    kind: str
    text: str
    line: int

    def error(self, cause: str) -> InvalidPuzzle:
        return InvalidPuzzle(f"line {self.line}: {cause}")

    def unexpected(self, wanted: str) -> InvalidPuzzle:
        found = "the end" if self.kind == "end" else quoted(self.text)
        return self.error(f"expected {wanted}, found {found}")

    def require_room(self, entries: int, per_face: int) -> None:
        """Stop reading a list that is already too long for any solid."""
        if entries > per_face * MAX_FACES:
            raise self.error(f"the list is too long: the limit is {MAX_FACES:,} faces")

    def number(self) -> int:
        digits = self.text.removesuffix(".0")  # as a table of floats holds it
        if not (digits.isdecimal() and len(digits) <= _MAX_DIGITS):
            raise self.unexpected("a whole number from 0 to 2,147,483,647")
        return int(digits)


def tokens_of(text: str, pattern: re.Pattern[str], line: int = 1) -> Iterator[Token]:
    """A token's kind is the name of the group that matched it. The kind "skip" is left out."""
    for match in pattern.finditer(text):
        if match.lastgroup != "skip":
            yield Token(str(match.lastgroup), match[0], line)
        line += match[0].count("\n")


@contextmanager
def on_line(line: int) -> Iterator[None]:
    """Say where an error was found, unless it says so itself."""
    try:
        yield
    except InvalidPuzzle as error:
        if str(error).startswith("line "):
            raise
        raise InvalidPuzzle(f"line {line}: {error}") from None


class Cursor:
    def __init__(self, text: str, pattern: re.Pattern[str]) -> None:
        self._rest = tokens_of(text, pattern)
        self._end = Token("end", "", text.rstrip().count("\n") + 1)
        self.ahead = next(self._rest, self._end)

    def take(self) -> Token:
        taken, self.ahead = self.ahead, next(self._rest, self._end)
        return taken

    def skip(self, *texts: str) -> bool:
        """Take the next token if it is one of these."""
        found = self.ahead.text in texts
        if found:
            self.take()
        return found

    def expect(self, *texts: str) -> None:
        """Take these tokens, one after the other."""
        for text in texts:
            if not self.skip(text):
                raise self.ahead.unexpected(repr(text))

    def number(self) -> int:
        return self.take().number()

    def listed(self, item: Callable[[], T], brackets: str = "[]") -> list[T]:
        """Items between brackets, with commas between them and perhaps one after."""
        opening, closing = brackets[0], brackets[1]
        self.expect(opening)
        items = []
        while not self.skip(closing):
            items.append(item())
            self.ahead.require_room(len(items), per_face=1)
            if self.ahead.text != closing and not self.skip(","):
                raise self.ahead.unexpected(f"',' or {closing!r}")
        return items

    def triple(self, item: Callable[[], T]) -> tuple[T, T, T]:
        start = self.ahead
        items = self.listed(item)
        if len(items) != 3:
            raise start.error(f"a face or a tile has 3 corners, not {len(items)}")
        return items[0], items[1], items[2]


def unquoted(text: str) -> str:
    """What stands between the quotes, where a backslash keeps the next character as it is."""
    return re.sub(r"\\(.)", r"\1", text[1:-1])
