"""Open streams and threads share the state of their `Prolog`, as the queries of a toplevel do."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

import pylogic
from pylogic import ProgramError
from pylogic.core import streams as answers

PROGRAM = """
:- thread_local seen/1.
:- nb_setval(n, 0), nb_setval(box, box(0)), set_random(seed(1)), create_prolog_flag(level, 0, []).
step(variable, N) :- nb_getval(n, M), N is M + 1, nb_setval(n, N).
step(argument, N) :- nb_getval(box, Box), bump(Box, N).
step(flag, N) :- current_prolog_flag(level, M), N is M + 1, set_prolog_flag(level, N).
step(local, N) :- assertz(seen(x)), aggregate_all(count, seen(_), N).
step(random, N) :- N is random(10**9).
step(deleting, N) :- ( nb_current(on, N) -> nb_delete(on) ; nb_setval(on, yes), N = no ).
bump(Box, N) :- arg(1, Box, M), N is M + 1, nb_setarg(1, Box, N).
"""


def loaded():
    prolog = pylogic.Prolog()
    prolog.load(PROGRAM)
    return prolog


@pytest.mark.parametrize("streams", [1, 2, 8])
@pytest.mark.parametrize("kind", ["variable", "argument", "flag", "local", "random", "deleting"])
def test_interleaved_queries_take_their_steps_as_one_would(kind, streams):
    prolog, found = loaded(), []
    with ExitStack() as stack:
        opened = [
            stack.enter_context(prolog.query("repeat, step(K, N)", K=kind)) for _ in range(streams)
        ]
        for stream in opened * 2:
            found += next(stream), next(stream), prolog.once("step(K, N)", K=kind)
    found.append(prolog.once("step(K, N)", K=kind))
    assert found == loaded().query(f"between(1, {len(found)}, _), step(K, N)", K=kind).all()


def test_a_term_that_two_streams_hold_changes_for_both():
    prolog = loaded()
    pair = [prolog.query("nb_getval(box, _B), repeat, bump(_B, N)") for _ in range(2)]
    assert [next(stream)["N"] for stream in pair * 3] == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize("inner", ["true", "member(_, [a, b])"])
def test_output_goes_where_the_last_query_sent_it(pl, tmp_path, inner, capsys):
    for _ in pl.query("between(1, 2, _N), write(_N)"):
        for _ in pl.query(f"{inner}, !, append(File), write(a) ; true", File=tmp_path / "log"):
            pl.once("write(b)")
    pl.once("told, write(end)")
    assert (capsys.readouterr().out, (tmp_path / "log").read_text()) == ("1end", "ab2ab")


def test_a_backtrackable_variable_belongs_to_its_stream(pl):
    pl.load(":- nb_setval(v, none).")
    pair = [pl.query("b_setval(v, V), repeat, b_getval(v, X)", V=value) for value in "ab"]
    assert [next(stream)["X"] for stream in pair * 2] == ["a", "b", "a", "b"]
    assert pl.once("b_getval(v, X)") == {"X": "none"}
    del pair
    assert pl.once("b_getval(v, X)") == {"X": "none"}


@pytest.mark.parametrize("goal", ["_K = v, b_setval(_K, 1)", "_X #> 0, nb_setval(v, f(_X))"])
def test_what_cannot_be_carried_is_an_error(pl, goal):
    first = pl.query(f"{goal}, repeat")
    next(first)
    for _ in range(2):
        with pytest.raises(ProgramError, match="v cannot be shared"):
            next(pl.query("repeat"))
    assert next(first) == pl.once("true") == {}


def test_a_nested_query_has_a_constraint_store_of_its_own(pl):
    pl.load(
        ":- use_module(library(chr)).  :- chr_constraint n/1.  n(A), n(B) <=> C is A + B, n(C)."
    )
    for outer in pl.query("n(1), member(_, [a, b])"):
        assert (str(outer), str(pl.once("n(5)"))) == ("n(1)", "n(5)")


def test_a_nested_query_is_not_undefined_because_its_loop_is(pl):
    for _ in pl.query("undefined, member(_, [a, b])"):
        assert pl.once("true").residual_goals == []


def test_the_state_is_there_beside_a_paused_preview(monkeypatch):
    monkeypatch.setattr(answers, "PREVIEW_SECONDS", 0.03)
    prolog = loaded()
    with prolog.query("step(variable, _), repeat, fail") as stream:
        repr(stream)
        assert prolog.once("step(random, N)") == loaded().once("step(random, N)")
        assert prolog.once("step(variable, N)") == {"N": 2}
    assert prolog.once("step(variable, N)") == {"N": 3}


def test_threads_see_the_state_and_do_not_wait_for_each_other():
    prolog = loaded()
    prolog.once("step(variable, _), dynamic(here/1)")
    meet = "assertz(here(Me)), repeat, aggregate_all(count, here(_), 6), !"
    goal = f"{meet}, nb_getval(n, N), step(random, R)"
    with ThreadPoolExecutor(6) as threads:
        found = list(threads.map(lambda me: prolog.once(goal, 60, Me=me), range(6)))
    assert {answer["N"] for answer in found} == {1}
    assert len({answer["R"] for answer in found}) == 6


def test_a_loop_does_not_wait_for_another_threads_query(pl):
    started = threading.Event()

    @pl.predicate
    def start():
        started.set()

    pl.load(":- dynamic done/0.")
    stream = pl.query("true ; assertz(done)")
    next(stream)
    with ThreadPoolExecutor(1) as thread:
        waiting = thread.submit(pl.once, "start(_), repeat, done", 60)
        started.wait()
        next(stream)
        assert waiting.result() == {}


def test_a_predicate_cannot_read_the_stream_whose_loop_called_it(pl):
    stream = pl.query("between(1, 3, X)")

    @pl.predicate
    def steal():
        return next(stream)["X"]

    next(stream)
    with pytest.raises(ProgramError, match="body of its loop"):
        pl.once("steal(_)")
    assert stream.all() == [{"X": 2}, {"X": 3}]
