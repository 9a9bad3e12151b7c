import os
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

import pylogic
from pylogic import ProgramError, SolveTimeout
from pylogic.logic import answers
from pylogic.logic.prolog.runtime import call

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
    "setup_call_cleanup(true, true, p)",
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
    "setup_call_cleanup(single(1), true, true)",
    "setup_call_cleanup(true, p, (repeat, fail))",
    "sig_atomic((repeat, writeln(x), fail))",
    "call_with_depth_limit((repeat, fail), 5, _)",
    "thread_get_message(_)",
    "engine_create(_, stubborn, E), engine_next(E, _)",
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


@pytest.mark.parametrize(
    "goal", ["p", "sig_atomic(p)", "engine_create(_, p, E), engine_next(E, _)"]
)
def test_a_timeout_works_in_any_thread(looping, goal):
    with ThreadPoolExecutor(1) as thread, pytest.raises(SolveTimeout):
        thread.submit(looping.once, goal, timeout=0.03).result()


def test_stopping_runs_cleanup_handlers_but_no_recovery(looping, capsys):
    with pytest.raises(SolveTimeout):
        looping.once("catch(call_cleanup(w, writeln(cleaned)), _, writeln(caught))", timeout=0.03)
    assert capsys.readouterr().out.endswith("x\ncleaned\n")


def test_ctrl_c_stops_the_cleanup_of_a_stream_that_is_closed(looping, press_ctrl_c_soon):
    stream = looping.query("call_cleanup(member(_, [a, b]), p)")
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
        call("true")


def test_a_loop_of_last_calls_stops_in_a_fork(python):
    printed = python("""
        import os, pylogic
        pl = pylogic.Prolog()
        pl.load("p :- p.")
        child = os.fork()
        try:
            pl.once("p", timeout=0.03)
        except pylogic.SolveTimeout:
            os.write(1, b"stopped ")
        os.wait() if child else os._exit(0)
    """)
    assert printed == "stopped stopped "


@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
def test_a_finalizer_is_not_stopped_in_place_of_the_search_that_it_runs_in(pl, monkeypatch):
    doomed = [pylogic.Prolog()]
    doomed[0].load(" ".join(f"p{number}." for number in range(1000)))
    module = doomed[0]._session.module

    def write(_text):
        time.sleep(0.05)
        doomed.clear()

    monkeypatch.setattr(sys, "stdout", SimpleNamespace(write=write))
    with pytest.raises(SolveTimeout):
        pl.once("write(x), repeat, fail", timeout=0.03)
    assert call("aggregate_all(count, current_predicate(M:_/0), N)", M=module)["N"] == 0
