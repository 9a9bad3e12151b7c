import copy
import itertools
import re
import subprocess

import pytest

import pylogic
from pylogic import ProgramError, Term

PROGRAM = r"""
:- use_module(shelf).
:- dynamic seen/1.
p(X) :- member(X, [1, 2, 3]), X > 1.
first(X) :- p(X), !.
absent(X) :- \+ p(X).
sign(X, S) :- ( X < 0 -> S = minus ; X > 0 -> S = plus ; S = zero ).
either(X) :- ( X = a ; X = b ), X == b.
soft(X) :- ( p(X) *-> X > 2 ; true ).
risky(X) :- p(X), throw(oops(X)).
lost :- missing(1), true.
letters --> [].
letters --> [a], letters.
nat(0).
nat(s(N)) :- nat(N).
loop :- loop.
"""
SHELF = ":- module(shelf, [book/1]).\nbook(B) :- hidden(B).\nhidden(a).\nhidden(b).\n"
GOALS = [
    "p(X)",
    "p(0)",
    "first(X), X > 2",
    "absent(0), absent(2)",
    "sign(0, X)",
    "either(X)",
    "soft(X)",
    "catch(risky(X), oops(Y), p(Y))",
    "catch(lost, error(existence_error(X, Y), _), fail)",
    "findall(X, p(X), Y)",
    "forall(p(X), (p(X), X < 3))",
    "phrase(letters, [a, a])",
    "nat(X), X = s(s(_))",
    "book(X), X == b",
    "assertz(seen(1)), retract(seen(X)), once(p(Y)), call(sign, Y, _)",
]


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    folder = tmp_path_factory.mktemp("traced")
    (folder / "shelf.pl").write_text(SHELF)
    (folder / "main.pl").write_text(PROGRAM)
    return folder / "main.pl"


@pytest.fixture(scope="module")
def pl(program):
    prolog = pylogic.Prolog()
    prolog.consult(program)
    return prolog


@pytest.fixture(scope="module")
def swipls_traces(program):
    traced = [f"(trace, {g} -> notrace ; notrace), writeln(user_error, 'NEXT')" for g in GOALS]
    goals = [word for goal in ["leash([-all, -exception, -cut])", *traced] for word in ("-g", goal)]
    command = ["swipl", "-f", "none", *goals, "-t", "halt", program]
    result = subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL)
    ports = (re.findall(r"(\w+): \((\d+)\) (.*)", part) for part in result.stderr.split("NEXT"))
    return dict(zip(GOALS, ports, strict=False))


def bare(goal):
    return re.sub(r"\b(_\w*|[XY])\b", "_", re.sub(r"\b(user|lists|system):", "", goal))


def ranks(depths):
    """Whether each step is deeper than the last: swipl also counts the frames that it hides."""
    return [(b > a) - (b < a) for a, b in itertools.pairwise(depths)]


@pytest.mark.parametrize("goal", GOALS)
def test_the_ports_are_those_of_swipls_tracer(pl, swipls_traces, goal):
    steps, expected = pl.trace(goal).steps, swipls_traces[goal]
    assert [(s.port, bare(s.goal)) for s in steps] == [(p.lower(), bare(g)) for p, _, g in expected]
    assert steps[0].depth == 1
    if "forall" not in goal:  # Its two goals are equally deep here.
        assert ranks([s.depth for s in steps]) == ranks([int(depth) for _, depth, _ in expected])


def test_a_trace_prints_indented_with_the_goals_own_names(pl):
    trace = pl.trace("sign(N, Sign)", N=-1)
    assert str(trace).splitlines() == [
        "Call: sign(-1, Sign)",
        "  Call: -1<0",
        "  Exit: -1<0",
        "  Call: Sign=minus",
        "  Exit: minus=minus",
        "Exit: sign(-1, minus)",
        "Sign = minus.",
    ]
    assert (trace.answer["Sign"], trace.error, trace.complete) == ("minus", None, True)


def test_failure_and_an_exception_end_a_trace(pl):
    failed, raised = pl.trace("p(0)"), pl.trace("risky(_)")
    assert (failed.answer, failed.complete, str(failed)[-7:]) == (None, True, "\nfalse.")
    assert (raised.steps[-1].port, raised.error.term) == ("exception", Term("oops", (2,)))
    assert str(raised).endswith("Error: Unhandled exception: oops(2)")


@pytest.mark.parametrize(
    "goal",
    [
        "X in 1..3",
        "list_to_assoc([a-1, b-2], _)",
        "puzzle_solution([[0, 5], [5, _]])",
        "pairs:transpose_pairs([a-1], _)",
        "dcg_basics:blanks(`  `, _)",
        "sleep(0.05)",
        "op(200, xfy, traced)",
        "numlist(1, 100000, _)",
    ],
)
def test_a_library_call_is_two_ports(pl, goal):
    pl.once("use_module(library(dcg/basics), []), use_module(library(clpfd))")
    assert [step[:2] for step in pl.trace(goal).steps] == [("call", 1), ("exit", 1)]


def test_a_tabled_call_ends_and_shows_no_machinery():
    pl = pylogic.Prolog()
    pl.load(":- table t/1.\nt(1).\nt(X) :- t(X).")
    steps = pl.trace("t(X)").steps
    assert steps[-1] == ("exit", 1, "t(1)")
    assert {step.goal[:2] for step in steps} == {"t("}


@pytest.mark.parametrize(
    "goal",
    [
        "loop",
        "repeat, fail",
        "catch(loop, _, loop)",
        "catch(risky(_), _, loop)",
        "findall(X, nat(X), _)",
        "with_output_to(string(_), (p(_), loop))",
        "setup_call_cleanup(true, p(_), nat(0)), loop",
    ],
)
def test_a_limit_stops_the_goal_at_any_port(pl, goal, capsys):
    longest = pl.trace(goal, limit=16).steps
    for limit in range(1, 16):
        trace = pl.trace(goal, limit=limit)
        assert [step[:2] for step in trace.steps] == [step[:2] for step in longest[:limit]]
        assert (len(trace.steps), trace.complete, trace.answer) == (limit, False, None)
    assert pl.once("p(X), write(X)") == {"X": 2}
    assert capsys.readouterr() == ("2", "")


def test_what_lies_beyond_the_limit_is_not_run(pl):
    assert "cut off at the limit of 2 ports" in str(pl.trace("true, assertz(seen(late))", limit=2))
    assert not pl.once("seen(late)")
    assert pl.trace("nat(0)", limit=2).complete


@pytest.mark.parametrize("goal", ["loop", "sleep(60)", "catch(loop, _, true)"])
def test_a_timeout_keeps_the_steps_so_far(pl, goal):
    trace = pl.trace(goal, limit=None, timeout=0.1)
    assert (trace.steps[0].port, trace.complete) == ("call", False)
    assert str(trace).endswith("Incomplete: cut off, out of time after 0.1 s")


def test_a_deep_trace_can_be_copied(pl):
    trace = pl.trace("loop", limit=1500)
    assert copy.deepcopy(trace).steps[-1] == ("call", 1500, "loop")


def test_a_huge_goal_is_abridged(pl):
    trace = pl.trace("numlist(1, 9999, _L), _X = f(_X, _X, _X), nonvar(_X-_L)")
    assert trace.complete
    assert max(len(step.goal) for step in trace.steps) <= 300


def test_bad_input_raises(pl):
    with pytest.raises(ProgramError, match="Syntax error"):
        pl.trace("p(")
    with pytest.raises(ValueError, match="limit"):
        pl.trace("p(_)", limit=-1)
