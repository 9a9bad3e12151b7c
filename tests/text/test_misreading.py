"""A line that has the shape of data is never skipped, and a batch names the lines that were."""

import json

import pytest
from click.testing import CliRunner

import pylogic
from pylogic import HeaderGrid, IcoSoKu, InvalidPuzzle, Xoxo
from pylogic.cli import main
from pylogic.puzzles.kind import kind_of
from tests.tools.test_entries import BACKWARDS, PEGS, REVERSED, entries, puzzles

ROWS = "[[0,3,3],[3,A,B],[3,_,_]]"
GRID = HeaderGrid.parse(ROWS)
LABELLED = HeaderGrid([[0, 3, 3], [3, 1, None], [3, None, None]])
TOY = IcoSoKu(range(1, 13))
SEPARATORS = [",", ";", "\t", " "]


def grids(text):
    return [entry.puzzle(kind_of(GRID), {}) for entry in entries(text, "grid")]


@pytest.mark.parametrize(
    "query",
    [
        f"P = {ROWS}, puzzle_solution(P), all_odd(P).",
        f"P = {ROWS}, once(odd_solution(P)).",
        f"P = {ROWS}, maplist(all_odd, P), puzzle_solution(P).",
        f"P = {ROWS},\n#(A) #> #(B),\npuzzle_solution(P).",
        f"P = {ROWS},\n#A #> #B,\npuzzle_solution(P).",
        f"#(A) #> #(B),\nP = {ROWS},\npuzzle_solution(P).",
        f"#(A) in 1..1,\nP = {ROWS},\npuzzle_solution(P).",
        f"Top in 2,\nP = {ROWS.replace('A', 'Top')},\npuzzle_solution(P).",
    ],
)
def test_a_goal_that_could_change_the_puzzle_is_refused(query):
    with pytest.raises(InvalidPuzzle, match=r"line \d"):
        HeaderGrid.parse(query)
    good = f"P = {ROWS},\npuzzle_solution(P).\n\n"
    with pytest.raises(InvalidPuzzle):
        grids(good * 2 + query)


def test_the_same_holds_for_a_board():
    query = pylogic.convert(Xoxo(), "prolog").rstrip(".\n")
    with pytest.raises(InvalidPuzzle, match="all_odd"):
        Xoxo.parse(f"{query}, all_odd({query.split()[0]}).")


@pytest.mark.parametrize("title", ["Made in 2024,", "Level = very hard,", "#(draft) 2"])
def test_a_sentence_above_a_query_is_a_title(title):
    query = f"{title}\nP = {ROWS},\npuzzle_solution(P).\n"
    assert [HeaderGrid.parse(query), *grids(f"{query}\n{query}")] == [GRID] * 3


@pytest.mark.parametrize("separator", SEPARATORS[:3])
@pytest.mark.parametrize("corner", ["x", "sum or product", "Week 2", "#"])
def test_a_label_in_the_corner(corner, separator):
    text = f"Easy\n{corner},3,3\n3,1,\n3,,\n".replace(",", separator)
    assert [HeaderGrid.parse(text), *grids(f"{text}\n{text}")] == [LABELLED] * 3


@pytest.mark.parametrize("separator", SEPARATORS)
@pytest.mark.parametrize(
    ("header", "row"),
    [
        (f"id,{BACKWARDS}", f"#1,{PEGS}"),
        (f"id,{BACKWARDS}", f'"#B7",{PEGS}'),
        (f"#,{BACKWARDS}", f"1,{PEGS}"),
        (f"#,{BACKWARDS}", f"#1,{PEGS}"),
        (f'"#",{BACKWARDS}', f"1,{PEGS}"),
        (f"name,#,{BACKWARDS}", f"Ann,1,{PEGS}"),
        (f"# {BACKWARDS}", PEGS),
        (f"#{BACKWARDS}", PEGS),
        (f"% {BACKWARDS}", PEGS),
        (f"# id,{BACKWARDS}", f"7,{PEGS}"),
        (f"# the order is {BACKWARDS}\n# saved by NumPy", PEGS),
        (f"{BACKWARDS}\n# {BACKWARDS[::-1]}", PEGS),
        (f"{BACKWARDS}\n#{PEGS[::-1]}", PEGS),
    ],
)
def test_a_hash_hides_no_header_and_no_row(header, row, separator):
    header, row = (text.replace(",", separator) for text in (header, row))
    assert IcoSoKu.parse(f"{header}\n{row}") == REVERSED
    assert puzzles(f"{header}\n{row}\n{row}") == [REVERSED] * 2


def test_ids_need_no_header_and_a_row_can_still_be_commented_out():
    assert puzzles(f"#1,{PEGS}\n#{PEGS}\n# 3,{PEGS}\n#4 {PEGS}") == [TOY] * 2
    assert grids(f"#1,{ROWS}\n#2,{ROWS}") == [GRID] * 2


@pytest.mark.parametrize("line", ["Ann Lee,1,2,3,4,5,,,,,,,", "Ann Lee,7,,,,,,,,,,,", "A B,1,2,3"])
@pytest.mark.parametrize("place", [0, 1, 2])
def test_an_unfinished_row_is_a_bad_line(line, place):
    rows = [f"Bob,{PEGS}"] * 2
    rows.insert(place, line)
    found = entries("\n".join([f"name,{BACKWARDS}", *rows]))
    assert len(found) == 3
    with pytest.raises(InvalidPuzzle):
        found[place].puzzle(kind_of(TOY), {})
    with pytest.raises(InvalidPuzzle):
        IcoSoKu.parse(f"name,{BACKWARDS}\n{line}\nBob,{PEGS}")


@pytest.mark.parametrize(
    ("header", "label", "total"), [("", "", ""), ("", "", "Sum,"), (f"id,{BACKWARDS}", "5,", ",")]
)
def test_the_sums_of_the_columns_are_no_puzzle(header, label, total):
    sums = ",".join(str(2 * peg) for peg in range(1, 13))
    assert len(puzzles(f"{header}\n{label}{PEGS}\n{label}{PEGS}\n{total}{sums}")) == 2


def test_the_closing_table_names_what_was_skipped():
    text = f"{PEGS}\nWeek 2\n# later\n{PEGS}\n" + ",".join(str(2 * peg) for peg in range(1, 13))
    result = CliRunner().invoke(main, ["solve", "icosoku", "-", "--workers", "1"], input=text)
    sources = [json.loads(line)["source"] for line in result.stdout.splitlines()]
    assert (result.exit_code, sources) == (0, ["input:1", "input:4"])
    assert [line[:20] for line in result.stderr.splitlines()[-3:]] == [
        "skipped input:2 'Wee",
        "skipped input:3 '# l",
        "skipped input:5 '2,4",
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_a_file_is_read_as_windows_saves_it(encoding, tmp_path):
    (table := tmp_path / "a.csv").write_text(f"name,{BACKWARDS}\r\nZoë,{PEGS}\r\n", encoding)
    assert pylogic.load(table, "icosoku") == REVERSED
    table.write_text(f"name,{BACKWARDS}\n" + f"Zoë,{PEGS}\n" * 2, encoding)
    assert CliRunner().invoke(main, ["race", "icosoku", str(table)]).exit_code == 0
    (program := tmp_path / "a.lp").write_text('p("Zoë \xd7 €").', encoding)
    asp = pylogic.Asp()
    asp.consult(program)
    assert next(asp.models()).rows("p") == [("Zoë \xd7 €",)]


@pytest.mark.parametrize("cap", ["array1d(VERTEX, {{{}}})", "{{{}}}"])
def test_a_set_in_minizinc_is_sorted(cap):
    assert IcoSoKu.parse(f"cap = {cap.format(','.join(PEGS.split(',')[::-1]))};") == TOY
