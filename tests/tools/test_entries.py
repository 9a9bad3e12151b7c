import subprocess
import sys
from io import BytesIO

import pytest

from pylogic import IcoSoKu, InvalidPuzzle
from pylogic.core.files import MAX_PUZZLE_BYTES, head_and_rest
from pylogic.puzzles.icosoku.solids import geodesic
from pylogic.puzzles.registry import kind_named
from pylogic.tools.entries import file_entries, holds_many, stream_entries

PEGS = "1,2,3,4,5,6,7,8,9,10,11,12"
GRID = "[[0,5],[5,_]]"


def entries(text, kind="icosoku", **options):
    return list(
        stream_entries("file", *head_and_rest(BytesIO(text.encode())), kind_named(kind), options)
    )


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
        "Puzzles A, B, C and D",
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
    lines = [GRID.ljust(2**16 - 1)] * 40 + ["x" * 3 * MAX_PUZZLE_BYTES, GRID]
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


BACKWARDS = "l,k,j,i,h,g,f,e,d,c,b,a"
REVERSED = IcoSoKu(range(12, 0, -1))


@pytest.mark.parametrize("separator", [",", ";", "\t", " ", " | "])
@pytest.mark.parametrize(
    ("header", "row"),
    [
        (f"{BACKWARDS}\nEasy ones", PEGS),
        (f"{BACKWARDS}\n-----", PEGS),
        (f"{BACKWARDS},notes", f"{PEGS},easy"),
        (f"{BACKWARDS},notes", f"{PEGS},7"),
        (f"{BACKWARDS},notes", f"{PEGS},"),
        (f"{BACKWARDS},notes", f"{PEGS},hard,took 5 tries (50%)"),
        (f"Week 1\nname,{BACKWARDS.upper()},x\n\nEasy ones", f'"a face (b) #1",{PEGS},NA'),
        ("peg_" + BACKWARDS.replace(",", ",peg_"), PEGS),
        (",".join(f'"Peg {vertex}"' for vertex in BACKWARDS.split(",")), PEGS),
        (f'"",{BACKWARDS}', f'"7",{PEGS}'),
        (BACKWARDS.replace(",f", ",time,f"), PEGS.replace(",7", ",1.5,7")),
    ],
)
def test_the_header_holds_and_other_columns_are_ignored(header, row, separator):
    text = f"{header}\n{row}\n".replace(",", separator)
    assert IcoSoKu.parse(text) == REVERSED
    text += row.replace(",", separator)
    assert holds_many(text, kind_named("icosoku"), {})
    assert puzzles(text) == [REVERSED] * 2


@pytest.mark.parametrize(
    ("header", "row", "cause"),
    [
        (BACKWARDS.replace("j", "k"), PEGS, "vertex k is given twice"),
        (f"{BACKWARDS},K", f"{PEGS},1", "K is given twice"),
        (BACKWARDS.replace("j", "k") + ",notes\nEasy", f"{PEGS},x", "vertex k is given twice"),
        (BACKWARDS.replace("j", "z"), PEGS, "vertex j has no peg"),
        (f"name,{BACKWARDS}", PEGS, "13 columns, but this row has 12"),
        (f"{BACKWARDS},notes", f"{PEGS},13,x", "13 columns, but this row has 14"),
        (f"{BACKWARDS},lettering", f"{PEGS},shifted", "lettering"),
    ],
)
def test_a_header_that_does_not_fit_is_not_dropped(header, row, cause):
    found = entries(f"{header}\n{row}\n{row}")
    assert len(found) == 2
    for entry in found:
        with pytest.raises(InvalidPuzzle, match=cause):
            entry.puzzle(kind_named("icosoku"), {})


def test_a_later_header_takes_over_and_named_pegs_need_none():
    named = " ".join(f"{vertex}={peg}" for vertex, peg in REVERSED.pegs.items())
    text = f"{BACKWARDS}\n{PEGS}\n{BACKWARDS[::-1]}\n{PEGS}\n{named}"
    assert puzzles(text) == [REVERSED, IcoSoKu(range(1, 13)), REVERSED]


def test_a_column_of_placed_tiles_is_read():
    found = puzzles(f"{BACKWARDS},placed\n{PEGS},abc=012\n{PEGS},")
    assert found == [IcoSoKu(REVERSED.pegs, placed={"abc": "012"}), REVERSED]


def test_a_header_names_the_vertices_of_the_given_solid(tmp_path):
    (tmp_path / "solid").write_text("faces: " + " ".join(map("/".join, geodesic(1))))
    header, options = ",".join(f"v{n}" for n in range(12, 0, -1)), {"solid": tmp_path / "solid"}
    [entry] = entries(f"{header},notes\n{PEGS},x", **options)
    assert entry.puzzle(kind_named("icosoku"), options).pegs["v12"] == 1


@pytest.mark.parametrize("gap", ["", "\n"])
def test_placed_tiles_stay_with_their_pegs(gap):
    text = f"{PEGS}\nplaced: abc=012\n{gap}{PEGS}\npinned: acd=333\n{gap}{PEGS}"
    assert [len(p.placed) + 2 * len(p.pinned) for p in puzzles(text)] == [1, 2, 0]


def test_placed_tiles_may_open_a_block():
    found = puzzles(f"placed: abc=012\npegs: {PEGS}\n\nplaced: acd=333\npegs: {PEGS}")
    assert [list(puzzle.placed.values()) for puzzle in found] == [[(0, 1, 2)], [(3, 3, 3)]]


def test_a_slip_in_a_wrapped_section_spoils_its_whole_puzzle():
    [entry] = entries(f"{PEGS}\nplaced: abc=012\n        acd=33")
    with pytest.raises(InvalidPuzzle, match=r"^line 3: '33' is not a tile"):
        entry.puzzle(kind_named("icosoku"), {})


def test_a_faulty_block_is_reported_with_its_line():
    good = "3 3\n3 1 _\n3 _ _\n\n"
    _, bad, _ = entries(good + "Second\n3 3\n3 1 _\n3 x _\n\n" + good, "grid")
    with pytest.raises(InvalidPuzzle, match=r"^line 8: 'x' is neither"):
        bad.puzzle(kind_named("grid"), {})
    assert bad.source == "file:6"
