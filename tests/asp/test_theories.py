from pathlib import Path

import pytest

import pylogic
from pylogic import Asp, Engine, Facts, ProgramError, Term
from tests.cli.test_subcommands import run

SHOP = Path(__file__).parents[2] / "examples/jobshop"
BOTH = pytest.mark.parametrize("solver", ["clingcon", "clingo-dl"])
BOUNDED = "&diff{ 0 - x } <= -3. &diff{ x - 0 } <= 900."

pytestmark = pytest.mark.filterwarnings("error")


def program(solver, text, **options):
    asp = Asp(solver=solver, **options)
    asp.load(text)
    return asp


def test_clingcon_lists_every_assignment():
    models = program("clingcon", "{a}. &dom{1..3} = x(1,b). &sum{x(1,b)} > 2 :- a.").models().all()
    assert sorted(map(str, models)) == [
        *(f"{{a}} x(1,b)={n}" for n in [3]),
        *(f"{{}} x(1,b)={n}" for n in (1, 2, 3)),
    ]
    assert models[0].assignment["x(1, b)"] == models[0].assignment[Term("x", (1, "b"))]
    assert next(Asp().models()).assignment == {}


def test_clingo_dl_gives_the_earliest():
    [model] = program("clingo-dl", f"{BOUNDED} &diff{{ x - y }} <= -2. a.").models()
    assert (model, model.assignment) == ({"a"}, {"x": 3, "y": 5})


@BOTH
@pytest.mark.parametrize(("aim", "x", "cost"), [("minimize", 3, 3), ("maximize", 900, -900)])
def test_optimising(solver, aim, x, cost):
    asp = program(
        solver,
        f"{BOUNDED} {{a}}. &diff{{ 0 - x }} <= -5 :- a. &diff{{ x - 0 }} <= 7 :- a. &{aim}{{x}}.",
    )
    best = asp.optimum()
    assert (best.model, best.model.assignment, best.cost, best.proven) == (
        set(),
        {"x": x},
        (cost,),
        True,
    )
    assert [model.assignment for model in asp.models(optimal=True)] == [{"x": x}]
    assert (asp.brave(), asp.brave(optimal=True)) == ({"a"}, set())
    with asp.incremental() as steps:
        assert steps.optimum().cost == (cost,)
        assert steps.optimum(assume={"a": True}).model.assignment["x"] in (5, 7)
        assert steps.brave() == {"a"}


def test_other_objectives():
    mixed = "&dom{0..9} = x. {a}. &sum{x} >= 2 :- a. &minimize{x}. #maximize{5:a}."
    assert program("clingcon", mixed).optimum().cost == (-3,)
    wide = "&sum{x; y} >= 70000. &sum{x} >= 0. &sum{y} >= 0. &minimize{3*x; 2*y}. &show{x}."
    assert program("clingcon", wide).optimum(timeout=20)[1:] == ((140000,), True)
    assert program("clingo-dl", BOUNDED, options=["--minimize-variable=x"]).optimum().cost == (3,)


@pytest.mark.parametrize(
    ("solver", "text", "cause"),
    [
        ("clingo", "&sum{x} > 2.", 'It needs solver="clingcon";'),
        ("clingo-dl", "&sum{x} > 2.", 'It needs solver="clingcon";'),
        ("clingcon", "a.\n&sum{x} > .", "<text 1>:2"),
        ("clingo-dl", f"{BOUNDED} &minimize{{x; y}}.", "one variable"),
        ("clingo-dl", f"{BOUNDED} &minimize{{y}}.", "no constraint has it"),
        ("clingo-dl", "&diff{0-x} <= -2000000000. &diff{x-y} <= -2000000000.", "32-bit"),
        ("clingo-dl", "&diff{0-x} <= -1073741824.", "32-bit"),
    ],
)
def test_errors(solver, text, cause):
    with pytest.raises(ProgramError, match=cause):
        program(solver, text).optimum()


@pytest.mark.parametrize(
    ("solver", "limit", "verdict"),
    [("clingcon", 1000, "same"), ("clingcon", 3, "consistent"), ("clingo-dl", 3, "consistent")],
)
def test_variables_are_compared_with_prologs_atoms(solver, limit, verdict):
    shop = Facts.load(SHOP / "shops/three.lp")
    pair = SHOP / "shop.pl", Engine(SHOP / "shop-integers.lp", solver=solver)
    assert pylogic.compare(shop, limit, engines=pair).verdict == verdict


def test_the_job_shop_races_four_ways_in_prolog_and_asp(monkeypatch):
    monkeypatch.chdir(SHOP)
    programs = ["shop.lp", "shop.pl", "shop.pl", "shop-integers.lp"]
    solvers = [f"--solver={name}" for name in ("clingo", "clpfd", "cp-sat", "clingo-dl")]
    result = run("race", *programs, "shops/three.lp", *solvers)
    assert (result.exit_code, result.output.count("1/1")) == (0, 4)
    assert run("solve", "shop.lp", "--solver=cp-sat").exit_code == 2
    assert run("compare", "shop.lp", "shop.pl", "shops/two.lp", "--solver=cp-sat").exit_code == 0
