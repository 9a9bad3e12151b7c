"""Solving, the editor, Stop and pasting in Firefox and WebKit. Playwright cannot drive Debian's."""

import os
import re
import shutil
import subprocess
from contextlib import contextmanager
from urllib.parse import urlencode

import pytest

import pylogic
from tests.web import site
from tests.web.driver import CLASSES, Driver
from tests.web.test_rules import PUZZLES, original
from tests.web.test_solving import SOLVABLE

pytestmark = pytest.mark.system

# Far too long to wait for, and yet it needs little memory.
PIGEONS = "{ in(P,1..19) } = 1 :- P = 1..20. :- in(P,H), in(Q,H), P < Q."


def program(name):
    path = shutil.which(name)
    assert path, f"{name} is not on PATH"
    return path


@contextmanager
def firefox():
    from selenium import webdriver

    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.add_argument("--headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as browser:
        yield browser


@contextmanager
def webkit():
    """It has no headless mode."""
    from selenium import webdriver

    screen = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(screen, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            environment = os.environ | {"DISPLAY": f":{xvfb.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=environment)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as browser:
                yield browser
        finally:
            xvfb.terminate()


class SeleniumDriver(Driver):
    """Only what these tests need."""

    def __init__(self, browser, url):
        self.browser, self.url = browser, url
        browser.implicitly_wait(90)

    def visit(self, **fields):
        self.browser.get("about:blank")
        self.browser.get(f"{self.url}#{urlencode(fields)}")

    def press(self, name):
        self._click(f"//button[.='{name}'] | //label[.='{name}']")

    def verdict(self):
        return self.message_with("found by")

    def message_with(self, words):
        return self._find(f"//*[@role='status'][@aria-label='Solver'][contains(., '{words}')]").text

    def shortcut(self, key):
        from selenium.webdriver import ActionChains, Keys

        ActionChains(self.browser).key_down(Keys.CONTROL).send_keys(key).key_up(
            Keys.CONTROL
        ).perform()

    def copy(self, text):
        """Through the real clipboard, from a text box of the test's own."""
        self.browser.execute_script(
            """const box = document.body.appendChild(document.createElement("textarea"));
            box.value = arguments[0];
            box.onblur = () => box.remove();
            box.focus();
            box.select();""",
            text,
        )
        self.shortcut("c")

    def write_rules(self, engine, text):
        self.copy(text)
        self._click("//div[@class='editor']/div")
        self.shortcut("a")
        self.shortcut("v")

    def tiles(self):
        found = re.findall(r"([a-l]{3}): (\d{3})", " ".join(self._each("option", "textContent")))
        return {tuple(face): tuple(map(int, dots)) for face, dots in found}

    def _click(self, path):
        """WebKit's driver would scroll it to the top, under the message."""
        element = self._find(path)
        self.browser.execute_script("arguments[0].scrollIntoView({ block: 'center' })", element)
        element.click()

    def _find(self, path):
        return self.browser.find_element("xpath", path)

    def _each(self, selector, name):
        script = "return [...document.querySelectorAll(arguments[0])].map((e) => e[arguments[1]])"
        return self.browser.execute_script(script, selector, name)


@pytest.fixture(scope="module", params=[firefox, webkit], ids=["firefox", "webkit"])
def other_browser(request, urls):
    site.build()
    with request.param() as browser:
        yield SeleniumDriver(browser, urls["served"])


@pytest.mark.parametrize("engine", ["Prolog", "ASP"])
@pytest.mark.parametrize("kind", SOLVABLE)
def test_python_accepts_the_solution(other_browser, kind, engine):
    puzzle = CLASSES[kind].parse(SOLVABLE[kind])
    other_browser.visit(**{kind: SOLVABLE[kind]})
    other_browser.press(engine)
    assert other_browser.ask("Solve") == f"Solution 1, found by {engine} and checked."
    assert not pylogic.check(puzzle, other_browser.solution(puzzle))


@pytest.mark.parametrize(
    ("engine", "endless"),
    [("Prolog", "puzzle_solution(_) :- repeat, fail."), ("ASP", PIGEONS)],
    ids=["Prolog", "ASP"],
)
def test_pasted_rules_are_run_and_stopped(other_browser, engine, endless):
    web = other_browser
    web.visit(grid=PUZZLES["grid"])
    web.press(engine)
    web.press("Edit the rules")
    web.write_rules(engine, endless)
    web.press("Run my rules")
    web.message_with("Searching")
    web.press("Stop my rules")
    assert web.message_with("stopped") == f"Your {engine} rules were stopped, undecided."

    web.write_rules(engine, original(engine) + "% mine")
    assert web.ask("Solve") == f"Solution 1, found by your {engine} rules and checked."
    web.press("Restore original")
    web.press("Close the editor")


def test_a_spreadsheet_is_pasted_onto_the_grid(other_browser):
    other_browser.visit(grid=PUZZLES["grid"])
    other_browser.copy("1\t2\t3\n3\t1\t2\n2\t3\t1\n")
    other_browser.browser.find_element("id", "grid-1-1").click()
    other_browser.shortcut("v")
    assert other_browser.message_with("Solved") == "Solved: every rule is met."

    other_browser.copy("\t36\t11\n28\t4\t7\n36\t9\t\n")
    other_browser.browser.find_element("tag name", "h1").click()
    other_browser.shortcut("v")
    other_browser.message_with("Play by hand")
    assert other_browser.grid() == [[0, 36, 11], [28, 4, 7], [36, 9, None]]
