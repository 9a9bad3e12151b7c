"""A program's rules from `clingo.ast`, each with its place, and what they are rewritten to."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from clingo.ast import AST, Sign, Transformer, Variable, parse_string
from clingo.ast import ASTType as Type

from pylogic.asp.worker.overflow import FACT, RUN_OF_FACTS

# The names of our own atoms start like this.
OURS = "__why"
OFF, SEEN, REACHES, ANY = (f"{OURS}_{name}" for name in ("off", "seen", "reaches", "any"))
FIRES, ELEMENT, HEAD, GUARDS = (f"{OURS}_{name}" for name in ("fires", "element", "head", "guards"))
_LOCAL = Type.Aggregate, Type.BodyAggregate, Type.HeadAggregate, Type.Disjunction
_NAMED_INTERVAL = re.compile(r"[A-Z][\w']* = \((?:(?!\.\.).)*\.\.(?:(?!\.\.).)*\)")  # X = 1..n
_VARIABLE = re.compile(r""""(?:[^"\\]|\\.)*"|(?<![\w'@#])(_*[A-Z][\w']*|_(?![\w']))""")


class Span(NamedTuple):
    """Where a statement stands in the program's bytes, and how it is written."""

    start: int
    end: int
    line: int
    text: str


class Element(NamedTuple):
    """Of a head or an aggregate: a literal or a tuple of terms, under its condition."""

    literal: AST | None
    terms: str
    condition: list[AST]
    equations: list[str]

    @property
    def texts(self) -> list[str]:
        return [*map(str, self.condition), *self.equations]


class _Namer(Transformer):
    """Gives a variable to each interval, and each `_` of a positive literal, or instances merge."""

    def __init__(self, prefix: str) -> None:
        self.labels: dict[str, str] = {}
        self._prefix = prefix

    @property
    def equations(self) -> list[str]:
        return [f"{name} = {text}" for name, text in self.labels.items() if text != "_"]

    def visit(self, node: AST, *_: object, is_positive: bool = False) -> AST:
        kind = node.ast_type
        if kind in _LOCAL or kind in (Type.ConditionalLiteral, Type.SymbolicTerm):
            return node
        if kind == Type.Comparison and _NAMED_INTERVAL.fullmatch(str(node)):
            return node
        if kind == Type.Literal:
            is_positive = not node.sign and node.atom.ast_type == Type.SymbolicAtom
        node = node.update(**self.visit_children(node, is_positive=is_positive))
        if kind == Type.Interval or (kind == Type.Variable and is_positive and node.name == "_"):
            self.labels[name := f"{self._prefix}{len(self.labels)}'"] = str(node)
            return Variable(node.location, name)
        return node


class Fact:
    """One that was found by its looks alone, since Python would take long over each tree."""

    is_plain_fact = can_relax = True
    variables: list[str] = []  # noqa: RUF012

    def __init__(self, number: int, span: Span) -> None:
        self.number, self.span, self.atom = number, span, span.text.strip().removesuffix(".")

    def relaxed(self) -> str:
        return f"{{ {self.atom} }}. {OFF}({self.number},()) :- not {self.atom}."

    def traced(self) -> str:
        return f"{FIRES}({self.number},(),()). {HEAD}({self.number},(),{self.atom},())."

    def instance(self, values: list[str]) -> str:
        return f"{self.atom}."

    def detail(self, values: list[str]) -> str:
        return ""


class Rule:
    """One alternative of a rule's pools. An instance is its number with its `variables`' values."""

    def __init__(self, number: int, span: Span, ast: AST, *, is_pooled: bool) -> None:
        self.number, self.span, self._is_pooled = number, span, is_pooled
        namer = _Namer("Global")
        self.head, self.body = namer.visit(ast.head), [namer.visit(each) for each in ast.body]
        self._labels = namer.labels
        self.literals = [*namer.equations, *map(str, self.body)]
        outside = (text for each in self.body for text in _outside_elements(each))
        self.variables = variables_in(" ".join([*outside, *self._labels]))
        self._id = f"{number},{_tuple(self.variables)}"
        kind = self.head.ast_type
        self.is_choice = kind in (Type.Aggregate, Type.HeadAggregate)
        self.is_disjunction = kind == Type.Disjunction
        self._is_constraint = kind == Type.Literal and _atom(self.head) is None
        self.is_test = self._is_constraint or (self.is_choice and bool(_guards(self.head)))
        self.can_relax = not (self._is_constraint or self.is_choice)
        is_fact = kind == Type.Literal and self.can_relax and not self.body
        self.atom = str(self.head) if is_fact else ""
        self.is_plain_fact = is_fact and not self.literals

    @cached_property
    def heads(self) -> list[Element]:
        """Those that are atoms."""
        if self.head.ast_type == Type.Literal:
            return [] if self._is_constraint else [Element(self.head, "", [], [])]
        return [each for each in _elements(self.head) if each.literal and _atom(each.literal)]

    @cached_property
    def aggregates(self) -> list[AST]:
        """With the conditional literals."""
        return [
            each
            for each in self.body
            if _inner(each).ast_type in (*_LOCAL, Type.ConditionalLiteral)
        ]

    def switched(self) -> str:
        """A constraint or a choice's bounds, as an atom that holds where they are violated."""
        if self._is_constraint:
            head = [] if str(self.head) == "#false" else [_negation(self.head)]
            return self._rule(f"{OFF}({self._id})", *head)
        free = self.head.update(left_guard=None, right_guard=None)
        if self.head.ast_type == Type.Aggregate:
            counted = str(self.head)
        else:
            parts = (
                f"{','.join(map(str, each.terms))} : "
                + ", ".join(map(str, [each.condition.literal, *each.condition.condition]))
                for each in self.head.elements
            )
            empty = str(self.head.update(elements=[]))
            counted = re.sub(r"\{\s*\}", lambda _: f"{{ {'; '.join(parts)} }}", empty, count=1)
        return self._rule(str(free)) + self._rule(f"{OFF}({self._id})", f"not {counted}")

    def relaxed(self) -> str:
        """Once it is off, its head is free. Deleting the rule instead could bring new conflicts."""
        off = f"{OFF}({self._id})"
        # Where it makes new terms, the freedom could go on for ever.
        seen = [f"{SEEN}({each.literal})" for each in self.heads if self._makes_terms(each)]
        free = "; ".join(
            f"{each.literal} : {', '.join(each.texts) or '#true'}" for each in self.heads
        )
        parts = (f"{{ {off} }}",), (str(self.head), f"not {off}"), (f"{{ {free} }}", off)
        return "".join(self._rule(*part, *seen) for part in parts)

    def traced(self) -> str:
        """Atoms that tell which instances fire, what each derives, and from what."""
        if self._is_constraint:
            return ""
        fires = f"{FIRES}({self._id},_)"
        text = self._rule(f"{FIRES}({self._id},{_signed(self.body)})")
        for each in self.heads:
            head = f"{HEAD}({self._id},{each.literal},{_signed(each.condition)})"
            text += _rule(head, [fires, str(each.literal), *each.texts])
        for place, literal in enumerate(self.aggregates):
            inner = _inner(literal)
            is_conditional = inner.ast_type == Type.ConditionalLiteral
            bounds = [] if is_conditional else [str(guard.term) for guard in _guards(inner)]
            text += _rule(f"{GUARDS}({self._id},{place},{_tuple(bounds)})", [fires])
            for each in _elements(inner):
                own = [each.literal] if each.literal else []
                used = _signed(own if is_conditional else [*own, *each.condition])
                terms = each.terms or _tuple(["1", _signed(own)])
                body = [fires, *map(str, own), *each.texts]
                text += _rule(f"{ELEMENT}({self._id},{place},{terms},{used})", body)
        return text

    def ways_to(self, atom: str) -> Iterator[list[str]]:
        """For each of its heads that may be that atom, the literals that must hold in turn."""
        name = re.compile(r"-?[\w']+").match
        for each in self.heads:
            if name(str(each.literal))[0] == name(atom)[0]:  # type: ignore[index]
                # In the body, an element's own variables would capture those of an aggregate.
                own = [f"{each.literal} = {atom}", *each.equations, *map(str, each.condition)]
                first, *rest = (
                    substituted(text, lambda v: v if v in (*self.variables, "_") else f"{v}''")
                    for text in own
                )
                yield [first, *self.literals, *rest]

    def instance(self, values: list[str]) -> str:
        head = "" if str(self.head) == "#false" else str(self.head)
        text = f"{head} :- {', '.join(map(str, self.body))}" if self.body else head
        return self.filled(f"{text.strip()}.", values)

    def filled(self, text: str, values: list[str]) -> str:
        known = dict(zip(self.variables, values, strict=True))
        return substituted(text, lambda name: known.get(name, name))

    def detail(self, values: list[str]) -> str:
        if self._is_pooled or (self._labels and self._labels.keys() == set(self.variables)):
            return self.instance(values)
        names = (self._labels.get(name, name) for name in self.variables)
        return ", ".join(map("{} = {}".format, names, values))

    def _makes_terms(self, head: Element) -> bool:
        is_flat = re.fullmatch(r"-?[\w']+(\([\w',]*\))?", str(head.literal))
        computes = any("=" in re.sub("[!<>]=", "", text) for text in self.literals)
        is_ground = not variables_in(str(head.literal))
        return not (self.is_disjunction or is_ground or not self.body or (is_flat and not computes))

    def _rule(self, head: str, *more: str) -> str:
        return _rule(head, [*self.literals, *more])


class Statements:
    """The facts and rules of the part `base`. `others` has the kinds of all other statements."""

    def __init__(self, text: str) -> None:
        self._data = text.encode()
        self.rules: list[Fact | Rule] = []
        self.others: list[tuple[Type, Span]] = []
        self.has_theory = False
        self._runs: dict[int, tuple[int, bytes]] = {}  # by where the fact before each one ends
        short = re.sub(RUN_OF_FACTS.pattern.encode(), self._blank, self._data)
        self._starts = [0, 0, *accumulate(len(line) + 1 for line in self._data.split(b"\n"))]
        trees: list[AST] = []
        parse_string(short.decode(), trees.append, logger=lambda *_: None)
        is_base = True
        for tree in trees:
            if (kind := tree.ast_type) == Type.Program:
                is_base = tree.name == "base" and not tree.parameters
            elif is_base and kind != Type.Comment:
                self._add(tree)

    @cached_property
    def data(self) -> set[int]:
        """The facts of each predicate that is not given by intervals alone, as a domain is."""
        names = {rule.number: rule.atom.partition("(")[0] for rule in self.rules if rule.atom}
        listed = {names[rule.number] for rule in self.rules if rule.is_plain_fact}
        return {number for number, name in names.items() if name in listed}

    def rewritten(
        self, rewrite: Callable[[Fact | Rule], str | None], more: Iterable[str] = ()
    ) -> str:
        """A statement is left as it is where that gives None for it. The lines stay the same."""
        data, added, changed = bytearray(self._data), [], set()
        for rule in self.rules:
            if (text := rewrite(rule)) is not None:
                changed.add(rule.span)
                added.append(text)
        for start, end, _, _ in changed:
            data[start:end] = re.sub(rb"[^\n]", b" ", self._data[start:end])
        return "\n".join([data.decode(), "\n" * 10, "#program base.", *added, *more])

    def _blank(self, run: re.Match[bytes]) -> bytes:
        """The first of a run may be the end of a rule, or stand in a comment."""
        self._runs[run.end(1)] = run.start(2), run[2]
        return run[1] + re.sub(rb"[^\n]", b" ", run[2])

    def _add(self, tree: AST) -> None:
        begin, end = tree.location
        start, stop = (self._starts[it.line] + it.column - 1 for it in (begin, end))
        span = Span(start, stop, begin.line, self._data[start:stop].decode(errors="replace"))
        if tree.ast_type != Type.Rule:
            self.others.append((tree.ast_type, span))
        elif any(_inner(each).ast_type == Type.TheoryAtom for each in (tree.head, *tree.body)):
            self.has_theory = True
        else:
            alternatives = tree.unpool()
            for each in alternatives:
                self.rules.append(
                    Rule(len(self.rules), span, each, is_pooled=len(alternatives) > 1)
                )
        offset, run = self._runs.get(stop, (0, b""))
        line, counted = end.line, 0
        for fact in re.finditer(FACT.encode(), run):
            line, counted = line + run.count(b"\n", counted, fact.start()), fact.start()
            where = Span(offset + fact.start(), offset + fact.end(), line, fact[0].decode().strip())
            self.rules.append(Fact(len(self.rules), where))


def variables_in(text: str) -> list[str]:
    return [name for name in dict.fromkeys(_VARIABLE.findall(text)) if name not in ("", "_")]


def substituted(text: str, value: Callable[[str], str]) -> str:
    return _VARIABLE.sub(lambda found: value(found[1]) if found[1] else found[0], text)


def _rule(head: str, body: list[str]) -> str:
    return f"{head} :- {'; '.join(body)}.\n" if body else f"{head}.\n"


def _tuple(texts: list[str]) -> str:
    return f"({''.join(f'{text},' for text in texts)})"


def _inner(literal: AST) -> AST:
    inner: AST = literal.atom if literal.ast_type == Type.Literal else literal
    return inner


def _atom(literal: AST) -> str | None:
    """That of a positive literal."""
    return str(literal) if not literal.sign and literal.atom.ast_type == Type.SymbolicAtom else None


def _negation(literal: AST) -> str:
    sign = Sign.DoubleNegation if literal.sign == Sign.Negation else Sign.Negation
    return str(literal.update(sign=sign))


def _signed(literals: Iterable[AST]) -> str:
    """A tuple that has each atom among them with the number of `not`s before it."""
    return _tuple(
        [
            f"({int(each.sign)},{substituted(str(each.atom), lambda v: ANY if v == '_' else v)})"
            for each in literals
            if each.ast_type == Type.Literal and each.atom.ast_type == Type.SymbolicAtom
        ]
    )


def _guards(aggregate: AST) -> list[AST]:
    return [guard for guard in (aggregate.left_guard, aggregate.right_guard) if guard is not None]


def _outside_elements(literal: AST) -> list[str]:
    if (inner := _inner(literal)).ast_type in _LOCAL:
        return [str(guard.term) for guard in _guards(inner)]
    return [] if inner.ast_type == Type.ConditionalLiteral else [str(literal)]


def _elements(node: AST) -> Iterator[Element]:
    for each in [node] if node.ast_type == Type.ConditionalLiteral else node.elements:
        namer = _Namer("Local")
        if each.ast_type == Type.BodyAggregateElement:
            literal, terms = None, _tuple([str(namer.visit(term)) for term in each.terms])
        else:
            each = each.condition if each.ast_type == Type.HeadAggregateElement else each
            literal, terms = namer.visit(each.literal), ""
        condition = [namer.visit(part) for part in each.condition]
        yield Element(literal, terms, condition, namer.equations)
