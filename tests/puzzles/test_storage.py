import json
import os

import pytest

import pylogic
from pylogic import HeaderGrid, IcoSoKu, InvalidPuzzle, Xoxo
from tests.cases import XOXO

GRID = HeaderGrid([[0, 3, 3], [3, 1, None], [3, None, None]])
PUZZLES = [GRID, IcoSoKu(range(1, 13)), Xoxo(XOXO["booklet"][0]["rows"])]


@pytest.fixture(params=PUZZLES, ids=["grid", "icosoku", "xoxo"])
def puzzle(request):
    return request.param


@pytest.mark.parametrize("to", ["text", "json", "prolog", "asp"])
def test_load_tells_the_kinds_apart(puzzle, to, tmp_path):
    pylogic.convert(puzzle, to, tmp_path / "saved")
    assert pylogic.load(tmp_path / "saved") == puzzle


def test_a_solution_comes_back_with_its_puzzle(puzzle, tmp_path):
    solution = pylogic.solve(puzzle)
    text = pylogic.convert(solution, "json", tmp_path / "saved.json")
    loaded = pylogic.load(tmp_path / "saved.json")
    assert (loaded, loaded.puzzle, type(puzzle).parse(text)) == (solution, puzzle, puzzle)


@pytest.mark.parametrize("line_end", ["\r\n", "\r", "  \n\n"])
def test_a_byte_order_mark_line_ends_and_a_title_change_nothing(puzzle, line_end, tmp_path):
    text = "My puzzle\n" + pylogic.convert(puzzle, "text")
    (tmp_path / "saved").write_bytes(text.replace("\n", line_end).encode("utf-8-sig"))
    assert pylogic.load(tmp_path / "saved") == puzzle


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("1 " * 600_000, "1 MB"),
        ('{"rows": [[0, 1],\n[1, oops]]}', "line 2"),
        ('{"rows": [[0, 1], [1, 1]], "rows": []}', "twice"),
        ('{"rows": ' + "[" * 100_000, "JSON"),
        (json.dumps({"version": 2, "kind": "grid"}), "reads version 1"),
        (json.dumps({"version": 1, "kind": "xoxo"}), "another kind"),
        (json.dumps({"version": 1, "kind": "grid"}), '"puzzle"'),
    ],
    ids=lambda value: value[:20],
)
def test_refusals_name_their_cause(text, cause):
    with pytest.raises(InvalidPuzzle, match=cause):
        HeaderGrid.parse(text)


def test_a_file_that_is_no_text_is_refused_by_name(tmp_path):
    (tmp_path / "odd.txt").write_bytes(b"0 1\n1 \x81\n")
    with pytest.raises(InvalidPuzzle, match=r"odd\.txt: this is not text in UTF-8"):
        pylogic.load(tmp_path / "odd.txt")


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    saved = tmp_path / "saved.json"
    saved.write_text("precious")
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(OSError, match=r"No space left on device: .*saved\.json"):
        pylogic.convert(GRID, "json", saved)
    assert [(file, file.read_text()) for file in tmp_path.iterdir()] == [(saved, "precious")]


@pytest.mark.parametrize("unit", ["x\n", "x/", "[", "given(0,0,i).\n"])
def test_far_more_text_than_a_board_is_refused_unread(unit):
    with pytest.raises(InvalidPuzzle, match="far more than one board"):
        Xoxo.parse(unit * (999_000 // len(unit)))


def test_long_comments_and_many_empty_rows_change_nothing(puzzle):
    text = f"% {'word ' * 60_000}\n" + pylogic.convert(puzzle, "text") + "\n" * 10_000
    assert type(puzzle).parse(text) == puzzle


def test_repeated_headings_do_not_lift_the_limit_on_faces():
    with pytest.raises(InvalidPuzzle, match="5,120 faces"):
        IcoSoKu.parse("pegs:1 " * 40_000)


@pytest.mark.parametrize("mesh", ["OFF\n4 4 6\n0 0 1", "# cube\nv 0 0 1.0\nv -1 0 0\nf 1 2 3"])
def test_a_mesh_given_as_the_puzzle_points_to_the_option(mesh, tmp_path):
    (tmp_path / "mesh").write_text(mesh)
    with pytest.raises(InvalidPuzzle, match="--solid"):
        pylogic.load(tmp_path / "mesh")


@pytest.mark.parametrize(
    ("kind", "text", "cause"),
    [
        (IcoSoKu, "vrtx(a,f,0). " * 18_000, "6,000 faces"),
        (IcoSoKu, "tile(1,0,0,0).\n" * 6000, "6,000 faces"),
        (IcoSoKu, "peg(a,1)." + "a." * 100_000, "too many facts"),
        (HeaderGrid, "size(1)." + "a." * 100_000, "far more than one grid"),
    ],
    ids=["corners", "tiles", "junk", "grid"],
)
def test_too_many_facts_are_refused_before_they_are_parsed(kind, text, cause):
    with pytest.raises(InvalidPuzzle, match=cause):
        kind.parse(text)


def test_a_lettering_in_the_file_does_not_pass_for_a_title():
    with pytest.raises(InvalidPuzzle, match="lettering"):
        IcoSoKu.parse("Lettering: shifted\n1 2 3 4 5 6 7 8 9 10 11 12")
