import pytest

from tests.web.driver import TITLES
from tests.web.site import DIST, WEB

pytestmark = pytest.mark.system

LARGEST_GRID = str([[0] + [362880] * 9] + [[362880] + [1] * 9] * 9)


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 340)])
def test_every_puzzle_fits_the_screen_and_passes_an_accessibility_audit(new_web, scheme, width):
    web = new_web(color_scheme=scheme, viewport={"width": width, "height": 700})
    web.visit(grid=LARGEST_GRID)
    web.page.evaluate((WEB / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8"))
    web.use("ASP")
    for title in TITLES.values():
        web.press(title)
        web.ask("Solve")
        assert web.page.evaluate("document.documentElement.scrollWidth") <= width
        audit = web.page.evaluate("axe.run({ preload: false })")
        faults = [(v["id"], node["html"]) for v in audit["violations"] for node in v["nodes"]]
        assert faults == []


@pytest.mark.usefixtures("browser")
def test_the_build_carries_the_licences_of_what_it_bundles():
    licences = (DIST / "licences.txt").read_text(encoding="utf-8")
    for package in ["three", "preact", "@preact/signals", "swipl-wasm", "clingo-wasm"]:
        assert f"\n{package} " in f"\n{licences}"
