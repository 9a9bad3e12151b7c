"""A header grid and its solution, and the table that shows them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from pylogic.core.errors import InvalidPuzzle
from pylogic.puzzles.base import Puzzle, Solution
from pylogic.puzzles.common import as_list, is_blank, painter, whole_number
from pylogic.text.lines import quoted

# A header grid and its solution.

Rows = tuple[tuple[int | None, ...], ...]
Place = tuple[int, int]

DIGITS = range(1, 10)
MAX_SIZE = 9
MAX_NUMERALS = 1000  # Python refuses to print integers that are a few times longer.
_TOO_LARGE = 10**MAX_NUMERALS


class InvalidRow(InvalidPuzzle):
    """A fault in `rows[index]`, which a reader of text can trace to its line."""

    index: int


@dataclass(frozen=True, init=False)
class HeaderGrid(Puzzle["GridSolution"]):
    """A header row, then n rows of a header and n cells. A blank is None; the corner is ignored.

    >>> HeaderGrid([[0, 36, 11], [28, None, None], [36, None, None]]).size
    2
    """

    rows: Rows

    def __init__(self, rows: Iterable[Iterable[int | None]]) -> None:
        square = square_rows(rows)
        for i, row in enumerate(square):
            for j, value in enumerate(row):
                if (i, j) != (0, 0):
                    _check_clue((i, j), value)
        object.__setattr__(self, "rows", square)

    @property
    def size(self) -> int:
        """The number of cells in a line, without its header."""
        return len(self.rows) - 1


@dataclass(frozen=True, init=False)
class GridSolution(Solution):
    """A filled grid, shaped like its puzzle."""

    puzzle: HeaderGrid = field(compare=False, repr=False)
    rows: Rows

    def __init__(self, puzzle: HeaderGrid, rows: Iterable[Iterable[int | None]]) -> None:
        object.__setattr__(self, "puzzle", puzzle)
        object.__setattr__(self, "rows", square_rows(rows))


def place_name(place: Place) -> str:
    match place:
        case 0, 0:
            return "the corner"
        case 0, j:
            return f"the header of column {j}"
        case i, 0:
            return f"the header of row {i}"
    return f"row {place[0]}, column {place[1]}"


def square_rows(rows: object) -> Rows:
    """Rows of whole numbers and blanks as tuples, with 0 in the corner."""
    listed = as_list(rows, "a grid", "a list of rows")
    table = [as_list(row, _row_name(i)) for i, row in enumerate(listed)]
    _check_square(table)
    numbers = [[_number((i, j), x) for j, x in enumerate(row)] for i, row in enumerate(table)]
    numbers[0][0] = 0
    return tuple(map(tuple, numbers))


def _check_square(table: list[list[Any]]) -> None:
    if len(table) < 2:
        raise InvalidPuzzle("a grid needs a header row and at least one row below it")
    width = len(table[0])
    for i, row in enumerate(table):
        if len(row) != width:
            raise _fault(
                i, f"the grid is ragged: row {i} is {len(row)} long, the header row {width}"
            )
    if len(table) != width:
        shape = f"{len(table) - 1} high and {max(width - 1, 0)} wide"
        index = min(width, len(table) - 1)
        raise _fault(index, f"the grid is not square: it is {shape}, without its headers")
    if width - 1 > MAX_SIZE:
        raise InvalidPuzzle(
            f"the grid is {width - 1} x {width - 1}, but nine digits fill at most 9 x 9"
        )


def _number(place: Place, value: Any) -> int | None:
    if type(value) is int and abs(value) < _TOO_LARGE:  # every cell of an engine's answer
        return value
    if is_blank(value):
        return None
    number = whole_number(value)
    if number is None:
        raise _fault(place[0], f"{place_name(place)} is {quoted(value)}, not a whole number")
    if abs(number) >= _TOO_LARGE:
        raise _fault(place[0], f"{place_name(place)} is over {MAX_NUMERALS} digits long")
    return number


def _check_clue(place: Place, value: int | None) -> None:
    if 0 not in place:
        if value is None or value in DIGITS:
            return
        cause = f"is {quoted(value)}, but a cell is a digit from 1 to 9 or blank"
    elif value is None:
        cause = "is blank, but every line needs a header"
    elif value < 1:
        cause = f"is {quoted(value)}, but a sum or product of digits is at least 1"
    else:
        return
    raise _fault(place[0], f"{place_name(place)} {cause}")


def _row_name(index: int) -> str:
    return f"row {index}" if index else "the header row"


def _fault(index: int, message: str) -> InvalidRow:
    error = InvalidRow(message)
    error.index = index
    return error


# The header table, as prolog/solve.pl prints it.

_BOLD, _DIM, _FOUND, _MARKED = "1", "2", "36", "1;30;43"


def as_text(
    value: HeaderGrid | GridSolution,
    /,
    *,
    marked: frozenset[Place] = frozenset(),
    colour: bool = False,
    marks: Mapping[Place, frozenset[int]] | None = None,
) -> str:
    """Marked places stand in brackets, and pencil `marks` in braces.

    In colour, clues are bold and found digits cyan.
    """
    clues = value.puzzle.rows if isinstance(value, GridSolution) else value.rows
    texts = [["_" if cell is None else str(cell) for cell in row] for row in value.rows]
    texts[0][0] = ""
    for (i, j), digits in (marks or {}).items():
        texts[i][j] = "{" + "".join(map(str, sorted(digits))) + "}"
    first = max(len(row[0]) for row in texts)
    other = max(len(text) for row in texts for text in row[1:])
    widths = [first] + [other] * (len(texts) - 1)
    paint = painter(colour)

    def entry(i: int, j: int) -> str:
        text = texts[i][j]
        padding = " " * (widths[j] - len(text))
        if (i, j) in marked:
            return padding + paint(f"[{text}]", _MARKED)
        if value.rows[i][j] is None:
            return padding + paint(f" {text} ", _DIM)
        is_clue = len(clues) == len(texts) and clues[i][j] is not None
        return padding + paint(f" {text} ", _BOLD if is_clue else _FOUND)

    bar = paint("|", _DIM)
    rule = paint("".join("-" * (width + 2) + "+" for width in widths), _DIM)
    places = range(len(texts))
    return "\n".join("".join(entry(i, j) + bar for j in places) + "\n" + rule for i in places)
