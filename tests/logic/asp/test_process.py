import _thread
import os
import subprocess
import sys
import threading

import pytest

from pylogic import ProgramError
from pylogic.logic.asp.jobs import POOL
from pylogic.logic.children import process
from tests.logic.asp.programs import program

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
        "pylogic.logic.answers.PREVIEW_SECONDS = 0.1; kept = asp.models(); repr(kept); die()",
    ],
    ids=["working", "paused"],
)
def test_a_child_never_outlives_its_parent(doing):
    # The child shares the parent's stderr, so this returns only when both have gone.
    result = python(
        f"import threading\ndie = lambda: os.kill(os.getpid(), 9)\nasp.load({ENDLESS!r})\n{doing}"
    )
    assert (result.returncode, result.stderr) == (-9, "")


def test_a_forked_copy_leaves_the_parents_children_alone():
    result = python(
        "asp.load('{x; y}.'); open_stream = asp.models(); next(open_stream); asp.brave()\n"
        "if os.fork() == 0:\n"
        "    del open_stream; print(len(list(asp.models()))); raise SystemExit\n"
        "os.wait(); print(len(list(open_stream)), len(list(asp.models())))"
    )
    assert (result.stdout, result.stderr) == ("4\n3 4\n", "")


def test_without_clingo_the_error_names_the_cure(tmp_path):
    (tmp_path / "clingo.py").write_text("raise ImportError('broken')")
    result = python("asp.load('x.')", env={**os.environ, "PYTHONPATH": str(tmp_path)})
    assert "EngineUnavailable: clingo cannot be loaded (broken): run `pip" in result.stderr
