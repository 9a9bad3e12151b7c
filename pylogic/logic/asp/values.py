"""Python values as ASP text, and the child's plain data as Python values."""

from __future__ import annotations

import operator
import re
from datetime import date, time, timedelta
from enum import Enum
from functools import lru_cache
from typing import Any

from pylogic.logic.errors import ProgramError
from pylogic.logic.terms import String, Term

INTEGERS = range(-(2**31), 2**31)
NAME = re.compile(r"(?!not\Z)[_']*[a-z][A-Za-z0-9_']*")
_UNWRITABLE = re.compile("[\0\ud800-\udfff]")
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n"})


def asp_text(value: Any) -> str:
    """One ground term. Text that ASP cannot write as a constant becomes a string."""
    if type(value) is int:
        return _number_text(value)
    match value:
        case Term():
            return _term_text(value)
        case str():
            return _constant_or_string(value)
        case bool():
            return str(value).lower()
        case tuple() | list():
            return f"({','.join(map(asp_text, value))}{',' * (len(value) == 1)})"
    if hasattr(value, "__index__"):
        return _number_text(operator.index(value))
    raise TypeError(f"ASP has integers, text, tuples and terms, but no value like {value!r}")


def as_atom(given: Any) -> Any:
    """What a model would hold for this term, or for this text of one."""
    value = as_symbol(Term.parse(given) if type(given) is str else given)
    return Term(value) if type(value) is str else value


def as_symbol(value: Any) -> Any:
    """As it comes back from ASP, if it can go there: `"Paris"` is a string, and a list a tuple."""
    match value:
        case bool():
            return str(value).lower()
        case Term(",", (first, rest)):  # Prolog's (1,2,3)
            others = as_symbol(rest).args if getattr(rest, "name", "") == "," else [as_symbol(rest)]
            return Term("", (as_symbol(first), *others))
        case Term(name, ()) if NAME.fullmatch(name):
            return name
        case Term(name, arguments):
            return Term(name, tuple(map(as_symbol, arguments)))
        case tuple() | list():
            return Term("", tuple(map(as_symbol, value)))
        case Enum() | date() | time() | timedelta():
            from pylogic.logic.records.spelling import spelling

            return as_symbol(spelling(value))
        case str() if not NAME.fullmatch(value):
            return String(value)
    return value


def predicate_name(text: str) -> tuple[str, bool]:
    """The name, and whether it is classically negated, as in "-p"."""
    if not isinstance(text, str):
        raise TypeError(f"a predicate's name is text, not {text!r:.40}")
    if not NAME.fullmatch(name := text.removeprefix("-")):
        raise ProgramError(f"{text!r} is not a name in ASP, which starts with a lower-case letter")
    return name, name != text


def is_symbol(value: Any) -> bool:
    """Whether a model can hold this very value, and not just one that it converts to."""
    match value:
        case Term("-", (Term(name) | str(name) as negated,)):
            is_function = not isinstance(negated, String) and (not name or NAME.fullmatch(name))
            return bool(is_function) and is_symbol(negated)
        case Term("#inf" | "#sup", ()):
            return True
        case Term(name, args):
            return bool(not name or NAME.fullmatch(name)) and all(map(is_symbol, args))
        case String():
            return not _UNWRITABLE.search(value)
        case str():
            return bool(NAME.fullmatch(value))
    return type(value) is int and value in INTEGERS


def _number_text(number: int) -> str:
    if number not in INTEGERS:
        shown = number if number.bit_length() < 200 else "a huge number"
        raise ProgramError(f"{shown} does not fit clingo's 32-bit integers")
    return str(number)


def _constant_or_string(text: str) -> str:
    if not isinstance(text, String) and NAME.fullmatch(text):
        return text
    if _UNWRITABLE.search(text):
        raise ProgramError(f"clingo's strings cannot hold a NUL or a lone surrogate: {text!r}")
    return f'"{text.translate(_ESCAPES)}"'


def _term_text(term: Term) -> str:
    if NAME.fullmatch(term.name):
        return f"{term.name}({','.join(map(asp_text, term.args))})" if term.args else term.name
    match term.name, term.args:
        case "", elements:
            return asp_text(elements)
        case "#inf" | "#sup", ():
            return term.name
        case "-", (Term() | str() as negated,) if not asp_text(negated).startswith(('"', "#")):
            return f"-{asp_text(negated)}"
    raise ProgramError(f"{term.name!r} is not a name in ASP, which starts with a lower-case letter")


@lru_cache(maxsize=1 << 16)
def shown_value(plain: Any) -> Any:
    """An element of a model: a Term, unless the program shows a bare number or string."""
    if isinstance(plain, tuple):
        name, arguments = plain
        return Term(name, tuple(map(argument_value, arguments)))
    return String(plain) if isinstance(plain, str) else plain


def argument_value(plain: Any) -> Any:
    if type(plain) is int:
        return plain
    value = shown_value(plain)
    is_constant = isinstance(value, Term) and not value.args and NAME.fullmatch(value.name)
    return value.name if is_constant else value
