"""Each Prolog object has a `user` of its own, and none sees another."""

from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest

import pylogic
from pylogic import ProgramError

SPEAK = "T =.. [likes, a, b], term_to_atom(T, Text), run(who(Who)), user:who(Who)"


@pytest.fixture
def pair(tmp_path):
    """Two programs with a helper in common. Only the first has the operator."""
    (tmp_path / "helper.pl").write_text(":- module(helper, [run/1]). run(G) :- call(G).")
    programs = []
    for name, more in ("ann", ":- op(700, xfx, likes)."), ("bob", ""):
        (tmp_path / f"{name}.pl").write_text(f":- use_module(helper). who({name}). {more}")
        programs.append(pylogic.Prolog())
        programs[-1].consult(tmp_path / f"{name}.pl")
    yield programs
    programs.clear()


def said(stream, count):
    return {(answer["Text"], answer["Who"]) for answer in islice(stream, count)}


def test_interleaved_streams_each_see_their_own_program(pair):
    streams = [prolog.query(f"repeat, {SPEAK}") for prolog in pair]
    heard = [said(stream, 1) for stream in streams * 2]
    assert heard == [{("a likes b", "ann")}, {("likes(a,b)", "bob")}] * 2


def test_threads_each_see_their_own_program(pair):
    goal = f"repeat, forall(between(1, 99, _), ({SPEAK})), {SPEAK}"
    with ThreadPoolExecutor(2) as threads:
        heard = threads.map(lambda prolog: said(prolog.query(goal), 300), pair)
    assert list(heard) == [{("a likes b", "ann")}, {("likes(a,b)", "bob")}]


def test_an_endless_search_lets_another_object_have_turns(pair):
    pair[0].load(":- dynamic started/0. p :- p.")
    endless = pair[0].query("assertz(started), p")
    with ThreadPoolExecutor(1) as thread:
        thread.submit(next, endless)
        pair[0].once("repeat, started", timeout=60)
        assert said(pair[1].query(SPEAK), 1) == {("likes(a,b)", "bob")}
        endless.close()


def test_a_query_may_ask_another_object_through_python(python):
    printed = python("""
        import pylogic
        ann, bob = pylogic.Prolog(), pylogic.Prolog()
        ann.load("who(ann).")
        bob.load("who(bob).")
        ask = lambda: bob.once("user:who(W)")["W"]
        print(ann.once("py_call('__main__':ask(), Inner), user:who(Outer)"))
    """)
    assert printed == "Inner = bob,\nOuter = ann\n"


@pytest.mark.parametrize(
    "program",
    ["hi.", "user:hi.", "user:hi :- true.", ":- assertz(user:hi).", ":- user:assertz(hi)."],
)
def test_what_one_defines_in_user_another_does_not_see(pl, program):
    pl.load(program)
    assert pl.once("hi, user:hi")
    for goal in "hi", "user:hi":
        with pytest.raises(ProgramError) as caught:
            pylogic.Prolog().once(goal)
        assert str(caught.value) == "Unknown procedure: hi/0"


def test_a_listing_and_a_hint_show_only_the_programs_own(pair, capsys):
    pair[0].once("listing(who)")
    assert capsys.readouterr().out.split() == ["who(ann)."]
    with pytest.raises(ProgramError, match=r"who/2\s+However, there are definitions for:\s+who/1$"):
        pair[0].once("who(_, _)")


@pytest.mark.filterwarnings("ignore:.*non-error value for unknown")
def test_hooks_and_flags_stay_in_their_object(pl, capsys):
    pl.load("user:portray(x) :- write(y). :- set_prolog_flag(unknown, fail).")
    other = pylogic.Prolog()
    for prolog in pl, other:
        prolog.once("print(x)")
    assert capsys.readouterr().out == "yx"
    assert pl.once("missing") is None
    with pytest.raises(ProgramError, match="Unknown procedure"):
        other.once("missing")


@pytest.mark.parametrize(
    ("goal", "printed"),
    [
        ("X in 1..3, fd_dom(X, D), writeln(D)", "1..3"),
        ("writeln(in(a, b))", "in(a,b)"),
        ("writeln(a in b)", "a in b"),
        ("_X #> 1, writeln(in(a, b))", "a in b"),
    ],
)
def test_clpfd_is_ready_but_its_words_are_the_programs_until_used(pl, goal, printed, capsys):
    pl.once(goal)
    assert capsys.readouterr().out == f"{printed}\n"


def test_a_module_starts_afresh_once_its_users_are_gone(tmp_path):
    for number, folder in enumerate(["one", "one", "two"]):
        file = tmp_path / folder / "counter.pl"
        file.parent.mkdir(exist_ok=True)
        file.write_text(f":- module(counter, [n/1]). :- dynamic n/1. n({folder}).")
        prolog = pylogic.Prolog()
        prolog.once("use_module(File), assertz(n(N))", File=file, N=number)
        assert [answer["N"] for answer in prolog.query("n(N)")] == [folder, number]


@pytest.mark.parametrize("name", ["bridge", "puzzles", "solve", "search"])
def test_a_module_may_have_a_common_name(pl, tmp_path, name):
    (tmp_path / "a.pl").write_text(f":- module({name}, [p/1]). p(1).")
    pl.consult(tmp_path / "a.pl")
    assert pl.once("p(X)") == {"X": 1}


def test_a_nested_query_shares_globals_and_flags(pl):
    pl.once("nb_setval(n, 1), set_prolog_flag(float_zero_div, infinity)")
    for _ in pl.query("member(_, [a, b])"):
        assert pl.once("nb_getval(n, _N), _M is _N + 1, nb_setval(n, _M), 1 / 0.0 > 9")
    assert pl.once("nb_getval(n, N)") == {"N": 3}


@pytest.mark.parametrize("change", ["assertz(e(2))", "t(_), assertz(e(2))", "assertz(data:e(2))"])
def test_a_table_lasts_until_the_program_changes(pl, change, capsys):
    pl.load(":- table t/1. :- dynamic e/1, data:e/1. e(1). t(X) :- write(.), (e(X) ; data:e(X)).")
    ask = "aggregate_all(count, t(_), N)"
    assert [pl.once(ask)["N"], pl.once(ask)["N"], capsys.readouterr().out] == [1, 1, "."]
    pl.once(change)
    assert pl.once(ask)["N"] == 2
    pl.once("retractall(data:e(_))")
