"""solve, count, compare and race on plain files."""

import csv
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

import pylogic
from pylogic import Facts
from tests.cli.test_subcommands import records, run

EXAMPLES = Path(__file__).parents[2] / "examples"
PIGEONS = "{p(1..14,1..13)}. :- p(A,H), p(B,H), A<B. :~ X=1..14, not p(X,_). [1,X]"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    shutil.copytree(EXAMPLES / "colouring", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    Path("coin.lp").write_text("1 { heads; tails } 1.")
    Path("empty.lp").write_text("% nothing yet")
    Path("lists.pl").write_text("first([X|_], X).")
    Path("pigeons.lp").write_text(PIGEONS)


@pytest.mark.parametrize(
    ("line", "status", "said"),
    [
        ("solve colour.lp graphs/house.lp", 0, "{coloured(1,"),
        ("solve colour.pl graphs/wheel.lp", 1, "colour.pl claims that there is no solution"),
        ("solve coin.lp --all", 0, "2 listed"),
        ("solve pigeons.lp --timeout 1", 3, "not proven optimal"),
        ("count colour.pl node(1..2). colour(1..3).", 0, "9"),
        ("compare colour.lp colour.pl graphs/house.lp", 0, "same"),
        ("compare colour.lp coin.lp graphs/house.lp", 1, "smaller instance"),
        ("compare coin.lp empty.lp", 1, "different"),
        ("race coin.lp empty.lp", 0, "1/1"),
        ("race colour.lp colour.pl graphs/house.lp graphs/wheel.lp", 0, "2/2"),
        ("solve graphs/house.lp colour.lp", 2, "name the program first"),
        ("compare colour.lp graphs/house.lp", 2, "name two programs"),
        ("compare colour.lp graphs", 2, "name two programs"),
        ("race graphs/house.lp colour.lp", 2, "name the program first"),
        ("solve colour.lp coin.lp", 2, "coin.lp: line 1: an instance has only facts"),
        ("solve colour.lp nowhere.lp", 2, "nowhere.lp: no such file"),
        ("solve nowhere.lp", 2, "nowhere.lp: no such file"),
        ("solve colour.lp --engine asp", 2, "--engine is for puzzles"),
        ("solve coin.lp --svg a.svg", 2, "no picture"),
        ("slove colour.lp", 2, "no subcommand 'slove'; did you mean solve?"),
        ("run colour.lp", 2, "no subcommand 'run'; they are solve, count"),
        ("hint colour.lp", 2, "hint takes no program here, only a puzzle: grid"),
        ("query colour.pl solution(X)", 2, "the goal comes first"),
        ("mark lists.pl graphs", 2, "lists.pl has no solution/1, so give the tests"),
        ("solve coin.lp --limit 0", 2, "'--limit': give a whole number from 1 up, not '0'"),
        ("solve coin.lp --workers 2000", 2, "from 1 to 1,024, not '2000'"),
        ("solve coin.lp --timeout 10s", 2, "give a number of seconds"),
        ("solve grid", 2, "Missing argument"),
        ("race coin.lp --resume", 2, "--resume needs"),
        ("race colour.lp colour.pl graphs --csv colour.pl", 2, "is an input"),
    ],
)
def test_a_command(line, status, said):
    result = run(*line.split())
    assert (result.exit_code, said in result.output) == (status, True), result.output


def test_a_batch_of_instances():
    Path("graphs/typo.lp").write_text("node(1")
    Path("graphs/README.md").write_text("# Graphs")
    rows = records(run("count", "colour.pl", "graphs", "--workers", 1))
    assert [row.get("count", row["status"]) for row in rows] == [18, 8, 120, "bad input", 0]


def test_a_cost_below_a_proven_optimum_is_a_disagreement():
    Path("dear.lp").write_text("a. :~ a. [20]")
    Path("endless.pl").write_text("solution([], 30). solution(A, C) :- repeat, fail, A = C.")
    race = pylogic.race([Facts()], ["dear.lp", "pigeons.lp", "endless.pl"], 1, workers=2)
    dear, pigeons, endless = race.rows
    assert (dear["cost"], dear["proven"], race.disagreements) == ((20,), True, [1])
    assert (pigeons["status"], pigeons["proven"], pigeons["cost"] < (20,)) == (
        "out of time",
        False,
        True,
    )
    assert (pigeons["conflicts"] > 0, endless["inferences"] > 0, endless["cost"]) == (
        True,
        True,
        (30,),
    )
    assert "dear.lp claims that 20 is the optimal cost" in str(race)


def test_a_puzzles_row_that_timed_out_keeps_its_counters():
    grid = pylogic.HeaderGrid([[0, 5], [5, None]])
    Path("slow.pl").write_text("puzzle_solution(_) :- repeat, fail.")
    Path("slow.lp").write_text("1 {p(X,1..13)} :- X = 1..14. :- p(A,H), p(B,H), A<B.")
    prolog, asp = pylogic.race([grid], ["slow.pl", "slow.lp"], 0.5).rows
    assert (prolog["inferences"] > 0, asp["conflicts"] > 0) == (True, True)


def rows_of(path):
    with Path(path).open(newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.posix
def test_a_race_resumes_after_a_kill():
    text = Path("colour.pl").read_text()
    Path("waits.pl").write_text(
        text.replace("findall(A-B", "(node(10) -> sleep(99) ; true), findall(A-B")
    )
    words = [
        "race",
        "colour.lp",
        "waits.pl",
        "graphs",
        "--csv",
        "runs.csv",
        "--timeout=99",
        "--resume",
    ]
    with subprocess.Popen([sys.executable, "-m", "pylogic", *words]) as process:
        while process.poll() is None and not (
            Path("runs.csv").exists() and rows_of("runs.csv")[4:]
        ):
            time.sleep(0.02)
        process.kill()
    before = rows_of("runs.csv")
    with Path("runs.csv").open("a") as file:
        file.write('graphs/petersen.lp,waits.pl,error,0.1,,,,,False,"half\n')
    Path("waits.pl").write_text(text)
    assert run(*words, "--workers", 2).exit_code == 0
    after = rows_of("runs.csv")
    assert [row["seconds"] for row in after[:5]] == [row["seconds"] for row in before]
    assert [row["status"] for row in after] == ["solved"] * 6 + ["no solution"] * 2
