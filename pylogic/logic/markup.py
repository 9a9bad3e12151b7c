"""What a notebook shows, with the users' text kept as text."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from html import escape

PAGE_WIDTH, PAGE_HEIGHT = 1100, 1600  # pixels; a notebook scrolls a larger picture
_LONGEST_CELL = 2000
_CELL_STYLE = "text-align: left; vertical-align: top; padding: 0.2em 0.7em"


class Pictured(ABC):
    """Draws itself in a notebook."""

    @abstractmethod
    def svg(self) -> str: ...

    def _repr_svg_(self) -> str:
        return self.svg()

    def _repr_html_(self) -> str | None:
        """Left to itself, a notebook would shrink a large picture until it cannot be read."""
        picture = self.svg()
        width, height = map(float, re.findall(r'viewBox="0 0 (\S+) (\S+)"', picture)[0])
        if width <= PAGE_WIDTH and height <= PAGE_HEIGHT:
            return None
        return (
            '<div class="mathjax_ignore tex2jax_ignore" style="overflow: auto; max-height: 80vh">'
            f'<div style="width: {width:g}px">{picture}</div></div>'
        )


def visible(text: str, longest: int) -> str:
    """One line of at most `longest` characters, with an escape for each that would not show."""
    shown = "".join(c if c.isprintable() else f"\\x{ord(c):x}\\" for c in text[: longest + 1])
    return shown if len(shown) <= longest else shown[: longest - 1] + "\N{HORIZONTAL ELLIPSIS}"


def table(rows: Sequence[Mapping[str, str]], ending: str) -> str:
    """Numbered rows, and a line below them. It sets no colour, and so takes the page's."""
    columns = list(dict.fromkeys(column for row in rows for column in row))
    head = "".join(_cell("th", text) for text in ["", *columns])
    body = ""
    for number, row in enumerate(rows, 1):
        cells = "".join(_cell("td", row.get(column, "")) for column in columns)
        body += f"<tr>{_cell('th', str(number))}{cells}</tr>"
    below = f"<pre>{_text(ending)}</pre>" if ending else ""
    return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>{below}"


def _cell(tag: str, text: str) -> str:
    # In <code>, a notebook does not take dollar signs for a formula.
    style = "white-space: pre-wrap; background: none; color: inherit"
    return f'<{tag} style="{_CELL_STYLE}"><code style="{style}">{_text(text)}</code></{tag}>'


def _text(text: str) -> str:
    return "\n".join(escape(visible(line, _LONGEST_CELL)) for line in text.split("\n"))
