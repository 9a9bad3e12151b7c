"""SVG pictures of a Prolog search: the tree of its decisions, and the tree of its calls."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape
from itertools import islice
from math import ceil, log10
from typing import NamedTuple
from unicodedata import east_asian_width

import svg

from pylogic.core.streams import PAGE_HEIGHT, PAGE_WIDTH, visible
from pylogic.core.terms import term_text
from pylogic.core.trees import (
    DEEPEST_INDENT,
    Call,
    Node,
    Row,
    Step,
    Subtree,
    by_interest,
    centres,
    counted,
    gather_branches,
    shown,
    subtrees,
)

# An SVG card. It brings its own background, light or dark, and so suits any page.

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
    y -= 0 if key else LINE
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


# A trace as a tree of calls, with a row for each: goals are too long to stand side by side.

_INDENT, _LONGEST_GOAL, _MOST_LINES = 20, 72, 8
_STATES = {"exit": "solution", "fail": "failure", "exception": "exception"}
_CALLS_KEY = {
    "solution": "exit",
    "failure": "fail",
    "exception": "exception",
    "choice": "redo",
    "open": "not finished",
}


def draw_calls(calls: Sequence[Step | Call], ending: str) -> str:
    rows = list(_rows(calls))
    states = {row.state for row in rows}
    key = {state: meaning for state, meaning in _CALLS_KEY.items() if state in states}
    return draw_rows("Call tree", ending.replace(",\n", ", ").split("\n")[:_MOST_LINES], key, rows)


def draw_rows(name: str, heading: Sequence[str], key: Mapping[str, str], rows: list[Row]) -> str:
    rows = [
        row._replace(goal=visible(row.goal, _LONGEST_LINE), exits=visible(row.exits, _LONGEST_LINE))
        for row in rows
    ]
    width = max((_x(row) + text_width(f"{row.goal} {row.exits}") + 14 for row in rows), default=0)
    return card(name, heading, key, (width, len(rows) * LINE), _calls_drawing(rows))


def _rows(calls: Sequence[Step | Call]) -> Iterator[Row]:
    waiting = list(reversed(calls))
    while waiting:
        item = waiting.pop()
        if isinstance(item, Step):
            yield Row(item.depth + 1, "choice", "", "redo")
            continue
        steps = [step for step in item.history if isinstance(step, Step)]
        depth, goal = steps[0].depth, visible(steps[0].goal, _LONGEST_GOAL)
        number = f"[{depth}] " if depth > DEEPEST_INDENT else ""
        yield Row(depth, _state(item), number + goal, _exits(steps))
        if len(steps) < len(item.history):  # A redo shows where its calls for another try begin.
            inside = (
                each for each in item.history if isinstance(each, Call) or each.port == "redo"
            )
            waiting += reversed(list(inside))


def _state(call: Call) -> str:
    last = call.history[-1]
    return _STATES.get(last.port, "open") if isinstance(last, Step) else "open"


def _exits(steps: list[Step]) -> str:
    """What the goal became each time. A ground goal's one exit needs no words."""
    exits = [step.goal for step in steps if step.port == "exit"]
    if not exits or (exits == [steps[0].goal] and steps[-1].port == "exit"):
        return ""
    text = " ; ".join(exits)
    if len(text) > _LONGEST_GOAL and len(exits) > 1:
        text = f"{len(exits):,} exits, the last {exits[-1]}"
    return f"\N{RIGHTWARDS ARROW} {visible(text, _LONGEST_GOAL)}"


def _x(row: Row) -> int:
    return (min(row.depth, DEEPEST_INDENT) - 1) * _INDENT + 8


def _calls_drawing(rows: list[Row]) -> Iterator[svg.Element]:
    callers: list[tuple[int, int, int]] = []  # The depth and place of each.
    for number, row in enumerate(rows):
        x, y = _x(row), number * LINE + LINE // 2
        while callers and callers[-1][0] >= row.depth:
            callers.pop()
        if callers and callers[-1][1] < x:
            yield path(f"M{callers[-1][1]} {callers[-1][2] + 9}V{y}H{x - 9}", "edge")
        callers.append((row.depth, x, y))
        yield mark(x, y, row.state)
        if row.goal:
            yield label(x + 14, y, row.goal)
        if row.exits:
            gap = text_width(f"{row.goal} ") if row.goal else 0
            yield label(x + 14 + gap, y, row.exits, "faint")


# A search tree, in the shapes of Gecode's Gist.

_ALWAYS_WHOLE, _MOST_UNFOLDED = 50, 80
_LEVEL, _GAP, _LONGEST_DECISION = 54, 18, 28
_HEADING = 120
_MARK = 8  # below the top of its level, and its decision as far above
_KEY = {
    "choice": "choice",
    "failure": "failure",
    "solution": "solution",
    "open": "not explored",
    "failed": "failed subtree",
    "solved": "subtree with solutions",
    "unfinished": "unfinished subtree",
}


class Placed(NamedTuple):
    tree: Subtree
    state: str
    x: float


class Plan(NamedTuple):
    nodes: list[Placed]
    width: float
    height: float


def draw_search(nodes: Sequence[Node], caption: Sequence[str], fold: bool | None) -> str:
    root, *below = trees = subtrees(nodes)
    if fold is None and root.size > _ALWAYS_WHOLE:
        plan = _fitted(trees)
    else:
        plan = _plan(root, {root, *(tree for tree in below if not (fold and tree.has_failed))})
    states = {node.state for node in plan.nodes}
    key = {state: meaning for state, meaning in _KEY.items() if state in states}
    return card("Search tree", caption, key, (plan.width, plan.height), _drawing(plan.nodes))


def _fitted(trees: list[Subtree]) -> Plan:
    """Unfold one subtree after another, passing over those for which the page has no room."""
    for tree in trees:
        gather_branches(tree)
    root = trees[0]
    unfolded, best = {root}, _plan(root, {root})
    for tree in islice(by_interest(root), _MOST_UNFOLDED):
        plan = _plan(root, unfolded | {tree})
        if plan.width <= PAGE_WIDTH - 2 * MARGIN and plan.height <= PAGE_HEIGHT - _HEADING:
            unfolded.add(tree)
            best = plan
    return best


def _plan(root: Subtree, unfolded: set[Subtree]) -> Plan:
    trees = shown(root, unfolded)
    states = [tree.root.state if tree in unfolded else _folded_state(tree) for tree in trees]
    boxes: list[tuple[int, float]] = []
    firsts = []
    for tree, state in zip(trees, states, strict=True):
        firsts.append(len(boxes))
        depth, width = tree.root.depth, max(16, text_width(_decision(tree)))
        if state == tree.root.state:
            boxes.append((depth, width + _GAP))
        else:  # A triangle reaches into the next level.
            width = max(width, _triangle(tree)[0], *map(text_width, _sizes(tree)))
            boxes += [(depth, width + _GAP), (depth + 1, width + _GAP)]
    xs = centres([depth for depth, _ in boxes], [width for _, width in boxes])
    return Plan(
        [Placed(*node) for node in zip(trees, states, (xs[i] for i in firsts), strict=True)],
        max(x + width / 2 for x, (_, width) in zip(xs, boxes, strict=True)),
        max(depth for depth, _ in boxes) * _LEVEL + 2 * _MARK,
    )


def _folded_state(tree: Subtree) -> str:
    if not tree.children:
        return tree.root.state
    return "unfinished" if tree.is_unfinished else "solved" if tree.solutions else "failed"


def _drawing(nodes: list[Placed]) -> Iterator[svg.Element]:
    above: list[float] = []
    for tree, state, x in nodes:
        depth, decision = tree.root.depth, _decision(tree)
        above[depth:], y = [x], depth * _LEVEL + _MARK
        if depth:
            style = (
                "edge taken" if tree.solutions else "edge untried" if state == "open" else "edge"
            )
            start = f"M{above[-2]:.1f} {y - _LEVEL + 6}"
            yield path(f"{start}L{x:.1f} {y - 27}{'' if decision else 'v20'}", style)
        if decision:
            yield label(x, y - 18, decision, centred=True)
        if state == tree.root.state:
            yield mark(x, y, state, term_text(tree.root.solution) if state == "solution" else "")
        else:
            width, height = _triangle(tree)
            outline = f"M{x:.1f} {y - 7}l{width / 2} {height}h{-width}z"
            yield path(outline, state, ", ".join(_sizes(tree)))
            for line, text in enumerate(_sizes(tree)):
                yield label(x, y + height + 2 + 13 * line, text, "faint", centred=True)


def _decision(tree: Subtree) -> str:
    return visible(tree.root.decision, _LONGEST_DECISION)


def _triangle(tree: Subtree) -> tuple[int, int]:
    """Its width and height grow with the number of digits in its size."""
    scale = min(log10(max(tree.size, 1)), 3.5)
    return round(12 + 14 * scale), round(14 + 7 * scale)


def _sizes(tree: Subtree) -> list[str]:
    solutions = [f"\N{BLACK DIAMOND}{tree.solutions:,}"] if tree.solutions else []
    return [counted(tree.size, "node"), *solutions]
