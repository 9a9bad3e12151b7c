"""Each `Prolog` is a real SWI-Prolog, in a process that lasts just as long as the object."""

import gc
import io
import os
import pickle
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir

import psutil
import pytest

import pylogic
from pylogic import Handle, ProgramError, SolveTimeout


def pid_of(prolog):
    return prolog.once("current_prolog_flag(pid, Pid)")["Pid"]


def test_plunit_runs_in_one_object_after_another():
    for _ in range(2):
        prolog = pylogic.Prolog()
        prolog.load(":- begin_tests(u). test(t) :- true. :- end_tests(u).")
        assert prolog.once("run_tests")


def test_one_file_of_tests_judges_each_objects_own_code(tmp_path):
    (tmp_path / "hw.plt").write_text(":- begin_tests(hw). test(t) :- inc(1, 2). :- end_tests(hw).")
    programs = pylogic.Prolog(), pylogic.Prolog()
    for step, prolog in enumerate(programs, 1):
        prolog.load(f"inc(X, Y) :- Y is X + {step}.")
        prolog.consult(tmp_path / "hw.plt")
    assert [bool(prolog.once("run_tests")) for prolog in programs] == [True, False]


def test_make_and_unload_file(pl, tmp_path, capsys):
    (file := tmp_path / "a.pl").write_text("p(1).")
    pl.consult(file)
    file.write_text("p(2).")
    os.utime(file, (2e9, 2e9))
    assert pl.once("make, p(X)") == {"X": 2}
    (file := tmp_path / "b.pl").write_text("q(1).")
    assert pl.once(
        "consult(File), clause(q(1), true), unload_file(File), \\+ catch(q(_), _, fail)", File=file
    )
    assert "bridge" not in capsys.readouterr().err


def test_a_modules_state_is_each_objects_own(tmp_path):
    (file := tmp_path / "cart.pl").write_text(":- module(cart, [item/1]). :- dynamic item/1.")
    programs = [pylogic.Prolog() for _ in range(3)]
    for prolog in programs:
        prolog.consult(file)
        total = prolog.once("assertz(item(10)), aggregate_all(sum(_N), item(_N), Total)")
        assert total == {"Total": 10}


def test_two_objects_may_have_modules_of_one_name(tmp_path):
    programs = {name: pylogic.Prolog() for name in "ab"}
    for name, prolog in programs.items():
        (tmp_path / f"{name}.pl").write_text(f":- module(same, [p/1]). p({name}).")
        prolog.consult(tmp_path / f"{name}.pl")
    assert [prolog.once("p(X)")["X"] for prolog in programs.values()] == ["a", "b"]


@pytest.mark.parametrize(
    ("change", "seen"),
    [
        ("flag(f, _, 7)", "flag(f, 7, 7)"),
        ("recorda(k, v)", "recorded(k, _)"),
        ("M = user, assertz(M:secret(1))", "catch(secret(_), _, fail)"),
        ("open_string(a, _S), set_stream(_S, alias(mine))", "stream_property(_, alias(mine))"),
        ("create_prolog_flag(mine, 1, [])", "current_prolog_flag(mine, _)"),
        ("working_directory(_, /)", "working_directory(/, /)"),
    ],
)
def test_nothing_leaks_to_another_object(pl, change, seen):
    other = pylogic.Prolog()
    pl.once(change)
    assert (bool(pl.once(seen)), bool(other.once(seen))) == (True, False)


def test_each_object_draws_its_own_random_numbers():
    assert len({pylogic.Prolog().once("X is random(10**12)")["X"] for _ in range(3)}) == 3


def test_python_is_untouched(python):
    printed = python("""
        import locale, sys, pylogic
        before = locale.setlocale(locale.LC_ALL)
        pylogic.Prolog().once("set_prolog_flag(float_rounding, to_positive)")
        pylogic.solve(pylogic.HeaderGrid([[0, 5], [5, None]]), engine="prolog")
        print(float("0.3"), locale.setlocale(locale.LC_ALL) == before, "janus_swi" in sys.modules)
    """)
    assert printed == "0.3 True False\n"


def test_the_callers_own_janus_is_another_prolog(python):
    printed = python("""
        import janus_swi, pylogic
        janus_swi.heartbeat(1)
        janus_swi.consult("theirs", "p(theirs).")
        ours = pylogic.Prolog()
        ours.load("p(ours).")
        print(len(ours.query("length(L, 4), L ins 1..4, all_different(L), label(L)").all()))
        print(janus_swi.query_once("p(X)")["X"], ours.once("p(X)")["X"])
    """)
    assert printed == "24\ntheirs ours\n"


def test_a_term_too_deep_to_write_is_an_error(pl):
    pl.load("deep(0, a) :- !.  deep(N, f(T)) :- M is N - 1, deep(M, T).")
    assert pl.once("deep(50_000, _T), format(atom(_), '~w', [_T])")
    with pytest.raises(ProgramError, match="C-stack"):
        pl.once("deep(3_000_000, _T), format(atom(_), '~w', [_T])")
    assert pl.once("deep(0, X)") == {"X": "a"}


def test_a_shared_table_sees_new_facts(pl):
    pl.load(":- table r/1 as shared.  :- dynamic e/1.  r(X) :- e(X).")
    for number in 1, 2:
        pl.add_facts("e", [number])
        assert len(pl.rows("r")) == number


def test_reading_takes_from_the_caller(pl, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("f(\né).\nb. c."))
    assert str(pl.once("read(A), read(B)")) == "A = f(é),\nB = b"
    assert pl.once("read(C), read(D)") == {"C": "c", "D": "end_of_file"}
    monkeypatch.setattr("builtins.input", lambda: "typed.")
    assert pl.once("read(X)") == {"X": "typed"}


def test_a_read_can_time_out_and_loses_nothing(pl, monkeypatch):
    reading, writing = os.pipe()
    with os.fdopen(reading) as keys, os.fdopen(writing, "w", buffering=1) as typist:
        monkeypatch.setattr(sys, "stdin", keys)
        with pytest.raises(SolveTimeout):
            pl.once("read(_)", timeout=0.05)
        typist.write("a.\nb.\nfor python\n")
        assert pl.once("read(A), read(B)", timeout=20) == {"A": "a", "B": "b"}
        assert keys.readline() == "for python\n"


@pytest.mark.parametrize("name", ["C", "xx_XX.UTF-8"])
def test_a_folder_may_have_any_name_in_any_locale(python, tmp_path, name):
    (folder := tmp_path / "é").mkdir()
    (folder / "ü.pl").write_text("p('ß').", encoding="utf-8")
    script = r"""
        import os, pylogic
        pl = pylogic.Prolog()
        pl.consult(os.listdir()[0])
        print(ascii(pl.once("p(X), getenv('LC_ALL', Locale)")))
    """
    with chdir(folder):
        assert python(script, LC_ALL=name).startswith("{X = \\xdf, Locale = ")


def test_a_goal_sees_the_callers_folder_path_and_environment(pl, tmp_path, monkeypatch):
    pl.once("true")
    (tmp_path / "only_here.py").write_text("answer = 42")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYLOGIC_TEST", "set")
    goal = "exists_file('only_here.py'), py_call(only_here:answer, A), getenv('PYLOGIC_TEST', B)"
    assert pl.once(goal) == {"A": 42, "B": "set"}


def test_a_bare_one_has_nothing_ready():
    prolog = pylogic.Prolog(bare=True)
    assert prolog.once(
        "\\+ module_property(clpfd, file(_)), \\+ current_op(_, _, #=), \\+ current_op(_, _, @)"
    )
    with pytest.raises(ProgramError, match="Unknown procedure: puzzle_solution/1"):
        prolog.once("puzzle_solution(_)")
    prolog.load(":- use_module(library(clpfd)).")
    assert list(prolog.once("X in 1..2")["X"].domain) == [1, 2]


def test_closing_ends_the_streams_and_the_worker_and_saves_its_files(tmp_path, capsys):
    with pylogic.Prolog() as prolog:
        pid, answer = pid_of(prolog), prolog.once("op(200, xfx, likes), X =.. [likes, a, b]")
        stream = prolog.query("call_cleanup(member(_, [a, b]), write(user_error, cleaned))")
        next(stream)
        prolog.once("tell(File), write(saved)", File=tmp_path / "log")
    prolog.close()
    assert not psutil.pid_exists(pid)
    assert ((tmp_path / "log").read_text(), capsys.readouterr().err) == ("saved", "cleaned")
    assert str(answer) == str(pickle.loads(pickle.dumps(answer))) == "X = a likes b"
    for use in lambda: prolog.once("true"), lambda: next(stream):
        with pytest.raises(ProgramError, match="closed"):
            use()


def test_closing_stops_another_threads_query(pl):
    started = threading.Event()

    @pl.predicate
    def start():
        started.set()

    with ThreadPoolExecutor(1) as thread:
        searching = thread.submit(pl.once, "start(_), repeat, fail")
        started.wait()
        pl.close()
        with pytest.raises(ProgramError, match="closed"):
            searching.result()


def test_a_dropped_object_ends_its_worker_without_the_collector():
    gc.disable()
    try:
        prolog = pylogic.Prolog()
        pid, answer = pid_of(prolog), next(prolog.query("member(X, [f(_), b])"))
        with pytest.raises(ProgramError):
            prolog.once("throw(oops)")
        del prolog
        assert not psutil.pid_exists(pid)
        assert str(answer) == "X = f(_)"
    finally:
        gc.enable()


@pytest.mark.parametrize(
    "goal", ["true", "sig_atomic((repeat, fail))", "py_call(pow(7, 999999999))"]
)
def test_no_worker_outlives_a_caller_that_is_killed(python, goal):
    # The workers share the caller's output, so this returns only when all have gone.
    printed = python(f"""
        import os, threading, pylogic
        pl = pylogic.Prolog()
        threading.Timer(0.2, os._exit, [0]).start()
        print("asking", flush=True)
        pl.once({goal!r})
        threading.Event().wait()
    """)
    assert printed == "asking\n"


def test_a_fork_gets_clear_errors_and_may_start_its_own(python):
    printed = python("""
        import os, pylogic
        pl = pylogic.Prolog()
        stream = pl.query("member(X, [a, b, c])")
        first = next(stream)
        list(pylogic.query("true"))
        if os.fork() == 0:
            for use in lambda: pl.once("true"), stream.all:
                try:
                    use()
                except pylogic.ProgramError as error:
                    print("fork" in str(error))
            grid = pylogic.HeaderGrid([[0, 5], [5, None]])
            new = pylogic.Prolog()
            print(first, new.once("X = 1"), pylogic.query("X = 2"), pylogic.count(grid))
            raise SystemExit
        os.wait()
        print(stream.all())
    """)
    assert printed == "True\nTrue\nX = a X = 1 X = 2. 1\n[{X = b}, {X = c}]\n"


def test_objects_run_in_parallel(tmp_path):
    def meet(pair):
        goal = "make_directory(Mine), sig_atomic((repeat, exists_directory(Theirs), !))"
        return pylogic.Prolog().once(goal, 30, Mine=tmp_path / pair[0], Theirs=tmp_path / pair[1])

    with ThreadPoolExecutor(2) as threads:
        assert all(threads.map(meet, ["ab", "ba"]))


def test_a_handle_goes_back_only_to_its_own_prolog(pl):
    stream = pl.once("open_string('a. b.', S)")["S"]
    assert isinstance(stream, Handle)
    assert pl.once("read(S, X)", S=stream)["X"] == "a"
    with pytest.raises(ProgramError, match="another Prolog"):
        pylogic.Prolog().once("read(S, _)", S=stream)
    del stream
    gc.collect()
    assert not pl.once("bridge_tokens:kept(_, _)")


def test_a_thread_that_outlives_its_query_is_still_served(pl):
    called = threading.Event()

    @pl.predicate
    def report():
        called.set()

    pl.once("thread_create((sleep(0.1), report(_)), _, [detached(true)])")
    assert called.wait(30)
