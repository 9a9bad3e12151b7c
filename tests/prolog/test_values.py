import copy
import math
import pickle
from fractions import Fraction
from pathlib import Path

import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pylogic
from pylogic import Handle, String, TaggedDict, Term, Variable
from pylogic.core.terms import term_text

OPERATORS = ["-", "+", "*", "^", ":", ",", ";", ":-", "=", "is", "mod", "in", "..", "#=", "\\/"]
texts = st.text(max_size=6) | st.sampled_from([*OPERATORS, "[]", "{}", "|", "dynamic", "a'b", "\\"])
atomics = (
    st.integers()
    | st.floats(allow_nan=False)
    | st.fractions().filter(lambda number: number.denominator > 1)
    | texts
    | texts.map(String)
)
values = st.recursive(
    atomics,
    lambda parts: (
        st.lists(parts, max_size=3)
        | st.builds(Term, st.sampled_from(OPERATORS), st.tuples(parts, parts))
        | st.builds(Term, texts.filter(bool), st.tuples(parts))
        | st.builds(TaggedDict, st.just("tag"), st.dictionaries(texts, parts, max_size=2))
    ),
    max_leaves=8,
)


@given(values)
def test_a_value_comes_back_as_it_went_in(value):
    answer = next(pylogic.query("Out = In", In=value))
    assert Term("v", (answer["Out"], answer["In"])) == Term("v", (value, value))


@given(values)
def test_prolog_reads_the_text_of_a_value_as_that_value(value):
    goal = "term_string(_Read, Text, [module(clpfd)]), _Read == Value"
    assert pylogic.query(goal, Text=term_text(value), Value=value)


def test_unbound_variables_are_distinct(pl):
    first, second = pl.once("length(L, 2)")["L"]
    assert isinstance(first, Variable)
    assert isinstance(second, Variable)
    assert first != second
    assert first.domain is None


def test_a_compound_shares_its_variable_and_can_be_matched(pl):
    answer = pl.once("P = f(A, A)")
    match answer["P"]:
        case Term("f", (left, right)):
            assert left is right is answer["A"]
        case other:
            pytest.fail(repr(other))
    assert not pl.query("P = f(1, 2)", P=answer["P"])


def test_strings_and_atoms_are_text_that_can_be_told_apart(pl):
    answer = pl.once("X = \"é\", Y = 'é'")
    assert answer == {"X": "é", "Y": "é"}
    assert (type(answer["X"]), type(answer["Y"])) == (String, str)
    assert pl.once("string(X), atom(Y)", **answer)


def test_terms_differ_where_logic_tells_them_apart():
    arguments = ["a", String("a"), 1, 1.0, ["a"], [String("a")]]
    assert len({Term("p", (argument,)) for argument in arguments * 2}) == len(arguments)


@pytest.mark.parametrize(
    ("goal", "expected"),
    [
        ("X is 2**200", 2**200),
        ("X is 1r3", Fraction(1, 3)),
        ("X is -inf", -math.inf),
        ("X = []", []),
        ("X = '[]'", "[]"),
        ("X = 1-2", Term("-", (1, 2))),
        ("X = @(none)", Term("@", ("none",))),
        ("X = {a}", Term("{}", ("a",))),
        ("X = _{a: [1]}", {"a": [1]}),
        ("_D = point{x: 1}, X = _D.x", 1),
    ],
)
def test_the_python_form_of_a_term(pl, goal, expected):
    assert pl.once(goal) == {"X": expected}


@pytest.mark.parametrize(
    "goal",
    [
        "X is 7**9999",
        "X is 2**200 rdiv 3",
        "X is nan",
        'X = point{x: 1, 2: "two"}',
        "X = _{a: _}",
        "X = [1, 2|_]",
        "X = [1|2]",
        "X = f()",
        "X = '$VAR'(1)",
        "X = prolog(string(#(a)))",
        "current_output(X)",
        "X = f(X)",
        "X = [a|X]",
        "X = g(_Y), _Y = [_Y]",
    ],
)
def test_any_value_can_be_passed_back(pl, goal):
    value = pl.once(goal)["X"]
    assert pl.once(f"{goal}, Back =@= X, Back = X", Back=value)


def test_a_stream_can_be_used_across_queries(pl):
    stream = pl.once('open_string("one. two.", S)')["S"]
    assert isinstance(stream, Handle)
    assert [pl.once("read(S, T)", S=stream)["T"] for _ in range(2)] == ["one", "two"]
    assert pl.once("close(S)", S=stream)
    with pytest.raises(TypeError, match="only in this process"):
        pickle.dumps(stream)


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ((1, (2,)), "[1, [2]]"),
        (range(3), "[0, 1, 2]"),
        ({"b", "a"}, "[a, b]"),
        ([True, False], "[true, false]"),
        (Term("a"), "a"),
        (Fraction(4, 2), "2"),
        (Path("a/b"), "'a/b'"),
        (numpy.array([[1, 2]]), "[[1, 2]]"),
        ([numpy.int64(1), numpy.float32(0.5)], "[1, 0.5]"),
        ([..., None], "[_, _]"),
        (..., "_"),
    ],
)
def test_the_prolog_form_of_a_value(pl, value, text):
    assert pl.once(f"X =@= {text}", X=value)


@pytest.mark.parametrize(
    ("value", "error"),
    [(None, TypeError), ("\ud800", ValueError)],
)
def test_a_value_without_a_prolog_form_is_refused(pl, value, error):
    with pytest.raises(error):
        pl.query("X = X", X=value)


def test_a_binding_is_never_read_as_code(pl):
    name = "x'), halt, ('"
    assert pl.once("atom_length(Name, N)", Name=name) == {"Name": name, "N": len(name)}


def test_a_list_that_contains_itself_is_refused_but_a_repeated_one_is_not(pl):
    row = [1]
    assert pl.once("X = [[1], [1]]", X=[row, row])
    row.append(row)
    with pytest.raises(ValueError, match="contains itself"):
        pl.query("X = X", X=row)


def test_a_term_nested_100_000_deep_crosses_both_ways(pl):
    pl.load("nest(0, z) :- !.  nest(N, f(T, N)) :- M is N - 1, nest(M, T).")
    answer = pl.once("nest(100000, T)")
    assert answer["T"].args[1] == 100_000
    assert pl.once("nest(100000, _T), _T == _Back", _Back=answer["T"])
    with pytest.raises(pylogic.ProgramError, match="Type error"):
        pl.once("nest(100000, _T), atom_length(_T, _)")


def test_a_deep_term_prints_abridged(pl):
    term = "z"
    for _ in range(1000):
        term = Term("s", (term,))
    printed = str(pl.once("X = T", T=term)).replace("…", "...")  # as SWI-Prolog 10 writes it
    assert printed == "X = s(s(s(s(s(s(s(s(s(s(...))))))))))"


def test_prolog_can_write_and_assert_a_term_nested_100_000_deep(python):
    printed = python("""
        import pylogic
        pl = pylogic.Prolog()
        pl.load("nest(0, z) :- !.  nest(N, f(T, a)) :- M is N - 1, nest(M, T).")
        print(pl.once("nest(100000, _T), assertz(p(_T)), term_to_atom(_T, _A), atom_length(_A, N)"))
    """)
    assert printed == "N = 500001\n"


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
def test_answers_survive_pickling_with_their_constraints(pl, duplicate):
    answer = duplicate(pl.once('X in 1..3, X #\\= 2, P = f(X, t{a: "s"})'))
    assert answer["P"].args[0] is answer["X"]
    assert str(answer) == 'P = f(X, t{a:"s"}),\nX in 1\\/3'
    assert [a["X"] for a in pl.query("indomain(X)", X=answer["X"])] == [1, 3]
