import pytest

import pylogic
from tests.cases import ICOSOKU

pytestmark = pytest.mark.system

PEGS = "1 2 3 4 5 6 7 8 9 10 11 12"


@pytest.fixture
def toy(web):
    web.load("icosoku", PEGS)
    web.press("Clear")
    web.press("Reset view")
    return web


def picture(web):
    web.page.mouse.move(0, 0)
    web.page.evaluate("document.activeElement.blur()")
    web.settle()
    # The middle only: the controls lie over the canvas's foot.
    canvas = web.page.locator("canvas")
    canvas.scroll_into_view_if_needed()
    box = canvas.bounding_box()
    middle = {"x": box["x"] + box["width"] / 2 - 120, "y": box["y"], "width": 240, "height": 260}
    return web.page.screenshot(clip=middle)


def click_toy(web, right, down):
    """At an offset from the middle of the canvas, in fractions of its height."""
    canvas = web.page.locator("canvas")
    box = canvas.bounding_box()
    x, y = box["width"] / 2 + right * box["height"], (0.5 + down) * box["height"]
    web.settle()
    canvas.click(position={"x": x, "y": y})


def test_pegs_are_swapped_by_pressing_two(toy):
    click_toy(toy, 0, -0.42)
    toy.press("Peg l wants 12 and has 0 (open)")
    assert toy.text_box.input_value() == "12 2 3 4 5 6 7 8 9 10 11 1"


def test_random_pegs_are_a_permutation(toy):
    toy.press("Random pegs")
    pegs = toy.text_box.input_value()
    assert pegs != PEGS
    assert sorted(map(int, pegs.split())) == list(range(1, 13))


def test_tiles_are_placed_turned_and_taken_off_by_hand(toy):
    click_toy(toy, 0, 0.05)
    toy.press("Tile 123, 2 left")
    assert toy.tiles() == {("b", "g", "c"): (1, 2, 3)}
    assert toy.button("Peg c wants 3 and has 3 (met)").is_visible()
    assert toy.button("Peg b wants 2 and has 1 (open)").is_visible()

    click_toy(toy, 0, 0.05)
    assert toy.tiles() == {("b", "g", "c"): (3, 1, 2)}
    assert toy.button("Peg b wants 2 and has 3 (missed)").is_visible()
    toy.use("Both")
    assert toy.ask("Solve") == (
        "No solution from this position. Peg b has 3 dots, not 2. Take back the tile on face bgc."
    )
    click_toy(toy, 0, 0.05)

    toy.press("Take off")
    assert toy.tiles() == {}


def test_a_tile_cannot_be_placed_more_often_than_the_toy_has_it(toy):
    toy.press("Tile 333, 1 left")
    toy.page.get_by_label("Face", exact=True).select_option(label="jlk: empty")
    toy.button("Tile 333, 0 left").click(force=True)
    assert toy.tiles() == {("a", "b", "c"): (3, 3, 3)}


@pytest.mark.parametrize("engine", ["Prolog", "ASP"])
def test_solutions_keep_the_placed_tiles(web, engine):
    text = f"pegs: {' '.join(map(str, ICOSOKU['standard'][0]))}\nplaced: abc=312"
    puzzle = pylogic.IcoSoKu.parse(text)
    web.load("icosoku", text)
    web.use(engine)
    web.ask("Solve")
    first = web.solution(puzzle)
    web.ask("Next solution")
    second = web.solution(puzzle)
    assert first != second
    assert not pylogic.check(puzzle, first)
    assert not pylogic.check(puzzle, second)


def test_stepping_builds_the_solution_with_the_view_following(toy):
    toy.ask("Solve")
    solution = list(toy.tiles().items())
    toy.press("Build tile by tile")
    toy.press("Next tile")
    assert toy.tiles() == dict(solution[:2])
    assert toy.status("Step").startswith("Tile 2 of 20, on face acd:")

    face = toy.page.get_by_label("Face", exact=True)
    click_toy(toy, 0.2, 0.1)
    click_toy(toy, 0, 0)
    assert face.locator(":checked").inner_text().startswith("acd")

    toy.press("Clear")
    assert toy.tiles() == {}


def test_the_view_turns_zooms_spins_and_resets(toy):
    page = toy.page
    pictures = [picture(toy)]
    page.locator("canvas").hover()
    page.mouse.down()
    page.mouse.move(500, 300)
    page.mouse.up()
    pictures.append(picture(toy))
    page.locator("canvas").hover()
    page.mouse.wheel(0, -300)
    pictures.append(picture(toy))
    page.locator("canvas").press("ArrowLeft")
    pictures.append(picture(toy))
    page.get_by_label("Spin").check()
    toy.settle()
    page.get_by_label("Spin").uncheck()
    pictures.append(picture(toy))
    assert len(set(pictures)) == len(pictures)

    toy.press("Reset view")
    assert picture(toy) == pictures[0]


def test_each_setting_changes_the_picture(fresh):
    web = fresh
    web.visit(icosoku=f"pegs: {PEGS} placed: bgc=123")
    setting = web.page.get_by_label
    web.page.get_by_text("Colours and drawing").click()
    changes = [
        setting("Letters").uncheck,
        lambda: setting("Quality").select_option("low"),
        *(
            lambda part=part: setting(part, exact=True).fill("#aa2266")
            for part in ["Tiles", "Pegs", "Body"]
        ),
        lambda: setting("Dots", exact=True).fill("#ffffff"),
        setting("Wireframe").check,
    ]
    pictures = {picture(web)}
    for change in changes:
        change()
        pictures.add(picture(web))
    assert len(pictures) == len(changes) + 1


def test_without_webgl_the_controls_still_work(new_web):
    web = new_web()
    web.page.add_init_script("HTMLCanvasElement.prototype.getContext = () => null")
    web.visit(icosoku=PEGS)
    web.page.get_by_text("cannot draw in 3D").wait_for()
    web.press("Tile 012, 3 left")
    assert web.tiles() == {("a", "b", "c"): (0, 1, 2)}
    web.page.locator("[data-face=jlk]").click()
    web.press("Tile 333, 1 left")
    assert web.tiles()["j", "l", "k"] == (3, 3, 3)
    for peg in "al":
        web.page.locator(f"[data-peg={peg}]").first.click()
    assert "pegs: 12 2 3" in web.text_box.input_value()


def test_tiles_in_a_row_fill_a_face_each(toy):
    for tile in ["001, 1", "012, 3", "123, 2"]:
        toy.press(f"Tile {tile} left")
        toy.press("Turn tile")
    assert list(toy.tiles().values()) == [(1, 0, 0), (2, 0, 1), (3, 1, 2)]

    toy.page.get_by_label("Face", exact=True).select_option("0")
    toy.press("Tile 333, 1 left")
    assert list(toy.tiles().values()) == [(3, 3, 3), (2, 0, 1), (3, 1, 2)]


@pytest.mark.parametrize(
    "change",
    [
        lambda web: web.load("icosoku", "1 12 11 10 9 8 7 6 5 4 3 2"),
        lambda web: web.visit(icosoku="1 12 11 10 9 8 7 6 5 4 3 2"),
        lambda web: web.press("Undo"),
    ],
)
def test_a_pressed_peg_is_forgotten_when_the_toy_changes(toy, change):
    toy.press("Random pegs")
    toy.page.get_by_role("button", name="Peg a wants").click()
    change(toy)
    pegs = toy.text_box.input_value()
    toy.page.get_by_role("button", name="Peg l wants").click()
    assert toy.text_box.input_value() == pegs


def test_a_build_survives_a_tap_a_reload_and_a_link(new_web):
    web = new_web()
    web.visit(icosoku=PEGS)
    web.page.get_by_label("Face", exact=True).select_option(label="jlk: empty")
    web.press("Tile 333, 1 left")
    own = web.tiles()
    web.ask("Build tile by tile")
    web.press("Next tile")
    built, step = web.tiles(), web.status("Step")
    assert len(built) == 3
    click_toy(web, 0, 0)
    assert "Hide solution" in web.status("Solver")
    web.reload()
    assert (web.tiles(), web.status("Step")) == (built, step)

    other = new_web()
    other.page.goto(web.copied("Copy link"))
    assert (other.tiles(), other.status("Step")) == (built, step)
    other.press("Hide solution")
    assert other.tiles() == own


def test_given_tiles_look_different_and_stay(toy):
    click_toy(toy, 0, 0.05)
    toy.press("Tile 123, 2 left")
    toy.page.get_by_label("Face", exact=True).select_option("")
    as_a_move = picture(toy)
    for button in ["Set up", "Load text"]:
        toy.press(button)
    toy.press("Play")
    assert picture(toy) != as_a_move
    click_toy(toy, 0, 0.05)
    toy.press("Take off")
    toy.press("Clear")
    assert toy.tiles() == {("b", "g", "c"): (1, 2, 3)}


def test_the_view_turns_to_a_hinted_tile(toy):
    toy.ask("Show a tile")
    click_toy(toy, 0, 0)
    assert toy.page.get_by_label("Face", exact=True).input_value() == "0"


def test_a_build_goes_on_with_a_hint_and_tells_of_the_chosen_face(toy):
    toy.ask("Build tile by tile")
    toy.page.get_by_label("Tiles in place").fill("10")
    assert toy.ask("Show a tile").startswith("A tile goes on face dhi")
    assert len(toy.tiles()) == 11
    for face, caption in [
        ("1", "Tile 2 of 20, on face acd"),
        ("19", "Tile 20 of 20 goes on face jlk"),
    ]:
        toy.page.get_by_label("Face", exact=True).select_option(face)
        assert toy.status("Step").startswith(caption)


def test_every_tile_to_take_back_is_marked(toy):
    for tile in ["333, 1", "222, 1", "123, 2", "132, 2"]:
        toy.press(f"Tile {tile} left")
        toy.press("Turn tile")
    unmarked = picture(toy)
    assert toy.ask("Solve").endswith("and 2 more, all marked.")
    assert toy.status("Step") == "Take back what is red: abc, acd, ade and aef."
    assert picture(toy) != unmarked
    toy.page.get_by_label("Face", exact=True).select_option(label="aef: 213, take back")
    toy.press("Take off")
    assert toy.status("Step") == "Take back what is red: abc, acd and ade."
