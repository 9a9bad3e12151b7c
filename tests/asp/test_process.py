import _thread
import os
import subprocess
import sys
import threading
import time
from contextlib import chdir

import psutil
import pytest

from pylogic import EngineUnavailable, ProgramError
from pylogic.asp import runner
from pylogic.asp.runner import POOL
from pylogic.core import streams as answers
from pylogic.core.workers import process
from tests.asp.programs import program

ENDLESS = "n(0). n(X+1) :- n(X)."


def python(script, **options):
    """As at the REPL, there is no file and no main guard."""
    return subprocess.run(
        [sys.executable, "-c", f"import os, pylogic\nasp = pylogic.Asp()\n{script}"],
        capture_output=True,
        text=True,
        timeout=60,
        **options,
    )


@pytest.fixture
def children(monkeypatch):
    """The processes that a test starts."""
    started = []

    class Recorded(subprocess.Popen):
        def __init__(self, *arguments, **options):
            super().__init__(*arguments, **options)
            started.append(self)

    monkeypatch.setattr(POOL, "idle", [])
    monkeypatch.setattr(subprocess, "Popen", Recorded)
    return started


def test_dropped_streams_share_one_child(children):
    asp = program("{ p(1..20) }.")
    for _ in range(30):
        next(asp.models())
    assert len(children) == 1


def test_children_beyond_the_idle_few_end_with_their_streams(children, monkeypatch):
    monkeypatch.setattr(process, "MAX_IDLE", 1)
    asp = program("{x}.")
    streams = [asp.models() for _ in range(3)]
    assert len(set(map(next, streams))) == 1
    del streams
    assert sorted(child.poll() is None for child in children) == [False, False, True]


def test_ctrl_c_ends_the_child_and_never_reads_as_the_end(children):
    models = program(ENDLESS).models()
    threading.Timer(0.2, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        next(models)
    assert children[0].poll() is not None
    with pytest.raises(ProgramError, match="interrupted"):
        next(models)
    assert len(list(program("{x}.").models())) == 2


def test_an_idle_child_that_was_killed_is_replaced(children):
    asp = program("{x}.")
    children[0].kill()
    children[0].wait()
    assert len(list(asp.models())) == 2


@pytest.mark.parametrize(
    "doing",
    [
        "threading.Timer(0.2, die).start(); next(asp.models())",
        "pylogic.core.streams.PREVIEW_SECONDS = 0.1; kept = asp.models(); repr(kept); die()",
    ],
    ids=["working", "paused"],
)
def test_a_child_never_outlives_its_parent(doing):
    # The child shares the parent's stderr, so this returns only when both have gone.
    result = python(
        f"import threading\ndie = lambda: os.kill(os.getpid(), 9)\nasp.load({ENDLESS!r})\n{doing}"
    )
    assert (abs(result.returncode), result.stderr) == (9, "")


@pytest.mark.posix
def test_a_forked_copy_leaves_the_parents_children_alone():
    result = python(
        "asp.load('{x; y}.'); open_stream = asp.models(); next(open_stream); asp.brave()\n"
        "if os.fork() == 0:\n"
        "    del open_stream; print(len(list(asp.models()))); raise SystemExit\n"
        "os.wait(); print(len(list(open_stream)), len(list(asp.models())))"
    )
    assert (result.stdout, result.stderr) == ("4\n3 4\n", "")


@pytest.mark.posix
def test_a_forked_copy_keeps_no_child_of_a_dead_parent_alive():
    result = python(
        "import psutil, time\n"
        "asp.load('x.'); (child,) = psutil.Process().children()\n"
        "if os.fork():\n"
        "    os.kill(os.getpid(), 9)\n"
        "while child.is_running() and child.status() != 'zombie':\n"
        "    time.sleep(0.05)\n"
        "print('gone')"
    )
    assert result.stdout == "gone\n"


def test_the_parents_standard_streams_may_be_closed():
    result = python("os.close(0); os.close(1); asp.load('{x}.'); os._exit(len(list(asp.models())))")
    assert (result.returncode, result.stderr) == (2, "")


def test_a_preview_pauses_an_endless_search(children, monkeypatch):
    monkeypatch.setattr(answers, "PREVIEW_SECONDS", 0.1)
    models = program(ENDLESS).models()
    assert "still searching" in repr(models)
    launched = psutil.Process(children[0].pid)
    clingo = [launched, *launched.children()][-1]

    def is_at_rest():
        before = clingo.memory_info().rss
        time.sleep(0.3)
        return clingo.memory_info().rss == before

    assert any(is_at_rest() for _ in range(30))
    models.close()
    assert [child.poll() is None for child in children] == [False, False]


def test_an_idle_child_stands_in_no_folder_of_the_users(children, tmp_path):
    with chdir(tmp_path):
        assert len(list(program("{x}.").models())) == 2
    launched = psutil.Process(children[0].pid)
    assert not tmp_path.samefile([launched, *launched.children()][-1].cwd())


def test_a_python_that_does_not_start_is_said(children, monkeypatch):
    monkeypatch.setattr(runner, "CLINGO", runner.CLINGO._replace(python_flags=("--no-such-flag",)))
    with pytest.raises(EngineUnavailable, match="Python ended with status 2"):
        program("x.")


def test_without_clingo_the_error_names_the_cure(tmp_path):
    (tmp_path / "clingo.py").write_text("raise ImportError('broken')")
    result = python("asp.load('x.')", env={**os.environ, "PYTHONPATH": str(tmp_path)})
    assert "EngineUnavailable: clingo cannot be loaded (broken): run `pip" in result.stderr


def test_closing_ends_the_streams_and_runs(children):
    with program("{ p(1..20) }.") as asp:
        models, run = asp.models(), asp.incremental()
        next(models)
        assert len(asp.models(3).all()) == 3
    for use in models.all, run.brave, asp.brave, lambda: asp.load("x."):
        with pytest.raises(ProgramError, match="closed"):
            use()
    assert len(POOL.idle) == len(children)
