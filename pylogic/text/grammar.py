"""The one grammar of terms, for Prolog, ASP, MiniZinc data and lists in Python or JSON.

A text becomes a tree that knows its lines. Nothing is evaluated, so operators need no precedence,
and each reader refuses what it has no use for.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import groupby
from typing import Any, NamedTuple

from textparser import ChoiceDict, Forward, Grammar, GrammarError, Sequence, Token, ZeroOrMore

from pylogic.core.errors import InvalidPuzzle
from pylogic.text.lines import (
    ATOM,
    OTHER_COMMENT,
    STRING,
    Line,
    blanked,
    quoted,
    unquoted,
    without_comments,
)
from pylogic.text.titles import Vocabulary, without_title

# A run of words with their commas is one token, as nearly all of a large file is such runs.
_TOKEN = re.compile(
    rf""" (?<=[,;(\[|])\s*+(?P<run>\w++,(?:[ ]*+\w++(?:,|(?=[\])])))*+)
        | (?<=[,;(\[|=])\s*+(?P<signed>[-+]\d[\w.]*+|-(?=\s*+[,\]]))
        | \s*+(?: (?P<open>(?:\w++[.:]){{0,3}}\w++\s*+\(|\w*+\[|[({{]) | (?P<close>[)\]}}])
                | (?P<word>\d++\.\d++(?:[eE][-+]?\d++)?|\d++[eE][-+]\d++|\#?\w[\w']*+|\.\.\.)
                | (?P<string>{STRING}) | (?P<atom>{ATOM})
                | (?P<operator>==?|\.\.|[+*/]|-(?!-))
                | (?P<sign>[:?]-|-++|[,;]{{12,}}+|\S) | \Z)""",
    re.VERBOSE,
)
_CLOSING = {"(": ")", "[": "]", "{": "}"}
_DEEPEST = 12  # brackets, and likewise operators in a row


_GROUP = Forward()
_OPERAND = ChoiceDict("word", "string", "atom", Sequence("open", _GROUP, "close"))
_TERM = Sequence(_OPERAND, ZeroOrMore(Sequence("operator", _OPERAND)))
_GROUP <<= ZeroOrMore(ChoiceDict("sign", "run", _TERM))
_GRAMMAR = Grammar(Sequence(_GROUP, "__EOF__"))


class Node(NamedTuple):
    """A "word", "string", "atom" or "sign"; an "operator" and its two sides; or a "group".

    A group's text is what opens it, such as `[` or `f(`, and its parts include its commas.
    """

    kind: str
    text: str
    line: int
    parts: tuple[Node, ...] = ()

    def __str__(self) -> str:
        if self.kind == "operator" and self.parts:
            return self.text.join(map(str, self.parts))
        closing = _CLOSING.get(self.text[-1:], "") if self.kind == "group" else ""
        return self.text + "".join(map(str, self.parts)) + closing

    @property
    def is_list(self) -> bool:
        return self.text in ("[", "(")

    @property
    def value(self) -> str:
        """The text, without any quotes and escapes."""
        return unquoted(self.text) if self.kind in ("string", "atom") else str(self)

    def error(self, cause: str) -> InvalidPuzzle:
        return Line(self.line).error(cause)

    def unexpected(self, wanted: str) -> InvalidPuzzle:
        return self.error(f"expected {wanted}, found {quoted(str(self)) if self.text else 'none'}")

    def split(self, sign: str) -> list[Node]:
        """A group for each run of parts between these signs."""
        runs = groupby(self.parts, lambda part: part.text == sign)
        filled = (tuple(run) for is_sign, run in runs if not is_sign)
        return [Node("group", self.text, run[0].line, run) for run in filled]

    def items(self) -> list[Node]:
        """What stands between the commas of a group. An item that is left out has no text."""
        items = [gap := Node("word", "", self.line)]
        for part in self.parts:
            if part.text == ",":
                items.append(gap)
            elif items[-1] is gap:
                items[-1] = part
            else:
                raise part.unexpected("a comma, or the end of the list")
        # A comma may follow the last item, unless others are left out too.
        return items[:-1] if items[-1] is gap and gap not in items[1:-1] else items


def read_terms(text: str, vocabulary: Vocabulary, comment: str = OTHER_COMMENT) -> Node:
    """All that stands below the title, as one group."""
    nodes = _leaves(without_title(without_comments(text, comment), vocabulary, above_code=True))
    tokens = [Token(node.kind, None, index) for index, node in enumerate(nodes)]
    try:
        tree: Any = _GRAMMAR.parse(tokens, token_tree=True)
    except GrammarError as error:
        raise nodes[error.offset].unexpected("a term") from None
    return Node("group", "", nodes[0].line, _parts(tree[0], nodes))


def read_query(text: str, vocabulary: Vocabulary) -> list[Node]:
    """The goals and what stands between them, without the prompt and the full stop."""
    query = read_terms(text, vocabulary)
    parts = list(query.parts) or [Node("word", "", query.line)]
    if len(parts) > 1 and parts[0].text in ("?-", ":-"):
        del parts[0]
    return parts[:-1] if len(parts) > 1 and parts[-1].text in (".", ";") else parts


def _leaves(text: str) -> list[Node]:
    """The tokens. Their brackets are paired here, so that the parser's depth has a limit."""
    nodes: list[Node] = []
    opened: list[Node] = []
    line, position = 1, 0
    for found in _TOKEN.finditer(text):
        if not (kind := found.lastgroup):
            break
        line += text.count("\n", position, position := found.start(kind))
        node = Node("word" if kind == "signed" else kind, found[kind], line)
        if kind == "open":
            opened.append(node := Node(kind, "".join(node.text.split()), line))
            if len(opened) > _DEEPEST:
                raise node.error("the brackets are nested too deeply")
        elif kind == "close" and not (opened and _CLOSING[opened.pop().text[-1]] == node.text):
            raise node.error(f"{node.text!r} closes no bracket of its kind")
        elif node.text in ("'", '"'):
            raise node.error("a quotation mark is never closed")
        nodes.append(node)
    if opened:
        wanted = "expected a comma, or the end of the list"
        raise opened[-1].error(f"{wanted}, but {quoted(opened[-1].text)} is never closed")
    return [*nodes, Node("__EOF__", "", line)]


def _parts(trees: list[Any], nodes: list[Node]) -> tuple[Node, ...]:
    parts: list[Node] = []
    for tree in trees:
        if type(tree) is not Token:
            parts.append(_term(tree[0], tree[1], nodes))
        elif (node := nodes[tree.offset]).kind == "run":
            comma, words = Node("sign", ",", node.line), node.text.replace(",", " , ").split()
            parts += [comma if word == "," else Node("word", word, node.line) for word in words]
        else:
            parts.append(node)
    return tuple(parts)


def _term(first: Any, rest: list[Any], nodes: list[Node]) -> Node:
    """Operators group to the right."""
    if type(first) is Token:
        left = nodes[first.offset]
    else:
        opening = nodes[first[0].offset]
        left = Node("group", opening.text, opening.line, _parts(first[1], nodes))
    if not rest:
        return left
    if len(rest) > _DEEPEST:
        raise left.error("there are too many operators in a row")
    (operator, second), *others = rest
    right = _term(second, others, nodes)
    return Node("operator", nodes[operator.offset].text, left.line, (left, right))


# Rows in brackets, in Prolog, JSON or Python: bare, or inside a query or a call.
#
# Whatever else surrounds the list is refused, as it might change the puzzle.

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
