"""Ground terms from text, as Prolog or ASP writes them."""

from __future__ import annotations

import re
from fractions import Fraction
from typing import Any

from pylogic.logic.terms import ARGUMENT, INFIX, LIST_CELL, String, Term

_TOKEN = re.compile(
    r"""(?P<number> \d+ (?: r\d+ | \.\d+ (?:[eE][-+]?\d+)? )? )
      | (?P<name> (?: _*[a-z][\w']* | \#inf | \#sup | '(?:[^'\\]|''|\\x\w+\\|\\.)*'
                    | [-#$&*+./:<=>?@^~\\]+ ) (?P<opens>\()? )
      | (?P<string> "(?:[^"\\]|\\x\w+\\|\\.)*" ) | \w+ | \S""",
    re.VERBOSE,
)
_ESCAPE = re.compile(r"\\x([0-9a-fA-F]+)\\|\\(.)|'(')")


def parse(text: str) -> Any:
    """An atom by itself is a `Term`, as in a model. As an argument it is a `str`."""
    parser = _Parser(text)
    try:
        value = parser.term(1200)
    except RecursionError:
        raise ValueError(f"{text!r:.60} is nested too deeply") from None
    parser.expect("")
    return Term(value) if type(value) is str else value


class _Parser:
    def __init__(self, text: str) -> None:
        self._text = text
        self._tokens = list(_TOKEN.finditer(re.sub(r"(?<![-.])\.\s*\Z", "", text)))[::-1]

    def term(self, priority: int) -> Any:
        left = self._operand()
        while (name := self._next().removesuffix("(")) in INFIX and INFIX[name][0] <= priority:
            if self._tokens.pop()["opens"]:  # That bracket belongs to the right operand.
                self._tokens += _TOKEN.finditer("(")
            left = Term(name, (left, self.term(INFIX[name][2])))
        return left

    def expect(self, sign: str) -> None:
        if not self._take(sign):
            raise self._error(repr(sign) if sign else "the end")

    def _operand(self) -> Any:
        if self._take("-"):
            negated = self._operand()
            return (
                -negated if isinstance(negated, int | float | Fraction) else Term("-", (negated,))
            )
        if self._take("("):
            items, is_tuple = self._items(")")
            self.expect(")")
            return Term("", tuple(items)) if is_tuple else items[0]
        if self._take("["):
            return self._list()
        if not (self._tokens and self._tokens[-1].lastgroup):
            raise self._error("a term without variables")
        token = self._tokens.pop()
        if number := token["number"]:
            return float(number) if "." in number else _whole_or_fraction(number)
        if token["string"]:
            return String(_unquoted(token[0]))
        name = token[0].removesuffix(token["opens"] or "")
        name = _unquoted(name) if name[0] == "'" else name
        if not token["opens"]:
            return Term(name) if token[0] in ("#inf", "#sup") else name
        arguments, _ = self._items(")")
        self.expect(")")
        return Term(name, tuple(arguments))

    def _list(self) -> Any:
        items, _ = self._items("]")
        tail = self.term(ARGUMENT) if items and self._take("|") else []
        self.expect("]")
        for item in () if isinstance(tail, list) else reversed(items):
            tail = Term(LIST_CELL, (item, tail))
        return items + tail if isinstance(tail, list) else tail

    def _items(self, closing: str) -> tuple[list[Any], bool]:
        """False if it is one item without a comma."""
        items: list[Any] = []
        while self._next() != closing:
            items.append(self.term(ARGUMENT))
            if not self._take(","):
                return items, len(items) > 1
        return items, True

    def _next(self) -> str:
        return self._tokens[-1][0] if self._tokens else ""

    def _take(self, sign: str) -> bool:
        if is_next := self._next() == sign:
            del self._tokens[-1:]
        return is_next

    def _error(self, wanted: str) -> ValueError:
        found = repr(self._next()) if self._tokens else "the end"
        return ValueError(f"in {self._text!r:.60}, expected {wanted}, but found {found}")


def _whole_or_fraction(text: str) -> int | Fraction:
    return Fraction(text.replace("r", "/")) if "r" in text else int(text)


def _unquoted(text: str) -> str:
    def character(escape: re.Match[str]) -> str:
        if escape[3]:
            return "'" if text[0] == "'" else escape[0]
        return (
            chr(int(escape[1], 16))
            if escape[1]
            else {"n": "\n", "t": "\t"}.get(escape[2], escape[2])
        )

    return _ESCAPE.sub(character, text[1:-1])
