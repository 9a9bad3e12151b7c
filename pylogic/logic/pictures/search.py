"""A search tree, in the shapes of Gecode's Gist."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from math import log10
from typing import NamedTuple

import svg

from pylogic.logic.markup import PAGE_HEIGHT, PAGE_WIDTH, visible
from pylogic.logic.pictures.card import MARGIN, card, label, mark, path, text_width
from pylogic.logic.pictures.folding import Subtree, by_interest, gather_branches, shown, subtrees
from pylogic.logic.pictures.layout import centres
from pylogic.logic.prolog.steps import Node, counted
from pylogic.logic.terms import term_text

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


def draw(nodes: Sequence[Node], caption: Sequence[str], fold: bool | None) -> str:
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
