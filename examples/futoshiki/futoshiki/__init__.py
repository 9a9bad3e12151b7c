"""Futoshiki: put 1 to n in each row and column once, so that every sign between two cells holds."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import dropwhile
from pathlib import Path
from typing import Any

import pylogic
from pylogic import InvalidPuzzle, Term

Rows = tuple[tuple[int | None, ...], ...]
Less = tuple[int, int, int, int]  # row and column of the smaller cell, then of the larger; from 1

ROW = re.compile(r"[1-9_.](?: *[<>]? *[1-9_.])*")
SIGNS = re.compile(r"[ +^vV]+")


@dataclass(frozen=True)
class Futoshiki(pylogic.Puzzle["FutoshikiSolution"]):
    rows: Rows
    less: frozenset[Less] = frozenset()

    def __post_init__(self) -> None:
        object.__setattr__(self, "rows", tuple(map(tuple, self.rows)))
        object.__setattr__(self, "less", frozenset(self.less))
        size = len(self.rows)
        if not 1 <= size <= 9 or any(len(row) != size for row in self.rows):
            raise InvalidPuzzle("a Futoshiki has n rows of n cells, with n from 1 to 9")
        if any(digit not in (None, *range(1, size + 1)) for row in self.rows for digit in row):
            raise InvalidPuzzle(f"a cell is blank, or a digit from 1 to {size}")
        for r1, c1, r2, c2 in self.less:
            if abs(r1 - r2) + abs(c1 - c2) != 1 or not {r1, c1, r2, c2} <= {*range(1, size + 1)}:
                raise InvalidPuzzle("a sign must stand between two neighbouring cells")


@dataclass(frozen=True)
class FutoshikiSolution(pylogic.Solution):
    puzzle: Futoshiki = field(compare=False)
    rows: Rows


def cells(rows: Rows) -> dict[tuple[int, int], int | None]:
    return {(r, c): digit for r, row in enumerate(rows, 1) for c, digit in enumerate(row, 1)}


def violations(puzzle: Futoshiki, solution: FutoshikiSolution) -> list[str]:
    size, rows = len(puzzle.rows), solution.rows
    if [len(row) for row in rows] != [size] * size:
        return [f"the answer is not {size} x {size}"]
    found, broken = cells(rows), []
    for name, lines in (("row", rows), ("column", tuple(zip(*rows, strict=True)))):
        for number, line in enumerate(lines, 1):
            if set(line) != set(range(1, size + 1)):
                broken.append(f"{name} {number} does not hold each of 1 to {size}")
    for (r, c), given in cells(puzzle.rows).items():
        if given not in (None, found[r, c]):
            broken.append(f"row {r}, column {c} must be {given}")
    for r1, c1, r2, c2 in sorted(puzzle.less):
        if (small := found[r1, c1]) and (large := found[r2, c2]) and small >= large:
            broken.append(f"row {r1}, column {c1} must be less than row {r2}, column {c2}")
    return broken


def draw(value: Futoshiki | FutoshikiSolution, **_style: Any) -> str:
    less = (value if isinstance(value, Futoshiki) else value.puzzle).less
    size = len(value.rows)
    page = [list(("  + " if i % 2 else "    ") * (size - 1) + " ") for i in range(2 * size - 1)]
    for (r, c), digit in cells(value.rows).items():
        page[2 * r - 2][4 * c - 4] = str(digit or "_")
    for r1, c1, r2, c2 in less:
        page[r1 + r2 - 2][2 * (c1 + c2) - 4] = "><"[c1 < c2] if r1 == r2 else "v^"[r1 < r2]
    return "\n".join("".join(line).rstrip() for line in page)


def read(text: str) -> Futoshiki:
    """What `draw` prints, perhaps under a title. A `^` or `v` stands right below its cell."""
    lines = dropwhile(lambda line: re.search(r"[A-Za-z]{2}|^\s*$", line), text.splitlines())
    rows: list[tuple[int | None, ...]] = []
    less: set[Less] = set()
    columns: dict[int, int] = {}  # of the last row, by position in its line
    for line in filter(str.strip, lines):
        r = len(rows)
        if ROW.fullmatch(line.strip()):
            columns = {m.start(): c for c, m in enumerate(re.finditer(r"[1-9_.]", line), 1)}
            rows.append(tuple(int(line[at]) if line[at].isdigit() else None for at in columns))
            for sign in re.finditer("[<>]", line):
                c = sum(at < sign.start() for at in columns)
                less.add((r + 1, c, r + 1, c + 1) if sign[0] == "<" else (r + 1, c + 1, r + 1, c))
        elif SIGNS.fullmatch(line):
            for sign in re.finditer(r"[vV^]", line):
                c = columns.get(sign.start(), 0)
                less.add((r, c, r + 1, c) if sign[0] == "^" else (r + 1, c, r, c))
        else:
            raise InvalidPuzzle(f"{line.strip()!r:.40} is neither a row nor a line of ^ and v")
    return Futoshiki(tuple(rows), frozenset(less))


def as_solution(puzzle: Futoshiki, answer: Any) -> FutoshikiSolution:
    rows = read(answer).rows if isinstance(answer, str) else tuple(map(tuple, answer))
    return FutoshikiSolution(puzzle, rows)


def bindings(puzzle: Futoshiki) -> dict[str, object]:
    return {"Answer": list(map(list, puzzle.rows)), "Less": list(map(list, sorted(puzzle.less)))}


def facts(puzzle: Futoshiki) -> Iterator[Term]:
    yield Term("size", (len(puzzle.rows),))
    yield from (Term("given", (*at, digit)) for at, digit in cells(puzzle.rows).items() if digit)
    yield from (Term("less", sign) for sign in sorted(puzzle.less))


def from_asp(puzzle: Futoshiki, atoms: Iterable[Term]) -> FutoshikiSolution:
    digits = {atom.args[:2]: atom.args[2] for atom in atoms}
    indexes = range(1, len(puzzle.rows) + 1)
    return as_solution(puzzle, [[digits.get((r, c)) for c in indexes] for r in indexes])


KIND = pylogic.Kind[Futoshiki, FutoshikiSolution](
    name="futoshiki",
    puzzle=Futoshiki,
    solution=FutoshikiSolution,
    violations=violations,
    filled=lambda puzzle, solution: Futoshiki(solution.rows, puzzle.less),
    draw=draw,
    read=read,
    as_solution=as_solution,
    prolog_model=Path(__file__).with_name("futoshiki.pl"),
    prolog_goal="futoshiki_solution(Answer, Less)",
    prolog_bindings=bindings,
    from_prolog=as_solution,
    asp_model=Path(__file__).with_name("futoshiki.lp"),
    asp_facts=facts,
    from_asp=from_asp,
)
