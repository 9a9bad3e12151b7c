"""How Enums, dates and times are written in logic. Those of one type compare there as in Python."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from enum import Enum, Flag
from functools import partial
from typing import Any

from pylogic.logic.terms import Term

TIMES = (date, time, timedelta)

_TIME_MAKERS: dict[tuple[str, int], Callable[..., object]] = {
    ("date", 3): date,
    ("time", 4): time,
    ("datetime", 7): datetime,
    ("utc", 7): partial(datetime, tzinfo=UTC),
    ("timedelta", 3): timedelta,
}


def spelling(value: object) -> object:
    """None for a value that is no Enum, date or time."""
    if isinstance(value, Enum):
        return member_value(value)
    return time_term(value) if isinstance(value, TIMES) else None


def member_value(member: Enum) -> str | int:
    """Its value if that is text or is meant for arithmetic, and otherwise its name."""
    if isinstance(member.value, str):
        return member.value
    if isinstance(member, int | Flag):
        return int(member.value)
    name = member.name.lower()
    namesakes = [
        other for other in type(member) if other.name.lower() == name or other.value == name
    ]
    return name if len(namesakes) == 1 else member.name


def time_term(value: date | time | timedelta) -> Term:
    if value != value:  # pandas's NaT
        raise ValueError("the value is missing")
    if getattr(value, "nanosecond", 0) or getattr(value, "nanoseconds", 0):
        raise ValueError(f"{value!r} is finer than a microsecond: round it")
    match value:
        case datetime() if value.utcoffset() is None:
            return Term("datetime", (*value.timetuple()[:6], value.microsecond))
        case datetime():
            return Term("utc", (*value.astimezone(UTC).timetuple()[:6], value.microsecond))
        case date():
            return Term("date", (value.year, value.month, value.day))
        case timedelta():
            return Term("timedelta", (value.days, value.seconds, value.microseconds))
    if value.tzinfo is not None:
        raise ValueError(f"{value!r} has a time zone but no date: pass a datetime")
    return Term("time", (value.hour, value.minute, value.second, value.microsecond))


def term_time(value: Any) -> Any:
    """The date or time that a term spells. Any other value is returned as it is."""
    if isinstance(value, Term) and (make := _TIME_MAKERS.get((value.name, len(value.args)))):
        with suppress(ValueError, OverflowError):
            if all(type(part) is int for part in value.args):
                return make(*value.args)
    return value


def from_numpy(value: Any) -> Any:
    """NumPy's `tolist` would give a count for a fine time, and itself for a long float."""
    dtype = getattr(value, "dtype", None)
    kind = getattr(dtype, "kind", None)
    if kind in ("m", "M") or getattr(dtype, "names", None):
        if value.ndim or kind == "V":
            return list(value)
        if isinstance(value.tolist(), int):
            coarse = value.astype(f"{kind}8[us]")
            if coarse != value or isinstance(coarse.tolist(), int):
                raise ValueError(f"{value!r} is finer than a microsecond, or too far off: round it")
            value = coarse
    if kind in ("f", "c") and not value.ndim:
        return float(value) if kind == "f" else complex(value)
    return value.tolist() if hasattr(value, "tolist") else value
