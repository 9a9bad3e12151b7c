"""Rows in brackets, in Prolog, JSON or Python: bare, or inside a query or a call.

Whatever else surrounds the list is refused, as it might change the puzzle.
"""

from __future__ import annotations

import re
from collections.abc import Iterable

from pylogic.text.grammar import Node, read_query
from pylogic.text.lines import blanked, quoted
from pylogic.text.quoting import without_comments
from pylogic.text.titles import Vocabulary

_ROWS = re.compile(
    r"""(?:\[|(?<!\w)\()\s*+[\[(]\s*+[^\s\[\](),]*+\s*+[,\]]
      | \[(?:[^\[\],]*+,){4} | \[\s*+\[ | (?:\[|[=(]\()\s*+["']""",
    re.VERBOSE,
)
_EARLIER_QUERIES = re.compile(r"(?s:.*)(?:[\])]|=[^=\n]*|(?m:^)[a-z]\w*+)\.[^\S\n]*+\n")
_SOLVING = r"(?:\w++:)?(?:once|time|solve|(?:puzzle|xoxo)_(?:solution|constraints))"
_PRINTING = r"(?:portray_clause|print|write|writeln|writeq)"


def has_list(text: str) -> bool:
    return _ROWS.search(without_comments(text)) is not None


def read_list(text: str, vocabulary: Vocabulary) -> Node:
    """The outer list. Queries that end above it, such as `[solve].`, are skipped."""
    text = without_comments(text)
    rows = _ROWS.search(text)
    if earlier := _EARLIER_QUERIES.match(text, 0, rows.start() if rows else 0):
        text = blanked(earlier[0]) + text[earlier.end() :]
    first, *rest = parts = read_query(text, vocabulary)
    if first.is_list and not any(part.parts for part in first.parts) and rest:
        return Node("group", "[", first.line, tuple(parts))  # rows without the outer brackets
    outer, name = _unwrapped(first)
    if not outer.is_list:
        raise first.unexpected("nothing before the list but its name or a title")
    for comma, goal in zip(rest[::2], [*rest[1::2], *rest[-1:]], strict=False):
        if comma.text == "," and _only_uses(goal, name):
            continue
        if goal.text[1:].endswith("("):
            cause = "is no part of the puzzle, nor a goal that only solves or prints it"
            raise goal.error(f"{quoted(goal.text[:-1])} {cause}")
        odd = goal._replace(line=comma.line) if comma.text == "," else comma
        raise odd.unexpected("nothing after the list but a goal that solves it")
    return outer


def query_text(name: str, rows: Iterable[Iterable[str]], goal: str) -> str:
    lists = f",\n{'':{len(name) + 4}}".join(f"[{','.join(row)}]" for row in rows)
    return f"{name} = [{lists}],\n{goal}."


def _unwrapped(node: Node) -> tuple[Node, str]:
    """What stands inside any calls and assignments, and the name that it gets."""
    name = "_"
    while not node.is_list:
        if node.text == "=" and node.parts[0].kind == "word":
            name, node = node.parts[0].text, node.parts[1]
        elif node.text.endswith("(") and len(arguments := node.items()) == 1:
            node = arguments[0]
        else:
            break
    return node, name


def _only_uses(goal: Node, name: str) -> bool:
    """Any other goal, such as `all_odd(P)`, might rule out solutions."""
    called = rf"(?:{_SOLVING}\(|{_PRINTING}\(|maplist\({_PRINTING},)++{re.escape(name)}\)++|nl"
    return re.fullmatch(called, str(goal)) is not None
