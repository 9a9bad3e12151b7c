from contextlib import ExitStack, closing

import pytest

from tests.web import site
from tests.web.driver import Driver


@pytest.fixture(scope="package")
def browser():
    site.build()
    with site.chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def urls():
    with site.served() as url:
        yield {"served": url, "disk": (site.DIST / "index.html").as_uri()}


@pytest.fixture(scope="package")
def open_pages(browser, urls):
    """Tests share windows, since opening one and loading the engines is most of a test's cost."""
    pages = {origin: Driver(browser, url) for origin, url in urls.items()}
    for driver in pages.values():
        driver.visit(grid="")
    return pages


@pytest.fixture(scope="package")
def spare_window(browser, urls):
    return Driver(browser, urls["served"])


@pytest.fixture
def origin():
    return "served"


@pytest.fixture
def web(open_pages, origin):
    """The page, which must meet no error and ask for nothing outside its own folder."""
    driver = open_pages[origin]
    driver.errors.clear()
    driver.use("Prolog")
    yield driver
    if driver.button("Close the editor").count():
        driver.press("Close the editor")
        driver.forget_rules()
    assert driver.errors == []
    own = (driver.url.removesuffix("index.html"), "blob:")
    assert [url for url in driver.requests if not url.startswith(own)] == []


@pytest.fixture
def fresh(spare_window):
    """A window in which the page is not yet loaded."""
    yield spare_window
    if spare_window.page.url != "about:blank":
        spare_window.page.evaluate("localStorage.clear(), sessionStorage.clear()")
    spare_window.page.goto("about:blank")
    spare_window.page.unroute_all()
    spare_window.requests.clear()


@pytest.fixture
def new_web(browser, urls):
    """Opens a window of the test's own, for a browser that has to be set up differently."""
    with ExitStack() as pages:
        yield lambda **options: pages.enter_context(
            closing(Driver(browser, urls["served"], **options))
        )
