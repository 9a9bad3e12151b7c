"""A trace as a tree of calls, with a row for each: goals are too long to stand side by side."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import svg

from pylogic.logic.markup import visible
from pylogic.logic.pictures.card import LINE, card, label, mark, path, text_width
from pylogic.logic.prolog.steps import DEEPEST_INDENT, Call, Step

_INDENT, _LONGEST_GOAL, _MOST_LINES = 20, 72, 8
_STATES = {"exit": "solution", "fail": "failure", "exception": "exception"}
_KEY = {
    "solution": "exit",
    "failure": "fail",
    "exception": "exception",
    "choice": "redo",
    "open": "not finished",
}


class Row(NamedTuple):
    depth: int
    state: str
    goal: str
    exits: str = ""


def draw(calls: Sequence[Step | Call], ending: str) -> str:
    rows = list(_rows(calls))
    states = {row.state for row in rows}
    key = {state: meaning for state, meaning in _KEY.items() if state in states}
    width = max((_x(row) + text_width(f"{row.goal} {row.exits}") + 14 for row in rows), default=0)
    heading = ending.replace(",\n", ", ").split("\n")[:_MOST_LINES]
    return card("Call tree", heading, key, (width, len(rows) * LINE), _drawing(rows))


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


def _drawing(rows: list[Row]) -> Iterator[svg.Element]:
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
