"""What search trees and traces are made of, and what the two have in common."""

from __future__ import annotations

import operator
import sys
from typing import Any, NamedTuple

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
