"""Arithmetic past 32 bits is an error with its line, and all other arithmetic is left alone."""

import operator
import warnings

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pylogic import Asp, ProgramError

BIG = "w(a,1500000000). w(b,1500000000). n(50000). n(2)."


def models(text, **options):
    asp = Asp(**options)
    asp.load(text, name="rules")
    return asp.models().all()


@pytest.mark.parametrize(
    "rule",
    [
        "t(S) :- S = #sum { W,K : w(K,W) }.",
        "t(S) :- #sum { -W,K : w(K,W) } = S.",
        "t(S) :- S = #sum+ { W,K : w(K,W) }.",
        "{ c(K) } :- w(K,_). :- #sum { W,K : w(K,W), c(K) } < 5.",
        "5 #sum { W,K : c(K) : w(K,W) }.",
        "p(X*X) :- n(X).",
        "p(f(1,(X*X,))) :- n(X).",
        "p(Y) :- n(X), Y = X*X.",
        "p(Z) :- n(X), Y = X+1, Z = Y*Y, Z < 9.",
        "p :- n(X), X*X < 0.",
        "p :- n(X), not n(X*X).",
        "p :- n(X), n(X*X).",
        "p(W+W) :- w(_,W).",
        "p(-W-W) :- w(_,W).",
        "p(X**40) :- n(X), X < 3.",
        "p(2**31).",
        "#const k = 1. :- n(X), X*X*k < 0.",
        "{ c(K) } :- w(K,_). t(S) :- S = #sum { W,K : w(K,W) }. :- t(S), S < 0.",
        "#theory t { e {}; &a/0 : e, body }. p(X*X) :- n(X), &a {}.",
        "q(f(X)) :- n(X). p(X*X) :- q(F), f(X) = F.",
        "p((1;50000)*(2..50000)).",
        "#const k = 100000*100000. p(k).",
        "#const k = 100000. p(k*k).",
        "f(0,1). f(N+1,F*(N+1)) :- f(N,F), N < 13.",
        "q(X*9) :- n(X). r(X*999) :- q(X). s(X*9) :- r(X).",
        "{ p(X*X) : n(X) }.",
        "p(X*X) : n(X) ; q.",
        "p :- n(X*X) : n(X).",
        "p :- 1 { n(X*X) : n(X) }.",
        "p(M*M) :- M = #max { X : n(X) }.",
        "p(C*W) :- C = #count { X : n(X) }, w(a,W).",
        "p :- n(Y), #count { X*Y : n(X) } > 0.",
        "#minimize { X*X : n(X) }.",
        "#show X*X : n(X).",
        "#external e(X*X) : n(X).",
        "-p(X) :- n(X). q(X*X) :- -p(X).",
    ],
)
@pytest.mark.filterwarnings("ignore")
def test_an_overflow_names_its_line(rule):
    with pytest.raises(ProgramError, match=r"^rules:3: error: .* does not fit clingo's 32-bit"):
        models(f"{BIG}\n{BIG}\n{rule}")


@pytest.mark.parametrize(
    "rule",
    [
        "p(X*X) :- n(X), X < 100.",
        "p(Y) :- n(X), Y = X*X, X < 100.",
        "f(0,1). f(N,F) :- f(M,G), N = M+1, F = G*N, N <= 12.",
        "p(X*X) :- n(X), not w(a,1500000000).",
        "p(W-W; W*0; 0*W; W+647483647; -W-647483648) :- w(_,W).",
        "p(2**30; (-2)**31; 1**99; 0**99).",
        "t(S) :- S = #sum { W,K : w(K,W); -W : w(a,W) }.",
        "t(S) :- S = #sum { 2147483646,a; 1,b }.",
        "t :- #sum { W,K : w(K,W) } > 5.",
        "p(X) :- w(a,X+1).",
        ":- n(X), X+X > 0.",
        "p(K*W) :- w(K,W).",
        "#program idle. p(X*X) :- n(X).",
    ],
)
def test_arithmetic_that_fits_is_as_in_clingo(rule):
    def answer(check_overflow):
        with warnings.catch_warnings(record=True) as said:
            warnings.simplefilter("always")
            found = models(f"{BIG}\n{rule}", check_overflow=check_overflow)
        return found, [str(each.message) for each in said]

    assert answer(True) == answer(False)


def test_it_can_wrap_as_in_clingo():
    assert "p(-1794967296)" in models("n(50000). p(X*X) :- n(X).", check_overflow=False)[0]


def test_data_and_steps_are_checked_too():
    asp = Asp()
    asp.add_facts("n", [1, 2, 50_000])
    asp.load("p(X*X) :- n(X).")
    with pytest.raises(ProgramError, match=r"\(X\*X\), on the values 50000 and 50000, does not"):
        asp.brave()
    asp = Asp()
    asp.load("#program step(t). p(t*t).")
    with asp.incremental() as run:
        run.ground("step", 40_000)
        with pytest.raises(ProgramError, match="32-bit"):
            run.ground("step", 50_000)


NUMBERS = st.integers(-(2**31) + 1, 2**31 - 1) | st.integers(-50_000, 50_000) | st.integers(-9, 33)
OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "**": operator.pow}


@settings(derandomize=True, max_examples=150, deadline=None)
@given(NUMBERS, st.sampled_from(list(OPERATIONS)), NUMBERS)
def test_the_result_is_pythons_or_an_error(left, sign, right):
    right = right % 40 if sign == "**" else right
    text, result = (
        f"n({left},{right}). #show X{sign}Y : n(X,Y). #show.",
        OPERATIONS[sign](left, right),
    )
    if -(2**31) <= result < 2**31:
        assert models(text) == [{result}]
    else:
        with pytest.raises(ProgramError, match="32-bit"):
            models(text)
