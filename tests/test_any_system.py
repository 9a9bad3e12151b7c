"""Whole commands that must work on every system. They need no Prolog: .ci/windows runs them."""

import json
import os
import signal
import subprocess
import sys
from importlib.metadata import version

import pytest

import pylogic
from tests.cases import XOXO

GRID = "[[0,5],[5,_]]"
INTERRUPTED = 130 if sys.platform == "win32" else -signal.SIGINT
PYLOGIC = ["-m", "pylogic"]
ENDLESS = "n(0). n(X+1) :- n(X). #show digit/3. digit(1,1,X) :- n(X)."
OWN_TERMINAL = (
    {"creationflags": subprocess.CREATE_NO_WINDOW}
    if sys.platform == "win32"
    else {"start_new_session": True}
)
# As a terminal sends it: to every process of its own, once the file "started" is there.
PRESSING_CTRL_C = """
import os, signal, sys, threading, time
def press():
    while not os.path.exists("started"):
        time.sleep(0.05)
    os.kill(0, signal.CTRL_C_EVENT if sys.platform == "win32" else signal.SIGINT)
threading.Thread(target=press, daemon=True).start()
from pylogic.__main__ import main
main()
"""


def python(*arguments, env=(), **options):
    """The children share its stderr, so this returns only when all of them have gone."""
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        env=os.environ | dict(env),
        timeout=120,
        **options,
    )


def test_the_versions_are_named():
    lines = python(*PYLOGIC, "--version").stdout.splitlines()
    assert lines[0] == f"pylogic, version {pylogic.__version__}"
    assert lines[2] == f"clingo {version('clingo')}"
    assert lines[3].startswith("SWI-Prolog")


def test_generated_puzzles_are_solved_as_a_batch(tmp_path):
    made = python(*PYLOGIC, "generate", "grid", "--count", 3, "--json", "--engine", "asp").stdout
    batch = ["solve", "grid", "-", "--json", "--workers", 2, "--engine", "asp"]
    result = python(*PYLOGIC, *batch, input=made)
    assert (result.returncode, result.stderr.count("Traceback")) == (0, 0)
    assert [bool(json.loads(line)["solution"]) for line in result.stdout.splitlines()] == [True] * 3


def test_a_timeout_stops_a_submissions_grounding_and_leaves_no_folder(tmp_path):
    (tmp_path / "endless.lp").write_text(ENDLESS)
    (temporary := tmp_path / "temporary").mkdir()
    marking = (
        "import pylogic\n"
        f"grid = pylogic.HeaderGrid.parse({GRID!r})\n"
        "print(pylogic.mark('grid', ['endless.lp'], [grid], timeout=0.5)[0].verdict)"
    )
    result = python("-c", marking, cwd=tmp_path, env={"TMPDIR": str(temporary)})
    assert result.stdout == "too slow\n"
    assert list(temporary.iterdir()) == []


@pytest.mark.parametrize(
    "words",
    [
        ["solve", "grid", GRID, "--engine", "endless.lp"],
        ["solve", "grid", GRID, "--engine", "endless.lp", "--many", "--workers", 1],
        ["mark", "grid", "endless.lp", "--timeout", 1000],
    ],
    ids=["one", "batch", "mark"],
)
def test_ctrl_c_at_the_terminal_ends_everything_quietly(words, tmp_path):
    start = f"#script (python)\nopen({str(tmp_path / 'started')!a}, 'w').close()\n#end.\n"
    (tmp_path / "endless.lp").write_text(start + ENDLESS)
    result = python("-c", PRESSING_CTRL_C, *words, cwd=tmp_path, **OWN_TERMINAL)
    assert (result.returncode, result.stderr.splitlines()[-1]) == (
        INTERRUPTED,
        "pylogic: interrupted",
    )
    assert "Traceback" not in result.stderr


def test_ctrl_c_does_not_reach_a_worker_that_is_starting(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import sys, time\n"
        "if '--multiprocessing-fork' in sys.orig_argv:\n"
        "    time.sleep(0.5); open('started', 'w').close(); time.sleep(1)\n"
    )
    words = ["solve", "grid", GRID, "--engine", "endless.lp", "--many", "--workers", 1]
    (tmp_path / "endless.lp").write_text(ENDLESS)
    slowed = {"PYTHONPATH": str(tmp_path)}
    result = python("-c", PRESSING_CTRL_C, *words, cwd=tmp_path, env=slowed, **OWN_TERMINAL)
    assert (result.returncode, result.stderr) == (INTERRUPTED, "pylogic: interrupted\n")


@pytest.mark.parametrize("encoding", ["cp1252", "cp437", "ascii"])
def test_a_board_is_printed_in_any_encoding_and_reads_back(encoding):
    rows = XOXO["booklet"][-1]["rows"]
    narrow = {"PYTHONIOENCODING": encoding}
    printed = python("-c", f"import pylogic; print(pylogic.Xoxo({rows}))", env=narrow)
    converted = python(*PYLOGIC, "convert", "xoxo", "/".join(rows), "--to", "text", env=narrow)
    assert (printed.stderr, converted.stderr) == ("", "")
    assert pylogic.Xoxo.parse(printed.stdout) == pylogic.Xoxo(rows)
    assert pylogic.Xoxo.parse(converted.stdout) == pylogic.Xoxo(rows)


@pytest.mark.parametrize("words", [["." * 50], ["/".join(["." * 10] * 5)], ["." * 10] * 5])
def test_an_empty_board_is_no_folder(words):
    converted = python(*PYLOGIC, "convert", "xoxo", *words, "--to", "text")
    assert pylogic.Xoxo.parse(converted.stdout) == pylogic.Xoxo()


def test_a_reader_may_leave():
    listing = [*PYLOGIC, "solve", "icosoku", *map(str, range(1, 13)), "--all", "--engine", "asp"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, *listing, "--limit", "100000"], **pipes) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)
