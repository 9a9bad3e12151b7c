"""Finds arithmetic that leaves clingo's 32 bits, where clingo would wrap it in silence.

The program stays as it is. Beside `p(X*X) :- n(X), q(X).` a cheap *probe* is grounded, which
looks for an operand that is large enough to matter:

    #external __large(0) : n(X), 32768 < X <= 2147483647.

Only if it finds one is the exact *check* grounded too, which repeats the rule's join:

    #external __overflow(0,A,B) : A = X, B = X, (A*B)/A != B, n(X), q(X).
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache

import clingo
from clingo.ast import AST, AggregateFunction, BinaryOperator, ComparisonOperator, parse_string
from clingo.ast import ASTType as Type

from pylogic.asp.worker.search import Part

LARGE, OVERFLOW = "__large", "__overflow"
TOO_LARGE = 2**31

_PRODUCT = "_D' = _A' + 0**|_A'|, (_D'*{0})/_D' != {0}"  # _D' is _A', but never 0.
_WRAPS = {
    BinaryOperator.Plus: "(_A'^(_A'+_B')) & (_B'^(_A'+_B')) < 0",
    BinaryOperator.Minus: "(_A'^_B') & (_A'^(_A'-_B')) < 0",
    BinaryOperator.Multiplication: _PRODUCT.format("_B'"),
    BinaryOperator.Power: "_K' = 1..32, _K' < _B', " + _PRODUCT.format("_D'**_K'"),
}
_BOUNDS: dict[BinaryOperator, Callable[[int, int], int]] = {
    BinaryOperator.Plus: int.__add__,
    BinaryOperator.Minus: int.__add__,
    BinaryOperator.Multiplication: int.__mul__,
    BinaryOperator.Power: lambda base, exponent: max(1, base ** min(exponent, 32)),
    BinaryOperator.Division: lambda dividend, _: dividend,
    BinaryOperator.Modulo: min,
}
_SUMS = {AggregateFunction.Sum: "#sum", AggregateFunction.SumPlus: "#sum+"}
FACT = r'[ \t]*+-?[a-z]\w*+\((?:[\w ,()]++|(?<=[(,])-|"[^"\\\n*]*+")*+\.(?!\.)'
RUN_OF_FACTS = re.compile(rf"(?m)^({FACT})((?:\s*+{FACT})++)")
_PLAIN_ATOM = re.compile(r"#true|-?[\w'(),]++")
_ARITHMETIC = re.compile(r"[+*]|[\w)|]\s*+-|#sum")


class OverflowChecks:
    """`first_line` is where our own statements start, so that their warnings can be dropped."""

    def __init__(self, control: clingo.Control, text: str, first_line: int) -> None:
        self._control, self._padding = control, "\n" * first_line
        self._risks, self.sum_lines, probes = _analysed(text)
        self._checks: dict[int, str] = {}
        if probes:
            control.add(self._padding + probes)

    def probing(self, parts: Sequence[Part]) -> list[Part]:
        """To be grounded with these parts."""
        return [(f"{LARGE}_{name}", values) for name, values in parts if self._risks]

    def check(self, parts: Sequence[Part], context: object) -> tuple[int, str] | None:
        """Once they are grounded: the line of an operation that overflowed, and words for it."""
        for atom in self._control.symbolic_atoms.by_signature(LARGE, 1):
            if (number := atom.symbol.arguments[0].number) not in self._checks:
                self._checks[number] = self._risks[number].check(number)
                self._control.add(self._padding + self._checks[number])
        if not self._checks:
            return None
        control = self._copy() if self._control.is_conflicting else self._control
        checking = [(f"{OVERFLOW}_{name}", values) for name, values in parts]
        clingo.Control.ground(control, checking, context)
        for atom in control.symbolic_atoms.by_signature(OVERFLOW, 3):
            place, left, right = atom.symbol.arguments
            node = self._risks[place.number].node
            words = f"{node.text}, on the values {left} and {right},"
            return node.ast.location.begin.line, "this #sum" if node.elements else words
        return None

    def _copy(self) -> clingo.Control:
        """It has the checks and their atoms. After a conflict, clingo itself grounds no more."""
        copy, text = clingo.Control(logger=lambda *_: None), "".join(self._checks.values())
        names = set(re.findall(r"\b_*[a-z][\w']*", text))
        constants = {name: self._control.get_const(name) for name in names}
        copy.add("".join(f"#const {n}={v}." for n, v in constants.items() if v is not None) + text)
        atoms = self._control.symbolic_atoms
        with copy.backend() as backend:
            for signature in (each for each in atoms.signatures if each[0] in names):
                for atom in atoms.by_signature(*signature):
                    backend.add_rule([backend.add_atom(atom.symbol)], choice=not atom.is_fact)
        return copy


class _Node:
    """Each look at clingo's own tree is a slow call into C."""

    def __init__(self, ast: AST) -> None:
        self.ast, self.kind = ast, ast.ast_type
        self.parts: dict[str, list[_Node]] = {}
        for key in () if self.kind in (Type.Variable, Type.SymbolicTerm) else ast.child_keys:
            if (child := getattr(ast, key)) is not None:
                self.parts[key] = list(map(_Node, [child] if isinstance(child, AST) else child))
        is_conditional = self.kind == Type.ConditionalLiteral
        self.elements = [self] if is_conditional else self.parts.pop("elements", [])
        self.children = [] if is_conditional else [n for ns in self.parts.values() for n in ns]

    @cached_property
    def text(self) -> str:
        return str(self.ast)

    @cached_property
    def nodes(self) -> list[_Node]:
        """Itself and all below it, but for the elements of aggregates and conditions."""
        return [self, *(node for child in self.children for node in child.nodes)]

    @cached_property
    def variables(self) -> set[str]:
        return {node.text for node in self.nodes if node.kind == Type.Variable} - {"_"}

    @cached_property
    def is_positive_atom(self) -> bool:
        is_atom = self.kind == Type.Literal and self.children[0].kind == Type.SymbolicAtom
        return is_atom and not self.ast.sign

    @cached_property
    def equations(self) -> list[tuple[_Node, _Node]]:
        """Each term that this literal may bind, with the term or aggregate that it equals."""
        if self.kind != Type.Literal or self.ast.sign:
            return []
        found, atom = [], self.children[0]
        left = atom.children[0] if atom.kind == Type.Comparison else atom
        for guard in (child for child in atom.children if child.kind == Type.Guard):
            right = guard.children[0]
            if guard.ast.comparison == ComparisonOperator.Equal:
                found += [(right, left)] if left is atom else [(left, right), (right, left)]
            left = left if left is atom else right
        return found


class _Risk:
    """An operation or a #sum, under the other literals of its rule or element."""

    def __init__(self, node: _Node, literals: list[_Node], part: str) -> None:
        self.node, self._literals, self._part = node, literals, part
        # For each variable, the atom that it comes from, or else the term that it equals.
        self._atoms = {v: it for it in literals[::-1] if it.is_positive_atom for v in it.variables}
        self._values: dict[str, _Node | None] = {}  # None for a part of a compound term
        equations = [equation for literal in literals for equation in literal.equations]
        for term, value in equations * len(equations):
            known = self._atoms.keys() | self._values.keys()
            if value.elements or value.variables <= known:
                whole = value if term.kind == Type.Variable else None
                self._values |= dict.fromkeys(term.variables - known, whole)

    def probes(self, number: int) -> str:
        """Nothing if it cannot overflow."""
        operands: dict[str, str] = {}
        limits = (2**bits for bits in range(30, 3, -1))
        limit = next((n for n in limits if self._bound(self.node, n, operands) < TOO_LARGE), None)
        tests = [
            f"{atom}; {test}"
            for name, atom in operands.items()
            for test in (f"{limit} < {name} <= {TOO_LARGE - 1}", f"#inf < {name} < -{limit}")
        ]
        probes = self._externals(LARGE, f"{number}", tests)
        is_usable = limit and (
            all(map(_PLAIN_ATOM.fullmatch, operands.values())) or is_safe(probes)
        )
        return probes if is_usable else self._externals(LARGE, f"{number}", ["#true"])

    def check(self, number: int) -> str:
        node, known = self.node, self._atoms.keys() | self._values.keys()
        context = [literal.text for literal in self._literals if literal.variables <= known]
        if node.elements:  # Against a bound, clingo adds in 64 bits and then clamps the sum.
            name = _SUMS[node.ast.function]
            total = f"_A' = 0, _B' = 0, {name} {{ {'; '.join(each.text for each in node.elements)}"
            tests = [
                f"{total}; -1,{OVERFLOW} }} >= {TOO_LARGE - 1}",
                f"{total}; 1,{OVERFLOW} }} <= {-TOO_LARGE}",
            ]
        else:
            left, right = node.children
            tests = [f"_A' = {left.text}, _B' = {right.text}, {_WRAPS[node.ast.operator_type]}"]
        bodies = ["; ".join([test, *context]) for test in tests]
        text = self._externals(OVERFLOW, f"{number},_A',_B'", bodies)
        return text if is_safe(text) else ""  # as in `p(X+1)`, where clingo solves for X

    def _externals(self, name: str, arguments: str, bodies: list[str]) -> str:
        externals = "".join(f"#external {name}({arguments}) : {body}.\n" for body in bodies)
        return externals and f"#program {name}_{self._part}. {externals}"

    def _bound(self, term: _Node, limit: int, operands: dict[str, str]) -> int:
        """Its greatest magnitude if no operand passes `limit`. Notes where each comes from."""
        if term.kind == Type.Variable and (value := self._values.get(term.text)):
            return self._bound(value, limit, operands)
        if term.kind == Type.Variable and (atom := self._atoms.get(term.text)):
            operands[term.text] = atom.text
            return limit
        if term.kind == Type.SymbolicTerm:
            if re.fullmatch(r"-?\d+", term.text):
                return abs(int(term.text))
            operands[term.text] = "#true"  # a constant, or a part's parameter
            return limit
        if term.elements or term.kind == Type.Variable or "@" in term.text:
            return TOO_LARGE
        bounds = [self._bound(child, limit, operands) for child in term.children]
        if term.kind != Type.BinaryOperation:
            return max(bounds, default=0) + 1
        bitwise = 2 * max(bounds) + 1
        return min(TOO_LARGE, _BOUNDS.get(term.ast.operator_type, lambda *_: bitwise)(*bounds))


@lru_cache(maxsize=4)
def _analysed(text: str) -> tuple[list[_Risk], list[int], str]:
    """The risks, the lines that have a #sum, and the probes."""
    # Python would take long to look at each fact. The first of a run may be the end of a rule.
    rules = RUN_OF_FACTS.sub(lambda run: run[1] + "\n" * run[2].count("\n"), text)
    statements: list[AST] = []
    if _ARITHMETIC.search(rules):
        with suppress(RuntimeError):  # Loading the program has reported it.
            parse_string(rules, statements.append, logger=lambda *_: None)
    risks: list[_Risk] = []
    sum_lines, part = [], "base"
    for statement in statements:
        if (written := str(statement)).startswith("#program"):
            part = written.removeprefix("#program ").removesuffix(".")
        elif _ARITHMETIC.search(written) and not written.startswith(("#script", "#theory", "%")):
            sum_lines += [statement.location.begin.line] * ("#sum" in written)
            for node in map(_Node, statement.unpool()):
                body = node.parts.pop("body", [])
                risks += _risks([each for ns in node.parts.values() for each in ns], body, [], part)
    return risks, sum_lines, "".join(risk.probes(number) for number, risk in enumerate(risks))


def _risks(heads: list[_Node], body: list[_Node], outer: list[_Node], part: str) -> Iterator[_Risk]:
    for owner in *heads, *body:
        others = [it for it in (*outer, *body) if it is not owner and not _is_theory(it)]
        assigned = [value for term, value in owner.equations if term.variables]
        for node in owner.nodes:
            is_operation = node.kind == Type.BinaryOperation and node.ast.operator_type in _WRAPS
            is_sum = node.kind == Type.BodyAggregate and node.ast.function in _SUMS
            if is_operation or (is_sum and node.elements and node in assigned):
                yield _Risk(node, others, part)
            for element in node.elements:
                parts = dict(element.parts)
                if element.kind == Type.HeadAggregateElement:
                    parts |= parts.pop("condition")[0].parts
                condition = parts.pop("condition", [])
                yield from _risks([n for ns in parts.values() for n in ns], condition, others, part)


def _is_theory(literal: _Node) -> bool:
    return any(child.kind == Type.TheoryAtom for child in literal.children)


def is_safe(statements: str) -> bool:
    control = clingo.Control(logger=lambda *_: None)
    try:
        control.add(statements)
        control.ground([])
    except RuntimeError:
        return False
    return True
