"""No work is lost: through undo, other puzzles, reloads, Back and Forward, links and tabs."""

import random
import re

import pytest

import pylogic
from tests.cases import XOXO
from tests.web.driver import CLASSES, TITLES, Driver

pytestmark = pytest.mark.system

TEXTS = {
    "icosoku": ["9 4 12 7 1 10 5 2 11 8 3 6", "12 11 10 9 8 7 6 5 4 3 2 1"],
    "xoxo": [" ".join(case["rows"]) for case in XOXO["booklet"][3:5]],
    "grid": ["6 6 6 / 6 _ _ _ / 6 _ _ _ / 6 _ _ _", "14 16 18 / 189 _ _ _ / 17 _ _ _ / 60 _ _ _"],
}
HINTS = {"icosoku": "Show a tile", "xoxo": "Show a piece", "grid": "Show a cell"}
CHOICES = {"icosoku": "Random pegs", "xoxo": "Generate", "grid": "Random headers"}

each_puzzle = pytest.mark.parametrize("kind", TITLES)


def screen(web, kind):
    modes = web.page.locator(".toolbar button").last.inner_text()
    return web.on_board(kind), web.text_box.input_value(), modes


def started(web, kind):
    """Makes a move on a challenge, and gives the screen."""
    web.load(kind, TEXTS[kind][0])
    web.ask(HINTS[kind])
    return screen(web, kind)


def touch(web, kind):
    if kind == "grid":
        web.page.get_by_label("row 2, column 2").fill("9")
    elif kind == "xoxo":
        web.page.get_by_role("button", name="L piece, over").press("Enter")
        web.page.keyboard.press("Delete")
    else:
        web.page.get_by_label("Face", exact=True).select_option("4")
        web.button("Tile 333, 0 left").click(force=True)


@each_puzzle
def test_typed_text_is_the_puzzle_that_is_solved_and_copied(web, kind):
    started(web, kind)
    puzzle = CLASSES[kind].parse(TEXTS[kind][1])
    web.text_box.fill(TEXTS[kind][1])
    web.ask("Solve")
    assert not pylogic.check(puzzle, web.solution(puzzle))

    web.text_box.fill(TEXTS[kind][0])
    assert CLASSES[kind].parse(web.copied("Copy text")) == CLASSES[kind].parse(TEXTS[kind][0])

    web.text_box.fill("1 2 3")
    for button in ["Solve", "Count solutions", HINTS[kind], "Copy link"]:
        assert web.ask(button).startswith("The text could not be read.")


def test_no_search_passes_over_text_that_was_left_behind(web):
    web.load("grid", TEXTS["grid"][0])
    web.text_box.fill(TEXTS["grid"][1])
    web.page.get_by_label("row 1, column 1").fill("1")
    for button in ["Solve", "Count solutions", "Show a cell", "Copy link"]:
        assert web.ask(button).startswith("The text that you typed is not loaded. Press")
    assert web.text_box.input_value() == TEXTS["grid"][1]
    web.press("Discard text")
    assert web.ask("Count solutions") == "Exactly 2 solutions from this position."


def test_the_typed_toy_is_built_after_clear(web):
    started(web, "icosoku")
    web.text_box.fill(TEXTS["icosoku"][1])
    web.press("Clear")
    web.ask("Build tile by tile")
    assert re.findall(r"peg (\d+)", web.status("Step")) == ["12", "11", "10"]


def test_moves_stay_moves_when_the_text_is_loaded(web):
    moves, text, _ = started(web, "icosoku")
    web.press("Load text")
    assert web.status("Solver").startswith("That text is on the board already.")
    web.load("icosoku", text.replace("pegs: 9 4", "pegs: 4 9"))
    assert web.tiles() == moves != {}
    web.press("Clear")
    assert web.text_box.input_value() == "4 9 12 7 1 10 5 2 11 8 3 6"


@each_puzzle
def test_a_solution_lies_over_the_moves(web, fresh, kind):
    mine = started(web, kind)
    web.ask("Solve")
    solved = screen(web, kind)
    touch(web, kind)
    assert screen(web, kind) == solved
    assert "Hide solution" in web.status("Solver")

    text = web.copied("Copy text")
    fresh.page.goto(web.copied("Copy link"))
    assert screen(fresh, kind) == solved
    for window in (web, fresh):
        window.press("Hide solution")
        assert screen(window, kind) == mine
    fresh.load(kind, text)
    assert fresh.on_board(kind) == solved[0]


@each_puzzle
def test_random_actions_are_undone_and_survive_reloads(new_web, kind):
    web = new_web()
    web.visit(**{kind: TEXTS[kind][0]})
    chance = random.Random(kind)
    changes = [
        *[lambda: web.ask(HINTS[kind])] * 3,
        lambda: web.ask("Solve"),
        lambda: web.ask(CHOICES[kind]),
        lambda: web.press("Clear"),
        lambda: web.load(kind, TEXTS[kind][1]),
        lambda: web.visit(**{kind: TEXTS[kind][0]}),
    ]
    screens = [screen(web, kind)]
    for change in chance.sample(changes, k=len(changes)):
        change()
        if screen(web, kind) != screens[-1]:
            screens.append(screen(web, kind))
            web.page.keyboard.press("Control+z")
            assert screen(web, kind) == screens[-2]
            if chance.random() < 0.25:
                web.reload()
            web.page.keyboard.press(chance.choice(["Control+y", "Control+Shift+Z"]))
            assert screen(web, kind) == screens[-1]
    assert len(screens) > len(changes) / 2

    web.reload()
    for earlier in reversed(screens[:-1]):
        # A step may change nothing that is compared here, as when moves become givens.
        while (now := screen(web, kind)) == screens[-1]:
            web.press("Undo")
        assert now == earlier
        screens.pop()


def test_work_and_text_survive_other_puzzles_reloads_back_and_forward(new_web):
    web = new_web()
    web.visit(grid=TEXTS["grid"][0])
    web.page.get_by_label("row 1, column 1").fill("1")
    web.press("IQ XOXO")
    web.text_box.fill("unfinished")
    web.press("Header grid")
    web.page.get_by_label("row 1, column 2").fill("2")
    latest = web.grid()
    web.press("IcoSoKu")
    web.reload()

    for steps, check in [
        (-1, lambda: web.grid() == latest),
        (-2, lambda: web.grid() == latest),
        (1, lambda: web.text_box.input_value() == "unfinished"),
        (1, lambda: web.grid() == latest),
    ]:
        web.page.evaluate(
            "(n) => new Promise((done) => { onpopstate = () => done(); history.go(n); })", steps
        )
        assert check()
        web.reload()
        assert check()

    web.page.goto("about:blank")
    web.page.go_back()
    assert web.grid() == latest


def test_back_leads_from_a_link_to_the_work_before_it(new_web):
    web = new_web()
    web.visit(grid=TEXTS["grid"][0])
    web.page.get_by_label("row 1, column 1").fill("1")
    first = web.grid()
    web.visit(grid=TEXTS["grid"][1])
    assert web.status("Solver") == "The link is open. Undo brings back what you had."
    web.page.get_by_label("row 1, column 1").fill("3")
    second = web.grid()
    for go, expected in [(web.page.go_back, first), (web.page.go_forward, second)]:
        go()
        web.settle()
        assert web.grid() == expected


def test_two_tabs_keep_their_own_work_and_share_the_rules(new_web, browser):
    first = new_web()
    first.visit(grid=TEXTS["grid"][0])
    first.page.get_by_label("row 1, column 1").fill("1")
    first.editor("Prolog").wait_for()
    mine = first.grid()

    second = Driver(browser, first.url, tab_of=first.page.context)
    second.visit(grid=TEXTS["grid"][1])
    second.write_rules("Prolog", "% from the second tab")
    first.page.bring_to_front()
    first.editor("Prolog").get_by_text("from the second tab").wait_for()
    first.reload()
    assert first.grid() == mine != second.grid()
    second.page.bring_to_front()
    second.press("Undo")
    assert second.grid() == mine


@pytest.mark.parametrize(
    ("script", "warns"),
    [
        (
            """for (const name of ["localStorage", "sessionStorage"])
                 Object.defineProperty(window, name, { get() { throw new Error("denied"); } })""",
            True,
        ),
        ("Storage.prototype.setItem = () => { throw new Error('full'); }", True),
        ("""Storage.prototype.getItem = () => '{"states": [1'""", False),
        ("""Storage.prototype.getItem = () => '{"states": 7}'""", False),
    ],
    ids=["denied", "full", "cut off", "misshapen"],
)
def test_without_sound_storage_the_address_keeps_the_board(new_web, script, warns):
    web = new_web()
    web.page.add_init_script(script)
    web.visit(grid=TEXTS["grid"][0])
    web.page.get_by_label("row 1, column 1").fill("1")
    assert web.page.get_by_text("is not saving your work").is_visible() == warns
    mine = web.grid()
    web.reload()
    assert web.grid() == mine
    assert web.errors == []
