"""Users' engines on the command line, and the subcommands race and mark."""

import csv
import signal
import subprocess
import sys

import pytest

from tests.cli.test_subcommands import GRID, SIXES, UNSOLVABLE, records, run
from tests.tools.mutants import write_mutant

WHERE = ":- digit(1,1,1)."


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_mutant(tmp_path, "grid", "Mine.lp")
    (tmp_path / "fails.pl").write_text("puzzle_solution(_) :- writeln(noise), fail.")
    (tmp_path / "grids.txt").write_text(f"{GRID}\n{SIXES}\n{UNSOLVABLE}\n")
    return tmp_path


@pytest.mark.parametrize(
    ("words", "status", "said"),
    [
        (["solve", "--engine", "fails.pl"], 1, "fails.pl claims that there is no solution."),
        (["solve", "--engine", "fails.pl", "--json"], 1, '"claimed_by": "fails.pl"'),
        (["explain", "--engine", "fails.pl"], 0, "Several solutions"),
        (["solve", "--engine", "Mine.lp", "--all"], 0, "Mine.lp claims that there are no more"),
        (["solve", "--engine", "ASP", "--where", ":- size(3)."], 1, "meets the added constraint"),
        (["solve", "--stats"], 0, ", inferences "),
        (["solve", "--stats", "--json", "--engine", "asp"], 0, '"conflicts": '),
        (["solve", "--options", "ffc down"], 0, " 6 | 3 | 2 | 1 |"),
        (["solve", "--engine", "mine.txt"], 2, "a .pl or .lp file"),
        (["count", "--engine", "Mine.lp", "--where", WHERE], 0, "4"),
        (["hint", "--engine", "Mine.lp"], 0, "row"),
        (["compare", "--engine", "asp", "--engine", "Mine.lp", "--where", WHERE], 0, "4 solutions"),
        (["compare", "--where", "", "--where", WHERE], 1, "only Prolog has"),
        (["compare", "--where", WHERE], 2, "one --where for each engine"),
        (["compare", "--engine", "asp"], 2, "--engine twice"),
        (["race", "--csv", "nowhere/a.csv"], 2, "nowhere/a.csv: No such file"),
    ],
)
def test_a_subcommand_takes_a_users_engine(words, status, said):
    result = run(words[0], "grid", SIXES, *words[1:])
    assert result.exit_code == status
    assert said in result.output


def test_check_reads_past_the_statistics():
    printed = run("solve", "grid", GRID, "--stats").stdout
    assert run("check", "grid", GRID, "-", stdin=printed).exit_code == 0


def test_a_batch_runs_a_users_engine_and_times_it():
    rows = records(run("count", "grid", "grids.txt", "--engine", "Mine.lp", "--workers", 1))
    assert [(row["count"], row["seconds"] > 0) for row in rows] == [(1, True), (6, True), (0, True)]


def test_race_writes_its_rows_and_its_plot(folder):
    engines = ["--engine", "Mine.lp", "--engine", "fails.pl"]
    result = run("race", "grid", "grids.txt", *engines, "--json", "--csv=a.csv", "--svg=a.svg")
    assert result.exit_code == 1
    assert [row["disagreement"] for row in records(result)] == [True] * 4 + [False] * 2
    assert "PAR2" in result.stderr
    with (folder / "a.csv").open() as file:
        assert [row["puzzle"] for row in csv.DictReader(file)][-1] == "grids.txt:3"
    assert "fails.pl (1)" in (folder / "a.svg").read_text()


def test_a_bad_line_stops_no_race():
    result = run("race", "grid", "-", "--engine=asp", "--json", stdin=f"{GRID}\n[[0,1]\n{SIXES}\n")
    assert [row["status"] for row in records(result)] == ["solved", "bad input", "solved"]


def test_mark_reports_each_test_and_keeps_names_text(folder):
    (folder / "fails.pl").rename("=fails.pl")
    result = run("mark", "grid", ".", "--puzzles", "grids.txt", "--json", "--csv", "marks.csv")
    assert result.exit_code == 1
    failing, right = records(result)
    assert [test["verdict"] for test in failing["tests"]] == [
        "incomplete",
        "incomplete",
        "not earned",
    ]
    assert (right["source"], right["verdict"], right["passed"]) == ("Mine.lp", "right", 3)
    with (folder / "marks.csv").open(encoding="utf-8-sig") as file:
        row = next(csv.DictReader(file))
    assert (row["source"], row["test 1"], row["reason"]) == (
        "'=fails.pl",
        "incomplete",
        failing["reason"],
    )


def test_ctrl_c_ends_marking_and_keeps_what_was_marked(folder):
    (folder / "loops.pl").write_text("puzzle_solution(X) :- puzzle_solution(X).")
    words = ["mark", "grid", "Mine.lp", "loops.pl", "--timeout=500", "--csv=marks.csv"]
    command = [sys.executable, "-m", "pylogic", *words]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert b"right" in process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=60)[1] == b"pylogic: interrupted\n"
    assert "Mine.lp,right" in (folder / "marks.csv").read_text()
    assert "loops.pl,not run" in (folder / "marks.csv").read_text()
