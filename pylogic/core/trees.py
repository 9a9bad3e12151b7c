"""What search trees and traces are made of, which nodes a picture shows, and where."""

from __future__ import annotations

import heapq
import operator
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

# What search trees and traces are made of, and what the two have in common.

DEFAULT_LIMIT = 500
DEEPEST_INDENT = 30


class Node(NamedTuple):
    """One of a search tree's nodes, which are kept in the order of their visits."""

    depth: int
    decision: str
    state: str  # "choice", "failure", "solution", or "open" for branches that were not reached
    solution: Any = None


class Step(NamedTuple):
    """A goal at one of its ports: "call", "exit", "redo", "fail" or "exception"."""

    port: str
    depth: int
    goal: str


class Call(NamedTuple):
    """One call of a goal. Its history has its own steps and the calls that it made, in order."""

    history: list[Step | Call]


class Row(NamedTuple):
    """A line of an indented tree. `state` picks its mark, and `exits` is drawn fainter."""

    depth: int
    state: str
    goal: str
    exits: str = ""


def most_steps(limit: Any) -> int:
    if limit is None:
        return sys.maxsize - 1
    if isinstance(limit, bool) or not hasattr(limit, "__index__") or limit < 1:
        raise ValueError(f"limit must be a whole number, 1 or more, not {limit!r}")
    return min(operator.index(limit), sys.maxsize - 1)


def indented(depth: int, text: str) -> str:
    """Where there is no more room to indent, the depth is given as a number."""
    number = f"[{depth}] " if depth > DEEPEST_INDENT else ""
    return f"{'  ' * (min(depth, DEEPEST_INDENT) - 1)}{number}{text}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


# Which of a search tree's nodes to show, and which subtrees to fold.

_FIRST_BRANCHES = 10


@dataclass(eq=False)
class Subtree:
    root: Node
    children: list[Subtree] = field(default_factory=list)
    size: int = 0
    solutions: int = 0
    is_unfinished: bool = False

    @property
    def has_failed(self) -> bool:
        return not self.solutions and not self.is_unfinished

    def take_in(self, child: Subtree) -> None:
        self.children.append(child)
        self.size += child.size
        self.solutions += child.solutions
        self.is_unfinished |= child.is_unfinished


def subtrees(nodes: Sequence[Node]) -> list[Subtree]:
    """One for each node, in the same order."""
    trees, orphans = [], list[Subtree]()
    for node in reversed(nodes):
        is_open = node.state == "open"
        tree = Subtree(node, [], int(not is_open), int(node.state == "solution"), is_open)
        while orphans and orphans[-1].root.depth > node.depth:
            tree.take_in(orphans.pop())
        orphans.append(tree)
        trees.append(tree)
    return trees[::-1]


def gather_branches(tree: Subtree) -> None:
    """Of very many branches, all but the first few and an open one become a single subtree."""
    tried = [child for child in tree.children if child.root.state != "open"]
    if len(rest := tried[_FIRST_BRANCHES:]) > 2:
        gathered = Subtree(Node(tree.root.depth + 1, f"{len(rest):,} more", "gathered"))
        for child in rest:
            gathered.take_in(child)
        tree.children[_FIRST_BRANCHES : len(tried)] = [gathered]


def by_interest(root: Subtree) -> Iterator[Subtree]:
    """The order in which to unfold: the ways to solutions first, and the larger subtree first."""
    waiting, count = [(False, False, 0, 0, root)], 0
    while waiting:
        tree = heapq.heappop(waiting)[-1]
        yield tree
        for child in tree.children:
            if child.root.state == "choice":
                count += 1
                rank = not child.solutions, not child.is_unfinished, -child.size, count
                heapq.heappush(waiting, (*rank, child))


def shown(root: Subtree, unfolded: set[Subtree]) -> list[Subtree]:
    """Depth first."""
    trees, waiting = [], [root]
    while waiting:
        trees.append(tree := waiting.pop())
        if tree in unfolded:
            waiting += reversed(tree.children)
    return trees


# Reingold and Tilford's tidy layout, for nodes of any width and trees of any depth.

Outline = list[tuple[float, float]]  # A subtree's left and right edge at each level, lowest first.


def centres(depths: Sequence[int], widths: Sequence[float]) -> list[float]:
    """Where each node goes, from a left edge at 0. The nodes are given depth first."""
    offsets = [0.0] * len(depths)  # from the parent
    # A finished subtree is its root, its outline, and the place of its root in that outline.
    finished: list[tuple[int, Outline, float]] = []
    for node in reversed(range(len(depths))):
        outline: Outline = []
        children: dict[int, float] = {}
        while finished and depths[finished[-1][0]] > depths[node]:
            child, beside, root = finished.pop()
            outline, moved, shift = _side_by_side(outline, beside)
            if moved:
                children = {other: x + moved for other, x in children.items()}
            children[child] = root + shift
        middle = (min(children.values()) + max(children.values())) / 2 if children else 0.0
        for child, x in children.items():
            offsets[child] = x - middle
        outline.append((middle - widths[node] / 2, middle + widths[node] / 2))
        finished.append((node, outline, middle))

    ((_, outline, root),) = finished
    path, places = [root - min(left for left, _ in outline)], []
    for depth, offset in zip(depths, offsets, strict=True):
        path[depth + 1 :] = [path[depth] + offset]
        places.append(path[-1])
    return places


def _side_by_side(left: Outline, right: Outline) -> tuple[Outline, float, float]:
    """The outline of the two when they touch, and how far each has moved: the deeper stays."""
    shared = list(zip(reversed(left), reversed(right), strict=False))
    gap = max((a[1] - b[0] for a, b in shared), default=0.0)
    joined, left_by, right_by = (left, 0.0, gap) if len(left) >= len(right) else (right, -gap, 0.0)
    for level, (a, b) in enumerate(shared, 1):
        joined[-level] = a[0] + left_by, b[1] + right_by
    return joined, left_by, right_by
