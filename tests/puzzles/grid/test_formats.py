import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pylogic
from pylogic import HeaderGrid, InvalidPuzzle
from pylogic.core.shipped import asp_program, prolog_program
from pylogic.puzzles.grid import formats

_ = None
GRID = HeaderGrid([[0, 14, 10, 35], [14, _, _, _], [15, _, _, _], [28, _, 1, _]])
BODY = [[7, 2, 1], [3, 7, 5], [4, 1, 7]]
LIST = "[[0,14,10,35],[14,_,_,_],[15,_,_,_],[28,_,1,_]]"
CSV = ",14,10,35\n14,,,\n15,,,\n28,,1,\n"
SPACES = "0 14 10 35\n14 _ _ _\n15 . . .\n28 _ 1 _\n"
FACTS = "size(3).\nheader(row,1,14; row,2,15; row,3,28).\n"
FACTS += "header(column,1,14; column,2,10; column,3,35).\ngiven(3,2,1).\n"

FORMS = [
    LIST,
    f"{LIST}.",
    f"Puzzle = {LIST}, puzzle_solution(Puzzle).",
    f"?- [solve].\n?- Puzzle =\n  {LIST},\n  puzzle_solution(Puzzle), print(Puzzle), nl.",
    f"puzzle_solution({LIST}).",
    f":- use_module(library(clpfd), [in/2]).\npuzzle({LIST}).",
    f"% [[0,1],[1,_]]\n/* two\nlines */ {LIST} % done",
    "[[_, 14, 10, 35], % headers\n [14, D, A, B],\n [15, _C, D, E],\n [28, F, 1, D]]",
    "[[-1,14,10,35],[14,,,],[15,,,],[28,,1,]]",
    LIST.replace("_", "null"),
    LIST.replace("_", '"."'),
    LIST.replace("_", "..."),
    "grid = HeaderGrid([  # mine\n[0,14,10,35,],\n[14,None,None,None],\n"
    "[15,None,None,None],\n[28,None,1,None],\n])",
    repr(GRID),
    repr(GRID.rows),
    str(GRID),
    str(GRID).replace("_", " "),
    "|    | 14 | 10 | 35 |\n|---:|----|----|----|\n| 14 | | | |\n| 15 | | | |\n| 28 | | 1 | |",
    CSV,
    CSV.replace(",", ";"),
    CSV.replace(",", "\t"),
    CSV.replace(",", ", "),
    CSV.replace("\n", ",,\n"),
    CSV.replace("\n", "\n,,,\n"),
    CSV.replace("14", "14.0"),
    CSV.replace("14", "1.4E+01").replace("10", "1E+01"),
    CSV.replace(",", ";").replace("14", "1,40E+01"),
    '"V1","V2","V3","V4"\nNA,14,10,35\n14,NA,NA,NA\n15,NA,NA,NA\n28,NA,1,NA\n',
    LIST.replace("_", "NA").replace("14", "1.4e1"),
    CSV.removeprefix(","),
    "+/x" + CSV,
    "sep=;\n" + CSV.replace(",", ";"),
    ",,14,10,35\n,14,,,\n,15,,,\n,28,,1,",
    '"","14","10","35"\n"14","","",""\n"15","","",""\n"28","","1",""',
    SPACES,
    SPACES.removeprefix("0"),
    SPACES.replace("_", "NULL"),
    SPACES.strip().replace("\n", " / "),
    FACTS,
]

SAVED = {
    "as is": lambda text: text,
    "Windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "trailing spaces": lambda text: text.replace("\n", "  \n") + " ",
    "empty rows": lambda text: "\n" + text.replace("\n", "\n\n") + "\n\n",
    "fenced": lambda text: f"```text\n{text}\n```",
    "title": lambda text: "Puzzle 12\n" + text,
    "long title": lambda text: "Monday's 3 x 3 grid, 1/2/2025,,\n\n" + text,
}


@pytest.mark.parametrize("text", FORMS)
def test_every_form_however_it_is_saved(text):
    for name, save in SAVED.items():
        assert HeaderGrid.parse(save(text)) == GRID, name


@pytest.mark.parametrize("text", FORMS)
def test_a_file_shows_that_it_is_a_grid(text, tmp_path):
    (tmp_path / "puzzle").write_text(text)
    assert pylogic.load(tmp_path / "puzzle") == GRID


@pytest.mark.parametrize(
    "text", ["[[0,5],[5,_]]", "5\n5 _", ",5\n5,", "\t5\n5\t", "  | 5 |\n5 | |"]
)
def test_one_cell(text):
    assert HeaderGrid.parse(text).rows == ((0, 5), (5, None))


@pytest.mark.parametrize(
    "text", ["Puzzle 1", "1 2 3 4\n5 6 7 8\n9 10 11 12", "..........\n" * 5, "[[_,_],[z,z]]"]
)
def test_other_text_is_not_taken_for_a_grid(text):
    assert not formats.recognises(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SPACES.replace("15 . .", "15 ."), "line 3: the grid is ragged: row 2"),
        (CSV.replace("15,,,", "15,,"), "line 3: the grid is ragged"),
        (CSV.replace("15,,,", "15,,,,4"), "line 3: the grid is ragged"),
        (str(GRID).replace(" 15 |  _ |", " 15 |"), "line 5: the grid is ragged"),
        ("[[0,5,5],\n[6,1,],\n[5,_,_]]", "line 2: the grid is ragged"),
        (SPACES + "9 _ _ _\n", "line 5: the grid is not square"),
        (SPACES + SPACES, "line 5: the grid is not square"),
        (SPACES + "by Ann\n", "line 5: 'by' is neither"),
        (SPACES.replace(" 35", ""), "line 1: the header row has one entry fewer"),
        (SPACES.replace("28 _ 1", "28 _ 0"), "line 4: row 3, column 2 is 0"),
        (SPACES.replace("15 ", "_ "), "line 3: the header of row 2 is blank"),
        (SPACES.replace("10", "1O"), "line 1: '1O' is neither"),
        (CSV.replace("35", "15.120"), "line 1: '15.120' could be a fraction"),
        (CSV.replace("35", '"15,120"'), "line 1: '15,120' could be a fraction"),
        (CSV.replace("35", "3.63E+05"), "line 1: .* looks rounded"),
        (SPACES.replace("35", "9" * 5000), "line 1: .* over 1000 digits"),
        (LIST.replace("[15,_,_", "\n[15,X,X"), "line 2: 'X' is both at row 2, column 1"),
        (f"P = {LIST},\nA = 3, puzzle_solution(P).", "line 1: expected nothing after"),
        (f"A = 3,\nP = {LIST}, puzzle_solution(P).", "line 1: expected nothing before"),
        (f"A = 3, P = {LIST}.", "line 1: expected nothing before"),
        *[
            (f"{goal}\nP = {LIST}, puzzle_solution(P).", "line 1: expected")
            for goal in [
                "A #> B,",
                "A#<B, % why",
                "A \\= B,",
                "A + 1 #= B,",
                "A is 3,",
                "A in 4..5,",
            ]
        ],
        (f"{LIST}\n{LIST}", "line 2: expected nothing after"),
        (LIST[:-1], "line 1: expected a comma, or the end of the list"),
        (LIST.replace("],[15", "]\n[15"), "line 2: expected a comma"),
        (LIST.replace("35", "5*7"), r"line 1: '5\*7' is neither"),
        (FACTS + "given(4,1,1).", r"line 5: 'given\(4, ?1, ?1\)' is no fact of a 3 x 3"),
        (FACTS + "given(3,2,2).", "line 5: row 3, column 2 is both 1 and 2"),
        (FACTS + "size(4).", "line 5: .* is no fact"),
        (FACTS.replace("size(3).", ""), r"size\(N\) is missing"),
        (FACTS.replace("; row,3,28", ""), "the header of row 3 is blank"),
        ("just words", "found no grid"),
        ("1 2\n" * 200_000, "far more than one grid"),
        ("[" + "[1,2]," * 100_000, "far more than one grid"),
        (("f(" * 200 + "\n") * 1900 + "! " + LIST, "far more than one grid"),
        ('{"rows": 5}', "must be a list of rows"),
        ('{"cells": []}', 'one field, "rows"'),
    ],
    ids=lambda value: value[:40],
)
def test_refusals_name_the_line_and_cause(text, message):
    with pytest.raises(InvalidPuzzle, match=message):
        HeaderGrid.parse(text)


@given(st.sampled_from(FORMS), st.data())
def test_a_damaged_text_is_read_or_refused(text, data):
    start = data.draw(st.integers(0, len(text)))
    slip = data.draw(st.text('[](),;|\t\n "_0%/\0é', max_size=3))
    damaged = text[:start] + slip + text[start + data.draw(st.integers(0, 9)) :]
    try:
        grid = HeaderGrid.parse(damaged)
    except InvalidPuzzle:
        return
    assert HeaderGrid.parse(str(grid)) == grid


def test_a_directive_is_not_run(tmp_path):
    mark = tmp_path / "ran"
    assert HeaderGrid.parse(f":- shell('touch {mark}').\n{LIST}") == GRID
    with pytest.raises(InvalidPuzzle, match="line 5"):
        HeaderGrid.parse(f"{FACTS}#script (python)\nopen({str(mark)!r}, 'w')\n#end.")
    assert not mark.exists()


@st.composite
def grids(draw):
    size = draw(st.integers(1, 9))
    header = st.integers(1, 400) | st.integers(1, 2**70)
    cells = st.lists(st.none() | st.integers(1, 9), min_size=size, max_size=size)
    headers = draw(st.lists(header, min_size=size, max_size=size))
    return HeaderGrid([[0, *headers], *([draw(header), *draw(cells)] for _ in range(size))])


@given(grids())
def test_what_is_written_reads_back(grid):
    for name in ("text", "json", "prolog", "asp"):
        text = pylogic.convert(grid, name)
        assert HeaderGrid.parse(text) == grid
        assert name == "json" or formats.recognises(text)


@pytest.mark.parametrize(
    "text",
    [
        "7 2 1\n3 7 5\n4 1 7",
        "7 2 1 / 3 7 5 / 4 1 7",
        json.dumps(BODY),
        json.dumps({"rows": BODY}),
        "14 10 35\n14 7 2 1\n15 3 7 5\n28 4 1 7",
    ],
)
def test_an_answer_may_leave_out_its_headers(text):
    assert pylogic.check(GRID, text) == []
    assert pylogic.check(GRID, text.replace("2", "9", 1)) != []


def test_prolog_output_runs_in_plain_swipl():
    command = ["swipl", "-q", "-f", "none", prolog_program("solve")]
    query = pylogic.convert(GRID, "prolog")
    ran = subprocess.run(command, input=query, capture_output=True, text=True, check=True)
    assert str(pylogic.solve(GRID)) in ran.stdout
    assert ran.stderr == ""


@pytest.mark.parametrize(("header", "models"), [(35, 1), (2**32 + 35, 0)])
def test_asp_output_runs_in_plain_clingo(header, models):
    grid = HeaderGrid([[0, 14, 10, header], *GRID.rows[1:]])
    command = [sys.executable, "-m", "clingo", asp_program("header_grid"), "-", "0", "--outf=2"]
    facts = pylogic.convert(grid, "asp")
    ran = subprocess.run(command, input=facts, capture_output=True, text=True, check=False)
    assert json.loads(ran.stdout)["Models"]["Number"] == models
    assert ran.stderr == ""


@pytest.mark.parametrize("corner", ["+/x", "+\xd7", "+ *"])
def test_a_small_grids_header_row_is_no_title_for_its_corner(corner):
    assert HeaderGrid.parse(f"{corner},5,5\n6,,\n5,,") == HeaderGrid.parse("5 5 / 6 _ _ / 5 _ _")
