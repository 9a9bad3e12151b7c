import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from types import SimpleNamespace

import pytest

import pylogic
from pylogic import ProgramError, SolveTimeout
from pylogic.core import streams as answers
from pylogic.prolog import database

LOOPS = """
p :- p.
c(N) :- M is N + 1, c(M).
w :- writeln(x), w.
anc(X, Y) :- anc(X, Z), par(Z, Y).
stubborn :- catch(p, _, stubborn).
single(X), X > 0 => single(X).
:- table t/0.
t :- p.
portray(secret) :- p.
"""
ENDLESS = [
    "p",
    "c(0)",
    "repeat, fail",
    "w",
    "sleep(1000)",
    "call_cleanup(p, numlist(1, 9999, _))",
    "repeat, catch(py_call(time:sleep(0.02)), _, true), fail",
    "with_output_to(string(_), stubborn)",
    "anc(a, _)",
    "X = [a|X], member(b, X)",
    "repeat, sleep(0.001), fail",
    "repeat, catch((repeat, fail), _, fail)",
    "stubborn",
    "t",
    "print(secret)",
    "freeze(X, p), X = 1",
    "trace, p",
    "single(1)",
    "repeat, write(user_error, x), fail",
    "thread_create(p, T), thread_join(T)",
    "call_with_depth_limit((repeat, fail), 5, _)",
    "thread_get_message(_)",
    "engine_create(_, stubborn, E), engine_next(E, _)",
]
# Prolog takes no signal in these.
ONLY_A_KILL_STOPS = [
    "_ is 7**(3*10**8)",
    "setup_call_cleanup(true, p, (repeat, fail))",
    "setup_call_cleanup(true, true, p)",
    "sig_atomic(p)",
    "shell('sleep 1000')",
    "py_call(time:sleep(1000))",
]


@pytest.fixture(scope="module")
def looping():
    prolog = pylogic.Prolog()
    prolog.load(LOOPS)
    return prolog


def assert_unharmed(prolog, capsys):
    capsys.readouterr()
    assert prolog.once("clause(p, Body), \\+ predicate_property(p, dynamic), writeln(next)") == {
        "Body": "p"
    }
    assert capsys.readouterr() == ("next\n", "")


@pytest.mark.parametrize("goal", ENDLESS)
def test_a_timeout_stops_any_search(looping, goal, capsys):
    with pytest.raises(SolveTimeout, match=r"0\.03 s"):
        looping.once(goal, timeout=0.03)
    assert_unharmed(looping, capsys)


@pytest.mark.parametrize("goal", ENDLESS[:8])
def test_ctrl_c_stops_any_search(looping, goal, press_ctrl_c_soon, capsys):
    stream = looping.query(goal)
    press_ctrl_c_soon()
    with pytest.raises(KeyboardInterrupt):
        next(stream)
    with pytest.raises(ProgramError, match="stopped by KeyboardInterrupt"):
        next(stream)
    assert_unharmed(looping, capsys)


@pytest.mark.parametrize("header", ["", ":- module(spinning, [])."])
@pytest.mark.parametrize(
    "start", [":- p.", ":- initialization(p).", "term_expansion(_, _) :- p. a."]
)
def test_a_timeout_stops_loading(pl, tmp_path, header, start):
    (tmp_path / "a.pl").write_text(f"{header}\np :- p.\n{start}")
    with pytest.raises(SolveTimeout):
        pl.consult(tmp_path / "a.pl", timeout=0.03)
    assert pl.once("X = 1") == {"X": 1}


@pytest.mark.parametrize("goal", ["p", "engine_create(_, p, E), engine_next(E, _)"])
def test_a_timeout_works_in_any_thread(looping, goal):
    with ThreadPoolExecutor(1) as thread, pytest.raises(SolveTimeout):
        thread.submit(looping.once, goal, timeout=0.03).result()


def test_stopping_runs_cleanup_handlers_but_no_recovery(looping, capsys):
    with pytest.raises(SolveTimeout):
        looping.once("catch(call_cleanup(w, writeln(cleaned)), _, writeln(caught))", timeout=0.03)
    assert capsys.readouterr().out.endswith("x\ncleaned\n")


@pytest.mark.parametrize("goal", ONLY_A_KILL_STOPS)
def test_after_a_kill_the_database_is_lost_for_good(pl, goal, monkeypatch):
    monkeypatch.setattr(database, "SECONDS_TO_STOP", 0.1)
    pl.load("p :- p.")
    answer, stream = pl.once("X = f(1)"), pl.query("between(1, 3, X), true")
    next(stream)
    with pytest.raises(SolveTimeout):
        pl.once(goal, timeout=0.05)
    for use in lambda: pl.once("true"), lambda: pl.load("q."), stream.all, stream.all:
        with pytest.raises(ProgramError, match="database is lost"):
            use()
    assert str(answer) == "X = f(1)"


def test_python_outlives_a_crash(pl):
    for _ in range(2):
        with pytest.raises(ProgramError, match=r"gave up.*database is lost"):
            pl.once("py_call(os:abort())")


def test_a_late_stop_never_hits_the_next_query(looping):
    for number in range(200):
        with suppress(SolveTimeout):
            looping.once("sleep(S)", S=0.008 + number / 50_000, timeout=0.005)
        assert looping.once("numlist(1, 999, _L), last(_L, X)") == {"X": 999}


def test_ctrl_c_stops_the_cleanup_of_a_stream_that_is_closed(pl, press_ctrl_c_soon):
    stream = pl.query("call_cleanup(member(_, [a, b]), (repeat, fail))")
    next(stream)
    press_ctrl_c_soon()
    with pytest.raises(KeyboardInterrupt):
        stream.close()


def test_the_threads_of_a_stopped_query_stop_and_no_others(looping):
    looping.once("thread_create(thread_get_message(_), _, [alias(earlier)])")
    with pytest.raises(SolveTimeout):
        looping.once("thread_create(stubborn, _, [alias(later)]), p", timeout=0.03)
    ending = "thread_join(later, Later), thread_send_message(earlier, go), thread_join(earlier, E)"
    statuses = looping.once(ending, timeout=20)
    assert (statuses["Later"].name, statuses["E"]) == ("exception", "true")


@pytest.mark.parametrize("goal", ["p", "X = [a|X], member(b, X)", "sleep(1000)"])
def test_a_preview_pauses_any_loop(looping, goal, monkeypatch, capsys):
    monkeypatch.setattr(answers, "PREVIEW_SECONDS", 0.03)
    with looping.query(goal) as stream:
        assert repr(stream) == repr(stream) == "... (still searching)"
    assert_unharmed(looping, capsys)


def test_a_paused_loop_goes_on_to_its_answer(pl, monkeypatch):
    monkeypatch.setattr(answers, "PREVIEW_SECONDS", 0.01)
    pl.load("up(N, Top, Last) :- ( N < Top -> M is N + 1, up(M, Top, Last) ; Last = N ).")
    stream = pl.query("up(0, 3_000_000, X)")
    repr(stream)
    assert list(stream) == [{"X": 3_000_000}]


def test_main_of_the_library_leaves_ctrl_c_to_python(pl):
    pl.load("main(_).")
    pl.once("main")
    with pytest.raises(KeyboardInterrupt):  # noqa: PT012
        os.kill(os.getpid(), signal.SIGINT)
        pl.once("true")


@pytest.mark.parametrize(
    "goal", ["w", "with_mutex(m, sleep(0.1)), p", "X #> 0, freeze(X, p), X = 1"]
)
def test_a_paused_search_does_not_hinder_other_queries(looping, goal, monkeypatch):
    monkeypatch.setattr(answers, "PREVIEW_SECONDS", 0.03)
    with looping.query(goal) as stream:
        repr(stream)
        assert looping.once("with_mutex(m, write(a)), X #> 2, X #< 4", timeout=20) == {"X": 3}


@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
def test_a_stream_may_be_dropped_in_the_middle_of_a_message(pl, monkeypatch):
    doomed = [pl.query("call_cleanup(member(_, [a, b]), assertz(cleaned))")]
    next(doomed[0])
    monkeypatch.setattr(sys, "stdout", SimpleNamespace(write=lambda _: doomed.clear()))
    with pytest.raises(SolveTimeout):
        pl.once("write(x), flush_output, repeat, fail", timeout=0.03)
    assert pl.once("cleaned")
