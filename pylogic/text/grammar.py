"""The one grammar of terms, for Prolog, ASP, MiniZinc data and lists in Python or JSON.

A text becomes a tree that knows its lines. Nothing is evaluated, so operators need no precedence,
and each reader refuses what it has no use for.
"""

from __future__ import annotations

import re
from itertools import groupby
from typing import Any, NamedTuple

from textparser import ChoiceDict, Forward, Grammar, GrammarError, Sequence, Token, ZeroOrMore

from pylogic.logic.errors import InvalidPuzzle
from pylogic.text.lines import Line, quoted
from pylogic.text.quoting import ATOM, OTHER_COMMENT, STRING, unquoted, without_comments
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
