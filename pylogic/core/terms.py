"""The values that Prolog and ASP share with Python, and their text.

Any object with a method `_as_term_()` stands in Prolog for the value that this returns.
"""

from __future__ import annotations

import itertools
import math
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date, time, timedelta
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from typing import Any, NoReturn

LIST_CELL = "[|]"


class String(str):
    """Text in double quotes. A plain `str` stands for an atom."""

    __slots__ = ()

    def __repr__(self) -> str:
        return f"String({super().__repr__()})"

    # A model may hold bare numbers and strings, and must sort all the same.
    def __lt__(self, other: Any) -> bool:
        return False if isinstance(other, int) else super().__lt__(other)

    def __gt__(self, other: Any) -> bool:
        return True if isinstance(other, int) else super().__gt__(other)


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Term:
    """A compound term, or an atom of an answer set: `Term("f", (1, "a"))` is `f(1, a)`.

    Terms sort in Prolog's standard order, among themselves and among numbers, text and lists.
    """

    name: str
    args: tuple[Any, ...] = ()

    def __post_init__(self) -> None:
        if not (isinstance(self.name, str) and isinstance(self.args, tuple)):
            raise TypeError('a Term is a name and a tuple of arguments, as in Term("f", (1,))')

    @staticmethod
    def parse(text: str) -> Any:
        """The term that the text spells, as in `Term.parse("on(a, 1)")`. It has no variables."""
        return parse(text)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Term):
            return NotImplemented
        return (
            self.name == other.name
            and self.args == other.args
            and _same_kind(self.args, other.args)
        )

    def __lt__(self, other: object) -> bool:
        return standard_order(self) < standard_order(other)

    def __le__(self, other: object) -> bool:
        return standard_order(self) <= standard_order(other)

    def __gt__(self, other: object) -> bool:
        return standard_order(self) > standard_order(other)

    def __ge__(self, other: object) -> bool:
        return standard_order(self) >= standard_order(other)

    def __hash__(self) -> int:
        try:
            return hash((self.name, self.args))
        except TypeError:  # An argument is a list.
            return hash((self.name, len(self.args)))

    def __repr__(self) -> str:
        return f"Term({self.name!r}, {self.args!r})" if self.args else f"Term({self.name!r})"

    def __str__(self) -> str:
        return term_text(self)


@dataclass(frozen=True, slots=True, repr=False)
class Domain:
    """The integers that a CLP(FD) variable may still take. A bound of None is no bound."""

    intervals: tuple[tuple[int | None, int | None], ...]

    @classmethod
    def union(cls, intervals: Iterable[tuple[int | None, int | None]]) -> Domain:
        merged: list[tuple[int | None, int | None]] = []
        for low, high in sorted(intervals, key=lambda it: -math.inf if it[0] is None else it[0]):
            if merged and ((last := merged[-1][1]) is None or low is None or low <= last + 1):
                low, high = (
                    merged.pop()[0],
                    None if last is None or high is None else max(last, high),
                )
            merged.append((low, high))
        return cls(tuple(merged))

    def __iter__(self) -> Iterator[int]:
        for low, high in self.intervals:
            if low is None:
                raise ValueError(f"{self} has no least value to start from")
            yield from itertools.count(low) if high is None else range(low, high + 1)

    def __contains__(self, value: object) -> bool:
        return isinstance(value, int) and any(
            (low is None or low <= value) and (high is None or value <= high)
            for low, high in self.intervals
        )

    def __len__(self) -> int:
        size = 0
        for low, high in self.intervals:
            if low is None or high is None:
                raise OverflowError(f"{self} is infinite")
            size += high - low + 1
        return size

    def __bool__(self) -> bool:
        return True

    def __repr__(self) -> str:
        return "\\/".join(
            str(low)
            if low == high is not None
            else f"{'inf' if low is None else low}..{'sup' if high is None else high}"
            for low, high in self.intervals
        )


@dataclass(slots=True, eq=False, repr=False)
class Variable:
    """An unbound Prolog variable. Two are the same variable when they are the same object."""

    name: str = "_"
    domain: Domain | None = field(default=None, init=False)
    # The residual goals of its answer, posted again when the variable goes back into a query.
    _goals: list[Term] = field(default_factory=list, init=False)

    def __repr__(self) -> str:
        return self.name if self.domain is None else f"{self.name} in {self.domain}"


class TaggedDict(dict[str | int, Any]):
    """A Prolog dict with a tag, such as `point{x:1}`."""

    def __init__(self, tag: object, items: Mapping[str | int, Any]) -> None:
        super().__init__(items)
        self.tag = tag

    def __repr__(self) -> str:
        return f"TaggedDict({self.tag!r}, {super().__repr__()})"


@dataclass(frozen=True, slots=True, repr=False)
class Handle:
    """A value that only Prolog can hold, such as a stream or a cyclic term, to be passed back."""

    text: str
    _form: object = field(compare=False)

    def __repr__(self) -> str:
        return self.text

    def __reduce__(self) -> NoReturn:
        raise TypeError(f"{self.text} exists only in this process, and cannot be pickled or copied")


def _same_kind(left: Any, right: Any) -> bool:
    """Of two values that Python finds equal: logic tells `"a"` from `a`, and 1.0 from 1."""
    if isinstance(left, list | tuple):
        return all(map(_same_kind, left, right))
    return type(left) is type(right) or not (
        isinstance(left, String | float) or isinstance(right, String | float)
    )


def standard_order(value: object) -> list[tuple[Any, ...]]:
    """A key for sorting as msort/2 does. It is flat, so that depth is no limit."""
    key: list[tuple[Any, ...]] = []
    pending: list[Any] = [value]
    while pending:
        part = pending.pop()
        if isinstance(part, Term) and part.args:
            key.append((_COMPOUND, len(part.args), part.name))
            pending += part.args[::-1]
        elif isinstance(part, list | tuple) and part:
            pending.append([])
            for element in reversed(part):
                pending += element, _CELL
        else:
            key.append(_atomic_order(part))
    return key


_VARIABLE, _NUMBER, _STRING, _OTHER, _ATOM, _COMPOUND = range(6)
_CELL = object()


def _atomic_order(value: Any) -> tuple[Any, ...]:
    if isinstance(value, Term):
        return _ATOM, value.name
    if isinstance(value, str | bool):
        text = value if isinstance(value, str) else str(value).lower()
        return _STRING if isinstance(value, String) else _ATOM, text
    if isinstance(value, float):  # NaN comes first, and a float before the integer that it equals.
        return (_NUMBER,) if math.isnan(value) else (_NUMBER, value, math.copysign(1, value))
    if hasattr(value, "denominator"):
        return _NUMBER, value, 2
    if value is _CELL:
        return _COMPOUND, 2, LIST_CELL
    return (_VARIABLE, id(value)) if isinstance(value, Variable) else (_OTHER, repr(value or []))


INFIX = {
    name: (priority, priority - (kind[0] == "x"), priority - (kind[2] == "x"))
    for priority, kind, names in [
        (1200, "xfx", ":- -->"),
        (1100, "xfy", ";"),
        (1050, "xfy", "->"),
        (1000, "xfy", ","),
        (700, "xfx", r"= \= == \== < > =< >= =:= =\= is in ins #= #\= #< #> #=< #>="),
        (500, "yfx", r"+ - /\ \/"),
        (450, "xfx", ".."),
        (400, "yfx", "* / // mod"),
        (200, "xfy", "^ :"),
    ]
    for name in names.split()
}
ARGUMENT = 999
_SYMBOLS = "#$&*+-./:<=>?@^~\\"
_ESCAPES = {code: f"\\x{code:x}\\" for code in [*range(32), 127]} | {10: "\\n", 92: "\\\\"}


def term_text(value: object) -> str:
    """Prolog text for a value. Whatever an atom or a string holds, it stays one token."""
    return _text(value, 1200)


def _text(value: Any, priority: int) -> str:
    match value:
        case Term():
            return _compound_text(value, priority)
        case str():
            return _quoted(value)
        case bool():
            return str(value).lower()
        case float():
            return _float_text(value)
        case list() | tuple():
            return f"[{_arguments_text(value)}]"
        case dict():
            pairs = ",".join(f"{_text(k, 0)}: {_text(v, 199)}" for k, v in value.items())
            return f"{_text(getattr(value, 'tag', ...), 0)}{{{pairs}}}"
    return _other_text(value)


def _other_text(value: Any) -> str:
    if value is None or value is ...:
        return "_"
    if isinstance(value, Variable):
        return value.name
    if hasattr(type(value), "_as_term_"):
        return term_text(value._as_term_())
    if getattr(value, "denominator", 1) != 1:
        return f"{term_text(value.numerator)}r{term_text(value.denominator)}"
    try:
        return str(value)
    except ValueError:  # Python refuses an integer of over 4,300 digits, but not a Decimal.
        from decimal import Decimal

        return f"{Decimal(int(value)):f}"


def _quoted(text: str) -> str:
    if not isinstance(text, String) and re.fullmatch(r"[a-z][a-zA-Z0-9_]*", text):
        return text
    quote = '"' if isinstance(text, String) else "'"
    return quote + text.translate(_ESCAPES).replace(quote, "\\" + quote) + quote


def _float_text(value: float) -> str:
    if math.isfinite(value):
        return re.sub(r"^(-?\d+)e", r"\1.0e", repr(value))
    return "1.5NaN" if math.isnan(value) else f"{math.copysign(1, value)}Inf"


def _arguments_text(values: list[Any] | tuple[Any, ...]) -> str:
    return ",".join(_text(value, ARGUMENT) for value in values)


def _compound_text(term: Term, priority: int) -> str:
    if len(term.args) == 2 and term.name == LIST_CELL:
        return _partial_list_text(term)
    if len(term.args) == 2 and term.name in INFIX:
        return _infix_text(term, priority)
    if not term.name:  # A tuple of ASP.
        return f"({_arguments_text(term.args)}{',' * (len(term.args) == 1)})"
    name = _quoted(str.__str__(term.name))
    return f"{name}({_arguments_text(term.args)})" if term.args else name


def _partial_list_text(tail: Any) -> str:
    heads = []
    while isinstance(tail, Term) and tail.name == LIST_CELL and len(tail.args) == 2:
        head, tail = tail.args
        heads.append(head)
    return f"[{_arguments_text(heads)}|{_text(tail, ARGUMENT)}]"


def _infix_text(term: Term, priority: int) -> str:
    own, *sides = INFIX[term.name]
    left, right = map(_operand_text, term.args, sides)
    spaced = term.name.isalpha() or right[0] in _SYMBOLS
    text = f"{left} {term.name} {right}" if spaced else f"{left}{term.name}{right}"
    return f"({text})" if own > priority else text


def _operand_text(value: object, priority: int) -> str:
    text = _text(value, priority)
    return f"({text})" if text in INFIX else text


# Ground terms from text, as Prolog or ASP writes them.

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


def has_spelling(value: object) -> bool:
    """Whether records.py spells it as a term. Asking loads neither that nor `uuid`."""
    uuid = getattr(sys.modules.get("uuid"), "UUID", ())
    return isinstance(value, (Enum, date, time, timedelta, Decimal, uuid))
