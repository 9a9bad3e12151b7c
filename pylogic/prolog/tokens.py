"""Python values to and from the flat lists of prolog/bridge/tokens.pl, without recursion."""

from __future__ import annotations

import numbers
import weakref
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from fractions import Fraction
from os import PathLike, fspath
from typing import Any, Protocol

from pylogic.core.terms import LIST_CELL, Handle, String, TaggedDict, Term, Variable, has_spelling
from pylogic.prolog.proxies import Box, unpickled


class Owner(Protocol):
    """The database that tokens come from."""

    objects: dict[int, object]
    dropped_handles: list[int]


class Kept:
    """The number under which a worker keeps a term, for as long as we keep this."""

    def __init__(self, owner: Owner, number: int) -> None:
        self.database, self.number = weakref.ref(owner), number

    def __del__(self) -> None:
        if owner := self.database():
            owner.dropped_handles.append(self.number)


class Encoder:
    """Collects the tokens of some values. A `Variable` is the same variable throughout.

    If they are only to be printed, what another Prolog could not read goes as its text.
    """

    def __init__(self, *, to_print: bool = False) -> None:
        self.tokens: list[object] = []
        self.objects: dict[int, object] = {}
        self.handles: list[Handle] = []
        self.is_plain = True  # It has neither.
        self.tables: list[Any] = []  # Facts for this job alone, as bridge/facts.pl reads them.
        self._to_print = to_print
        self.uses: dict[Variable, int] = {}
        self.spelt: dict[object, object] = {}  # The dates and Enums, by their form in Prolog.
        self._numbers: dict[Variable, int] = {}

    def add(self, value: object) -> None:
        path: dict[int, tuple[object, Iterator[object]]] = {0: (None, iter([value]))}
        parts = path[0][1]
        while True:
            for part in parts:
                if _is_plain(part):
                    self.tokens.append(part)
                elif inner := self._open(part):
                    if id(part) in path:
                        raise ValueError("a value that contains itself cannot be passed to Prolog")
                    parts = iter(inner)
                    path[id(part)] = part, parts
                    break
            else:
                path.popitem()
                if not path:
                    return
                parts = next(reversed(path.values()))[1]

    def _open(self, value: Any) -> Sequence[object]:
        """Write the value's own token, and return its parts."""
        token: object
        parts: Sequence[object] = ()
        if type(value) in (list, tuple) and all(map(_is_plain, value)):
            token = "plain", list(value)
        elif isinstance(value, Term):
            name, parts = valid_text(value.name), value.args
            token = ("term", (name, len(parts))) if parts else name
        elif isinstance(value, Variable) or value is None or value is ...:
            token = "var", self._number(value if isinstance(value, Variable) else Variable())
        elif stand_in := self._stand_in(value):
            return stand_in
        elif isinstance(value, Mapping):
            token = "dict", len(value)
            tag = value.tag if isinstance(value, TaggedDict) else ...
            parts = [tag, *(part for item in value.items() for part in item)]
        elif isinstance(value, Sequence | Set) and not isinstance(value, str | bytes | bytearray):
            token, parts = ("set" if isinstance(value, Set) else "list", len(value)), list(value)
        elif (token := _atomic_token(value)) is None:
            token = self._opaque(value)
        self.tokens.append(token)
        return parts

    def _opaque(self, value: object) -> tuple[str, object]:
        if isinstance(value, Handle) and not isinstance(value._form, Kept):
            return "handle", value._form
        if self._to_print:
            is_handle = isinstance(value, Handle)
            return "shown", str(
                value
            ) if is_handle else f"<py_{type(value).__name__}>({id(value):#x})"
        self.is_plain = False
        if isinstance(value, Handle) and isinstance(value._form, Kept):
            self.handles.append(value)
            return "handle", value._form.number
        self.objects[id(value)] = value
        return "object", Box(value)

    def _stand_in(self, value: Any) -> list[object]:
        """The value that goes in its place, if there is one."""
        if hasattr(type(value), "_as_term_"):
            return [value._as_term_()]
        if hasattr(type(value), "tolist"):  # An array or a scalar of NumPy's.
            from pylogic.core.records import from_numpy

            if (plain := from_numpy(value)) is None:  # NaT must not match everything.
                raise ValueError(f"the value is missing: {value!r}")
            return [plain]
        if has_spelling(value):
            from pylogic.core.records import spelling

            form = spelling(value)  # As in facts, so that it matches them.
            if form != value:
                self.spelt[form] = value
            return [form]
        return []

    def _number(self, variable: Variable) -> int:
        self.uses[variable] = self.uses.get(variable, 0) + 1
        return self._numbers.setdefault(variable, len(self._numbers))


def _is_plain(value: object) -> bool:
    return type(value) is int or type(value) is float or (type(value) is str and value.isascii())


def valid_text(text: str) -> str:
    """As a plain `str`. Janus mistakes text that it cannot encode for a failed goal."""
    return text.encode().decode()


def _atomic_token(value: object) -> object:
    match value:
        case String():
            return "string", valid_text(value)
        case str():
            return valid_text(value)
        case bool():
            return str(value).lower()
        case numbers.Rational():
            return "rational", (int(value.numerator), int(value.denominator))
        case float():
            return float(value)
        case PathLike():
            return _atomic_token(fspath(value))
    return None


def are_plain(values: Iterable[object]) -> bool:
    return all(map(_is_plain, values))


def encode(values: Iterable[object], *, to_print: bool = False) -> Encoder:
    encoder = Encoder(to_print=to_print)
    for value in values:
        if _is_plain(value):
            encoder.tokens.append(value)
        else:
            encoder.add(value)
    return encoder


def decode(tokens: list[Any], owner: Owner) -> tuple[list[Any], dict[int, Variable]]:
    """The values, and their variables by number."""
    stack: list[Any] = []
    variables: dict[int, Variable] = {}
    for token in reversed(tokens):
        if type(token) is not list:
            stack.append(token)
        elif token[0] == "var":
            stack.append(variables.get(token[1]) or variables.setdefault(token[1], Variable()))
        else:
            stack.append(_build(stack, owner, *token))
    return stack[::-1], variables


def _build(stack: list[Any], owner: Owner, kind: str, detail: Any, more: Any = None) -> object:
    match kind:
        case "plain":
            return detail
        case "term":
            return Term(detail, tuple(_take(stack, more)))
        case "list":
            return _take(stack, detail)
        case "string":
            return String(detail)
        case "partial":
            *heads, tail = _take(stack, detail + 1)
            for head in reversed(heads):
                tail = Term(LIST_CELL, (head, tail))
            return tail
        case "dict":
            tag, *parts = _take(stack, 2 * detail + 1)
            items = dict(zip(parts[::2], parts[1::2], strict=True))
            return items if isinstance(tag, Variable) else TaggedDict(tag, items)
        case "rational":
            return Fraction(detail, more)
    return _opaque(owner, kind, detail, more)


def _opaque(owner: Owner, kind: str, detail: Any, more: Any) -> object:
    if kind == "object":
        return owner.objects[detail]
    if kind == "pickled":
        return unpickled(detail)
    return Handle(detail, Kept(owner, more) if isinstance(more, int) else more)


def _take(stack: list[Any], count: int) -> list[Any]:
    return [stack.pop() for _ in range(count)]
