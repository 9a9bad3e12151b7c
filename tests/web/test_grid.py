import pytest

import pylogic

pytestmark = pytest.mark.system

GRID = "[[0,14,10,35],[14,_,_,_],[15,_,_,_],[28,_,1,_]]"


def fill(web, row, column, text):
    web.page.get_by_label(f"row {row}, column {column}").fill(text)


def marked(web):
    fields = web.page.locator(".sheet [aria-invalid=true]")
    return set(fields.evaluate_all("(all) => all.map((field) => field.ariaLabel)"))


@pytest.mark.parametrize(
    ("cells", "complaint"),
    [
        ({(1, 1): 2, (1, 2): 2}, "Row 1 repeats a digit."),
        ({(1, 1): 2, (2, 2): 3}, "The diagonal holds different digits."),
        ({(1, 1): 9, (1, 3): 8}, "Row 1 can no longer make 14."),
        ({(1, 2): 2, (2, 2): 3}, "Column 2 has sum 6 and product 6, not 10."),
    ],
)
def test_a_broken_line_is_explained(web, cells, complaint):
    web.load("grid", GRID)
    for place, digit in cells.items():
        fill(web, *place, str(digit))
    assert web.status("Broken lines") == complaint


def test_a_broken_line_is_marked_until_it_is_mended(web):
    web.load("grid", GRID)
    fill(web, 3, 1, "1")
    assert marked(web) == {"the header of row 3", *(f"row 3, column {n}" for n in (1, 2, 3))}
    fill(web, 3, 1, "")
    assert marked(web) == set()


def test_solving_by_keyboard_is_noticed(web):
    web.load("grid", GRID)
    web.page.get_by_label("row 1, column 1").focus()
    for key in "97x→2→1↓5←7←3↓04→→7":
        arrow = {"→": "ArrowRight", "←": "ArrowLeft", "↓": "ArrowDown"}.get(key)
        web.page.keyboard.press(arrow or key)
    assert web.status("Solver") == "Solved: every rule is met."


def test_a_hint_fills_one_cell(web):
    web.load("grid", GRID)
    assert web.ask("Show a cell") == "7 goes in row 1, column 1."
    assert web.grid()[1] == [14, 7, None, None]


@pytest.mark.parametrize("size", [1, 5, 9])
def test_choosing_a_size_gives_a_solvable_grid(web, size):
    web.load("grid", GRID)
    web.page.get_by_label("Size").select_option(str(size))
    puzzle = pylogic.HeaderGrid(web.grid())
    assert puzzle.size == size
    web.ask("Solve")
    assert not pylogic.check(puzzle, web.solution(puzzle))


def test_headers_are_typed_into_a_blank_grid(web):
    web.load("grid", "[[0,3],[3,_]]")
    web.press("Blank")
    web.page.get_by_label("header of row 1").fill("8")
    assert web.ask("Solve") == "Fill in the header of column 1 first."
    web.page.get_by_label("header of column 1").fill("8")
    web.ask("Solve")
    assert web.grid() == [[0, 8], [8, 8]]


@pytest.mark.parametrize("blank", [True, False])
def test_a_typed_grid_keeps_its_given_digit(web, blank):
    web.load("grid", "5 5 / 6 _ _ / 5 _ _")
    if blank:
        web.press("Blank")
    for line, header in [("column 1", 36), ("column 2", 11), ("row 1", 28), ("row 2", 36)]:
        web.page.get_by_label(f"header of {line}").fill(str(header))
    fill(web, 1, 2, "7")
    web.ask("Solve")
    web.press("Clear")
    assert web.grid() == [[0, 36, 11], [28, None, 7], [36, None, None]]


def test_a_given_digit_looks_different_and_stays(web):
    web.load("grid", GRID)
    fill(web, 3, 1, "4")
    fill(web, 3, 2, "5")
    assert web.grid()[3] == [28, 4, 1, None]
    assert "part of the challenge" in web.status("Solver")
    look = "(field) => getComputedStyle(field).fontWeight"
    given, move = (web.page.get_by_label(f"row 3, column {n}").evaluate(look) for n in (2, 1))
    assert given != move


def test_arrows_move_the_caret_within_a_header(web):
    web.load("grid", "14 105 35 / 14 _ _ _ / 15 _ _ _ / 28 _ 1 _")
    web.page.get_by_label("header of column 2").focus()
    for key in ["End", "ArrowLeft", "ArrowLeft", "Backspace", "2"]:
        web.page.keyboard.press(key)
    assert web.grid()[0] == [0, 14, 205, 35]
    for key in ["End", "ArrowRight", "7"]:
        web.page.keyboard.press(key)
    assert web.grid()[0] == [0, 14, 205, 7]


def test_an_unfinished_set_up_is_kept_and_a_new_size_undone(fresh):
    fresh.visit(grid=GRID)
    fresh.press("Blank")
    fresh.page.get_by_label("header of row 1").press_sequentially("120")
    begun = fresh.grid()
    fresh.page.get_by_label("Size").select_option("2")
    assert fresh.grid() == [[0, None, None], [120, None, None], [None] * 3]
    fresh.reload()
    fresh.press("Undo")
    assert fresh.grid() == begun
    assert fresh.page.get_by_label("Size").input_value() == "3"
    fresh.press("Undo")
    assert fresh.grid()[1][0] is None


def test_a_set_up_keeps_its_headers_through_other_sizes(web):
    web.load("grid", GRID)
    before = web.grid()
    web.press("Set up")
    for size in "214":
        web.page.get_by_label("Size").select_option(size)
    assert web.grid() == [*([*row, None] for row in before), [None] * 5]


def test_in_play_the_keys_keep_off_the_headers(web):
    web.load("grid", GRID)
    web.page.get_by_label("row 1, column 3").focus()
    for key in ["Tab", "ArrowLeft", "3"]:
        web.page.keyboard.press(key)
    assert web.grid()[2] == [15, 3, None, None]


def test_a_block_is_pasted_at_the_cell(web):
    web.load("grid", GRID)
    web.page.get_by_label("row 1, column 2").focus()
    block = "7\t2\t1\r\n3\t7\t5\r\n4\t\t\r\n"
    web.paste("7\t2\t1\n3\t7\t5\n4\t1\t7")
    assert "past the edge" in web.status("Solver")
    web.page.get_by_label("row 1, column 1").focus()
    web.paste(block)
    assert web.grid()[1:] == [[14, 7, 2, 1], [15, 3, 7, 5], [28, 4, 1, None]]
    web.press("Set up")
    fill(web, 3, 3, "7")
    assert web.status("Solver") == "Solved: every rule is met."

    web.paste("\t36\t11\n28\t\t7\n36\t\t\n")
    assert web.grid() == [[0, 36, 11], [28, None, 7], [36, None, None]]
