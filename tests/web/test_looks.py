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
        assert web.page.evaluate("document.documentElement.scrollWidth") <= width
        faults = web.page.evaluate(AUDIT)
        assert [(fault["id"], node["html"]) for fault in faults for node in fault["nodes"]] == []


@pytest.mark.usefixtures("browser")
def test_the_build_carries_the_licences_of_what_it_bundles():
    licences = (DIST / "licences.txt").read_text(encoding="utf-8")
    for package in ["three", "preact", "@preact/signals", "swipl-wasm", "clingo-wasm"]:
        assert f"\n{package} " in f"\n{licences}"
