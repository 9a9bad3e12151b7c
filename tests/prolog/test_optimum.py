from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pylogic
from pylogic import ProgramError, SolveTimeout

# Twelve pigeons take as many holes, which labeling is very slow to prove.
PIGEONS = "length(Vs, 12), Vs ins 1..Most, all_different(Vs), maplist(#>=(Top), Vs), Top #=< Most"
WEIGHTS = st.lists(st.integers(-3, 3), min_size=3, max_size=3)


def dot(weights, values):
    return sum(map(int.__mul__, weights, values))


@pytest.fixture(scope="module")
def shared():
    return pylogic.Prolog()


@given(WEIGHTS, WEIGHTS, WEIGHTS, st.sampled_from(["minimize", "maximize"]))
def test_it_agrees_with_trying_everything(shared, rule, first, second, direction):
    sign, seen = 1 if direction == "minimize" else -1, []
    best = shared.optimum(
        "Vs = [_,_,_], Vs ins 0..2, scalar_product(R, Vs, #>=, 2),"
        "scalar_product(F, Vs, #=, A), scalar_product(S, Vs, #=, B)",
        "Vs",
        **{direction: "[A, B]"},
        on_improvement=seen.append,
        R=rule,
        F=first,
        S=second,
    )
    costs = {
        values: (sign * dot(first, values), sign * dot(second, values))
        for values in product(range(3), repeat=3)
        if dot(rule, values) >= 2
    }
    assert (best is None) == (not costs)
    if best:
        assert best.cost == costs[tuple(best.answer["Vs"])] == min(costs.values())
        assert (best.proven, seen[-1]) == (True, best._replace(proven=False))
    assert [step.cost for step in seen] == sorted({step.cost for step in seen}, reverse=True)


def test_every_answer_of_the_goal_counts(pl):
    goal = "member(Low, [5, 2, 3]), X in Low..9, Y in 0..1"
    best = pl.optimum(goal, "[X, Y]", minimize=["2*X - 1", "-Y"], options=["down"])
    assert best == ({"Low": 2, "X": 2, "Y": 1}, (3, -1), True)


def test_out_of_time_the_best_so_far_is_unproven(pl):
    best = pl.optimum(PIGEONS, "Vs", minimize="Top", timeout=0.5, Most=20)
    assert (best.cost, best.proven, max(best.answer["Vs"])) == ((12,), False, 12)
    with pytest.raises(SolveTimeout):
        pl.optimum(PIGEONS, "Vs", minimize="Top", timeout=0.05, Most=11)


def test_an_exception_in_the_callback_is_the_callers(pl):
    def impatient(_):
        raise SolveTimeout("mine")

    with pytest.raises(SolveTimeout, match="mine"):
        pl.optimum("X in 1..3", "X", maximize="X", on_improvement=impatient)


@pytest.mark.parametrize(
    ("variables", "keywords", "error", "message"),
    [
        ("X", {}, TypeError, "either minimize or maximize"),
        ("X", {"minimize": "X", "maximize": "X"}, TypeError, "either"),
        ("X", {"minimize": 3}, TypeError, "as text"),
        (["X"], {"minimize": "X"}, TypeError, "as text"),
        ("X", {"minimize": "Cost"}, ProgramError, "no variable Cost"),
        ("X", {"minimize": "Y"}, ProgramError, "not sufficiently instantiated"),
        ("X", {"minimize": "X", "options": ["quick"]}, ProgramError, "quick"),
    ],
)
def test_refusals(pl, variables, keywords, error, message):
    with pytest.raises(error, match=message):
        pl.optimum("X in 1..3, Y #> X", variables, **keywords)
