from dataclasses import dataclass
from datetime import date, datetime

import pandas
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pylogic
from pylogic import ProgramError, SolveTimeout
from tests.core.test_rows import SHIFTS, Colour, Shift


@dataclass
class Reading:
    text: str
    number: float
    whole: int
    remark: str | None


def test_records_come_back_equal(pl):
    pl.add_facts("shift", SHIFTS)
    assert pl.rows("shift", into=Shift) == SHIFTS


TEXT = st.text(st.characters(codec="utf-8")) | st.sampled_from(["true", "none", "[]", "user"])


@given(st.lists(st.builds(Reading, TEXT, st.floats(allow_nan=False), remark=st.none() | TEXT)))
def test_any_text_and_number_come_back_equal(readings):
    pl = pylogic.Prolog()
    pl.add_facts("reading", readings, arity=4)
    assert pl.rows("reading", Reading) == readings


@given(st.lists(st.datetimes()) | st.lists(st.dates()) | st.lists(st.timedeltas()))
def test_dates_compare_in_order(moments):
    pl = pylogic.Prolog()
    pl.add_facts("at", moments, arity=1)
    pl.load("in_order(X) :- findall(T, at(T), Ts), msort(Ts, Xs), member(X, Xs).")
    assert pl.rows("in_order") == [(moment,) for moment in sorted(moments)]


def test_a_binding_matches_a_fact(pl):
    pl.add_facts("painted", [(Colour.RED, date(2025, 3, 1), 1), (Colour.RED, date(2025, 3, 2), 2)])
    assert pl.once("painted(C, D, N)", C=Colour.RED, D=date(2025, 3, 2))["N"] == 2


def test_a_data_frame(pl):
    frame = pandas.DataFrame({"task": ["Mix"], "due": pandas.to_datetime(["2025-03-01"])})
    pl.add_facts("task", frame)
    pl.add_facts("done", frame[:0])
    assert (pl.rows("task"), pl.once("done(_, _)")) == ([("Mix", datetime(2025, 3, 1))], None)


@pytest.mark.parametrize("bad", [None, float("nan"), "\ud800", object(), {"key": object()}])
def test_a_bad_row_adds_nothing(pl, bad):
    with pytest.raises(ValueError, match="row 2, column 1"):
        pl.add_facts("p", [(1,), (bad,)])
    with pytest.raises(ProgramError, match="no predicate named 'p'"):
        pl.rows("p")


def test_several_arities(pl):
    pl.load("'a b'(1, 2).  'a b'(X) :- member(X, [3, 3]).  'a b'.")
    assert pl.rows("a b") == [(), (3,), (3,), (1, 2)]
    assert pl.rows("a b", arity=2) == [(1, 2)]
    with pytest.raises(ProgramError, match="no predicate named 'member'"):
        pl.rows("member")


def test_rows_that_are_not_known_are_not_listed(pl):
    pl.load(":- table odd/1.  odd(1) :- tnot(odd(1)).  endless(1) :- repeat.")
    with pytest.raises(ProgramError, match="undefined"):
        pl.rows("odd")
    with pytest.raises(SolveTimeout):
        pl.rows("endless", timeout=0.03)
