"""Text typed in, copied out, and carried in the address."""

from urllib.parse import parse_qsl

import pytest

from tests.cases import XOXO
from tests.released import LINKS
from tests.text.test_pasted import CASES
from tests.web.driver import CLASSES

pytestmark = pytest.mark.system

PEGS = "1 2 3 4 5 6 7 8 9 10 11 12"
BOARD = "\n".join(XOXO["booklet"][-1]["rows"])
MARKUP = "<img/src=x>"


@pytest.mark.parametrize("case", CASES["read"], ids=lambda case: case["kind"])
def test_python_reads_what_was_typed_in_and_copied_out(web, case):
    kind, text = case["kind"], list(case["texts"].values())[-1]
    assert "could not be read" not in web.load(kind, text)
    assert CLASSES[kind].parse(web.copied("Copy text")) == CLASSES[kind](**case["puzzle"])


def test_bad_input_is_said_plainly(web):
    assert web.load("icosoku", "5 5 / 6 _ _ / 5 _ _") == (
        "The text could not be read. It looks like a header grid. "
        "Choose “Header grid” at the top, and paste it there."
    )
    web.press("Discard text")


def test_a_spreadsheet_is_pasted_onto_the_board(web):
    web.load("xoxo", "..........\n" * 5)
    web.page.get_by_role("application").focus()
    web.paste("\n".join("\t".join(row).replace(".", "") for row in BOARD.split()))
    assert web.board() == BOARD.split()


@pytest.mark.parametrize(
    ("kind", "text", "move"),
    [
        ("icosoku", PEGS, lambda web: web.press("Tile 012, 3 left")),
        ("xoxo", BOARD, lambda web: web.ask("Show a piece")),
        ("grid", "36 11\n28 _ 7\n36 _ _", lambda web: web.ask("Show a cell")),
    ],
)
def test_a_link_carries_the_challenge_and_the_moves(web, fresh, kind, text, move):
    web.load(kind, text)
    challenge = web.text_box.input_value()
    move(web)
    fresh.page.goto(web.copied("Copy link"))
    assert fresh.text_box.input_value() == web.text_box.input_value() != challenge
    fresh.press("Clear")
    assert fresh.text_box.input_value() == challenge


def test_text_from_a_link_stays_text(web):
    web.visit(grid=f"[[0,5],[5,{MARKUP}]]")
    assert web.status("Solver").startswith("The link could not be read.")
    assert MARKUP in web.status("Solver")
    assert web.page.locator("main img").count() == 0


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"v": "3", "grid": "[[0,5],[5,_]]"}, "It is for a newer page."),
        ({"sudoku": "1"}, "It names no puzzle."),
        ({"grid": "[[0,5],[5,_]]", "position": "[[0,6],[6,6]]"}, "Its position is of another"),
    ],
)
def test_a_bad_link_is_said_plainly(web, fields, complaint):
    web.visit(**fields)
    assert complaint in web.status("Solver")


@pytest.mark.parametrize("link", LINKS, ids=range(len(LINKS)))
def test_a_link_from_the_first_release_opens(fresh, link):
    _, (kind, challenge), (_, position) = parse_qsl(link.removeprefix("#"))
    parse = CLASSES[kind].parse
    fresh.page.goto(fresh.url + link)
    assert parse(fresh.text_box.input_value()) == parse(position) != parse(challenge)
    fresh.press("Clear")
    assert parse(fresh.text_box.input_value()) == parse(challenge)


@pytest.mark.parametrize(
    "link",
    [
        "#v=2&icosoku=1+2+3+4+5+6+7+8+9+10+11+1",
        "#v=2&gr",
        "#v=1&xoxo=",
        "#v=1&grid=%5B%5B0%2C36%2C1",
        LINKS[0][: LINKS[0].index("ition")],
    ],
)
def test_a_cut_off_link_is_said_and_not_passed_on(web, link):
    web.page.goto(web.url + link)
    web.page.get_by_text("The link could not be read.").wait_for()
    own = web.text_box.input_value()
    copy = web.copied("Copy link")
    assert copy == web.page.url != web.url + link
    assert " ".join(own.split()) in dict(parse_qsl(copy)).values()


def test_a_link_of_version_2_opens(web):
    solution = "[[0,36,11],[28,4,7],[36,9,4]]"
    grid = "grid=[[0,36,11],[28,_,7],[36,_,_]]&position=[[0,36,11],[28,4,7],[36,_,_]]"
    web.page.goto(f"{web.url}#v=2&{grid}&solution={solution}&end")
    web.settle()
    assert web.grid() == [[0, 36, 11], [28, 4, 7], [36, 9, 4]]
    web.press("Hide solution")
    assert web.grid() == [[0, 36, 11], [28, 4, 7], [36, None, None]]


def test_without_a_clipboard_the_text_is_offered(new_web):
    web = new_web()
    web.page.add_init_script("delete Navigator.prototype.clipboard")
    web.visit(grid="[[0,5],[5,_]]")
    web.press("Copy link")
    assert web.page.get_by_label("To copy").input_value() == web.page.url
