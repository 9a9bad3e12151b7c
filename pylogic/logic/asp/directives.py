"""Finds the directives of a program's text, by the rules of clingo's lexer."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from pylogic.logic.asp.values import INTEGERS
from pylogic.logic.errors import ProgramError

STRING = re.compile(r'"(?:[^"\\\n]|\\["\\n])*"')
_COMMENT = r"(?P<block> %\* ) | (?P<line> %.* | \#!.* )"
_LONG_NUMBER = r"[1-9][0-9]{9,} | 0x[0-9A-Fa-f]{8,} | 0o[0-7]{11,} | 0b[01]{32,}"
_IN_BLOCK_COMMENT = re.compile(r"%\*|\*%|%.*")
_IN_DIRECTIVE = re.compile(rf"{STRING.pattern} | {_COMMENT} | \S", re.VERBOSE)
_NOTABLE = re.compile(
    rf"""
    {STRING.pattern} | {_COMMENT}
    | \#(?P<keyword> include | program | heuristic | project | theory | script ) \b
    | (?<![\w']) (?P<number> {_LONG_NUMBER} )
    | (?P<stray> [^\x00-\x7f] | " )
    """,
    re.VERBOSE,
)


class Directive(NamedTuple):
    """Only `#include` and `#program` have an `argument`. It is without spaces and comments."""

    keyword: str
    argument: str
    line: int
    start: int
    end: int


class _MisreadError(Exception):
    """Has a position and a cause."""


def directives(text: str, name: str) -> list[Directive]:
    """Refuses what clingo would drop or wrap without a word, or could only report byte by byte."""
    found, line, counted = [], 1, 0
    try:
        for keyword, argument, start, end in _scan(text):
            line, counted = line + text.count("\n", counted, start), start
            found.append(Directive(keyword, argument, line, start, end))
    except _MisreadError as fault:
        position, cause = fault.args
        line = text.count("\n", 0, position) + 1
        raise ProgramError(f"{name}:{line}: error: {cause}") from None
    return found


def _scan(text: str) -> Iterator[tuple[str, str, int, int]]:
    if found := re.search("[\0\ud800-\udfff]", text):
        raise _MisreadError(found.start(), f"unexpected character {found[0]!r}")
    position = 0
    while found := _NOTABLE.search(text, position):
        start, position = found.span()
        if found["block"]:
            position = _end_of_comment(text, position)
        elif found["keyword"] in ("include", "program"):
            argument, end = _argument(text, position)
            yield found["keyword"], argument, start, end
        elif found["keyword"]:
            if found["keyword"] == "script" and (position := text.find("#end", position)) < 0:
                raise _MisreadError(start, "lexer error, this #script has no #end")
            yield found["keyword"], "", start, position
        elif found["stray"] or (found["number"] and not _fits(found)):
            raise _MisreadError(start, _cause(found))


def _argument(text: str, position: int) -> tuple[str, int]:
    """What stands before the next full stop, and the position after that."""
    tokens: list[str] = []
    while found := _IN_DIRECTIVE.search(text, position):
        position = found.end()
        if found[0] == ".":
            return "".join(tokens), position
        if found["block"]:
            position = _end_of_comment(text, position)
        elif not found["line"]:
            tokens.append(found[0])
    return "", position


def _end_of_comment(text: str, position: int) -> int:
    depth = 1
    for token in _IN_BLOCK_COMMENT.finditer(text, position):
        depth += {"%*": 1, "*%": -1}.get(token[0], 0)
        if depth == 0:
            return token.end()
    raise _MisreadError(position, "lexer error, this %* comment is not closed")


def _fits(number: re.Match[str]) -> bool:
    sign = -1 if number.string.endswith("-", 0, number.start()) else 1
    return len(number[0]) <= 40 and sign * int(number[0], 0) in INTEGERS


def _cause(found: re.Match[str]) -> str:
    if found["number"]:
        return f"{found[0][:40]} does not fit clingo's 32-bit integers"
    if found[0] == '"':
        return r"lexer error, a string must end on its line, and can escape only \", \\ and \n"
    return f'{found[0]!r} can only stand in a comment or in a "string"'
