import subprocess
import sys
from io import BytesIO

import pytest

from pylogic import IcoSoKu, InvalidPuzzle
from pylogic.batches.entries import CHUNK_BYTES, file_entries, stream_entries
from pylogic.files import MAX_PUZZLE_BYTES
from pylogic.puzzles.registry import kind_named

PEGS = "1,2,3,4,5,6,7,8,9,10,11,12"
GRID = "[[0,5],[5,_]]"


def entries(text, kind="icosoku", **options):
    stream = BytesIO(text.encode())
    head = stream.read(MAX_PUZZLE_BYTES + 1)
    return list(stream_entries("file", head, stream, kind_named(kind), options))


def puzzles(text):
    return [entry.puzzle(kind_named("icosoku"), {}) for entry in entries(text)]


@pytest.mark.parametrize(
    "title",
    [
        "2024 puzzles",
        '"Saved 2024-01-02 10:11:12"',
        "Week 1\n======\n\na,b,c,d,e,f,g,h,i,j,k,l",
        ",".join(f"peg{number}" for number in range(1, 13)),
        "```text",
    ],
)
def test_titles_change_nothing(title):
    assert puzzles(f"{title}\n{PEGS}\n{PEGS}") == [IcoSoKu(range(1, 13))] * 2


def test_a_header_orders_the_columns_of_every_line():
    text = f"Week 1\r\nL,K,J,I,H,G,F,E,D,C,B,A\r\n{PEGS}\r\n{PEGS}"
    assert puzzles(text) == [IcoSoKu(range(12, 0, -1))] * 2


@pytest.mark.parametrize(
    ("kind", "line"),
    [
        ("icosoku", "l" + PEGS[1:]),
        ("icosoku", "#DIV/0!" + PEGS[1:]),
        ("xoxo", "IIIII....."),
        ("grid", "x" + GRID[:-2]),
    ],
)
def test_a_mistyped_first_line_is_reported_under_its_own_number(kind, line):
    [entry] = entries(f"\n{line}", kind)
    with pytest.raises(InvalidPuzzle, match=r"^(?!line )"):
        entry.puzzle(kind_named(kind), {})
    assert entry.source == "file:2"


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_long_file_keeps_its_lines_whatever_ends_them(end):
    lines = [GRID.ljust(CHUNK_BYTES - 1)] * 40 + ["x" * 3 * MAX_PUZZLE_BYTES, GRID]
    found = entries(end.join(lines), "grid")
    assert [entry.source for entry in found] == [f"file:{n}" for n in range(1, 43)]
    assert MAX_PUZZLE_BYTES < len(found[-2].data) < 2 * MAX_PUZZLE_BYTES


def test_a_link_back_to_a_folder_is_not_followed(tmp_path):
    (tmp_path / "grid.txt").write_text(GRID)
    (tmp_path / "loop").symlink_to(tmp_path)
    assert len(list(file_entries([tmp_path], kind_named("grid"), {}))) == 1


def test_results_saved_in_the_folder_are_not_read_as_puzzles(tmp_path):
    (tmp_path / "grid.txt").write_text(GRID)
    with (tmp_path / "results.jsonl").open("w") as results:
        command = [sys.executable, "-m", "pylogic", "count", "grid", tmp_path, "--workers", "1"]
        subprocess.run(command, stdout=results, check=True)
    assert len((tmp_path / "results.jsonl").read_text().splitlines()) == 1
