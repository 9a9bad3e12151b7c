"""Lines, numbers, quotes and comments as people save them, and where a fault is among them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple

from pylogic.core.errors import InvalidPuzzle

# Lines and numbers as people save them, and messages that say where a fault is.

# After a #, what makes it CLP(FD)'s: `#(A) #> #(B)`, or `#A #> #B`.
MARKED_VARIABLE = r"\(\s*+[A-Z_]\w*+\s*+\)|(?: ?\()?[A-Z_]\w*+[^#\n]{0,80}+#[=<>\\]"
COMMENT = rf"(?:%|#(?!{MARKED_VARIABLE}|N/A|[A-Z/0]+[!?][,;\t])).*"  # nor a spreadsheet's #DIV/0!

# Colours, Markdown fences, the first line of `hint`, and the last of `solve --all`.
_TRIMMINGS = re.compile(
    r"(?m)\x1b\[[0-9;]*m|^[ \t]*+```[^`\n]*+$|^Hint: [a-z].*|^[\d,]++ listed; [a-z ]++\."
)
_CONTENT = re.compile(r"^(?:[^\S\n]|[,;])*+.+", re.MULTILINE)
_WORD_OR_SIGN = re.compile(r"(?<!\S)[#%].*|\w+|-+|[,;]{1,20}|\S")
# A spreadsheet may write 14 as 14.0 or 1.4E+01, but 15.120 and 15.000 could be thousands.
_NUMBER = re.compile(r"([+-]?\d{1,2000}+)(?:[.,]00?|(?:[.,](\d{1,30}+))?[eE]([+-]?\d{1,2}))?")


class Line(NamedTuple):
    number: int
    text: str = ""

    def error(self, cause: str) -> InvalidPuzzle:
        return InvalidPuzzle(f"line {self.number}: {cause}")


def plain(text: str) -> str:
    """Without a byte order mark, other systems' line ends, and trimmings."""
    text = text.removeprefix("\N{BYTE ORDER MARK}").replace("\r\n", "\n").replace("\r", "\n")
    return _TRIMMINGS.sub("", text)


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


def line_at(text: str, position: int) -> Line:
    return Line(text.count("\n", 0, position) + 1)


def blanked(text: str) -> str:
    """What stands in for text that is skipped, so that the lines below keep their numbers."""
    return "\n" * text.count("\n") or " "


def refuse_surplus(text: str, most: int, cause: str) -> None:
    """Refuse more words and signs than any puzzle has, before the slow work of reading them."""
    if len(text) > most and (extra := next(islice(_WORD_OR_SIGN.finditer(text), most, None), None)):
        raise line_at(text, extra.start()).error(cause)


def refuse_second_solution(text: str) -> None:
    """`solve --all` heads each with its number."""
    for second in islice(re.finditer(r"(?m)^Solution \d++[ \t]*+$", text), 1, 2):
        raise line_at(text, second.start()).error(
            "a second solution begins here; give one at a time"
        )


def number_in(word: str) -> int | None:
    """The whole number that a word spells, if it does."""
    if len(word) < 20 and word.isdecimal():  # nearly every number, and much quicker
        return int(word)
    found = _NUMBER.fullmatch(word)
    if found is None:
        return None
    whole, decimals, exponent = found.groups("")
    shift = int(exponent or 0) - len(decimals)
    number, rest = divmod(int(whole + decimals + "0" * shift), int("1" + "0" * -shift))
    return None if rest else number


@contextmanager
def on_line(number: int) -> Iterator[None]:
    """Say where an error was found, unless it says so itself."""
    try:
        yield
    except InvalidPuzzle as error:
        if str(error).startswith("line "):
            raise
        raise Line(number).error(str(error)) from None


def quoted(value: object, width: int = 30) -> str:
    """A piece of the user's input for a message: short, and with control characters escaped."""
    try:
        shown = repr(value)
    except ValueError:  # Python refuses to print an integer of thousands of digits.
        shown = "a huge number"
    return shown if len(shown) <= width else f"{shown[: width - 3]}..."


# Quoted text and comments, inside which signs mean nothing.

STRING = r'"(?:[^"\\\n]|\\.)*+"'
ATOM = r"(?<!\w)'(?:[^'\\\n]|''|\\.)*+'"
QUOTED = rf"{STRING}?|{ATOM}?"  # closed or not, so that no line is searched twice

ASP_COMMENT = r"%\*(?:(?s:.*?)\*%|(?P<unclosed>(?s:.*)))|%.*"
OTHER_COMMENT = (
    rf"/\*(?s:.*?)(?:\*/|\Z)|(?:%|#(?![=<>\\/]|const\b|{MARKED_VARIABLE})|(?<![\w)])//).*"
)


def without_comments(text: str, comment: str = OTHER_COMMENT) -> str:
    def skipped(found: re.Match[str]) -> str:
        if found.lastgroup == "unclosed":
            raise line_at(text, found.start()).error("the comment is never closed")
        return found[0] if found.lastgroup else blanked(found[0])

    return re.sub(rf"(?P<kept>{QUOTED})|{comment}", skipped, text)


def unquoted(text: str) -> str:
    escape = r"\\(.)|'(')" if text[0] == "'" else r"\\(.)"
    return re.sub(escape, lambda found: "\n" if found[0] == r"\n" else found[0][1], text[1:-1])
