"""The one rule for titles, on every puzzle and form, alone and in a batch."""

import pytest

import pylogic
from pylogic import HeaderGrid, IcoSoKu, InvalidPuzzle, Xoxo
from pylogic.puzzles.kind import kind_of
from pylogic.tools.entries import stream_entries
from tests.cases import XOXO

GRID = HeaderGrid([[0, 3, 3], [3, 1, None], [3, None, None]])
TOY = IcoSoKu(range(1, 13))
BOARD = Xoxo(XOXO["booklet"][-1]["rows"])
FORMS = {GRID: "text prolog asp", TOY: "text prolog asp dzn", BOARD: "text line prolog asp"}

TITLES = [
    *["Level = hard", "Level = 3", "Level = hard,,,", "Level: hard", "Puzzle(3)", "Puzzle #3"],
    *["[draft] one", "50% done", "2024-05-01", "1/2/2025", "Input", "Solid gold", "Day 123", "3x3"],
    *[
        "Ann's puzzle\n=====",
        "Saved 2024-01-02 10:11:12",
        "第一题",
        "sep=,",
        "See https://x.org/a?b=1",
    ],
]


def texts(puzzle):
    return [pylogic.convert(puzzle, form) for form in FORMS[puzzle].split()]


def batch(first_line, puzzle):
    text = f"{first_line}\n" + pylogic.convert(puzzle, "json") * 2
    return list(stream_entries("file", text, [], kind_of(puzzle), {}))


@pytest.mark.parametrize("title", TITLES)
def test_a_title_is_the_same_for_all(title, tmp_path):
    for puzzle in FORMS:
        for text in texts(puzzle):
            (tmp_path / "puzzle").write_text(f"{title}\n{text}", encoding="utf-8")
            assert pylogic.load(tmp_path / "puzzle") == puzzle
        assert len(batch(title, puzzle)) == 2


@pytest.mark.parametrize(
    ("puzzle", "line"),
    [
        *[(BOARD, line) for line in ["IIIII", "iiiii", "L L L L L", "ZZUUUW...", "AAAAA....."]],
        *[(TOY, f"lettering{sign}shifted") for sign in [" ", "=", ": ", ","]],
        *[(TOY, line) for line in ["--lettering shifted", "solid octahedron", "placed abc 01"]],
        (TOY, "1-2-3-4-5-6-7-8-9-10-11-12"),
        (GRID, "5 5/6 x _/5 _ _"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_could_be_part_of_the_puzzle_is_reported(puzzle, line):
    for text in texts(puzzle):
        with pytest.raises(InvalidPuzzle):
            type(puzzle).parse(f"{line}\n{text}")
    entry = batch(line, puzzle)[0]
    assert entry.source == "file:1"
    with pytest.raises(InvalidPuzzle):
        entry.puzzle(kind_of(puzzle), {})


def test_a_lettering_points_to_its_option():
    with pytest.raises(InvalidPuzzle, match=r"line 2: .*--lettering"):
        IcoSoKu.parse("Monday\nlettering shifted\n1 2 3 4 5 6 7 8 9 10 11 12")


@pytest.mark.parametrize(
    "pegs", ["top = 3\nleft = 6\nright = 20\nback = 9", "top,left,right,back\n3,6,20,9"]
)
def test_the_names_of_a_solids_own_vertices_are_no_title(pegs):
    faces = "top/left/right top/right/back top/back/left left/back/right"
    puzzle = IcoSoKu.parse(f"Level = 3\n{pegs}\nfaces: {faces}\ntiles: 0/1/10 234 115 047")
    assert puzzle.pegs == {"top": 3, "left": 6, "right": 20, "back": 9}
