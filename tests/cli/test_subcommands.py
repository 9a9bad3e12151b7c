import json
import signal
import subprocess
import sys

import pytest
from click.testing import CliRunner

import pylogic
from pylogic.cli import main
from pylogic.cli.viewing import ENDINGS
from pylogic.puzzles.registry import built_in_kinds

GRID = "[[0,14,10,35],[14,_,_,_],[15,_,_,_],[28,_,1,_]]"
ANSWER = "[[0,14,10,35],[14,7,2,1],[15,3,7,5],[28,4,1,7]]"
SIXES = "[[0,6,6,6],[6,_,_,_],[6,_,_,_],[6,_,_,_]]"
UNSOLVABLE = "[[0,5],[6,_]]"
PEGS = [str(peg) for peg in range(1, 13)]


def run(*words, stdin=None):
    return CliRunner().invoke(main, list(map(str, words)), input=stdin, catch_exceptions=False)


def records(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_input_is_text_a_file_or_standard_input(engine, tmp_path):
    (tmp_path / "grid.txt").write_text(GRID)
    for source in (GRID, tmp_path / "grid.txt", "-"):
        result = run("solve", "grid", source, "--engine", engine, stdin=GRID)
        assert result.exit_code == 0
        assert " 15 |  3 |  7 |  5 |" in result.stdout


@pytest.mark.parametrize(
    ("words", "status", "said"),
    [
        (["solve", "grid", UNSOLVABLE], 1, "No solution"),
        (["solve", "grid", SIXES, "--all"], 0, "6 listed; there are no more"),
        (["solve", "grid", SIXES, "--limit", 2], 0, "2 listed; stopped at the limit"),
        (["solve", "grid", "[[0,5,5],[5,_]]"], 2, "row"),
        (["solve", "grid", "missing.txt"], 2, "missing.txt: no such file"),
        (["solve", "grid", "My Grids/Week 1.CSV"], 2, "Week 1.CSV: no such file"),
        (["solve", "grid", "grids/", "--many"], 2, "grids/: no such file"),
        (["check", "grid", GRID, "answer"], 2, "answer: no such file"),
        (["solve", "xoxo", "/".join(["." * 10] * 4 + ["iiiii.u.uu"])], 2, "piece U"),
        (["count", "xoxo", *"." * 50, "--limit", 2], 0, "at least 2"),
        (["convert", "grid", f"{GRID}\n{SIXES}", "--to", "json"], 2, "holds many puzzles"),
        (["solve", "icosoku", *PEGS, "--many", "--all"], 2, "limit"),
        (["solve", "grid", GRID, "--solid", "octahedron"], 2, "icosoku only"),
        (["solve", "grid", GRID, "--timeout", "nan"], 2, "seconds"),
        (["solve", "grid", GRID, "--svg", "no/such/folder.svg"], 2, "No such file"),
        (["solve", "icosoku", *PEGS[1:]], 2, "11"),
        (["count", "grid", SIXES], 0, "6"),
        (["count", "grid", SIXES, "--exact"], 2, "no exact method"),
        (["count", "icosoku", *PEGS], 2, "--exact"),
        (["count", "icosoku", *PEGS, "--limit", 5], 0, "at least 5"),
        (["count", "icosoku", *PEGS, "--timeout", 0.1], 3, "out of time"),
        (["check", "grid", GRID, ANSWER], 0, "Right"),
        (["check", "grid", "3 3", "/", "3 1 2", "/", "3 2 1"], 0, "Right"),
        (["check", "xoxo", *["." * 10] * 5], 1, "piece I is missing"),
        (["solve", "grid", GRID, "--many", "--workers", 2**40], 2, "--workers"),
        (["check", "grid", ANSWER], 0, "Right"),
        (["check", "grid", GRID, ANSWER.replace("7,2", "7,3")], 1, "row 1"),
        (["compare", "grid", SIXES], 0, "same"),
        (["compare", "icosoku", *PEGS, "--limit", 3], 0, "consistent"),
        (["compare", "icosoku", *PEGS, "--timeout", 0], 3, "unknown"),
        (["convert", "grid", GRID, "--to", "mzn"], 2, "its formats are json, text"),
    ],
)
def test_exit_status_and_message(words, status, said):
    result = run(*words)
    assert (result.exit_code, said in result.output) == (status, True), result.output


@pytest.mark.parametrize("output", [[], ["--json"]], ids=["picture", "json"])
def test_check_reads_what_solve_prints(output):
    printed = run("solve", "icosoku", *PEGS, *output).stdout
    assert run("check", "icosoku", *PEGS, "-", stdin=printed).exit_code == 0
    assert run("check", "icosoku", *reversed(PEGS), "-", stdin=printed).exit_code == 1


def test_convert_saves_a_file_and_a_picture(tmp_path):
    saved, picture = tmp_path / "grid.json", tmp_path / "grid.svg"
    run("convert", "grid", GRID, "--to", "json", "--out", saved, "--svg", picture)
    assert picture.read_text() == pylogic.load(saved).svg()


def test_many_puzzles_come_in_order_past_a_bad_line(tmp_path):
    lines = ["Week one", GRID, "", "[[0,1],[oops", UNSOLVABLE, "# a comment", SIXES]
    (tmp_path / "many.txt").write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    result = run("solve", "grid", tmp_path / "many.txt")
    assert [(r["source"].rpartition(":")[2], r["status"]) for r in records(result)] == [
        ("2", "solved"),
        ("4", "bad input"),
        ("5", "no solution"),
        ("7", "solved"),
    ]
    assert (result.exit_code, "many.txt:4" in result.stderr) == (2, True)


def test_a_folder_is_compared_file_by_file_with_a_summary(tmp_path):
    for name, text in {"a.txt": GRID, "b.txt": f"{SIXES}\n{UNSOLVABLE}", ".hidden": "?"}.items():
        (tmp_path / name).write_text(text)
    result = run("compare", "grid", tmp_path, "--workers", 1)
    assert [record["asp"]["answers"] for record in records(result)] == [1, 6, 0]
    assert result.stderr.splitlines()[-1].split()[:2] == ["same", "3"]


def test_a_stream_longer_than_one_puzzle_may_be_loses_no_line():
    padded = f"{SIXES}{' ' * 400_000}\n"
    result = run("count", "grid", "-", stdin=padded * 4 + "x" * 2_500_000 + f"\n{GRID}")
    assert [record.get("count") for record in records(result)] == [6, 6, 6, 6, None, 1]


def test_ctrl_c_ends_it_by_that_signal(engine):
    words = ["solve", "icosoku", *PEGS, "--all", "--engine", engine]
    with subprocess.Popen([sys.executable, "-m", "pylogic", *words], stdout=subprocess.PIPE) as cli:
        cli.stdout.readline()
        cli.send_signal(signal.SIGINT)
        cli.communicate()
    assert cli.returncode == -signal.SIGINT


def test_facts_with_a_piece_per_line_are_one_puzzle():
    facts = "given(4,0,i; 4,1,i; 4,2,i; 4,3,i; 4,4,i).\ngiven(1,0,v; 2,0,v; 3,0,v; 3,1,v; 3,2,v)."
    assert run("count", "xoxo", "-", stdin=facts).stdout.strip().isdigit()


def test_a_reader_that_leaves_is_not_taken_for_no_solution():
    command = [sys.executable, "-m", "pylogic", "solve", "icosoku", *PEGS, "--all"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as cli:
        cli.stdout.readline()
        cli.stdout.close()
        assert cli.stderr.read() == b""
    assert cli.returncode == 141


def test_output_is_utf_8_in_any_locale(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    printed = subprocess.check_output([sys.executable, "-m", "pylogic", "solve", "xoxo", "." * 50])
    assert pylogic.check(pylogic.Xoxo(), printed.decode()) == []


@pytest.mark.parametrize(
    ("words", "name", "ending"),
    [
        (["solve", "grid", GRID, "--svg"], "b.png", ".svg"),
        (["hint", "grid", GRID, "--svg"], "b.PDF", ".svg"),
        (["generate", "grid", "--size", 2, "--sheet"], "b.pdf", ".html"),
        (["generate", "grid", "--size", 2, "--sheet"], "b.svg", ".html"),
        (["convert", "grid", GRID, "--to", "ASP", "--out"], "b.pl", ".lp"),
        (["convert", "grid", GRID, "--to", "text", "--out"], "b.csv", ".txt"),
        (["solve", "grid", GRID, "--svg"], "b.SVG", None),
        (["solve", "grid", GRID, "--svg"], "b", None),
        (["convert", "grid", GRID, "--to", "json", "--out"], "b.txt", None),
    ],
)
def test_an_ending_that_belies_the_content_gets_a_warning(words, name, ending, tmp_path):
    result = run(*words, tmp_path / name)
    warnings = [line for line in result.stderr.splitlines() if line.startswith("pylogic: warning")]
    assert [line.split()[-1] for line in warnings] == ([ending] if ending else [])
    assert (result.exit_code, (tmp_path / name).exists()) == (0, True)


def test_every_format_has_its_ending():
    formats = {name for kind in built_in_kinds() for name in kind.formats.WRITERS}
    assert formats | {"json"} == set(ENDINGS)


def test_a_puzzles_option_may_stand_before_its_name():
    result = run("convert", "--lettering", "shifted", "IcoSoKu", *PEGS, "--to", "json")
    assert json.loads(result.stdout)["puzzle"]["pegs"]["k"] == 7


@pytest.mark.parametrize("engine", ["plain-prolog", "plain-asp"])
def test_a_batch_runs_on_a_plain_engine(engine):
    result = run("count", "grid", "-", "--engine", engine, "--workers", 1, stdin=f"{GRID}\n{SIXES}")
    assert [record["count"] for record in records(result)] == [1, 6]


@pytest.mark.parametrize(
    ("error", "said"), [(MemoryError(), "out of memory"), (KeyError(1), "Key")]
)
def test_an_unexpected_error_is_one_line_and_never_reads_as_no(error, said, monkeypatch):
    def fail(*_):
        raise error

    monkeypatch.setattr(next(built_in_kinds()), "violations", fail)
    result = run("solve", "grid", GRID)
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert said in result.stderr
