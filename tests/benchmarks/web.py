"""The page's two targets: usable soon after loading, and a quick standard IcoSoKu.

Run `python -m tests.benchmarks.web`, after `npm --prefix examples/web ci`.
"""

import json
from contextlib import closing
from statistics import mean, median

from tests.cases import ICOSOKU
from tests.web import site
from tests.web.driver import Driver

LOADS = 5
PEG_ORDERS = 30
# Chromium is busy with a new window for a while, and that is no part of loading the page.
WINDOW_OPENING_MILLISECONDS = 2000

# The controls are there before the toy is first drawn, and reading a pixel back waits for that.
NOTE_FIRST_PICTURE = """
const { prototype } = WebGL2RenderingContext;
const { clear } = prototype;
window.firstPicture = new Promise((resolve) => {
  prototype.clear = function (mask) {
    prototype.clear = clear;
    this.clear(mask);
    queueMicrotask(() => {
      this.readPixels(0, 0, 1, 1, this.RGBA, this.UNSIGNED_BYTE, new Uint8Array(4));
      resolve(performance.now());
    });
  };
});
"""

TIME_TO_VERDICT = """(solve) => new Promise((resolve, reject) => {
  const status = document.querySelector("[role=status][aria-label=Solver]");
  const start = performance.now();
  new MutationObserver((_, observer) => {
    if (status.matches(".busy")) return;
    observer.disconnect();
    if (status.matches(".good")) resolve(performance.now() - start);
    else reject(new Error(status.textContent));
  }).observe(status, { attributes: true });
  solve.click();
})"""


def measure():
    """Seconds, by what was measured."""
    site.build()
    figures = {}
    with site.served() as url, site.chromium() as browser:
        for origin, address in [
            ("served", url),
            ("from disk", (site.DIST / "index.html").as_uri()),
        ]:
            controls, toy = zip(*(_load(browser, address) for _ in range(LOADS)), strict=True)
            figures[f"controls shown, {origin}, median"] = median(controls)
            figures[f"toy drawn, {origin}, median"] = median(toy)
        for engine in ["Prolog", "ASP"]:
            first, *loaded = _solves(browser, url, engine)
            figures[f"{engine}, first IcoSoKu with loading"] = first
            figures[f"{engine}, IcoSoKu once loaded, mean"] = mean(loaded)
            figures[f"{engine}, IcoSoKu once loaded, slowest"] = max(loaded)
    return figures


def _load(browser, url):
    """From following the link, with an empty cache, until the controls and the toy are drawn."""
    with closing(Driver(browser, url)) as web:
        web.page.wait_for_timeout(WINDOW_OPENING_MILLISECONDS)
        web.page.add_init_script(NOTE_FIRST_PICTURE)
        web.visit()
        toy = web.page.evaluate("firstPicture")
        controls = web.page.evaluate(
            "performance.getEntriesByName('first-contentful-paint')[0].startTime"
        )
        return controls / 1000, toy / 1000


def _solves(browser, url, engine):
    """From pressing Solve until the checked answer is announced, for each order of pegs."""
    with closing(Driver(browser, url)) as web:
        seconds = []
        for pegs in ICOSOKU["standard"][: PEG_ORDERS + 1]:
            web.visit(icosoku=" ".join(map(str, pegs)))
            web.use(engine)
            seconds.append(web.button("Solve").evaluate(TIME_TO_VERDICT) / 1000)
        return seconds


if __name__ == "__main__":
    print(json.dumps(measure(), indent=2))
