import itertools
import pickle
import random
import re
import subprocess
from pathlib import Path

import pytest

import pylogic
from pylogic import ProgramError, SolveTimeout, Term

PROGRAM = Path(__file__).parents[2] / "prolog" / "search_tree.pl"
STRATEGIES = list(
    itertools.product(
        ["leftmost", "ff", "ffc", "min", "max"], ["up", "down"], ["step", "enum", "bisect"]
    )
)
PAIR = r"[X,Y] ins 1..3, X #\= Y, X + Y #= 4"


def random_goal(seed):
    """Uneven domains with holes and negative values, and uneven numbers of constraints."""
    rng = random.Random(seed)
    parts = ["Vs = [A,B,C,D]"]
    for name in "ABCD":
        values = rng.sample(range(-5, 5), rng.choice([3, 3, 4]))
        parts.append(f"{name} in " + r" \/ ".join(f"({value})" for value in values))
    for form in rng.sample([r"{} #\= {}", "{} #=< {} + 4", r"abs({} - {}) #\= 2"] * 2, 4):
        parts.append(form.format(*rng.sample("ABCD", 2)))
    return ", ".join(parts)


GOALS = [
    *map(random_goal, [42, 58, 59]),
    r"Vs = [A,2,B,C,A], Vs ins 1..3, B #\= C, C #\= A",
    "Vs = [A,B,C], (A in 0..2 ; A in -3 .. -2), [B,C] ins 0..1, freeze(B, (true ; C = 1))",
]


@pytest.fixture(scope="module")
def pl():
    return pylogic.Prolog()


def labeled(pl, goal, options):
    found = pl.query(f"{goal}, labeling([{', '.join(options)}], Vs)")
    return [answer["Vs"] for answer in found]


@pytest.mark.parametrize("options", STRATEGIES, ids="-".join)
def test_the_solutions_are_labelings_in_its_order(pl, options):
    for goal in GOALS:
        tree = pl.search_tree(goal, "Vs", options, limit=None)
        assert tree.complete
        assert tree.solutions == labeled(pl, goal, options) != []


def test_the_goals_tell_the_strategies_apart(pl):
    orders = {each: str([labeled(pl, goal, each) for goal in GOALS[:3]]) for each in STRATEGIES}
    assert len({order for each, order in orders.items() if "step" in each}) == 10
    assert len({order for each, order in orders.items() if each[:2] == ("min", "up")}) == 3


@pytest.mark.parametrize(
    "options", [["min(A+B)"], ["max(C)", "ffc", "min(A*B)", "down"], ["bisect", "max(3)"]]
)
def test_objectives_order_the_solutions_as_in_labeling(pl, options):
    for goal in GOALS[2:4]:
        assert pl.search_tree(goal, "Vs", options).solutions == labeled(pl, goal, options)


@pytest.mark.parametrize(
    ("goal", "variables", "options", "lines"),
    [
        (PAIR, "[X,Y]", [], r"X = 1: [1,3]|X #\= 1|  X = 2: fail|  X #\= 2: [3,1]"),
        (PAIR, "[Y,X]", ["enum", "down"], "Y = 3: [3,1]|Y = 2: fail|Y = 1: [1,3]"),
        (PAIR, "[X,Y]", "bisect", "X #=< 2|  X #=< 1: [1,3]|  X #> 1: fail|X #> 2: [3,1]"),
        ("X in -1..0", "X", [Term("bisect")], "X #=< -1: [-1]|X #> -1: [0]"),
        ("X in 1..2", "X", ["max(2*X)"], r"2*X = 4: [2]|2*X #\= 4: [1]"),
        ("R = [[5],[_]], R = [_,L], L ins 0..1", "R", "enum", "R[2][1] = 0: [[5],[0]]|"
         "R[2][1] = 1: [[5],[1]]"),
        ("member(X, [4,5])", "X", [], "answer 1: [4]|answer 2: [5]"),
        ("X = 1, fail", "X", [], "fail"),
        ("X = []", "X", [], "[]"),
    ],
)  # fmt: skip
def test_branches_carry_their_decisions(pl, goal, variables, options, lines):
    assert str(pl.search_tree(goal, variables, options)).splitlines()[:-1] == lines.split("|")


def test_the_counts_and_the_limit(pl):
    whole, cut = (pl.search_tree(PAIR, "[X,Y]", limit=limit) for limit in (5, 4))
    assert (whole.nodes, whole.failures, len(whole.solutions), whole.complete) == (5, 1, 2, True)
    assert (cut.nodes, cut.failures, cut.solutions, cut.complete) == (4, 1, [[1, 3]], False)
    assert str(cut).splitlines()[-3:] == [
        "  ...",
        "4 nodes, 1 failure, 1 solution so far",
        "Incomplete: cut off at the limit of 4 nodes",
    ]
    assert pl.search_tree(PAIR, "[X,Y]", limit=10**30).complete
    assert str(pickle.loads(pickle.dumps(cut))) == str(cut)


@pytest.mark.parametrize("goal", ["X in 1..1000000000000", "between(1, inf, X)"])
def test_an_endless_search_is_cut_off(pl, goal):
    assert pl.search_tree(goal, "X", ["enum"]).nodes == 500
    tree = pl.search_tree(goal, "X", ["enum"], limit=None, timeout=0.1)
    assert not tree.complete
    assert tree.solutions[:2] == [[1], [2]]
    assert "out of time" in str(tree)


def test_without_a_first_node_a_timeout_raises(pl):
    with pytest.raises(SolveTimeout):
        pl.search_tree("repeat, X = 1, fail", "X", timeout=0.05)


def test_a_binding_brings_its_constraints(pl):
    pair = pl.once("L = [A, B], L ins 1..3, A #< B")["L"]
    assert pl.search_tree("L = [_, N]", "L", L=pair, N=3).solutions == [[1, 3], [2, 3]]


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        (("length(L, 2), L = [1|_]", "L"), ProgramError, r"L\[2\] has no finite domain"),
        (("X = a", "X"), ProgramError, "integer"),
        (("X = 1", "Vars"), ProgramError, "no variable Vars"),
        (("X = 1", "X", ["min(Cost)"]), ProgramError, "no variable Cost"),
        (("X = 1, fail", "X", ["fast"]), ProgramError, "labeling_option.*fast"),
        (("X = 1", "X", ["random_value(1)"]), ProgramError, "labeling_option"),
        (("X = 1", "X", ["up", "down"]), ProgramError, "consistent"),
        (("X = 1", "X", [3]), TypeError, "an option is text"),
        (("X = 1", ["X"]), TypeError, "name the variables in text"),
        (("X = 1", "X", [], 0), ValueError, "limit"),
        (("X = 1", "X", [], 2.5), ValueError, "limit"),
    ],
)
def test_bad_input_is_named(pl, arguments, error, message):
    with pytest.raises(error, match=message):
        pl.search_tree(*arguments)


def test_the_programs_example_runs_in_plain_swipl(tmp_path):
    text = PROGRAM.read_text(encoding="utf-8")
    (tmp_path / "copy.pl").write_text(text, encoding="utf-8")
    (*imports, (goal, printed)) = re.findall(r"\?- (.*?)\.\n((?:node[^\n]*\n)*)", text, re.DOTALL)
    goals = [word for each in [*dict(imports), goal] for word in ("-g", each)]
    command = ["swipl", "-f", "none", *goals, "-t", "halt", tmp_path / "copy.pl"]
    assert subprocess.check_output(command, text=True, stdin=subprocess.DEVNULL) == printed
