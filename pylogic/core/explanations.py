"""What both engines answer to "why?": a tree that derives something, or rules that forbid it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby, islice
from pathlib import Path
from typing import Any

from pylogic.core.streams import Pictured, visible
from pylogic.core.trees import Row, counted, indented

MOST_INSTANCES, MOST_FACTS, MOST_CHILDREN, MOST_ROWS = 6, 24, 10, 120
LONGEST_LINE = 200


@dataclass(frozen=True, repr=False)
class Rule:
    """A rule or goal as it is written, with the values of its variables.

    `detail` says in the language's own syntax which instance it is, or where it stops.
    """

    file: str | None
    line: int | None
    text: str
    bindings: dict[str, Any] = field(default_factory=dict, hash=False)
    detail: str = ""

    @property
    def place(self) -> str:
        if self.file is None:
            return "asserted"
        with suppress(ValueError, OSError):
            return f"{Path(self.file).relative_to(Path.cwd())}:{self.line}"
        return f"{self.file}:{self.line}"

    def __repr__(self) -> str:
        return f"{self.place}: {_one_line(self.text)}" + f"  % {self.detail}" * bool(self.detail)


class Explanation(Pictured):
    def rows(self) -> list[Row]:
        raise NotImplementedError

    def heading(self) -> list[str]:
        return []

    def __repr__(self) -> str:
        lines = (
            indented(row.depth, f"{row.goal}  % {row.exits}".strip() if row.exits else row.goal)
            for row in self.rows()
        )
        return "\n".join([*self.heading(), *lines])

    def svg(self) -> str:
        from pylogic.core.tree_pictures import draw_rows

        return draw_rows("Explanation", self.heading(), {}, self.rows())


@dataclass(eq=False, repr=False)
class Derivation(Explanation):
    """`atom` holds by `rule`, given its `children`, and since the atoms in `negated` do not.

    In Prolog it is also called `goal`, a built-in one has no rule, and the root has the `answer`.
    """

    atom: Any
    text: str
    rule: Rule | None = None
    remark: str = ""  # such as "a fact"
    children: list[Derivation] = field(default_factory=list)
    negated: list[Any] = field(default_factory=list)
    conditions: list[str] = field(default_factory=list)  # negations and aggregates, as text
    answer: Any = None

    @property
    def goal(self) -> Any:
        return self.atom

    def heading(self) -> list[str]:
        return [] if self.answer is None else [f"{self.answer}.".replace(",\n", ", ")]

    def rows(self) -> list[Row]:
        """As deep as there is room for. What is derived twice is shown once."""
        rows = list(self._rows(2))
        for depth in range(3, MOST_ROWS):
            deeper = list(islice(self._rows(depth), MOST_ROWS + 1))
            if deeper == rows or len(deeper) > MOST_ROWS:
                break
            rows = deeper
        return rows

    def _rows(self, deepest: int) -> Iterator[Row]:
        seen: set[Derivation] = set()
        waiting: list[tuple[int, Derivation | Row]] = [(1, self)]
        while waiting:
            depth, node = waiting.pop()
            if isinstance(node, Row):
                yield node
                continue
            below: list[Derivation | Row] = [*node.children[:MOST_CHILDREN]]
            if more := len(node.children[MOST_CHILDREN:]):
                below.append(Row(depth + 1, "open", f"... and {more:,} more"))
            below += (
                Row(depth + 1, "failure" if text.startswith("not ") else "choice", text)
                for text in node.conditions
            )
            cut = "see above" if node in seen else "more below" if depth >= deepest else ""
            notes = [node.rule.place if node.rule else "", node.remark, cut if below else ""]
            state = "open" if below and cut else "solution" if node.rule else "choice"
            yield Row(depth, state, _one_line(node.text), ", ".join(filter(None, notes)))
            if not cut:
                seen.add(node)
                waiting += ((depth + 1, each) for each in reversed(below))


@dataclass(eq=False, repr=False)
class Conflict(Explanation):
    """The `rules` that leave no model or no answer. None can be spared, if it `is_minimal`.

    In ASP, `facts` are some that cannot all hold, and `assume` has the assumptions that matter.
    """

    summary: str
    rules: list[Rule]
    is_minimal: bool = True
    facts: list[Rule] = field(default_factory=list)
    assume: dict[Any, bool] = field(default_factory=dict)
    program: Sequence[Row] = ()  # In Prolog, the clauses with the other goals struck out.
    is_sound: bool = True  # False if impure code leaves only the deepest calls that failed.

    def heading(self) -> list[str]:
        stopped = "Incomplete: time ran out, so this is not minimal."
        return [*self.summary.split("\n"), *[stopped] * (not self.is_minimal)]

    def rows(self) -> list[Row]:
        if self.program:
            return list(self.program)
        if not self.facts:
            return list(grouped(self.rules, 1))
        facts = [Row(2, "failure", f"{fact.place}: {fact.detail}") for fact in self.facts]
        is_long = len(self.rules) > 4 * MOST_INSTANCES
        return [
            Row(
                1,
                "choice",
                f"{counted(len(facts), 'fact')} cannot hold{' together' * bool(facts[1:])}:",
            ),
            *folded(facts, MOST_FACTS),
            Row(1, "choice", "These rules forbid that:"),
            *grouped(self.rules, 2, 0 if is_long else MOST_INSTANCES),
        ]


def grouped(rules: Iterable[Rule], depth: int, most: int = MOST_INSTANCES) -> Iterator[Row]:
    """Each rule once, with its instances below it."""
    for (place, text), same in groupby(rules, key=lambda rule: (rule.place, rule.text)):
        details = [Row(depth + 1, "choice", _one_line(rule.detail)) for rule in same if rule.detail]
        total = counted(len(details), "instance") if len(details) > most else ""
        yield Row(depth, "failure", f"{place}: {_one_line(text)}", total)
        yield from folded(details, most) if most else ()


def folded(rows: list[Row], most: int) -> list[Row]:
    if len(rows) <= most:
        return rows
    return [*rows[: most - 1], Row(rows[0].depth, "open", f"... and {len(rows) - most + 1:,} more")]


def _one_line(text: str) -> str:
    return visible(" ".join(line.strip() for line in text.splitlines()), LONGEST_LINE)
