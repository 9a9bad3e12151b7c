import warnings
from dataclasses import dataclass
from datetime import date
from enum import Enum
from typing import NamedTuple

import pandas
import pytest

from pylogic import Asp, ProgramError, String, Term
from tests.asp.programs import program, texts


class Role(Enum):
    COOK = 1
    WAITER = 2


@dataclass(frozen=True)
class Shift:
    who: str
    role: Role
    day: date
    hours: tuple[int, ...]
    paid: bool
    note: str | None


class Pair(NamedTuple):
    name: str
    size: int


SHIFTS = [
    Shift("Ann Lee", Role.COOK, date(2024, 2, 29), (9,), True, None),
    Shift("bob", Role.WAITER, date(2024, 3, 1), (), False, "none"),
]


def model_of(name, rows):
    asp = Asp()
    asp.add_facts(name, rows)
    return next(asp.models())


@pytest.mark.parametrize("name", ["p", "-p"])
def test_what_goes_in_comes_back_equal(name):
    assert model_of(name, SHIFTS[::-1]).rows(name, into=Shift) == SHIFTS
    frame = pandas.DataFrame({"name": ["a", "b"], "size": [10, -9]})
    assert model_of(name, frame).rows(name, into=Pair) == [Pair("a", 10), Pair("b", -9)]
    assert model_of(name, [10, 9]).rows(name) == [(9,), (10,)]
    assert model_of(name, [()]).rows(name) == [()]


def test_classical_negation():
    asp = program("q(X) :- -p(X). p(2).")
    asp.add_facts("-p", [1])
    (model,) = asp.models()
    assert [model.rows(name) for name in ("p", "-p", "q", "-q")] == [[(2,)], [(1,)], [(1,)], []]
    asp.add_facts("-p", [2])
    assert not asp.models()


@pytest.mark.parametrize(
    ("size", "error"), [(None, TypeError), ("2", TypeError), (2**31, ProgramError)]
)
def test_a_bad_value_has_its_row_and_column_and_adds_nothing(size, error):
    asp = Asp()
    with pytest.raises(error, match="row 2, column 'size'"):
        asp.add_facts("p", [Pair("a", 1), Pair("b", size)])
    assert texts(asp.models()) == ["{}"]


@pytest.mark.parametrize("name", ["p", "-p"])
@pytest.mark.parametrize(("rows", "arity"), [([], 2), (pandas.DataFrame(columns=["a", "b"]), None)])
def test_without_rows_the_predicate_exists_and_is_false(name, rows, arity):
    atom = Term("p", (1, 2)) if name == "p" else Term("-", (Term("p", (1, 2)),))
    for text in f"free :- not {name}(1,2).", "free.":
        asp = program(text)
        asp.add_facts(name, rows, arity)
        with warnings.catch_warnings(action="error"):
            assert texts(asp.models(assume={atom: False})) == ["{free}"]
            assert texts(asp.models(show=[f"{name}/2"])) == ["{}"]


def test_rows_of_several_arities():
    (model,) = program("p(a,1). p(b). q(c).").models()
    assert (model.rows("p", into=Pair), model.rows("p", arity=1)) == ([("a", 1)], [("b",)])
    with pytest.raises(TypeError, match="Pair has 2 fields"):
        model.rows("q", into=Pair)
    with pytest.raises(ProgramError, match="not a name"):
        model.rows("p/1")


def test_a_model_sorts():
    (model,) = program('p(10). p(9). a. #show 3. #show "s".').models()
    assert sorted(model) == [3, String("s"), Term("a"), Term("p", (9,)), Term("p", (10,))]
