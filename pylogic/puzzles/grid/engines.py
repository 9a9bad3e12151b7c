"""A header grid as input for header_grid.pl and header_grid.lp, and their answers as solutions."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import product

from pylogic.core.tasks import AspTask, Relation
from pylogic.core.terms import String, Term
from pylogic.puzzles.common import Arguments, read_atoms
from pylogic.puzzles.grid.instance import GridSolution, HeaderGrid

GOAL = "puzzle_body(Rows, Answer)"
INPUT, OUTPUT = ("size/1", "header/3", "given/3"), "digit/3"

_LARGEST_CLINGO_INTEGER = 2**31 - 1

# Smaller grids ground so quickly that a grounding for every header would rarely pay back.
_SMALLEST_REUSED = 4

# The search is shorter than clingo's usual preparation for it.
_CLINGO_OPTIONS = ("--eq=0", "--trans-ext=no", "--no-init-moms")


def bindings(puzzle: HeaderGrid, /) -> dict[str, object]:
    return {"Rows": [list(row) for row in puzzle.rows]}


def relation(puzzle: HeaderGrid, /) -> Relation:
    index = range(1, puzzle.size + 1)
    lines = ", ".join(f"[Row{i}, {', '.join(f'R{i}C{j}' for j in index)}]" for i in index)
    cells = f"Rows = [_|Lines], Lines = [{lines}], term_variables(Lines, Vars)"
    solving, posting = ("puzzle_solution(Rows)",), ("puzzle_constraints(Rows)",)
    return Relation(bindings(puzzle), "Rows", solving, posting, cells, "grid_mark(Rows, Mark)")


def facts(puzzle: HeaderGrid, /) -> tuple[Term, ...]:
    return Term("size", (puzzle.size,)), *clue_facts(puzzle)


def asp_task(puzzle: HeaderGrid, /) -> AspTask:
    size, *clues = facts(puzzle)
    headers = tuple(clue for clue in clues if clue.name == "header")
    if puzzle.size < _SMALLEST_REUSED or len(headers) < 2 * puzzle.size:
        return AspTask("header_grid", (size, *clues), options=_CLINGO_OPTIONS)
    return AspTask(
        "header_grid",
        (size, Term("any_headers")),
        externals=headers,
        assumptions=tuple(Term("digit", clue.args) for clue in clues if clue.name == "given"),
        options=_CLINGO_OPTIONS,
    )


def from_asp(puzzle: HeaderGrid, atoms: Iterable[Term], /) -> GridSolution:
    index = range(1, puzzle.size + 1)

    def filled(digits: dict[Arguments, Arguments]) -> GridSolution:
        return with_headers(puzzle, ([digits.get((i, j), [None])[0] for j in index] for i in index))

    return read_atoms(atoms, OUTPUT, set(product(index, index)), 2, filled)


def clue_facts(puzzle: HeaderGrid) -> Iterator[Term]:
    """The header/3 and given/3 facts of header_grid.lp."""
    for i, row in enumerate(puzzle.rows):
        for j, clue in enumerate(row):
            if clue is None or (i, j) == (0, 0):
                continue
            if i and j:
                yield Term("given", (i, j, clue))
            else:
                # As a number it would wrap. As a string it equals no sum and no product.
                header = String(clue) if clue > _LARGEST_CLINGO_INTEGER else clue
                yield Term("header", ("row" if i else "column", i or j, header))


def with_headers(puzzle: HeaderGrid, body: Iterable[Iterable[int | None]]) -> GridSolution:
    headers, *rows = puzzle.rows
    lines = ([row[0], *cells] for row, cells in zip(rows, body, strict=True))
    return GridSolution(puzzle, [headers, *lines])
