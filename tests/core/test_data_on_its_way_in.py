"""What goes into a program arrives as it was, or is refused."""

import csv
import io
import sqlite3
from datetime import date, datetime
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pylogic import Asp, ProgramError, Prolog, SolveTimeout, String, Term


def only_model(asp):
    [model] = asp.models()
    return model


@pytest.mark.parametrize(
    ("text", "settings"),
    [("#const n=3.", {}), ("", {"constants": {"n": 3}}), ("", {"options": ["-c", "n=3"]})],
)
def test_a_constant_replaces_no_data(text, settings):
    asp = Asp(**settings)
    asp.add_facts("heading", ["n", "e", "a,n)", Term("f", ("n",)), [("n",)]])
    asp.load(f"{text} size(n). way(d). #const d=0.")
    asp.constants["d"] = "n"
    assert only_model(asp) == {
        *("heading(n)", "heading(e)", 'heading("a,n)")', "heading(f(n))", "heading((n,))"),
        *("size(3)", "way(n)"),
    }


def cursor():
    database = sqlite3.connect(":memory:")
    database.row_factory = sqlite3.Row
    return database.execute("select 'eve' as who, 'spam' as why")


@pytest.mark.parametrize(
    "rows",
    [
        cursor,
        lambda: cursor().fetchall(),
        lambda: csv.DictReader(io.StringIO("who,why\neve,spam")),
        lambda: [{"who": "eve", "why": "spam"}, {"why": "spam", "who": "eve"}],
    ],
)
def test_each_column_of_a_row_is_an_argument(rows):
    pl, asp = Prolog(), Asp()
    for program in pl, asp:
        program.add_facts("banned", rows())
    assert set(pl.rows("banned")) == set(only_model(asp).rows("banned")) == {("eve", "spam")}


@pytest.mark.parametrize("text", ["a,b\n1,2\n3", "a,b\n1,2\n3,4,5"])
def test_a_ragged_table_is_refused(text):
    with pytest.raises(ValueError, match="row 2"):
        Prolog().add_facts("p", csv.DictReader(io.StringIO(text)))


def test_facts_reach_a_modules_predicate():
    pl = Prolog()
    pl.load(""":- module(policy, [salary/2, rich/1, allowed/1]).
        :- dynamic salary/2, banned/1.
        rich(X) :- salary(X, S), S > 5. allowed(X) :- \\+ banned(X).""")
    pl.add_facts("salary", [("ann", 9)])
    with pytest.raises(ProgramError, match=r"banned/1 is private to the module policy"):
        pl.add_facts("banned", ["eve"])
    with pytest.raises(ProgramError, match="no module polcy"):
        pl.add_facts("polcy:banned", ["eve"])
    pl.add_facts("policy:banned", ["eve"])
    pl.add_facts("user:rdf:type", [1])
    assert pl.once("rich(ann), \\+ allowed(eve), 'rdf:type'(1)")
    assert pl.rows("policy:banned") == [("eve",)]


@pytest.mark.parametrize("slip", ["deny(eve", "deny(eve), deny(x).", ":- repeat, fail."])
@pytest.mark.parametrize("how", ["consult", "include", "load"])
def test_rules_stay_in_force_when_their_new_version_does_not_load(slip, how, tmp_path):
    pl = Prolog()
    (tmp_path / "include.pl").write_text(":- include(consult).")

    def load(text, timeout=None):
        if how == "load":
            return pl.load(text, name="rules", timeout=timeout)
        (tmp_path / "consult.pl").write_text(text, "utf-8")
        return pl.consult(tmp_path / f"{how}.pl", timeout=timeout)

    load("deny(eve).\ndeny(zoë).")
    for _ in range(2):
        with pytest.raises((ProgramError, SolveTimeout)):
            load(f"deny(bob).\n{slip}\n", 0.2 if "repeat" in slip else None)
        assert pl.rows("deny") == [("eve",), ("zoë",)]
    load("deny(cy).")
    assert pl.rows("deny") == [("cy",)]


def test_text_stands_for_an_atom():
    asp = Asp()
    asp.add_facts("city", [("Paris", date(2030, 5, 1))])
    asp.load("{ fly(tweety) }. bad :- fly(tweety). -p((1,2),-3). #external e(1).")
    [model] = asp.models(assume={"fly(tweety)": True})
    assert all(text in model for text in ("fly( tweety ).", "bad", "-p((1, 2), -3)"))
    assert Term("city", ("Paris", date(2030, 5, 1))) in model
    assert ("good" in model, model >= {"bad"}, model.isdisjoint(["bad"])) == (False, True, False)
    assert asp.core({"bad": True, "fly(tweety)": False}) == {"bad": True, "fly(tweety)": False}
    with asp.incremental() as run:
        run.assign("e(1)", True)
        assert "e(1)" in run.cautious()
    for text in "fly(X)", "fly(tweety", "", "a b":
        with pytest.raises(ValueError, match="expected"):
            assert text not in model


NAMES = st.sampled_from(["a", "b_1", "New York", "it's", "-", "+", "is", "é\n\\\x01"])
TERMS = st.recursive(
    st.integers() | NAMES | NAMES.map(String) | st.just(Fraction(-1, 3)) | st.just(2.5e-30),
    lambda parts: (
        st.lists(parts) | st.builds(Term, NAMES, st.tuples(parts) | st.tuples(parts, parts))
    ),
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(TERMS)
def test_a_term_is_parsed_from_its_text(value):
    term = Term("f", (value,))
    assert Term.parse(str(term)) == term


def test_a_huge_integer_prints():
    assert str(Term("f", (10**5000, Fraction(1, 10**5000)))) == f"f(1{'0' * 5000},1r1{'0' * 5000})"


def test_numpys_odd_scalars():
    pl, moment = Prolog(), np.datetime64("2030-05-01T09:30", "ns")
    pl.add_facts("p", [(np.longdouble(1.5), moment)])
    expected = {"X": 1.5, "T": datetime(2030, 5, 1, 9, 30)}
    assert pl.once("p(X, T)", X=np.longdouble(1.5), T=moment) == expected
    assert pl.once("L = [T]", L=np.array([moment]))["T"] == expected["T"]
    for refused in np.datetime64("NaT", "ns"), moment + np.timedelta64(1, "ns"):
        with pytest.raises(ValueError, match=r"missing|finer"):
            pl.once("p(_, T)", T=refused)
