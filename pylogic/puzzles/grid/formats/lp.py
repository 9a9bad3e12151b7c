"""A grid as the input facts of asp/header_grid.lp."""

from __future__ import annotations

import re

from pylogic.logic.errors import InvalidPuzzle
from pylogic.logic.terms import String, Term
from pylogic.puzzles.grid.for_engines import clue_facts
from pylogic.puzzles.grid.formats.rows import VOCABULARY, Row, value_of
from pylogic.puzzles.grid.instance import MAX_SIZE, HeaderGrid, Place, place_name
from pylogic.text.facts import read_facts, write_facts
from pylogic.text.lines import Line, quoted

_GRID_FACT = re.compile(
    r"(?:^|\.)[ \t]*+(?:size\( *[0-9]+ *\) *\.|header\( *(?:row|column)\b)", re.M
)


def recognises(text: str) -> bool:
    return _GRID_FACT.search(text) is not None


def read(text: str) -> list[Row]:
    facts = read_facts(text, VOCABULARY)
    size_line, size = _size(facts)
    rows = [Row(size_line, [None] * (size + 1)) for _ in range(size + 1)]
    for line, fact in facts:
        if fact == Term("size", (size,)):
            continue
        (i, j), value = _clue(line, fact, size)
        if rows[i].values[j] not in (None, value):
            raise line.error(f"{place_name((i, j))} is both {rows[i].values[j]} and {value}")
        rows[i].values[j] = value
    return rows


def write(puzzle: HeaderGrid) -> str:
    return write_facts([Term("size", (puzzle.size,)), *clue_facts(puzzle)])


def _size(facts: list[tuple[Line, Term]]) -> tuple[Line, int]:
    for line, fact in facts:
        match fact:
            case Term("size", (int(size),)) if 1 <= size <= MAX_SIZE:
                return line, size
            case Term("size"):
                raise line.error(f"the size must be a number from 1 to {MAX_SIZE}")
    raise InvalidPuzzle("the fact size(N) is missing")


def _clue(line: Line, fact: Term, size: int) -> tuple[Place, int | None]:
    indexes = range(1, size + 1)
    match fact:
        case Term("header", ("row" | "column" as side, index, header)) if index in indexes:
            # Only a header too large for clingo is written as a string.
            value = value_of(header, line) if isinstance(header, String) else header
            if isinstance(value, int) and value > 0:
                return ((index, 0) if side == "row" else (0, index)), value
        case Term("given", (i, j, int(digit))) if i in indexes and j in indexes and 1 <= digit <= 9:
            return (i, j), digit
    raise line.error(
        f"{quoted(str(fact))} is no fact of a {size} x {size} grid: expected header(row,I,H), "
        f"header(column,J,H) or given(I,J,D), with I and J from 1 to {size}, H from 1 up, "
        "and D from 1 to 9"
    )
