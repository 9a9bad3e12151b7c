"""No command replaces a file that might be somebody's work."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from pylogic.cli import main
from pylogic.core.console import wants_colour
from pylogic.core.shipped import asp_program

GRID = "[[0,3,3],[3,1,_],[3,_,_]]"
PYLOGIC = [sys.executable, "-m", "pylogic"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("g.txt").write_text(GRID)
    Path("solver.pl").write_text("puzzle_solution(_).")
    Path("right.lp").write_text(asp_program("plain/header_grid").read_text())
    Path("sheet.csv").write_text("source,verdict,passed,reason,test 1,my comments\n")
    Path("drawing.svg").write_text('<?xml version="1.0"?>\n<svg></svg>')
    Path("typed.txt").write_text(f"# Ann's best\n{GRID}\n")
    os.link("g.txt", "alias.svg")


def run(line):
    return CliRunner().invoke(main, line.split())


def contents():
    return {path: path.read_bytes() for path in Path().iterdir()}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("race grid g.txt --csv g.txt", "is an input"),
        ("race grid . --csv sheet.csv", "is an input"),
        ("solve grid g.txt --svg ./g.txt", "is an input"),
        ("solve grid g.txt --svg alias.svg", "is an input"),
        ("solve grid g.txt --engine solver.pl --svg solver.pl", "is an input"),
        ("hint grid typed.txt --original g.txt --svg g.txt", "is an input"),
        ("solve icosoku 1 --solid g.txt --svg g.txt", "is an input"),
        ("convert grid g.txt --to text --out g.txt", "is an input"),
        ("convert grid g.txt --to prolog --out solver.pl", "no earlier output"),
        ("convert grid g.txt --to text --out typed.txt", "no earlier output"),
        ("mark grid --csv solver.pl right.lp", "no earlier output"),
        ("mark grid right.lp --csv sheet.csv", "no earlier output"),
        ("check grid g.txt --svg drawing.svg", "no earlier output"),
        ("generate grid --sheet typed.txt", "no earlier output"),
        ("race grid g.txt --csv new --svg new", "two outputs"),
    ],
)
def test_a_file_that_is_no_earlier_output_is_left_alone(line, cause):
    before, result = contents(), run(line)
    assert (result.exit_code, result.stdout, contents()) == (2, "", before)
    assert cause in result.stderr


@pytest.mark.parametrize(
    "line",
    [
        "solve grid g.txt --svg",
        "explain grid g.txt --svg",
        "race grid g.txt --csv",
        "race grid g.txt --svg",
        "mark grid right.lp --puzzles g.txt --csv",
        "generate grid --size 3 --sheet",
        *(f"convert grid g.txt --to {to} --out" for to in ("text", "json", "prolog", "asp")),
        *(
            f"convert icosoku 1 2 3 4 5 6 7 8 9 10 11 12 --to {to} --out"
            for to in ("text", "prolog", "asp", "dzn", "3cosoku-dzn", "mzn")
        ),
    ],
)
def test_an_empty_file_and_an_earlier_output_are_replaced(line):
    Path("out").touch()
    assert [run(f"{line} out").exit_code for _ in range(2)] == [0, 0]
    assert Path("out").read_text()


@pytest.mark.posix
@pytest.mark.parametrize("redirection", ["/dev/stdout >>log", "/dev/fd/7 7>>log", "log >>log"])
def test_a_redirected_stream_is_written_in_place(redirection):
    Path("log").write_text("before\n")
    script = f'"$@" convert grid g.txt --to asp --out {redirection}'
    subprocess.run(["sh", "-c", script, "sh", *PYLOGIC], check=True)
    assert Path("log").read_text().startswith("before\nsize(2).")


@pytest.mark.posix
def test_a_stopped_run_leaves_the_earlier_sheet_and_ends_the_shells_loop():
    assert run("mark grid right.lp --puzzles g.txt --csv marks.csv").exit_code == 0
    Path("solver.pl").write_text("puzzle_solution(X) :- puzzle_solution(X).")
    before = contents()
    command = [*PYLOGIC, "mark", "grid", "right.lp", "solver.pl", "--csv", "marks.csv"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert b"right" in process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert b"left as it was" in process.communicate(timeout=60)[1]
    assert (process.returncode, contents()) == (-signal.SIGINT, before)


@pytest.mark.posix
@pytest.mark.parametrize(("terminal", "has_colour"), [("xterm", True), ("dumb", False)])
def test_a_dumb_terminal_gets_no_colours(terminal, has_colour, monkeypatch):
    monkeypatch.setenv("TERM", terminal)
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert wants_colour() is has_colour
