"""The real programs, in WebAssembly, through the page's controls."""

import itertools
import re

import pytest

import pylogic
from pylogic.puzzles.registry import kind_named
from tests.cases import GRIDS, ICOSOKU, XOXO
from tests.web.driver import CLASSES, grid_text
from tests.web.site import WEB

pytestmark = pytest.mark.system

SOLVABLE = {
    "icosoku": " ".join(map(str, ICOSOKU["standard"][0])),
    "xoxo": "\n".join(XOXO["booklet"][-1]["rows"]),
    "grid": "[[0,14,16,18],[189,_,_,_],[17,_,_,_],[60,_,_,_]]",
}
UNSOLVABLE = {
    "icosoku": "2 2 3 4 5 6 7 8 9 10 11 12",
    "xoxo": "\n".join(next(case["rows"] for case in XOXO["counted"] if case["count"] == 0)),
    "grid": grid_text(next(case["rows"] for case in GRIDS["counted"] if case["count"] == 0)),
}


@pytest.mark.parametrize("origin", ["served", "disk"])
@pytest.mark.parametrize("engine", ["Prolog", "ASP"])
@pytest.mark.parametrize("kind", SOLVABLE)
def test_python_accepts_the_solution(web, kind, engine):
    puzzle = CLASSES[kind].parse(SOLVABLE[kind])
    web.load(kind, SOLVABLE[kind])
    web.use(engine)
    assert web.ask("Solve") == f"Solution 1, found by {engine} and checked."
    assert not pylogic.check(puzzle, web.solution(puzzle))


@pytest.mark.parametrize("kind", UNSOLVABLE)
def test_no_solution_is_said_plainly(web, kind):
    web.load(kind, UNSOLVABLE[kind])
    web.use("Both")
    assert web.ask("Solve").startswith("No solution.")


@pytest.mark.parametrize(
    ("kind", "text", "reason"),
    [
        ("icosoku", "1 2 3 4 5 9 7 8 9 10 11 12", "9 is there twice and 6 is missing."),
        ("icosoku", "1 2 3 4 5 6 7 8 9 10 11 21", "21 is no peg of the toy and 12 is missing."),
        ("icosoku", "5 " * 12, "The pegs add up to 60, but the tiles have 78 dots."),
        ("grid", "5 5 / 19 _ _ / 5 _ _", "No line of 2 digits makes 19, the header of row 1."),
        ("grid", "5 5 / 6 2 2 / 5 _ _", "Row 1 repeats a digit."),
        (
            "xoxo",
            "..V....... ..V....... VVV....... .......... ..........",
            "Pieces of five cannot fill the gap of 4 cells at row 1, column 1.",
        ),
    ],
)
def test_no_solution_gives_a_plain_reason(web, kind, text, reason):
    web.load(kind, text)
    assert web.ask("Solve") == f"No solution. {reason}"


def test_no_solution_names_the_moves_to_take_back(web):
    web.load("grid", SOLVABLE["grid"])
    for place, digit in [("row 1, column 1", "3"), ("row 1, column 2", "7")]:
        web.page.get_by_label(place).fill(digit)
    expected = "No solution from this position. Take back the 7 in row 1, column 2."
    assert web.ask("Show a cell") == web.ask("Count solutions") == expected
    assert web.page.get_by_title("take back").get_attribute("aria-label") == "row 1, column 2"


def test_of_two_moves_that_clash_the_later_is_named(web):
    web.load("grid", "6 6 6 / 6 _ _ _ / 6 _ _ _ / 6 _ _ _")
    for place, digit in [("row 3, column 3", "1"), ("row 1, column 1", "2")]:
        web.page.get_by_label(place).fill(digit)
    assert web.ask("Solve").endswith("Take back the 2 in row 1, column 1.")


def test_no_move_is_blamed_for_an_impossible_challenge(web):
    web.load("icosoku", UNSOLVABLE["icosoku"])
    web.press("Tile 000, 1 left")
    verdict = "No solution, whatever your moves. 2 is there twice and 1 is missing."
    assert web.ask("Solve") == verdict


def test_prolog_counts_the_empty_board(web):
    """WebAssembly has other big integers than native SWI-Prolog, and has had other bugs in them."""
    web.load("xoxo", "..........\n" * 5)
    assert web.ask("Count solutions") == "Exactly 68 solutions from this position."


@pytest.mark.parametrize("size", [3, 6, 9])
def test_both_engines_count_grids(web, size):
    cases = [case for case in GRIDS["counted"] if len(case["rows"]) == size + 1]
    case = max((case for case in cases if case["count"] < 100), key=lambda case: case["count"])
    web.load("grid", grid_text(case["rows"]))
    web.use("Both")
    assert web.ask("Count solutions").startswith(f"Exactly {case['count']} solution")


def test_a_count_that_reaches_its_limit_is_a_lower_bound(web):
    web.load("grid", grid_text([[0, *[15] * 5]] + [[15, *[None] * 5]] * 5))
    web.use("ASP")
    assert web.ask("Count solutions") == "At least 1,000 solutions from this position."


@pytest.mark.parametrize(
    "engines",
    [["Prolog"], ["ASP"], ["Prolog", "ASP"], ["Both"], ["ASP", "Both", "Prolog"]],
    ids=str,
)
def test_next_solution_gives_each_once(web, engines):
    text = "[[0,6,6,6],[6,_,_,_],[6,_,_,_],[6,_,_,_]]"
    puzzle = pylogic.HeaderGrid.parse(text)
    web.load("grid", text)
    seen = []
    for engine in itertools.cycle(engines):
        web.use(engine)
        assert web.ask("Next solution" if seen else "Solve").startswith(
            f"Solution {len(seen) + 1},"
        )
        seen.append(web.solution(puzzle))
        if web.button("Put on the board").count():
            web.press("Put on the board")
            seen.append(web.solution(puzzle))
        if len(seen) >= 6:
            break
    assert len(seen) == 6
    assert set(seen) == set(pylogic.solutions(puzzle, engine="asp"))
    assert web.ask("Next solution") == "That was the last: 6 solutions in all."


def test_both_engines_side_by_side(web):
    puzzle = pylogic.IcoSoKu.parse(SOLVABLE["icosoku"])
    web.load("icosoku", SOLVABLE["icosoku"])
    web.use("Both")
    web.ask("Solve")
    prolog, asp = web.search("Prolog"), web.search("ASP")
    assert prolog.bounding_box()["y"] == asp.bounding_box()["y"]
    assert all(re.search(r"\d m?s\b", card.inner_text()) for card in (prolog, asp))

    web.press("Put on the board")
    assert web.status("Solver") == "Solution 2, found by ASP and checked."
    assert not pylogic.check(puzzle, web.solution(puzzle))

    assert "icosoku_solution([12,5,11," in prolog.get_by_label("Query sent").input_value()
    assert prolog.get_by_label("Raw output").input_value().startswith("Answer = [[")
    assert "peg(a,12)." in asp.get_by_label("Facts sent").input_value()
    dots = ",".join(map(str, web.tiles()["a", "b", "c"]))
    assert f"dots(a,b,c,{dots})" in asp.get_by_label("Raw output").input_value()


@pytest.mark.parametrize("kind", SOLVABLE)
def test_clingo_gets_the_options_that_python_gives_it(kind):
    source = (WEB / "src" / "puzzles" / kind / "logic.ts").read_text(encoding="utf-8")
    task = kind_named(kind).tuned_asp(CLASSES[kind].parse(SOLVABLE[kind]))
    assert re.findall(r'"(--.*?)"', source) == list(task.options)


@pytest.mark.parametrize("origin", ["disk"])
def test_a_search_can_be_stopped_and_the_engine_used_again(web):
    web.load("xoxo", "..........\n" * 5)
    web.use("ASP")
    web.stop_when("so far")
    assert web.ask("Count solutions") == "Stopped before the search was complete."
    assert "there may be more" in web.search("ASP").inner_text()

    web.load("grid", SOLVABLE["grid"])
    assert web.ask("Count solutions") == "Exactly 1 solution from this position."
