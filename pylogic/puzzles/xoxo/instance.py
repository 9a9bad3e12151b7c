"""An IQ XOXO board and its solution."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from pylogic.logic.errors import InvalidPuzzle
from pylogic.puzzles.arguments import as_list, is_blank
from pylogic.puzzles.base import Puzzle, Solution
from pylogic.puzzles.xoxo.pieces import (
    EMPTY,
    HEIGHT,
    PIECES,
    WIDTH,
    piece_fault,
    place_name,
    places_by_letter,
)
from pylogic.text.lines import quoted

Rows = tuple[str, ...]
RowsLike = Iterable[Iterable[str | None]]

_CELLS = frozenset([*PIECES, EMPTY])


@dataclass(frozen=True, init=False)
class Xoxo(Puzzle["XoxoSolution"]):
    """Five rows of ten piece letters, with "." for an empty cell. `Xoxo()` is the empty board.

    A piece is given whole or not at all, on marks that match its own.
    """

    rows: Rows

    def __init__(self, rows: RowsLike = (EMPTY * WIDTH,) * HEIGHT) -> None:
        board = board_rows(rows)
        for letter, places in places_by_letter(board).items():
            if fault := piece_fault(letter, places):
                raise InvalidPuzzle(fault)
        object.__setattr__(self, "rows", board)


@dataclass(frozen=True, init=False)
class XoxoSolution(Solution):
    """A filled board."""

    puzzle: Xoxo = field(compare=False, repr=False)
    rows: Rows

    def __init__(self, puzzle: Xoxo, rows: RowsLike) -> None:
        object.__setattr__(self, "puzzle", puzzle)
        object.__setattr__(self, "rows", board_rows(rows))


def board_rows(rows: object) -> Rows:
    """Five strings of ten capitals or dots, from strings or from lists of letters and None."""
    if isinstance(rows, str):
        raise InvalidPuzzle("a board is a list of five rows; Xoxo.parse reads one from text")
    listed = as_list(rows, "a board", "a list of rows")
    if len(listed) != HEIGHT:
        raise InvalidPuzzle(f"a board has {HEIGHT} rows, not {len(listed)}")
    return tuple([_row(r, row) for r, row in enumerate(listed)])


def _row(r: int, row: object) -> str:
    if type(row) is str and len(row) == WIDTH and _CELLS.issuperset(row):
        return row
    cells = row if isinstance(row, str) else as_list(row, f"row {r + 1}", "a string or a list")
    if len(cells) != WIDTH:
        raise InvalidPuzzle(f"row {r + 1} has {len(cells)} cells, not {WIDTH}")
    return "".join(_cell(r, c, cell) for c, cell in enumerate(cells))


def _cell(r: int, c: int, cell: object) -> str:
    if is_blank(cell):
        return EMPTY
    if isinstance(cell, str) and cell.isascii() and cell.upper() in _CELLS:
        return cell.upper()
    raise InvalidPuzzle(
        f"{place_name((r, c))} is {quoted(cell)}, not {EMPTY!r} or one of {' '.join(PIECES)}"
        " (Xoxo.parse reads letters of your own)"
    )
