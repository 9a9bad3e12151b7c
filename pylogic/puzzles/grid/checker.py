"""The rules of the header grid, checked by plain arithmetic."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import prod

from pylogic.puzzles.base import Fault
from pylogic.puzzles.grid.instance import (
    DIGITS,
    GridSolution,
    HeaderGrid,
    Place,
    Rows,
    place_name,
    square_rows,
)


def as_solution(puzzle: HeaderGrid, answer: object, /) -> GridSolution:
    """A solution from rows with their headers, or from the body alone."""
    if isinstance(answer, GridSolution | HeaderGrid):
        return GridSolution(puzzle, answer.rows)
    if isinstance(answer, Sequence) and _is_body(answer, puzzle.size):
        headers, *rows = puzzle.rows
        answer = [headers, *([row[0], *cells] for row, cells in zip(rows, answer, strict=True))]
    filled = [list(row) for row in square_rows(answer)]
    # Where a header was taken away, a line's sum and its product are not two solutions.
    for i in range(1, min(len(filled), len(puzzle.rows))):
        for r, c in ((0, i), (i, 0)):
            filled[r][c] = None if puzzle.rows[r][c] is None else filled[r][c]
    return GridSolution(puzzle, filled)


def violations(puzzle: HeaderGrid, solution: GridSolution, /) -> list[str]:
    size = len(solution.rows) - 1
    if size != puzzle.size:
        return [f"the answer is {size} x {size}, but the puzzle is {puzzle.size} x {puzzle.size}"]
    faults: list[str] = [*_cell_faults(puzzle.rows, solution.rows)]
    faults += _diagonal_faults(solution.rows)
    columns = tuple(zip(*solution.rows, strict=True))
    for i in range(1, size + 1):
        faults += _line_faults((i, 0), puzzle.rows[i][0], solution.rows[i][1:])
    for j in range(1, size + 1):
        faults += _line_faults((0, j), puzzle.rows[0][j], columns[j][1:])
    return faults


def operations(header: int | None, cells: Sequence[int | None]) -> str:
    """How a line meets its header: "+", "x", both or neither."""
    digits = [cell for cell in cells if cell is not None]
    if len(digits) < len(cells):
        return ""
    return "+" * (sum(digits) == header) + "x" * (prod(digits) == header)


def _is_body(rows: Sequence[object], size: int) -> bool:
    return len(rows) == size and all(isinstance(r, list | tuple) and len(r) == size for r in rows)


def _cell_faults(clues: Rows, rows: Rows) -> Iterator[Fault]:
    for i, (clue_row, row) in enumerate(zip(clues, rows, strict=True)):
        for j, (clue, value) in enumerate(zip(clue_row, row, strict=True)):
            if value is None and ((i and j) or clue is not None):
                cause = "is blank"
            elif clue is not None and value != clue:
                cause = f"is {value}, but the puzzle gives {clue}"
            elif i and j and value not in DIGITS:
                cause = f"is {value}, not a digit from 1 to 9"
            else:
                continue
            yield Fault(f"{place_name((i, j))} {cause}", [(i, j)], is_gap=value is None)


def _diagonal_faults(rows: Rows) -> Iterator[Fault]:
    digits = {row[i] for i, row in enumerate(rows) if i} - {None}
    if len(digits) > 1:
        yield Fault(
            f"the diagonal holds {', '.join(sorted(map(str, digits)))}, not one digit throughout",
            [(i, i) for i, row in enumerate(rows) if i and row[i] is not None],
        )


def _line_faults(head: Place, header: int | None, cells: Sequence[int | None]) -> Iterator[Fault]:
    i, j = head
    name = f"row {i}" if i else f"column {j}"
    digits = [cell for cell in cells if cell is not None and cell in DIGITS]
    if len(set(digits)) < len(digits):
        for digit in sorted({digit for digit in digits if digits.count(digit) > 1}):
            places = [(i or k, j or k) for k, cell in enumerate(cells, 1) if cell == digit]
            yield Fault(f"{name} holds {digit} more than once", places)
    if header is None or len(digits) + cells.count(None) < len(cells):
        return
    is_full, total, product = len(digits) == len(cells), sum(digits), prod(digits)
    if header not in (total, product) if is_full else total >= header and header % product:
        has = "has" if is_full else "already has"
        text = f"{name} {has} sum {total} and product {product}, but its header is {header}"
        yield Fault(text, [head])


# The default tests of `mark`. Each is quick for a plain model, and exposes some mistake.

_NINE = "123456789 912345678 891234567 789123456 678.12345 567891234 456789123 345678912 23456789."


def default_tests() -> list[HeaderGrid]:
    return [
        _grid([7], [7]),
        _grid([7], [8]),
        _grid([3, 3], [3, 4]),  # the diagonal, the headers, and no 0
        _grid([7, 15], [15, 7]),  # 9 is a digit, and 10 is none
        _grid([11, 6], [6, 11], {(1, 2): 1}),  # a given digit
        _grid([4, 4], [4, 4]),  # no digit twice in a line
        _grid([3, 5], [4, 17]),  # no solution
        _grid([9, 10, 12], [6, 12, 13]),  # six solutions, and a sum that is also the product
        _grid([15, 54, 17], [54, 15, 135], {(3, 1): 5}),
        _grid([210, 16, 15], [60, 35, 18]),
        _grid([16, 22, 20], [19, 21, 18]),  # distinct in rows alone, or in columns alone
        _grid([18, 20, 112, 18], [15, 96, 120, 25], {(1, 1): 8, (3, 4): 5}),  # the whole diagonal
        _grid([20, 19, 22, 504], [1512, 576, 20, 14], {(1, 1): 4, (4, 3): 3}),
        # Filled grids: a right one, and one that breaks each rule alone, as late as it can.
        _filled("123 415 671", [11, 14, 15], [6, 10, 42]),
        _filled("123 415 678", [11, 14, 120], [6, 10, 336]),
        _filled("123 415 661", [11, 12, 15], [6, 10, 36]),
        _filled("123 413 671", [11, 14, 9], [6, 8, 42]),
        _filled("123 415 671", [11, 14, 16], [6, 10, 42]),
        _filled("123 415 671", [11, 14, 15], [6, 10, 43]),
        _filled("2.. .2. ..3", [6, 6, 6], [6, 6, 6]),  # givens that break the diagonal
        _filled("98765 19.34 219.3 3219. .3219", [19, 432, 25, 26, 3780], [35, 648, 22, 378, 19]),
        _filled(_NINE, [45, 362880] * 4 + [45], [362880, 45] * 4 + [362880]),
    ]


def _filled(digits: str, columns: list[int], rows: list[int]) -> HeaderGrid:
    cells = ((i, j, d) for i, row in enumerate(digits.split(), 1) for j, d in enumerate(row, 1))
    return _grid(columns, rows, {(i, j): int(digit) for i, j, digit in cells if digit != "."})


def _grid(columns: list[int], rows: list[int], given: dict[Place, int] | None = None) -> HeaderGrid:
    digits, index = given or {}, range(1, len(rows) + 1)
    lines = ([rows[i - 1], *(digits.get((i, j)) for j in index)] for i in index)
    return HeaderGrid([[0, *columns], *lines])
