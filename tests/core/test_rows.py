from __future__ import annotations

import collections
import enum
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, time, timedelta, timezone
from pathlib import Path
from typing import Annotated, Literal, NamedTuple, NewType, Optional

import numpy
import pandas
import pytest

from pylogic import String, Term
from pylogic.core.records import fact_rows, from_rows

Id = NewType("Id", int)
Role = enum.StrEnum("Role", {"NURSE": "nurse", "HEAD": "Head nurse"})
Level = enum.IntEnum("Level", "LOW HIGH")
Colour = enum.Enum("Colour", "RED NONE")
Access = enum.Flag("Access", "READ WRITE")


class TimeSlot(NamedTuple):
    day: date
    start: time


@dataclass
class Pair:
    number: int
    text: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Shift:
    id: Id
    who: str
    role: Role
    level: Level
    colour: Colour | None
    access: Access
    slot: TimeSlot
    paid: bool
    note: Optional[str]  # noqa: UP045
    kind: Literal["day", "night", 3]
    skills: frozenset[str]
    breaks: tuple[timedelta, ...]
    made: Annotated[datetime, "anything"]
    file: Path
    cover: Shift | None = None
    length: int = field(init=False, default=8)


SHIFT = Shift(
    id=Id(1),
    who="true",
    role=Role.HEAD,
    level=Level.HIGH,
    colour=Colour.NONE,
    access=Access.READ | Access.WRITE,
    slot=TimeSlot(date(2025, 3, 1), time(9, 30)),
    paid=False,
    note="none",
    kind=3,
    skills=frozenset(["x-ray", "none"]),
    breaks=(timedelta(minutes=-5),),
    made=datetime(2025, 1, 1, 0, 30, 0, 7, timezone(timedelta(hours=2))),
    file=Path("a/b"),
)
SHIFTS = [SHIFT, replace(SHIFT, id=Id(2), who="Zoë O'Neil", note=None, colour=None, cover=SHIFT)]


def test_what_goes_in_comes_back_equal():
    assert from_rows(fact_rows(SHIFTS)[1], Shift) == SHIFTS


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (Role.NURSE, "nurse"),
        (Level.HIGH, "2"),
        (Colour.RED, "red"),
        (True, "true"),
        (numpy.True_, "true"),
        (numpy.float32(0.5), "0.5"),
        (date(2025, 3, 1), "date(2025,3,1)"),
        (numpy.datetime64("2025-03-01"), "date(2025,3,1)"),
        (numpy.datetime64("2025-03-01T09:30", "ns"), "datetime(2025,3,1,9,30,0,0)"),
        (pandas.Timestamp("2025-03-01 09:30+01:00"), "utc(2025,3,1,8,30,0,0)"),
        (SHIFT.slot, "time_slot(date(2025,3,1),time(9,30,0,0))"),
        ({3, 1, Colour.RED}, "[1,3,red]"),
    ],
)
def test_spelling(value, text):
    assert str(Term("p", fact_rows([(value,)])[1][0])) == f"p({text})"


def test_a_data_frame_gives_its_rows():
    frame = pandas.DataFrame(
        {
            "who": pandas.Categorical(["ann", "Bob"]),
            "hours": pandas.array([1, 2], dtype="Int64"),
            "rate": [1.0, 2.5],
            "paid": [True, False],
            "at": pandas.to_datetime(["2025-03-01", "2025-03-02"], utc=True),
        }
    )
    arity, rows = fact_rows(frame)
    assert (arity, type(rows[0][1])) == (5, int)
    assert from_rows(rows) == [
        ("ann", 1, 1.0, True, datetime(2025, 3, 1, tzinfo=UTC)),
        ("Bob", 2, 2.5, False, datetime(2025, 3, 2, tzinfo=UTC)),
    ]
    assert fact_rows(frame[:0]) == (5, [])


def test_the_arity_of_no_rows():
    assert [fact_rows([]), fact_rows([], 2)] == [(None, []), (2, [])]
    assert fact_rows(pandas.DataFrame(), 2) == (2, [])


@pytest.mark.parametrize(
    "column",
    [
        [1, None],
        ["a", None],
        pandas.array([1, None], dtype="Int64"),
        pandas.Categorical(["a", None]),
        pandas.to_datetime(["2025-03-01", None]),
        pandas.to_timedelta(["1h", None]),
    ],
)
def test_a_missing_value_is_refused(column):
    with pytest.raises(ValueError, match=r"row 2 \(index 1\), column 'b': the value is missing"):
        fact_rows(pandas.DataFrame({"a": [1, 2], "b": column}))


@pytest.mark.parametrize(
    "change",
    [
        {"id": "1"},
        {"id": True},
        {"who": None},
        {"role": "nurse"},
        {"note": 1},
        {"kind": "dusk"},
        {"skills": frozenset([1])},
        {"slot": TimeSlot(datetime(2025, 3, 1, 9), time())},
        {"made": pandas.Timestamp(1)},
    ],
    ids=str,
)
def test_a_field_of_the_wrong_type_is_refused(change):
    with pytest.raises(TypeError, match=f"row 2, column '{next(iter(change))}'"):
        fact_rows([SHIFT, replace(SHIFT, **change)])


@pytest.mark.parametrize(
    ("rows", "arity", "message"),
    [
        ([(1, 2), (3, float("nan"))], None, "row 2, column 2: the value is missing"),
        ([(1, 2)], 3, "row 1 has 2 values, but the arity is 3"),
        (pandas.DataFrame(columns=["a"]), 2, "1 columns, but the arity is 2"),
        ([Pair(1, "a"), Pair("2", "b")], None, "row 2, column 'number': expected int, not '2'"),
        ([], -1, "arity must be"),
        (SHIFT.slot, None, "a single row"),
    ],
)
def test_other_refusals(rows, arity, message):
    with pytest.raises((TypeError, ValueError), match=message):
        fact_rows(rows, arity)


def test_what_an_engine_refuses_has_a_place_too():
    with pytest.raises(TypeError, match="row 2, column 1"):
        fact_rows([1, 0.5], spell=hex)


def test_a_value_that_does_not_fit_its_field_is_not_read():
    day = Term("date", (2025, 2, 30))
    with pytest.raises(TypeError, match=r"row 1, column 'day': expected date, not date\(2025,2,30"):
        from_rows([(day, 1)], TimeSlot)
    with pytest.raises(ValueError, match="row 1 has 1 values, but TimeSlot has 2 fields"):
        from_rows([(day,)], TimeSlot)
    with pytest.raises(TypeError, match="into must be"):
        from_rows([], dict)


def test_classes_inside_a_function_and_without_annotations():
    Size = enum.Enum("Size", "S M")  # noqa: N806

    @dataclass
    class Box:
        size: Size
        date: date
        label: str

    midnight = Term("datetime", (2025, 3, 1, 0, 0, 0, 0))
    [box] = from_rows([("m", midnight, String("A b"))], Box)
    assert (box, type(box.label)) == (Box(Size.M, date(2025, 3, 1), "A b"), str)
    pair = collections.namedtuple("Pair", "a b")
    assert from_rows([(1, Term("", (2, "false")))], pair) == [pair(1, (2, False))]
