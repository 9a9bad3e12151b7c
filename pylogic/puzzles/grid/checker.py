"""The rules of the header grid, checked by plain arithmetic."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import prod

from pylogic.puzzles.grid.instance import (
    DIGITS,
    GridSolution,
    HeaderGrid,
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
    faults = [*_cell_faults(puzzle.rows, solution.rows), *_diagonal_faults(solution.rows)]
    columns = tuple(zip(*solution.rows, strict=True))
    for i in range(1, size + 1):
        faults += _line_faults(f"row {i}", puzzle.rows[i][0], solution.rows[i][1:])
    for j in range(1, size + 1):
        faults += _line_faults(f"column {j}", puzzle.rows[0][j], columns[j][1:])
    return faults


def operations(header: int | None, cells: Sequence[int | None]) -> str:
    """How a line meets its header: "+", "x", both or neither."""
    digits = [cell for cell in cells if cell is not None]
    if len(digits) < len(cells):
        return ""
    return "+" * (sum(digits) == header) + "x" * (prod(digits) == header)


def _is_body(rows: Sequence[object], size: int) -> bool:
    return len(rows) == size and all(isinstance(r, list | tuple) and len(r) == size for r in rows)


def _cell_faults(clues: Rows, rows: Rows) -> Iterator[str]:
    for i, (clue_row, row) in enumerate(zip(clues, rows, strict=True)):
        for j, (clue, value) in enumerate(zip(clue_row, row, strict=True)):
            if value is None and ((i and j) or clue is not None):
                yield f"{place_name((i, j))} is blank"
            elif clue is not None and value != clue:
                yield f"{place_name((i, j))} is {value}, but the puzzle gives {clue}"
            elif i and j and value not in DIGITS:
                yield f"{place_name((i, j))} is {value}, not a digit from 1 to 9"


def _diagonal_faults(rows: Rows) -> Iterator[str]:
    digits = {row[i] for i, row in enumerate(rows) if i} - {None}
    if len(digits) > 1:
        yield f"the diagonal holds {', '.join(sorted(map(str, digits)))}, not one digit throughout"


def _line_faults(name: str, header: int | None, cells: Sequence[int | None]) -> Iterator[str]:
    digits = [cell for cell in cells if cell is not None and cell in DIGITS]
    if len(set(digits)) < len(digits):
        for digit in sorted({digit for digit in digits if digits.count(digit) > 1}):
            yield f"{name} holds {digit} more than once"
    if header is not None and len(digits) == len(cells) and not operations(header, digits):
        yield (
            f"{name} has sum {sum(digits)} and product {prod(digits)}, but its header is {header}"
        )
