"""Any problem: an instance is a set of facts, and an answer is a set of atoms."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping
from contextlib import closing
from pathlib import Path
from typing import Any, Self

from pylogic.asp import sources
from pylogic.asp.models import Model, as_atom, asp_text, is_symbol, shown_value
from pylogic.asp.runner import POOL, WORKER
from pylogic.core.errors import InvalidPuzzle, ProgramError
from pylogic.core.files import read_whole
from pylogic.core.terms import String, Term, term_text
from pylogic.core.workers.job import Job
from pylogic.puzzles.base import Puzzle, Solution
from pylogic.puzzles.kind import FACTS, Kind

MOST_FACTS = 1_000_000
Cost = tuple[int, ...]


class AnswerSet(Model, Solution):
    """A set of atoms. `cost` has a sum for each priority, and is empty without optimisation."""

    cost: Cost = ()

    @classmethod
    def of(cls, facts: Facts, atoms: Iterable[Any], cost: Iterable[int] = ()) -> Self:
        answer = cls(atoms)
        answer.puzzle, answer.cost = facts, tuple(cost)
        return answer


class Facts(Puzzle[AnswerSet]):
    """An instance for programs in either language, as in `Facts("node(1..3). edge(1,2).")`.

    `atoms` are its facts, and `constants` has what `#const` defines.
    """

    def __init__(self, text: str = "") -> None:
        if not isinstance(text, str):
            raise TypeError(f"facts are text, not {type(text).__name__}; `Facts.load` reads a file")
        self.atoms, self.constants = _ground(text) if text.strip() else ((), {})

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        try:
            return cls(read_whole(Path(path)))
        except InvalidPuzzle as error:
            raise InvalidPuzzle(f"{path}: {error}") from None

    @classmethod
    def parse(cls, text: str, **options: Any) -> Self:
        return cls(text, **options)

    def with_atoms(self, atoms: Iterable[Term]) -> Facts:
        other = Facts()
        other.atoms, other.constants = tuple(atoms), self.constants
        return other

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Facts) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        return f"Facts({' '.join(str(self).splitlines())!r:.300})"

    def _key(self) -> tuple[frozenset[object], ...]:
        return frozenset(self.atoms), frozenset(self.constants.items())


def same_cost(one: Cost, other: Cost) -> bool:
    return not (is_cheaper(one, other) or is_cheaper(other, one))


def is_cheaper(one: Cost, other: Cost) -> bool:
    """clingo leaves out a priority at which nothing can cost anything."""
    if len(one) != len(other):
        one, other = (tuple(filter(None, cost)) for cost in (one, other))
    width = max(len(one), len(other))
    return (0,) * (width - len(one)) + one < (0,) * (width - len(other)) + other


def cost_text(cost: Cost) -> str:
    return " ".join(map(str, cost)) or "0"


# clingo expands the facts. What only Prolog can write passes through it under these names.

_ATOM, _LIST, _FLOAT = "__atom", "__list", "__float"
_PROLOG_ONLY = re.compile(
    rf"""{sources.STRING.pattern}
    | (?P<skipped> %\*(?s:.*?)\*% | %.* | /\*(?s:.*?)\*/
                 | :-\s*(?:dynamic|discontiguous|multifile)\b[^.]*\. )
    | (?<![\w'])(?P<quoted> '(?:[^'\\\n]|''|\\.)*' )
    | (?<![\w.])(?P<float> \d+\.\d+(?:[eE][-+]?\d+)? )
    | [][]""",
    re.VERBOSE,
)
_BEYOND_FACTS = re.compile(r"[:{@&;|?]|#(?!(?:const|defined|inf|sup|program\s+base)\b)")


def holds_only_facts(text: str) -> bool:
    return _first_rule(_for_clingo(text)) is None


def is_instance(text: str) -> bool:
    """Facts of solution/1 would make it a program."""
    return holds_only_facts(text) and not re.search(r"\bsolution\(", text)


def _for_clingo(text: str) -> str:
    def respelt(found: re.Match[str]) -> str:
        if found["skipped"]:
            return " " + "\n" * found[0].count("\n")
        if found["quoted"]:
            return f"{_ATOM}({asp_text(String(Term.parse(found[0]).name))})"
        if found["float"]:
            return f'{_FLOAT}("{found[0]}")'
        return {"[": f"{_LIST}(", "]": ")"}.get(found[0], found[0])

    return _PROLOG_ONLY.sub(respelt, re.sub("\r\n?", "\n", text))


def _first_rule(text: str) -> int | None:
    """Its line. In brackets, `;` makes a pool and `|` an absolute value."""
    bare, depth, counted = sources.STRING.sub("", text), 0, 0
    for found in _BEYOND_FACTS.finditer(bare):
        depth += bare.count("(", counted, found.start()) - bare.count(")", counted, found.start())
        counted = found.start()
        if not (depth > 0 and found[0] in ";|&?"):
            return bare.count("\n", 0, counted) + 1
    return None


def _ground(text: str) -> tuple[tuple[Term, ...], dict[str, str]]:
    try:
        plain = _for_clingo(text)
        if line := _first_rule(plain):
            written = text.splitlines()[line - 1].strip()
            raise InvalidPuzzle(f"line {line}: an instance has only facts, not {written!r:.70}")
        arguments = {"program": sources.joined([sources.from_text(plain, "", Path())])}
        name = f"{WORKER}.jobs.ground_facts"
        with closing(Job(POOL, name, arguments | {"most": MOST_FACTS}, None)) as job:
            atoms, constants = next(job)
    except ProgramError as error:
        cause = re.sub(r"(?m)^:(\d+)(?::\d+)?: (?:error|info)", r"line \1", str(error))
        raise InvalidPuzzle(" ".join(cause.partition("\n:")[0].split())) from None
    values = map(shown_value, atoms)
    return tuple(values if "__" not in plain else map(_as_written, values)), constants


def _as_written(value: Any) -> Any:
    if value == _LIST:
        return []
    if not isinstance(value, Term):
        return value
    if value.name in (_ATOM, _FLOAT):
        return (str.__str__ if value.name == _ATOM else float)(value.args[0])
    arguments = list(map(_as_written, value.args))
    return arguments if value.name == _LIST else Term(value.name, tuple(arguments))


def for_prolog(value: Any) -> Any:
    """A tuple is what Prolog reads from the same text."""
    if isinstance(value, list):
        return list(map(for_prolog, value))
    if not isinstance(value, Term) or not value.args:
        return [] if value == Term("") else value
    first, *rest = map(for_prolog, value.args)
    if value.name:
        return Term(value.name, (first, *rest))
    if not rest:
        return [first]
    return Term(",", (first, for_prolog(Term("", value.args[1:])) if rest[1:] else rest[0]))


def _atom_text(atom: Any) -> str:
    return asp_text(atom) if is_symbol(atom) else term_text(atom)


def _draw(
    value: Facts | AnswerSet, /, *, marked: frozenset[Any] = frozenset(), colour: bool = False
) -> str:
    if isinstance(value, AnswerSet):
        return f"{value!r}\ncost {cost_text(value.cost)}" if value.cost else repr(value)
    lines = {name: [f"#const {name} = {text}."] for name, text in value.constants.items()}
    for atom in value.atoms:
        lines.setdefault(f"{atom.name}/{len(atom.args)}", []).append(f"{_atom_text(atom)}.")
    return "\n".join(map(" ".join, lines.values()))


class _Formats:
    WRITERS: Mapping[str, Any] = {"text": _draw}
    read = Facts

    def to_data(self, value: Facts | AnswerSet, /) -> dict[str, Any]:
        if isinstance(value, Facts):
            return {"facts": str(value)}
        return {"atoms": sorted(map(_atom_text, value)), "cost": list(value.cost)}

    def from_data(self, data: Mapping[str, Any], /) -> Facts:
        if not isinstance(text := data.get("facts"), str):
            raise InvalidPuzzle('the JSON of an instance has one field, "facts"')
        return Facts(text)

    def solution_from_data(self, facts: Facts, data: Mapping[str, Any], /) -> AnswerSet:
        try:
            return AnswerSet.of(facts, map(as_atom, data["atoms"]), map(int, data.get("cost", ())))
        except (KeyError, TypeError, ValueError):
            raise InvalidPuzzle('the JSON of an answer has "atoms", a list of texts') from None


_formats: Any = _Formats()

KIND = Kind[Facts, AnswerSet](
    name=FACTS,
    puzzle=Facts,
    solution=AnswerSet,
    violations=lambda *_: [],  # Only the programs know the rules.
    filled=lambda facts, answer: facts.with_atoms([*facts.atoms, *answer]),
    draw=_draw,
    asp_facts=lambda facts: facts.atoms,
    size=lambda facts: len(facts.atoms),
    load_formats=lambda: _formats,
)
