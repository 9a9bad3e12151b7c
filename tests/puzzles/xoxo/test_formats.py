import json
import string
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pylogic
from pylogic import InvalidPuzzle, Xoxo
from pylogic.puzzles.xoxo import formats
from pylogic.puzzles.xoxo import instance as terminal
from pylogic.puzzles.xoxo.pieces import PIECES, PLACES
from pylogic.text.lines import plain
from tests.cases import XOXO

ROOT = Path(__file__).parents[3]
SOLVED = [case["solution"] for case in XOXO["booklet"]]
STARTER = XOXO["booklet"][0]["rows"]
WIZARD = XOXO["booklet"][-1]["rows"]
EMPTY = ["." * 10] * 5
ONLY_I = ["IIIII.....", *EMPTY[1:]]


def keeping(rows, letters):
    return ["".join(cell if cell in letters else "." for cell in row) for row in rows]


def renamed(rows, old, new):
    return [row.translate(str.maketrans(old, new)) for row in rows]


def upright(rows):
    return ["".join(column) for column in zip(*rows[::-1], strict=True)]


def lines(rows, separator=""):
    return "\n".join(separator.join(row) for row in rows)


def sheet(rows, separator=","):
    return lines(rows, separator).replace(".", "")


def half_turned(rows):
    return [row[::-1] for row in rows[::-1]]


boards = st.builds(keeping, st.sampled_from(SOLVED), st.sets(st.sampled_from(list(PIECES))))

SPELLINGS = {
    "plain": lines,
    "lower case": lambda rows: lines(rows).lower(),
    "mixed case": lambda rows: lines([rows[0].lower(), *rows[1:]]),
    "spaces": lambda rows: lines(rows, " "),
    "halves": lambda rows: lines(f"{row[:5]} {row[5:]}" for row in rows),
    "indented": lambda rows: "\n\n".join(f"\t {row}  " for row in rows),
    "underscores": lambda rows: lines(rows).replace(".", "_"),
    "dashes": lambda rows: lines(rows).replace(".", "-"),
    "autocorrected": lambda rows: lines(rows).replace("...", "\N{HORIZONTAL ELLIPSIS}"),
    "slashes": "/".join,
    "spaced slashes": lambda rows: " / ".join(" ".join(row) for row in rows),
    "words": " ".join,
    "semicolons": ";".join,
    "fifty cells": "".join,
    "fifty words": lambda rows: " ".join("".join(rows)),
    "csv": lambda rows: lines(rows, ","),
    "csv with spacing": lambda rows: lines(rows, ",").replace("\n", "\n,,,,,,,,,\n"),
    "csv with a spare column": lambda rows: "".join(",".join(row) + ",\n" for row in rows),
    "quoted csv": lambda rows: lines(([f'"{cell}"' for cell in row] for row in rows), ";"),
    "empty cells": sheet,
    "empty cells and tabs": lambda rows: sheet(rows, "\t") + "\n# saved",
    "R": lambda rows: lines((['"' + c + '"' for c in row] for row in rows), ",").replace(
        '"."', "NA"
    ),
    "fenced": lambda rows: f"```text\n{lines(rows)}\n```",
    "markdown": lambda rows: "|---|---|\n" + lines(f"| {' | '.join(row)} |" for row in rows),
    "comments": lambda rows: f"# a board\n{lines(rows)}\n% the end",
    "json strings": json.dumps,
    "json cells": lambda rows: json.dumps([[c if c != "." else None for c in r] for r in rows]),
    "indented json": lambda rows: json.dumps([list(row) for row in rows], indent=2),
    "json object": lambda rows: json.dumps({"rows": rows}),
    "repr": lambda rows: repr(Xoxo(rows)),
    "printed": lambda rows: str(Xoxo(rows)),
    "printed in colour": lambda rows: terminal.as_text(
        Xoxo(rows), marked=frozenset(PLACES[::3]), colour=True
    ),
}


@pytest.mark.parametrize("spell", SPELLINGS.values(), ids=SPELLINGS)
@pytest.mark.parametrize("rows", [EMPTY, WIZARD, STARTER, SOLVED[0]], ids=["0", "1", "8", "10"])
def test_every_spelling_gives_the_same_board(spell, rows):
    text = spell(rows)
    assert Xoxo.parse(text) == Xoxo(rows)
    assert text.startswith("{") or formats.recognises(plain(text))


@given(boards, st.sampled_from(["text", "line", "json", "prolog", "asp"]))
def test_what_is_written_reads_back(rows, to):
    assert Xoxo.parse(pylogic.convert(Xoxo(rows), to)) == Xoxo(rows)


@pytest.mark.parametrize(
    "title",
    [
        "Wizard",
        "Level",
        "Challenge 1",
        "IQ XOXO: no. 101 [wizard], 25/12",
        "My puzzle\n---------",
        "Puzzle 101\n==========",
        "1 2 3 4 5 6 7 8 9 10",
        "Thinking...",
        "Wizard,,,,,,,,,\n,,,,,,,,,",
    ],
)
@pytest.mark.parametrize("form", ["plain", "csv", "slashes", "printed", "json strings"])
def test_a_title_changes_nothing(title, form):
    assert Xoxo.parse(f"{title}\n{SPELLINGS[form](WIZARD)}") == Xoxo(WIZARD)
    assert not formats.recognises(title)


@given(boards, st.permutations(sorted(set(string.ascii_letters.upper() + "123") - {*PIECES})))
def test_own_letters_are_known_by_their_shapes(rows, letters):
    text = lines(renamed(rows, "".join(PIECES), "".join(letters[:10])))
    assert Xoxo.parse(text) == Xoxo(rows)


@pytest.mark.parametrize(
    ("kept", "old", "new"),
    [
        ("ILYNVZTPWU", "ILYNVZTPWU", "JIHGFEDCBA"),  # this I is an L
        ("ILYNVZTPWU", "ILYNVZTPWU", "LYNVZTPWUI"),  # every letter is another piece's
        ("ILYNVZTPWU", "ILN", "OQS"),  # Conway's names
        ("TN", "TN", "YP"),  # yellow and pink
        ("IP", "IP", "Bb"),  # dark blue and blue
    ],
)
def test_own_letters_may_collide_with_the_standard_ones(kept, old, new):
    rows = keeping(SOLVED[0], kept)
    assert Xoxo.parse(lines(renamed(rows, old, new))) == Xoxo(rows)


@given(boards.filter(lambda rows: set("LYNZP") & set("".join(rows))), st.booleans())
def test_an_upright_board_is_turned_the_way_its_marks_match(rows, other_way):
    standing = upright(half_turned(rows) if other_way else rows)
    for text in lines(standing), "/".join(standing), " ".join(standing), sheet(standing):
        assert Xoxo.parse(text) == Xoxo(rows)


def test_a_sheet_with_empty_cells_may_have_titles_spacing_and_a_spare_column():
    text = f"Booklet\n,,,,,,,,,\nStarter\n,,,,,,,,,\n{sheet(STARTER)}\n,,,,,,,,,\n"
    assert Xoxo.parse(text) == Xoxo.parse(text.replace("\n", ",\n")) == Xoxo(STARTER)


def test_the_empty_board_is_the_same_either_way_up():
    assert Xoxo.parse(lines(upright(EMPTY))) == Xoxo()


REFUSED = [
    (lines(WIZARD[:4]), "line 4: .* 5 rows of 10 cells, but this one has 4"),
    ("Wizard\n" + lines(WIZARD[:4]), "line 5: .* has 4"),
    (lines([*WIZARD, EMPTY[0]]), "line 6: .* has 6"),
    (lines(["AAAAA.....", *WIZARD]), "line 6: .* has 6"),
    (lines(SOLVED[0] + SOLVED[1]), "line 6: .* has 10"),
    (f"{'/'.join(STARTER)}\n{lines(WIZARD)}", "line 2: .* has 10"),
    (f"{' '.join(renamed(SOLVED[0], 'ILYNV', 'ABCDE'))}\n{lines(WIZARD)}", "line 2: .* has"),
    (lines([WIZARD[0][1:], *WIZARD[1:]]), "line 1: .* 9 cells, not 10"),
    ("ABCDEFGHJ\n" + lines(SOLVED[0][1:]), "line 1: .* 9 cells, not 10"),
    (" ".join([*WIZARD[:4], "." * 11]), "line 1: .* 11 cells, not 10"),
    (lines(WIZARD) + "\nsolved on Monday", "line 6: .*solvedonMonday"),
    (lines(WIZARD).replace("Z", "*"), r"line 2: '\*' is neither"),
    (lines(WIZARD).replace(".", "0"), "line 1: piece 0 .* 45 cells.* empty cell is '.'"),
    (lines(WIZARD).replace("Z", ".", 1), "line 2: piece Z .* 4 cells"),
    ("Q.QQQQ....\n" + lines(EMPTY[1:]), "line 1: piece Q .* none of the ten"),
    (lines(["AAAAABBBBB", *EMPTY[1:]]), "line 1: piece B .* same shape as piece A"),
    (lines(renamed(WIZARD, "Z", "N")), "line 2: piece N .* wrong shape: that of piece Z"),
    (lines(renamed(STARTER, "UV", "VU")), "line 1: piece V .* that of piece U"),
    (lines(renamed(STARTER, "LW", "NS")), "line 4: piece N .* that of piece L"),
    (lines(XOXO["marks_do_not_match"][0]["rows"]), "line 1: the marks of piece P"),
    (lines(upright(ONLY_I)), "line 1: .* match whichever way"),
    (lines(upright(["PP..LLLL..", "PP..L.....", "P.........", *EMPTY[3:]])), "line 1: .*upright"),
    (",,,,,,,,,\n" + sheet(WIZARD), "line 1: .* spacing"),
    ("Wizard\n" + sheet(WIZARD), "line 2: .* spacing"),
    (sheet(WIZARD).replace("\n", ",\n") + ",", "line 1: .* first or the last column"),
    (str(Xoxo(WIZARD)).replace("Zo", "Zx"), "do not alternate"),
    ("# nothing", "no board"),
    ("[[z,z|_]]", r"line 1: '\|' is neither"),
    (json.dumps(WIZARD)[:-1], "line 1: .* never closed"),
    (formats.WRITERS["prolog"](Xoxo())[:-1] + ", shell(ls).", "line 6: 'shell' is no part"),
    ("given(0,0,i).\ngiven(5,0,i).", "line 2: .* off the board"),
    ("given(0,0,i).\ngiven(0,0,l).", "line 2: .* piece I has already"),
    ("given(0,0,q).", "line 1: .* is not given"),
    ("given(0,0,i).", "piece I .* 1 cell, not 5"),
    ("puzzle(xoxo).\n#script (python)\nprint(1)\n#end.", "line 2: only plain facts"),
    ('{"rows": 5}', "list of rows"),
    ('{"row": []}', "no field 'row'"),
]


@pytest.mark.parametrize(("text", "cause"), REFUSED, ids=[cause for _, cause in REFUSED])
def test_a_refusal_names_the_line_and_the_cause(text, cause):
    with pytest.raises(InvalidPuzzle, match=cause):
        Xoxo.parse(text)


@given(st.sampled_from(list(SPELLINGS.values())), st.data())
def test_one_slip_of_the_finger_never_gives_another_board(spell, data):
    text = spell(STARTER)
    at = data.draw(st.integers(0, len(text) - 1))
    slip = data.draw(st.sampled_from(["", *"LQ.,/ \n[]'"]))
    try:
        board = Xoxo.parse(text[:at] + slip + text[at + 1 :])
    except InvalidPuzzle:
        return
    assert board == Xoxo(STARTER)


def test_facts_need_no_name_and_may_be_pooled():
    assert Xoxo.parse("given(0,0,i; 0,1,i; 0,2,i; 0,3,i; 0,4,i).") == Xoxo(ONLY_I)


@pytest.mark.parametrize(
    "spell", [lines, lambda rows: lines(upright(renamed(rows, "ZUV", "ABC"))), SPELLINGS["printed"]]
)
def test_an_answer_is_read_in_any_form(spell):
    assert formats.read_solution(Xoxo(STARTER), spell(SOLVED[0])).rows == tuple(SOLVED[0])


def test_a_wrong_answer_is_left_for_the_checker():
    swapped = renamed(SOLVED[0], "PN", "NP")
    assert formats.read_solution(Xoxo(), lines(swapped)).rows == tuple(swapped)


def test_the_prolog_form_runs_in_plain_swipl():
    query = pylogic.convert(Xoxo(WIZARD), "prolog")
    goal = "read(Query), Query = (_ = Rows, _), once(Query), print(Rows)"
    command = ["swipl", "-f", "none", "-g", goal, "-t", "halt", ROOT / "prolog" / "xoxo.pl"]
    result = subprocess.run(command, input=query, capture_output=True, text=True, check=True)
    assert Xoxo.parse(result.stdout.replace("|:", "")) == Xoxo(SOLVED[-1])


def test_the_asp_form_runs_in_plain_clingo():
    command = [sys.executable, "-m", "clingo", ROOT / "asp" / "xoxo.lp", "-", "-V0", "--warn=all"]
    facts = pylogic.convert(Xoxo(WIZARD), "asp")
    result = subprocess.run(command, input=facts, capture_output=True, text=True)
    cells = {f"cell({r},{c},{SOLVED[-1][r][c].lower()})" for r, c in PLACES}
    assert (set(result.stdout.split()), result.stderr) == ({*cells, "SATISFIABLE"}, "")
