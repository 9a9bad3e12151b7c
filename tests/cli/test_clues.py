import json
import re

import pytest
from click.testing import CliRunner

import pylogic
from pylogic.cli import main
from pylogic.clues import generate, generate_many
from pylogic.puzzles.registry import recognise
from pylogic.puzzles.storage import read
from pylogic.puzzles.xoxo import hints as drafts
from pylogic.puzzles.xoxo import picture

GRID = "[[0,14,10,35],[14,_,_,_],[15,_,_,_],[28,_,1,_]]"
DEAD = "[[0,14,10,35],[14,9,_,_],[15,_,_,_],[28,_,1,_]]"
IMPOSSIBLE = GRID.replace("35", "83")


def run(*words, stdin=None):
    return CliRunner().invoke(main, list(map(str, words)), input=stdin, catch_exceptions=False)


@pytest.mark.parametrize("kind", ["grid", "xoxo", "icosoku"])
def test_what_generate_prints_is_input_for_the_other_subcommands(kind):
    printed = run("generate", kind, "--level", "Junior", "--seed", 3).stdout
    assert read(printed, recognise(printed)) == generate(kind, level="junior", seed=3)
    assert run("explain", kind, "-", stdin=printed).stdout.startswith("One solution")


def test_a_batch_in_json_is_a_line_per_puzzle():
    lines = run(
        "generate", "xoxo", "--level", "starter", "--count", 3, "--json"
    ).stdout.splitlines()
    assert [read(line, recognise(line)) for line in lines] == list(
        generate_many("xoxo", 3, level="starter")
    )
    assert {json.loads(line)["level"] for line in lines} == {"starter"}


def test_a_sheet_has_every_puzzle_and_then_every_solution(tmp_path):
    result = run("generate", "grid", "--level", "junior", "--count", 3, "--sheet", tmp_path / "a")
    front, back = (tmp_path / "a").read_text("utf-8").split("<h1>Solutions</h1>")
    assert result.exit_code == 0
    assert re.findall(r"<b>(\d)</b> junior", front) == re.findall(r"<b>(\d)</b>", back) == [*"123"]
    for puzzle in generate_many("grid", 3, level="junior"):
        assert puzzle.svg() in front
        assert pylogic.solve(puzzle).svg() in back


def test_a_level_that_runs_out_still_fills_its_sheet(tmp_path, monkeypatch):
    monkeypatch.setitem(drafts._PIECES_GIVEN, "starter", range(10, 11))
    monkeypatch.setattr(picture, "draw", lambda _, marked: '<svg width="1" height="1"/>')
    result = run("generate", "xoxo", "--level=starter", "--count=40", "--sheet", tmp_path / "a")
    assert result.exit_code == 1
    assert "only 34 starter XOXO challenges exist" in result.stderr
    assert (tmp_path / "a").read_text().count("<figure>") == 2 * 34


def test_hints_can_be_chained_through_json():
    position, actions = GRID, []
    for _ in range(9):
        position = run("hint", "grid", "-", "--json", stdin=position).stdout
        actions.append(json.loads(position)["action"])
    assert actions == ["forced"] * 8 + ["solved"]


def test_an_explanation_in_json():
    record = json.loads(run("explain", "grid", IMPOSSIBLE, "--json").stdout)
    assert record["conflict"] == [{"clue": "the header of column 3 (83)", "places": [[0, 3]]}]
    assert (record["verdict"], record["minimal"]) == ("no solution", True)


@pytest.mark.parametrize(
    "words", [["generate", "grid"], ["hint", "grid", GRID], ["explain", "grid", DEAD]]
)
def test_each_subcommand_saves_a_picture(words, tmp_path):
    run(*words, "--svg", tmp_path / "a.svg")
    assert (tmp_path / "a.svg").read_text().startswith("<svg")


@pytest.mark.parametrize(
    ("words", "status", "said"),
    [
        (["hint", "grid", DEAD, "--original", GRID], 0, "take back the 9 in row 1, column 1"),
        (["hint", "grid", GRID, "--original", DEAD], 2, "the original has the 9"),
        (["hint", "grid", IMPOSSIBLE], 1, "the puzzle itself has no solution"),
        (["explain", "grid", IMPOSSIBLE], 1, "sum or product 83"),
        (["explain", "icosoku", *range(1, 13)], 0, "Several solutions"),
        (["explain", "grid", GRID, "--timeout", 0], 3, "out of time"),
        (["generate", "grid", "--size", 2, "--level", "wizard"], 2, "no wizard level"),
        (["generate", "grid", "--size", 0], 2, "from 2 to 9"),
        (["generate", "xoxo", "--size", 4], 2, "--size is for grid only"),
        (["generate", "xoxo", "--one-piece"], 0, "...ZZ.....\n...Z......\n..ZZ......"),
        (["generate", "xoxo", "--one-piece", "--count", 2], 2, "lists them all"),
        (["generate", "grid", "--count", 2, "--svg", "a.svg"], 2, "--sheet draws many"),
        (["generate", "icosoku", "--plain", "--json"], 0, '"level": null'),
    ],
)
def test_statuses_and_messages(words, status, said):
    result = run(*words)
    assert result.exit_code == status
    assert said in result.output
