"""Answers as JSON data, in the format that docs/prolog.md describes."""

from __future__ import annotations

import math
from typing import Any

from pylogic.logic.errors import ProgramError
from pylogic.logic.prolog.bindings import Answer
from pylogic.logic.terms import String, TaggedDict, Term, Variable, term_text

VERSION = 1
_DEEPEST = 100
_LONGEST_INTEGER_BITS = 14_000  # Python's JSON neither writes nor reads more than 4,300 digits.


def answer_record(answer: Answer) -> dict[str, Any]:
    return {
        "version": VERSION,
        "bindings": {name: _data(value, _DEEPEST) for name, value in answer.items()},
        "residual_goals": _data(answer.residual_goals, _DEEPEST),
    }


def _data(value: Any, room: int) -> object:
    if room == 0:
        raise ProgramError(f"an answer is nested more than {_DEEPEST} deep, too deep for JSON")
    match value:
        case list() | tuple():
            return [_data(item, room - 1) for item in value]
        case Term(name, args):
            return {"name": name, "args": _data(args, room - 1)}
        case dict():
            pairs = {"dict": _data(list(value.items()), room - 1)}
            return pairs | {"tag": _data(value.tag, 1)} if isinstance(value, TaggedDict) else pairs
    return _atomic_data(value)


def _atomic_data(value: object) -> object:
    match value:
        case String():
            return {"string": value}
        case Variable(name):
            return {"variable": name}
        case int() if value.bit_length() > _LONGEST_INTEGER_BITS:
            return {"prolog": hex(value)}
        case str() | int():
            return value
        case float() if math.isfinite(value):
            return value
    return {"prolog": term_text(value)}
