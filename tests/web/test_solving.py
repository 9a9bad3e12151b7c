"""The real programs, in WebAssembly, through the page's controls."""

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
    assert web.ask("Solve") == "No solution."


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


@pytest.mark.parametrize("engine", ["Prolog", "ASP"])
def test_next_solution_goes_through_them_all(web, engine):
    text = "[[0,6,6,6],[6,_,_,_],[6,_,_,_],[6,_,_,_]]"
    puzzle = pylogic.HeaderGrid.parse(text)
    web.load("grid", text)
    web.use(engine)
    seen = []
    for button in ["Solve"] + ["Next solution"] * 5:
        web.ask(button)
        seen.append(web.solution(puzzle))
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
    assert web.status("Solver") == "Solution 1, found by ASP and checked."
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
    # Pressed from within the page, so that no machine is fast enough to finish first.
    web.button("Stop").evaluate(
        """(stop) => new MutationObserver((_, observer) => {
            if (!document.body.innerText.includes("so far")) return;
            observer.disconnect();
            stop.click();
        }).observe(document.body, { subtree: true, characterData: true, childList: true })"""
    )
    assert web.ask("Count solutions") == "Stopped before the search was complete."
    assert "there may be more" in web.search("ASP").inner_text()

    web.load("grid", SOLVABLE["grid"])
    assert web.ask("Count solutions") == "Exactly 1 solution from this position."
