"""An SVG card. It brings its own background, light or dark, and so suits any page."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from math import ceil
from unicodedata import east_asian_width

import svg

from pylogic.logic.markup import visible

MARGIN, LINE = 16, 20
_CHARACTER = 7.3  # At 12 pixels, no common monospaced font is wider.
_LONGEST_LINE = 140

_COLOURS = {  # light, dark
    "card": ("#ffffff", "#161b22"),
    "rim": ("#cbd5e1", "#3d444d"),
    "ink": ("#0f172a", "#e6edf3"),
    "faint": ("#586577", "#9ba7b4"),
    "line": ("#94a3b8", "#6b7684"),
    "blue": ("#2563eb", "#6ea8fe"),
    "red": ("#dc2626", "#ff7b72"),
    "green": ("#15803d", "#4ade80"),
    "amber": ("#b45309", "#fbbf24"),
}
_RULES = {
    "text": "fill:{ink};font:12px ui-monospace,Menlo,Consolas,monospace;white-space:pre",
    ".card": "fill:{card};stroke:{rim}",
    ".faint": "fill:{faint}",
    ".warning": "fill:{amber};font-weight:bold",
    ".edge": "fill:none;stroke:{line};stroke-width:1.2",
    ".rule": "stroke:{rim};stroke-width:.7",
    ".taken": "stroke:{green};stroke-width:2",
    ".untried": "stroke-dasharray:3 3",
    ".choice": "fill:{blue}",
    ".failure": "fill:{red}",
    ".solution": "fill:{green}",
    ".exception": "fill:{amber}",
    ".open": "fill:{card};stroke:{amber};stroke-width:1.6",
    ".failed": "fill:{red};fill-opacity:.25;stroke:{red}",
    ".solved": "fill:{green};fill-opacity:.25;stroke:{green}",
    ".unfinished": "fill:none;stroke:{amber};stroke-dasharray:3 2",
}
_TRIANGLE = "m0 -7l7 13h-14z"
_CIRCLE = "m-5.5 0a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0 -11 0"
_SHAPES = {
    "choice": _CIRCLE,
    "open": _CIRCLE,
    "failure": "m-5 -5h10v10h-10z",
    "solution": "m0 -8l8 8l-8 8l-8 -8z",
    "exception": "m-5 -7h10l-3 9h-4zm3 11h4v4h-4z",
    "failed": _TRIANGLE,
    "solved": _TRIANGLE,
    "unfinished": _TRIANGLE,
}


def text_width(text: str) -> float:
    return _CHARACTER * sum(1.7 if east_asian_width(c) in "WF" else 1 for c in text)


def label(x: float, y: float, text: str, style: str = "", centred: bool = False) -> svg.Element:
    """`text` must be `visible`. It is level with a mark at the same `y`."""
    return svg.Text(
        x=round(x, 1),
        y=y + 4,
        text=escape(text, quote=False),
        class_=[style] if style else None,
        text_anchor="middle" if centred else None,
    )


def path(outline: str, style: str, tooltip: str = "") -> svg.Element:
    title = svg.Title(text=escape(visible(tooltip, 500), quote=False))
    return svg.Path(class_=[style], extra={"d": outline}, elements=[title] if tooltip else None)


def mark(x: float, y: float, state: str, tooltip: str = "") -> svg.Element:
    return path(f"M{x:.1f} {y}{_SHAPES[state]}", state, tooltip)


def card(
    name: str,
    heading: Sequence[str],
    key: Mapping[str, str],
    size: tuple[float, float],
    drawing: Iterable[svg.Element],
) -> str:
    """The lines of `heading`, the `key` to the marks, and below them a drawing of that size."""
    lines = [visible(line, _LONGEST_LINE) for line in heading]
    above, x, y = [], float(MARGIN), MARGIN + 6
    for line in lines:
        is_warning = line.startswith(("Incomplete", "Error"))
        above.append(label(x, y, line, "warning" if is_warning else ""))
        y += LINE
    for state, meaning in key.items():
        above += [mark(x + 6, y, state), label(x + 19, y, meaning, "faint")]
        x += text_width(meaning) + 34
    width = ceil(max(size[0], x - 2 * MARGIN, *map(text_width, lines))) + 2 * MARGIN
    height = ceil(y + LINE + size[1]) + MARGIN
    elements: list[svg.Element] = [
        svg.Title(text=name),
        svg.Style(text=f"{_style(0)}@media(prefers-color-scheme:dark){{{_style(1)}}}"),
        svg.Rect(x=0.5, y=0.5, width=width - 1, height=height - 1, rx=12, class_=["card"]),
        *above,
        svg.G(elements=list(drawing), transform=[svg.Translate(MARGIN, y + LINE)]),
    ]
    picture = svg.SVG(
        width=width,
        height=height,
        viewBox=svg.ViewBoxSpec(0, 0, width, height),
        class_=["pylogic"],
        elements=elements,
        extra={"role": "img"},
    )
    return str(picture)


def _style(theme: int) -> str:
    """Inside a page, these rules must touch nothing else."""
    colours = {name: pair[theme] for name, pair in _COLOURS.items()}
    return "".join(f".pylogic {what}{{{how.format_map(colours)}}}" for what, how in _RULES.items())
