"""CP-SAT must give just the solutions that labeling/2 gives."""

import _thread
import importlib.util
from threading import Timer

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import pylogic
from pylogic import Engine, EngineUnavailable, ProgramError, Prolog, SolveTimeout
from tests.clues.samples import SIXES

PIGEONS = "length(Vs, 30), Vs ins 1..40, sum(Vs, #=, S), foldl(mixed, Vs, 1, H), H #= 123456"


@pytest.fixture(scope="module")
def pl():
    with Prolog() as prolog:
        prolog.load("mixed(V, H0, H) :- H #= (H0 * H0 + V * 7919) mod 1000003.")
        yield prolog


def solutions(pl, goal, solver, variables="[X,Y,Z]", **options):
    return [
        tuple(answer[v] for v in "XYZ" if v in answer)
        for answer in pl.label(goal, variables, solver=solver, timeout=20, **options).all()
    ]


def assert_same(pl, goal, variables="[X,Y,Z]"):
    expected = solutions(pl, goal, "clpfd", variables)
    assert sorted(solutions(pl, goal, "cp-sat", variables)) == sorted(expected)
    return expected


OPERATORS = ["+", "-", "*", "//", "div", "mod", "rem", "/\\", "\\/", "xor"]
LEAVES = st.sampled_from(["X", "Y", "Z", "X", "Y", "Z", "(-2)", "0", "1", "3"])
EXPRESSIONS = st.recursive(
    # Under reification, what labeling/2 makes of a negative exponent depends on its order.
    st.one_of(
        LEAVES,
        st.builds("({} {}({}))".format, LEAVES, st.sampled_from(["^abs", "<<", ">>"]), LEAVES),
    ),
    lambda inner: st.one_of(
        st.builds("({} {} {})".format, inner, st.sampled_from(OPERATORS), inner),
        st.builds("{}({},{})".format, st.sampled_from(["min", "max"]), inner, inner),
        st.builds("{}({})".format, st.sampled_from(["abs", "-", "\\"]), inner),
    ),
    max_leaves=3,
)
RELATIONS = st.sampled_from(["#=", "#\\=", "#<", "#>="])
CONSTRAINTS = st.recursive(
    st.one_of(
        st.builds("({} {} {})".format, EXPRESSIONS, RELATIONS, EXPRESSIONS),
        st.sampled_from(["(X in inf..0 \\/ 2)", "tuples_in([[X,Z]], [[1,-1],[0,0],[2,1]])"]),
    ),
    lambda inner: st.one_of(
        st.builds(
            "({} {} {})".format,
            inner,
            st.sampled_from(["#\\/", "#/\\", "#==>", "#<==>", "#\\"]),
            inner,
        ),
        st.builds("(#\\ {})".format, inner),
    ),
    max_leaves=3,
)
DOMAINS = "X in -2..2, Y in -3 \\/ -1..2, Z in -1..3"


@settings(max_examples=50, phases=[Phase.generate])
@given(st.lists(CONSTRAINTS, min_size=1, max_size=2))
def test_on_random_models(pl, constraints):
    """Propagation loses a few solutions of `div`, so the bound above is a check of every value."""
    goal = ", ".join([DOMAINS, *constraints])
    expected = solutions(pl, goal, "cp-sat")
    checked = solutions(pl, ", ".join([DOMAINS, "label([X,Y,Z])", *constraints]), "clpfd")
    assert set(solutions(pl, goal, "clpfd")) <= set(expected) <= set(checked)
    assert len(expected) == len(set(expected))
    best = pl.optimum(goal, "[X,Y,Z]", ["X*Y", "-Z"], solver="cp-sat")
    assert (best and best.cost) == min(((x * y, -z) for x, y, z in expected), default=None)


@pytest.mark.parametrize(
    "constraint",
    [
        "all_different([X,Y,Z,1])",
        "all_distinct([X,Y,Z])",
        "scalar_product([2,-3,1], [X,Y,Z], #=<, X)",
        "element(Z, [X,-1,Y], X)",
        "element(Z, [2,-1,2], Y)",
        "global_cardinality([X,Y,Z], [0-_,1-1,2-_])",
        "global_cardinality([X,Y], [1-_,2-_], [consistency(value), cost(Z, [[1,2],[0,3]])])",
        "circuit([Z,X,_,Y])",
        "lex_chain([[X,Y],[Y,Z],[1,0]])",
        "chain([X,Y,Z], #=<)",
        "serialized([X,Y,Z], [2,0,1])",
        "cumulative([task(X,2,_,1,_), task(Y,1,_,Z,_), task(0,Z,_,1,a)], [limit(2)])",
        "cumulative([task(X,2,_,1,_), task(Y,1,_,1,_)]), once(label([X,Y]))",
        "disjoint2([r(X,2,0,1), r(Y,1,Z,2), r(0,0,0,0)])",
        "disjoint2([r(X,Z,0,1), r(Y,1,0,2)])",
        "automaton([X,Y,Z], [source(a),sink(b)], [arc(a,0,a),arc(a,1,b),arc(b,2,b)])",
        "zcompare(_, X, Y), zcompare(<, Y, Z)",
        "X #= Y rdiv Z",
        "X ^ abs(Z) // (X \\/ Z) #= 7 #<==> Z - X #< Y",
        "(1 mod (1 mod X) #= Z) #\\/ (0 << X #\\= 1)",
        "Z #> 0, X #= msb(Z) + lsb(Z) - popcount(Z)",
        "dif(X, Y), dif(X-Y, Z-1), freeze(Z, Z mod 2 =:= 1)",
        "(X #= Y ; X #< Z)",
    ],
)
def test_each_constraint(pl, constraint):
    assert assert_same(pl, f"{DOMAINS}, {constraint}")


def test_hidden_variables_must_have_a_solution_and_repeat_nothing(pl):
    hidden = "length(_H, 40), _H ins 0..9, sum(_H, #>, X)"
    assert sorted(solutions(pl, f"X in 1..3, {hidden}", "cp-sat", "[X]")) == [(1,), (2,), (3,)]
    crowded = "X in 1..3, _H = [_,_,_], _H ins 1..3, all_different(_H), maplist(#>=(X), _H)"
    assert assert_same(pl, crowded, "[X]") == [(3,)]
    assert assert_same(pl, "X in 1..2, _H in 0..9, _H #> X, freeze(_H, _H =:= 2)", "[X]") == [(1,)]


def test_min_and_max_give_their_order(pl):
    found = solutions(
        pl, "[X,Y] ins 1..3, X #\\= Y", "cp-sat", "[X,Y]", options=["ff", "max(X)", "min(Y)"]
    )
    assert found == [(3, 1), (3, 2), (2, 1), (2, 3), (1, 2), (1, 3)]


def test_an_optimum_is_one_that_prolog_accepts_over_every_answer_of_the_goal(pl):
    costs = []
    goal = "member(L, [7,3,5]), X in L..20, freeze(X, X mod 4 =:= 2)"
    best = pl.optimum(
        goal, "[X]", "X", solver="cp-sat", on_improvement=lambda it: costs.append(it.cost)
    )
    assert (best.cost, best.proven, costs) == ((6,), True, sorted(set(costs), reverse=True))


def test_a_stop_keeps_the_database_and_never_reads_as_an_end(pl):
    with pytest.raises(SolveTimeout):
        pl.label(PIGEONS, "Vs", solver="cp-sat", timeout=1).all()
    best = pl.optimum(
        PIGEONS.removesuffix(", H #= 123456"), "Vs", "H + S", solver="cp-sat", timeout=3
    )
    assert not best.proven
    Timer(0.3, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        pl.label(PIGEONS, "Vs", solver="cp-sat").all()
    assert pl.once("mixed(1, 1, H)") == {"H": 7920}


@pytest.mark.parametrize(
    ("goal", "cause"),
    [
        ("X #> 0", r"finite domain .* 1\.\.sup"),
        ("X in 1..2, _Y #> X", "finite domain"),
        ("X in 1..100000000000000000000", "beyond CP-SAT's range"),
        ("[X,_Y] ins 1..4000000000, X * _Y #> 5", "beyond CP-SAT's range"),
        ("X = a", "integer"),
    ],
)
def test_what_cp_sat_cannot_take(pl, goal, cause):
    with pytest.raises(ProgramError, match=cause):
        pl.label(goal, "[X]", solver="cp-sat").all()


def test_a_solver_that_is_unknown_or_missing(pl, monkeypatch):
    with pytest.raises(ValueError, match="'clpfd' or 'cp-sat'"):
        pl.label("X in 1..2", "[X]", solver="clingcon")
    monkeypatch.setattr(importlib.util, "find_spec", lambda _: None)
    with pytest.raises(EngineUnavailable, match="pip install ortools"):
        Engine("prolog", solver="cp-sat")


@pytest.mark.parametrize(
    "puzzle",
    [
        SIXES,
        pylogic.load("examples/puzzles/xoxo-starter.txt"),
        pylogic.load("examples/puzzles/icosoku-tetrahedron.txt", "icosoku"),
    ],
    ids=["grid", "xoxo", "icosoku"],
)
def test_the_puzzles(puzzle):
    pair = "asp", Engine("prolog", solver="cp-sat")
    assert pylogic.compare(puzzle, engines=pair).verdict == "same"
