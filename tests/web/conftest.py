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
    """Tests share these two, since loading the engines is most of what a test would cost."""
    pages = {
        origin: Driver(browser, url, permissions=["clipboard-read", "clipboard-write"])
        for origin, url in urls.items()
    }
    for driver in pages.values():
        driver.visit(grid="")
    return pages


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
    assert driver.errors == []
    own = (driver.url.removesuffix("index.html"), "blob:")
    assert [url for url in driver.requests if not url.startswith(own)] == []


@pytest.fixture
def new_web(browser, urls):
    """Makes a page of the test's own, not yet loaded, with these options for its browser."""
    with ExitStack() as pages:
        yield lambda **options: pages.enter_context(
            closing(Driver(browser, urls["served"], **options))
        )
