import pytest

import pylogic
from tests.cases import XOXO

pytestmark = pytest.mark.system

EMPTY = [".........."] * 5
I_ON_TOP = ["IIIII.....", *EMPTY[1:]]


def middle_of(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def cell(web, row, column):
    return web.page.locator("svg[role=application]").evaluate(
        """(svg, [row, column]) => {
            const { x, y } = new DOMPoint(column, row).matrixTransform(svg.getScreenCTM());
            return [x, y];
        }""",
        [row, column],
    )


def in_tray(web, letter):
    return web.page.get_by_role("button", name=f"{letter} piece, in the tray")


def drag(web, start, end):
    mouse = web.page.mouse
    mouse.move(*start)
    mouse.down()
    mouse.move(*end, steps=3)
    mouse.up()


def keys(web, *names):
    for name in names:
        web.page.keyboard.press(name)


def begin(web, rows):
    web.load("xoxo", "\n".join(rows))
    web.page.evaluate("scrollTo(0, 0)")


def test_dragging_obeys_the_marks(web):
    begin(web, EMPTY)
    drag(web, middle_of(in_tray(web, "I")), cell(web, 1, 2))
    assert web.board() == EMPTY
    assert web.status("Piece in hand").endswith("its X and O do not match the board.")

    web.press("Flip")
    web.press("Put down")
    assert web.board() == [EMPTY[0], "IIIII.....", *EMPTY[2:]]

    drag(web, cell(web, 1, 0), cell(web, 2, 1))
    assert web.board() == [*EMPTY[:2], ".IIIII....", *EMPTY[3:]]

    drag(web, cell(web, 2, 1), cell(web, 6, 4))
    assert web.board() == EMPTY


def test_given_pieces_stay_and_are_in_the_way(web):
    begin(web, I_ON_TOP)
    drag(web, cell(web, 0, 2), cell(web, 2, 2))
    drag(web, middle_of(in_tray(web, "L")), cell(web, 0, 2))
    assert web.board() == I_ON_TOP
    assert web.status("Piece in hand").endswith("another piece is in the way.")


def test_the_keyboard_is_enough(web):
    begin(web, EMPTY)
    in_tray(web, "I").focus()
    keys(web, "Enter", "r", *["ArrowLeft"] * 5, "Enter")
    assert web.board() == ["I........."] * 5
    keys(web, "i", "ArrowRight", "Enter")
    assert web.board() == EMPTY
    keys(web, "f", "Enter")
    assert web.board() == [".I........"] * 5
    keys(web, "i", "Delete")
    assert in_tray(web, "I").is_visible()


def test_clearing_leaves_nothing_in_hand(web):
    begin(web, EMPTY)
    drag(web, middle_of(in_tray(web, "I")), cell(web, 0, 2))
    web.press("Clear")
    assert in_tray(web, "I").is_visible()


def test_touch_drags_and_taps(new_web):
    web = new_web(has_touch=True, is_mobile=True, viewport={"width": 380, "height": 700})
    web.visit(xoxo=" ".join(EMPTY))
    screen = web.page.context.new_cdp_session(web.page)
    path = [middle_of(in_tray(web, "I")), cell(web, 3, 2), cell(web, 0, 2)]
    for kind, (x, y) in zip(["touchStart", "touchMove", "touchMove"], path, strict=True):
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    web.settle()
    assert web.board() == I_ON_TOP

    web.page.touchscreen.tap(*cell(web, 0, 2))
    web.button("Turn").tap()
    web.page.touchscreen.tap(*cell(web, 2, 8))
    assert web.board() == ["........I."] * 5


def test_the_booklet_is_the_credited_one(web):
    web.press("IQ XOXO")
    for case in XOXO["booklet"]:
        choice = f"No. {case['number']}, {case['level']}"
        web.page.get_by_label("Challenge from SmartGames").select_option(choice)
        assert web.board() == case["rows"]


def test_hints_lead_to_the_solution_a_piece_at_a_time(web):
    case = XOXO["booklet"][0]
    begin(web, case["rows"])
    web.ask("Show a piece")
    assert "".join(web.board()).count(".") == 5
    assert web.ask("Show a piece").endswith("Solved: every rule is met.")
    assert web.board() == case["solution"]
    assert web.ask("Show a piece") == "It is solved already."
    web.press("Clear")
    assert web.board() == case["rows"]


def test_solving_and_counting_start_from_the_current_position(web):
    begin(web, EMPTY)
    drag(web, middle_of(in_tray(web, "I")), cell(web, 0, 2))
    web.use("Both")
    assert web.ask("Count solutions") == "Exactly 2 solutions from this position."
    web.ask("Solve")
    puzzle = pylogic.Xoxo(I_ON_TOP)
    assert not pylogic.check(puzzle, web.solution(puzzle))


@pytest.mark.parametrize(("level", "pieces"), [("starter", 8), ("wizard", 1)])
def test_a_generated_challenge_has_one_solution(web, level, pieces):
    begin(web, EMPTY)
    web.page.get_by_label("Level").select_option(level)
    assert web.ask("Generate") == f"A new {level} challenge, with exactly one solution."
    rows = web.board()
    assert len(set("".join(rows)) - {"."}) == pieces
    assert pylogic.count(pylogic.Xoxo(rows), engine="asp") == 1


@pytest.fixture
def placed(web):
    """The I lies in the top left corner, as a move."""
    begin(web, EMPTY)
    drag(web, middle_of(in_tray(web, "I")), cell(web, 0, 2))
    return web


def test_a_tap_under_the_held_piece_moves_it_there(web):
    begin(web, EMPTY)
    in_tray(web, "I").click()
    web.page.mouse.click(*cell(web, 2, 6))
    assert web.board() == [*EMPTY[:2], "....IIIII.", *EMPTY[3:]]


@pytest.mark.parametrize(
    "leave",
    [
        lambda web: keys(web, "Escape"),
        lambda web: in_tray(web, "L").click(),
        lambda web: keys(web, "w"),
        lambda web: web.press("Put back"),
    ],
)
def test_a_lifted_piece_goes_back(placed, leave):
    placed.page.mouse.click(*cell(placed, 0, 2))
    keys(placed, "ArrowDown", "r")
    assert placed.board() == EMPTY
    leave(placed)
    assert placed.board() == I_ON_TOP


def test_no_count_stands_beside_a_piece_in_hand(placed):
    in_tray(placed, "L").click()
    verdict = placed.ask("Count solutions")
    assert verdict.endswith("The light green L piece in your hand went back, and is left out.")
    in_tray(placed, "L").click()
    assert "2 solutions" not in placed.page.locator("main").inner_text()


def test_the_keys_work_wherever_the_focus_is_except_in_a_list(web):
    begin(web, EMPTY)
    booklet = web.page.get_by_label("Challenge from SmartGames")
    booklet.press("n")
    assert web.board() == XOXO["booklet"][0]["rows"]
    assert "N piece" not in web.status("Piece in hand")

    booklet.dispatch_event("pointerdown")
    booklet.select_option("No. 101, wizard")
    keys(web, "n")
    assert web.board() == XOXO["booklet"][-1]["rows"]
    web.press("Turn")
    web.button("Flip").focus()
    keys(web, "ArrowRight")
    assert web.status("Piece in hand").startswith("The pink N piece is over row 3, column 6")

    web.text_box.press("w")
    assert "W piece" not in web.status("Piece in hand")


@pytest.mark.parametrize("beyond", [(2, -1.1), (2, 11), (-1.5, 4)])
def test_a_piece_that_is_dragged_off_any_side_is_removed(placed, beyond):
    drag(placed, cell(placed, 0, 2), cell(placed, *beyond))
    assert in_tray(placed, "I").is_visible()


def test_a_piece_that_is_turned_in_mid_drag_stays_under_the_pointer(placed):
    mouse = placed.page.mouse
    mouse.move(*cell(placed, 0, 0))
    mouse.down()
    mouse.move(*cell(placed, 0, 4), steps=3)
    for key in "rffrrrr":
        keys(placed, key)
        under = "([x, y]) => !!document.elementFromPoint(x, y).closest('.held')"
        assert placed.page.evaluate(under, cell(placed, 0, 4))
    mouse.up()
    assert placed.board() == ["....I....."] * 5


def test_a_challenge_is_set_up_and_then_played(web):
    begin(web, EMPTY)
    web.press("Set up")
    drag(web, middle_of(in_tray(web, "I")), cell(web, 0, 2))
    web.press("Play")
    web.ask("Show a piece")
    assert web.page.locator(".board .given").count() == 1
    web.press("Clear")
    assert web.board() == I_ON_TOP


def test_the_empty_board_is_set_up_and_play_puts_down_the_piece_in_hand(web):
    begin(web, I_ON_TOP)
    web.page.get_by_label("Challenge from SmartGames").select_option("The empty board")
    in_tray(web, "I").click()
    keys(web, "ArrowUp")
    web.press("Play")
    assert web.status("Solver").startswith("The dark blue I piece is still in your hand")
    keys(web, "ArrowUp")
    web.press("Play")
    web.press("Clear")
    assert web.board() == ["..IIIII...", *EMPTY[1:]]


def test_a_double_click_moves_no_piece(placed):
    placed.page.mouse.dblclick(*cell(placed, 0, 4))
    assert placed.board() == I_ON_TOP


def test_a_piece_to_take_back_is_marked(web):
    begin(web, EMPTY)
    drag(web, middle_of(in_tray(web, "I")), cell(web, 1, 3))
    assert web.ask("Solve").endswith("Take back the dark blue I piece.")
    assert web.page.get_by_role("button", name="take back").get_attribute("data-piece") == "I"
