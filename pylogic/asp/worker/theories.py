"""clingo with integer variables: clingcon's linear constraints, or clingo-dl's differences."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from importlib import import_module
from itertools import count
from typing import Any

import clingo
from clingo import Function, Number, Symbol
from clingo.ast import AST, ASTType, ProgramBuilder, parse_string

from pylogic.asp.worker.listing import ASSIGNS, THEORIES
from pylogic.asp.worker.search import Part, one_by_one
from pylogic.asp.worker.solver import Messages, Solver

OBJECTIVE, BOUND = "__objective", "__bound"
# Beside #minimize, clingcon's objective must become clasp's, at a literal for each value.
MOST_VALUES_BESIDE_MINIMIZE = 1_000_000
_SIGNS = {"minimize": 1, "maximize": -1}
_MINIMIZES = re.compile("#minimi|#maximi|:~")


class TheorySolver(Solver):
    """It optimises `&minimize` itself, by bounds. clingo-dl's library cannot, and clingcon's
    bound would outlast the search and hide models from the next."""

    def __init__(self, options: Sequence[str], messages: Messages, name: str, text: str) -> None:
        module, cls = THEORIES[name]
        self._theory = getattr(import_module(module), cls)()
        self._is_dl, self._has_minimize = name == "clingo-dl", bool(_MINIMIZES.search(text))
        self._objective: list[tuple[int, str]] = []  # variables, each with its sign
        self._bound: Symbol | None = None  # the external atom that bounds the objective
        self._numbers = count()
        super().__init__([each for each in options if not self._takes(each)], messages)
        if self._has_minimize and not self._is_dl:
            self._theory.configure("translate-opt", str(MOST_VALUES_BESIDE_MINIMIZE))
        self._theory.register(self)

    @property
    def has_objective(self) -> bool:
        return bool(self._objective)

    def add(self, *arguments: Any) -> None:
        *part, text = arguments
        start = f"#program {part[0]}({','.join(part[1])}). " if part else ""
        with ProgramBuilder(self) as builder:

            def add_statement(statement: AST) -> None:
                is_rule = statement.ast_type == ASTType.Rule
                if is_rule and (rule := self._as_variable(statement)) is not None:
                    parsed: list[AST] = []
                    parse_string(rule, parsed.append)
                    for each in parsed[1:]:  # The first opens the part `base`.
                        rewrite(each)
                else:
                    rewrite(statement)

            def rewrite(statement: AST) -> None:
                self._theory.rewrite_ast(statement, builder.add)

            parse_string(start + text, add_statement, logger=self._messages)

    def ground(self, parts: Sequence[Part] = (("base", ()),), context: Any = None) -> None:
        super().ground(parts, context)
        self._theory.prepare(self)

    def solve(self, *arguments: Any, **keywords: Any) -> Any:
        """clingcon has no assignment to give until it has been shown the model."""
        theirs = keywords.pop("on_model", None)

        def on_model(model: clingo.Model) -> Any:
            self._theory.on_model(model)
            return theirs(model) if theirs else None

        return super().solve(*arguments, on_model=on_model, **keywords)  # type: ignore[call-overload]

    def shown(self, model: clingo.Model) -> list[Symbol]:
        found = model.symbols(theory=True)
        if any(each.name == "__csp_cost" for each in found):
            raise RuntimeError("beside #minimize, give the variables of &minimize a smaller &dom")
        pairs = (each.arguments for each in found if len(each.arguments) == 2)
        values = [Function(ASSIGNS, pair) for pair in pairs if not str(pair[0]).startswith("__")]
        # clingo-dl's sums can wrap unnoticed, but never without leaving a value this large.
        if self._is_dl and any(abs(it.arguments[1].number) >= 2**30 for it in values):
            raise RuntimeError("a value of 2^30 or more may have overflowed 32-bit integers")
        return [*self.atoms(model), *values]

    def atoms(self, model: clingo.Model) -> list[Symbol]:
        return [it for it in model.symbols(shown=True) if not it.match(BOUND, 1)]

    def cost(self, model: clingo.Model) -> list[int]:
        if not self._objective:
            return super().cost(model)
        values = {str(name): value for name, value in self._theory.assignment(model.thread_id)}
        for _, name in self._objective:
            if name not in values:
                raise RuntimeError(f"{name} is to be optimised, but no constraint has it")
        return [sum(sign * values[name] for sign, name in self._objective)]

    def improving(self, assumptions: Sequence[int]) -> Iterator[clingo.Model]:
        """Ever bolder bounds, and after one that was too bold, halving."""
        if not self._objective:
            yield from super().improving(assumptions)
            return
        bound, step, least, best = None, 1, None, None
        while best is None or least is None or least < best:
            self.bound_cost(bound)
            for model in one_by_one(self, assumptions):
                [best] = self.cost(model)
                yield model
                break
            else:
                if bound is None:
                    return
                least = bound + 1
            assert best is not None
            bound, step = best - step if least is None else (least + best - 1) // 2, step * 2
            if bound < -(2**30):
                raise RuntimeError("the objective has no bound: give its variables a domain")

    def bound_cost(self, most: int | None) -> None:
        if self._bound is not None:
            self.release_external(self._bound)
        self._bound = None
        if most is None:
            return
        if (number := next(self._numbers)) == 0:
            sign, name = self._objective[0]
            terms = "; ".join(f"{sign}*{name}" for sign, name in self._objective)
            difference = f"{name} - 0" if sign > 0 else f"0 - {name}"
            atom = f"&diff {{ {difference} }}" if self._is_dl else f"&sum {{ {terms} }}"
            switch = f"{BOUND}(__n)"
            self.add(BOUND, ["__n", "__most"], f"#external {switch}. {atom} <= __most :- {switch}.")
        clingo.Control.ground(self, [(BOUND, [Number(number), Number(most)])])
        self._theory.prepare(self)
        self._bound = Function(BOUND, [Number(number)])
        self.assign_external(self._bound, True)

    def _takes(self, option: str) -> bool:
        if self._is_dl and (name := option.removeprefix("--minimize-variable=")) != option:
            self._aim(1, name)
            return True
        return False

    def _aim(self, sign: int, name: str) -> None:
        if self._is_dl and (self._objective or self._has_minimize):
            raise RuntimeError("clingo-dl optimises one variable, and no #minimize beside it")
        try:
            self._objective.append((sign, str(clingo.parse_term(name, logger=lambda *_: None))))
        except RuntimeError:
            raise RuntimeError(f"clingo-dl optimises one variable, not {name}") from None

    def _as_variable(self, rule: AST) -> str | None:
        """For an objective, the rule to put in its place."""
        head = rule.head
        if head.ast_type != ASTType.TheoryAtom or (sign := _SIGNS.get(str(head.term))) is None:
            return None
        elements = "; ".join(map(str, head.elements))
        if self._is_dl:
            self._aim(sign, elements)
            return ""
        if self._has_minimize:
            return None
        self._aim(sign, name := f"{OBJECTIVE}({len(self._objective)})")
        return f"&sum {{ {elements} }} = {name}."
