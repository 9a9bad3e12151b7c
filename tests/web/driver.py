"""The page as a user meets it: controls are found by their role and their name."""

import re
from urllib.parse import urlencode

from pylogic import HeaderGrid, IcoSoKu, Xoxo
from pylogic.puzzles.grid.instance import GridSolution
from pylogic.puzzles.icosoku.instance import IcoSoKuSolution
from pylogic.puzzles.xoxo.instance import XoxoSolution

TITLES = {"icosoku": "IcoSoKu", "xoxo": "IQ XOXO", "grid": "Header grid"}
CLASSES = {"icosoku": IcoSoKu, "xoxo": Xoxo, "grid": HeaderGrid}


class Driver:
    def __init__(self, browser, url, tab_of=None, **options):
        self.url = url
        # Drawing in software is slow, and reduced motion spares the frames of each camera flight.
        options = {"reduced_motion": "reduce", "viewport": {"width": 1100, "height": 800}} | options
        clipboard = ["clipboard-read", "clipboard-write"]
        context = tab_of or browser.new_context(permissions=clipboard, **options)
        self.page = context.new_page()
        self.requests = []
        self.errors = []
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda m: m.type == "error" and self.errors.append(m.text))

    def close(self):
        self.page.context.close()

    def visit(self, **fields):
        """Follow a link. Once the page is loaded, only the part after # changes."""
        self.page.goto(f"{self.url}#{urlencode(fields)}")
        self.settle()

    def settle(self):
        """Wait until the page has drawn whatever it was going to."""
        self.page.evaluate(
            "async () => { for (let n = 0; n < 4; n++) await new Promise(requestAnimationFrame); }"
        )

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).click()

    def status(self, name):
        return self.page.get_by_role("status", name=name, exact=True).inner_text()

    def use(self, engine):
        self.page.get_by_role("radio", name=engine).check()

    def ask(self, button):
        """Press a button that sets the engines to work, and give the verdict."""
        self.press(button)
        return self.verdict()

    def verdict(self):
        self.page.locator(".notice.busy").wait_for(state="detached", timeout=90_000)
        return self.status("Solver")

    def search(self, engine):
        return self.page.get_by_role("region", name=f"{engine} search")

    @property
    def text_box(self):
        return self.page.get_by_role("region", name="Puzzle").get_by_role("textbox").first

    def load(self, kind, text):
        """Type a puzzle in, and give the message that follows."""
        self.press(TITLES[kind])
        self.text_box.fill(text)
        self.press("Load text")
        return self.status("Solver")

    def copied(self, button):
        self.press(button)
        self.page.get_by_role("status").filter(has_text=re.compile("[Cc]opied")).wait_for()
        return self.page.evaluate("navigator.clipboard.readText()")

    def reload(self):
        self.page.reload()
        self.settle()

    def editor(self, engine):
        if self.button("Edit the rules").count():
            self.press("Edit the rules")
        return self.page.get_by_role("textbox", name=f"Your {engine} rules")

    def write_rules(self, engine, text):
        self.editor(engine).press("Control+a")
        self.page.keyboard.insert_text(text)

    def forget_rules(self):
        """As if another tab had."""
        self.page.evaluate(
            """() => Object.keys(localStorage).forEach((key) => {
                if (!key.includes(".")) return;
                localStorage.removeItem(key);
                dispatchEvent(new StorageEvent("storage", { key }));
            })"""
        )

    def paste(self, text):
        """Wherever the focus is."""
        self.page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
        self.page.keyboard.press("Control+v")

    def on_board(self, kind):
        return {"icosoku": self.tiles, "xoxo": self.board, "grid": self.grid}[kind]()

    def tiles(self):
        options = self.page.get_by_label("Face", exact=True).text_content()
        found = re.findall(r"([a-l]{3}): (\d{3})", options)
        return {tuple(face): tuple(map(int, dots)) for face, dots in found}

    def board(self):
        rows = [["."] * 10 for _ in range(5)]
        for label in self._each(".xoxo [role=button]", "ariaLabel"):
            for row, column in re.findall(r"row (\d+), column (\d+)", label):
                rows[int(row) - 1][int(column) - 1] = re.search(r"(\w) piece", label)[1]
        return ["".join(row) for row in rows]

    def grid(self):
        entries = [0] + [
            int(text) if text else None for text in self._each(".sheet input", "value")
        ]
        width = round(len(entries) ** 0.5)
        return [entries[start : start + width] for start in range(0, len(entries), width)]

    def solution(self, puzzle):
        """What is on the board, for the Python checker to judge."""
        if isinstance(puzzle, IcoSoKu):
            return IcoSoKuSolution(puzzle, self.tiles())
        if isinstance(puzzle, Xoxo):
            return XoxoSolution(puzzle, self.board())
        return GridSolution(puzzle, self.grid())

    def stop_when(self, text):
        """Has Stop pressed from within the page, so that no machine can finish first."""
        self.button("Stop").evaluate(
            """(stop, text) => new MutationObserver((_, observer) => {
                if (!document.body.textContent.includes(text)) return;
                observer.disconnect();
                stop.click();
            }).observe(document.body, { subtree: true, characterData: true, childList: true })""",
            text,
        )

    def _each(self, selector, name):
        return self.page.locator(selector).evaluate_all("(all, n) => all.map((e) => e[n])", name)


def grid_text(rows):
    return str(rows).replace("None", "_")
