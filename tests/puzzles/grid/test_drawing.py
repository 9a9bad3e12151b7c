import re
from xml.etree import ElementTree

from pylogic import HeaderGrid
from pylogic.puzzles.grid import instance as terminal
from pylogic.puzzles.grid import picture
from pylogic.puzzles.grid.checker import as_solution

GRID = HeaderGrid.parse("14 16 18 / 189 _ 9 _ / 17 _ _ _ / 60 _ _ _")
SOLUTION = as_solution(GRID, [[3, 9, 7], [6, 3, 8], [5, 4, 3]])
TABLE = """\
     | 14 | 16 | 18 |
-----+----+----+----+
 189 |  3 |  9 |  7 |
-----+----+----+----+
  17 |  6 |  3 |  8 |
-----+----+----+----+
  60 |  5 |  4 |  3 |
-----+----+----+----+"""


def elements(document, tag):
    return ElementTree.fromstring(document).findall(f"{{*}}{tag}")


def test_the_table():
    assert str(SOLUTION) == TABLE
    assert re.sub(r"\x1b\[[\d;]*m", "", terminal.as_text(SOLUTION, colour=True)) == TABLE


def test_marked_places_keep_the_table_aligned():
    drawn = terminal.as_text(SOLUTION, marked=frozenset({(1, 0), (2, 3)}))
    assert drawn == TABLE.replace(" 189 ", "[189]").replace(" 8 ", "[8]")


def test_the_picture_shows_how_each_header_is_met():
    signs = [text.text for text in elements(SOLUTION.svg(), "text") if not text.text.isdigit()]
    assert "".join(signs).replace("\N{MULTIPLICATION SIGN}", "x") == "+x+++x"
    assert all(text.text.isdigit() for text in elements(GRID.svg(), "text"))


def test_the_picture_sets_given_digits_apart():
    digits = [text for text in elements(SOLUTION.svg(), "text") if text.text in set("123456789")]
    assert len(digits) == 9
    assert [text.text for text in digits if text.get("font-weight") == "bold"] == ["9"]


def test_the_picture_frames_marked_places():
    marked = picture.draw(GRID, marked=frozenset({(0, 1), (2, 2)}))
    assert len(elements(marked, "rect")) == len(elements(GRID.svg(), "rect")) + 2
