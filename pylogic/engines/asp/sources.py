"""The texts that make up a user's program, refused where clingo would misread them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from pylogic.engines.asp.values import INTEGERS, NAME, asp_text
from pylogic.errors import ProgramError
from pylogic.terms import Term

_BRACKET_OF_COMMENT = re.compile(r"%\*|\*%")
_NOTABLE = re.compile(
    r"""
    "(?:\\.|[^"\\\n])*" | %(?!\*).* | \#script\b(?s:.*?)\#end
    | (?P<comment> %\* )
    | (?<![\w']) (?P<number> [1-9][0-9]{9,} | 0x[0-9A-Fa-f]{8,} | 0o[0-7]{11,} | 0b[01]{32,} )
    | (?P<foreign> [^\x00-\x7f] )
    """,
    re.VERBOSE,
)


class Source(NamedTuple):
    name: str
    text: str
    folder: str  # where `#include` looks, after the working directory


def from_file(path: Path) -> Source:
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ProgramError(f"{path}:{line}: error: the file is not UTF-8 text") from None
    except OSError as error:
        raise ProgramError(f"cannot read {path}: {error.strerror}") from None
    return from_text(text, str(path), path.resolve().parent)


def from_text(text: str, name: str, folder: Path) -> Source:
    if not isinstance(text, str):
        raise TypeError(f"a program is text, not {type(text).__name__}; `consult` reads a file")
    text = re.sub("\r\n?", "\n", text.removeprefix("\ufeff"))
    if fault := _first_fault(text):
        position, cause = fault
        line = text.count("\n", 0, position) + 1
        raise ProgramError(f"{name}:{line}: error: {cause}")
    return Source(name, text, str(folder))


def from_rows(name: str, rows: Iterable[Any]) -> Source:
    if not NAME.fullmatch(name):
        raise ProgramError(f"{name!r} is not a name in ASP, which starts with a lower-case letter")
    if isinstance(rows, str | Mapping):
        raise TypeError("rows must be a collection of rows; for a mapping, pass its .items()")
    arrays_opened = (row.tolist() if hasattr(row, "tolist") else row for row in rows)
    facts = [tuple(row) if isinstance(row, tuple | list) else (row,) for row in arrays_opened]
    for number, fact in enumerate(facts, 1):
        if len(fact) != len(facts[0]):
            raise ValueError(f"row {number} has {len(fact)} values, but row 1 has {len(facts[0])}")
    return Source("<facts>", "".join(f"{asp_text(Term(name, fact))}." for fact in facts), "")


def _first_fault(text: str) -> tuple[int, str] | None:
    """What clingo would drop or wrap without a word, or could only report byte by byte."""
    if found := re.search("[\0\ud800-\udfff]", text):
        return found.start(), f"unexpected character {found[0]!r}"
    position = 0
    while found := _NOTABLE.search(text, position):
        position = found.end()
        if found["comment"]:
            position = _end_of_comment(text, position)
        elif found["foreign"]:
            return found.start(), f'{found[0]!r} can only stand in a comment or in a "string"'
        elif found["number"] and not _fits(found):
            return found.start(), f"{found[0][:40]} does not fit clingo's 32-bit integers"
    return None


def _fits(number: re.Match[str]) -> bool:
    sign = -1 if number.string.endswith("-", 0, number.start()) else 1
    return len(number[0]) <= 40 and sign * int(number[0], 0) in INTEGERS


def _end_of_comment(text: str, position: int) -> int:
    depth = 1
    for bracket in _BRACKET_OF_COMMENT.finditer(text, position):
        depth += 1 if bracket[0] == "%*" else -1
        if depth == 0:
            return bracket.end()
    return len(text)
