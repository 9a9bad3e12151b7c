import pytest

from tests.web.driver import TITLES
from tests.web.site import DIST, WEB

pytestmark = pytest.mark.system

AUDIT = "axe.run({ preload: false, resultTypes: ['violations'] }).then((all) => all.violations)"
LARGEST_GRID = str([[0] + [362880] * 9] + [[362880] + [1] * 9] * 9)


@pytest.fixture(params=[("light", 1100), ("dark", 340)], ids=str)
def width(request, web):
    scheme, width = request.param
    usual = web.page.viewport_size
    web.page.emulate_media(color_scheme=scheme)
    web.page.set_viewport_size({"width": width, "height": usual["height"]})
    yield width
    web.page.emulate_media(color_scheme="light")
    web.page.set_viewport_size(usual)


def test_every_puzzle_fits_the_screen_and_passes_an_accessibility_audit(web, width):
    web.visit(grid=LARGEST_GRID)
    web.page.evaluate((WEB / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8"))
    web.use("Both")
    for title in TITLES.values():
        web.press(title)
        web.ask("Solve")
        web.editor("ASP").wait_for()
        assert web.page.evaluate("document.documentElement.scrollWidth") <= width
        faults = web.page.evaluate(AUDIT)
        assert [(fault["id"], node["html"]) for fault in faults for node in fault["nodes"]] == []


# What is out of the screen, cut off inside its own box, or on top of a neighbour.
MISFITS = """() => {
  const box = (element) => element.getBoundingClientRect();
  const all = (selector) => [...document.querySelectorAll(selector)].filter((it) => box(it).width);
  const together = all(".board > *, .tray > *, .notice");
  const outside = together.filter((it) => {
    const { left, top, right, bottom } = box(it);
    return left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
  });
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const collides = (a) => together.some((b) => a !== b && overlap(box(a), box(b)));
  const clipped = all("html, .stage, .card, .button, .sheet input, .notice, .caption").filter(
    (it) => it.scrollWidth > it.clientWidth + 1,
  );
  const misfits = [...outside, ...together.filter(collides), ...clipped];
  return misfits.map((it) => it.outerHTML.slice(0, 80));
}"""
SCREENS = [(320, 640), (390, 720), (844, 340), (1366, 650)]


@pytest.mark.parametrize("kind", TITLES)
def test_board_tray_and_message_are_in_view_together(new_web, kind):
    web = new_web()

    def assert_fit():
        for width, height in SCREENS:
            web.page.set_viewport_size({"width": width, "height": height})
            web.page.evaluate("scrollTo(0, 0)")
            web.settle()
            assert web.page.evaluate(MISFITS) == [], (width, height)

    web.visit(**{kind: LARGEST_GRID if kind == "grid" else ""})
    web.use("Both")
    web.ask("Solve")
    assert_fit()
    web.write_rules("Prolog", f":- {'long_' * 40}name.")
    web.write_rules("ASP", f"p(X) :- not {'long_' * 40}name(X).")
    assert len(web.ask("Run my rules")) > 200
    assert_fit()
    web.page.locator(".stage").evaluate("(stage) => { stage.style.height = '200vh'; }")
    assert web.page.evaluate(MISFITS), "the measure must notice a stage that is too tall"

    web.page.set_viewport_size({"width": 320, "height": 640})
    web.load(kind, "no puzzle")
    assert 0 <= web.page.get_by_role("status", name="Solver").bounding_box()["y"] < 500


def test_on_a_phone_stop_and_the_built_toy_are_in_view(new_web):
    web = new_web(viewport={"width": 360, "height": 600})
    web.visit(icosoku="")
    web.write_rules("Prolog", "icosoku_solution(_, _) :- repeat, fail.")
    web.page.keyboard.press("Control+Enter")
    web.page.evaluate("scrollTo(0, document.body.scrollHeight)")
    assert 0 <= web.button("Stop my rules").bounding_box()["y"] < 100
    web.press("Stop my rules")
    web.press("Close the editor")
    web.page.evaluate("scrollTo(0, 400)")
    web.ask("Build tile by tile")
    web.settle()
    assert web.page.locator("canvas").bounding_box()["y"] >= 0


@pytest.mark.usefixtures("browser")
def test_the_build_carries_the_licences_of_what_it_bundles():
    licences = (DIST / "licences.txt").read_text(encoding="utf-8")
    for package in [
        "three",
        "preact",
        "@preact/signals",
        "swipl-wasm",
        "clingo-wasm",
        "@codemirror/view",
    ]:
        assert f"\n{package} " in f"\n{licences}"
