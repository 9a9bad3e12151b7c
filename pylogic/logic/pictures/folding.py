"""Which of a search tree's nodes to show, and which subtrees to fold."""

from __future__ import annotations

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from pylogic.logic.prolog.steps import Node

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
