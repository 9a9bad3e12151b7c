"""Whatever the command line prints reads back, as those puzzles."""

import json

import pytest
from click.testing import CliRunner

import pylogic
from pylogic.cli import main
from pylogic.puzzles.kind import kind_of
from pylogic.tools.entries import holds_many, stream_entries
from tests.cases import XOXO
from tests.puzzles.icosoku.samples import PEGS, SMALL

GRID = pylogic.HeaderGrid([[0, 14, 10, 35], *([h, None, None, None] for h in (14, 15, 28))])
STARTED = pylogic.IcoSoKu(PEGS, pinned={"abc": "123"}, placed={"acd": "333"})
BOARDS = [pylogic.Xoxo(case["rows"]) for case in XOXO["booklet"][:2]]
PAIRS = [
    [GRID, pylogic.HeaderGrid([[0, 3, 3], [3, 1, None], [3, None, None]])],
    [STARTED, SMALL],
    BOARDS,
]


def run(*words, stdin=None):
    result = CliRunner().invoke(main, list(map(str, words)), input=stdin, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def counted(kind, text):
    lines = run("count", kind, "-", "--limit", 2, "--workers", 1, "--json", stdin=text)
    return [json.loads(line) for line in lines.splitlines()]


def cut(kind, text):
    """As `count` would, without starting a worker."""
    assert holds_many(text, kind, {}), text
    entries = stream_entries("file", text, [], kind, {})
    return [entry.puzzle(kind, {}) for entry in entries]


@pytest.mark.parametrize(
    "words",
    ["grid --size 3", "xoxo", "icosoku", "icosoku --plain", "icosoku --solid tetrahedron"],
)
def test_generated_puzzles(words):
    kind, *options = words.split()
    printed = run("generate", kind, "--count", 2, *options)
    stored = run("generate", kind, "--count", 2, "--json", *options)
    expected = [json.loads(line)["puzzle"] for line in stored.splitlines()]
    assert [record["puzzle"] for record in counted(kind, printed)] == expected
    assert len(expected) == 2


@pytest.mark.parametrize("pair", PAIRS, ids=["grid", "icosoku", "xoxo"])
def test_converted_and_printed_puzzles_with_an_empty_line_between(pair):
    kind = kind_of(pair[0])
    stored = [pylogic.convert(puzzle, "json") for puzzle in pair]
    texts = [[f"{puzzle}\n" for puzzle in pair]]
    for form in kind.formats.WRITERS.keys() - {"mzn"}:
        texts.append([run("convert", kind.name, "-", "--to", form, stdin=s) for s in stored])
    for text in map("\n".join, texts):
        assert cut(kind, text) == pair


@pytest.mark.parametrize(
    "puzzle", [GRID, STARTED, SMALL, BOARDS[0]], ids=lambda p: type(p).__name__
)
def test_solutions(puzzle):
    kind, stored = kind_of(puzzle).name, pylogic.convert(puzzle, "json")
    printed = run("solve", kind, stored)
    assert run("check", kind, stored, "-", stdin=printed) == "Right.\n"
    assert run("check", kind, "-", stdin=printed) == "Right.\n"
    listed = run("solve", kind, stored, "--limit", 2)
    counts = [record["count"] for record in counted(kind, listed)]
    assert counts == [1] * listed.count("Solution ")
    if len(counts) == 1:
        assert run("check", kind, stored, "-", stdin=listed) == "Right.\n"
