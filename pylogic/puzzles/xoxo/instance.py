"""An IQ XOXO board and its solution, and the text that shows them."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from pylogic.core.errors import InvalidPuzzle
from pylogic.puzzles.base import Puzzle, Solution
from pylogic.puzzles.common import as_list, is_blank, painter
from pylogic.puzzles.xoxo.pieces import (
    EMPTY,
    HEIGHT,
    PIECES,
    WIDTH,
    Place,
    mark_at,
    piece_fault,
    place_name,
    places_by_letter,
)
from pylogic.text.lines import quoted

# An IQ XOXO board and its solution.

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


# The board as text: every piece outlined, and in each cell its letter and its mark.

# By the lines that meet there: 1 up, 2 down, 4 left, 8 right.
_JUNCTIONS = " │││─╯╮┤─╰╭├─┴┬┼"
_IN_ASCII = " |||-+++-+++-+++"
_MARKS_IN_A_LINE = 4
_OUTSIDE = ""
_BOLD, _DIM, _REVERSE = "1", "2", "7"


def as_text(
    value: Xoxo | XoxoSolution,
    /,
    *,
    marked: frozenset[Place] = frozenset(),
    colour: bool = False,
    marks: Mapping[Place, frozenset[str]] | None = None,
) -> str:
    """Marked places stand in brackets. A cell with pencil `marks` lists them, in a box of its own.

    In colour, pieces are filled, and given ones are bold.
    """
    given = value.puzzle.rows if isinstance(value, XoxoSolution) else value.rows
    pencilled = {place: _in_lines(letters) for place, letters in (marks or {}).items()}
    room = _MARKS_IN_A_LINE if pencilled else 2
    depth = max([1, *map(len, pencilled.values())])

    def at(r: int, c: int) -> str:
        if (r, c) in pencilled:
            return str((r, c))  # unlike any neighbour
        return value.rows[r][c] if 0 <= r < HEIGHT and 0 <= c < WIDTH else _OUTSIDE

    paint = painter(colour)

    def between(letter: str, other: str, line: str) -> str:
        return paint(" " * len(line), _fill(letter)) if letter == other else line

    def junction(r: int, c: int) -> str:
        nw, ne, sw, se = at(r - 1, c - 1), at(r - 1, c), at(r, c - 1), at(r, c)
        lines = (nw != ne) + 2 * (sw != se) + 4 * (nw != sw) + 8 * (ne != se)
        return _JUNCTIONS[lines] if lines else paint(" ", _fill(se))

    def cell(r: int, c: int, line: int) -> str:
        texts = pencilled.get((r, c), [(at(r, c) + mark_at((r, c)).lower()).center(room)])
        text = "".join(texts[line : line + 1]).ljust(room)
        style = _cell_style(value.rows, given, (r, c))
        if (r, c) in marked:
            return paint(f"[{text}]", f"{style};{_REVERSE}")
        return paint(f" {text} ", style)

    lines = []
    for r in range(HEIGHT + 1):
        edges = [between(at(r - 1, c), at(r, c), "─" * (room + 2)) for c in range(WIDTH)]
        lines.append("".join(junction(r, c) + edge for c, edge in enumerate([*edges, ""])))
        for n in range(depth if r < HEIGHT else 0):
            cells = [between(at(r, c - 1), at(r, c), "│") + cell(r, c, n) for c in range(WIDTH)]
            lines.append("".join(cells) + "│")
    return _printable("\n".join(lines))


def _printable(text: str) -> str:
    """On Windows, Python's output to a pipe or a file has an encoding without these lines."""
    try:
        _JUNCTIONS.encode(getattr(sys.stdout, "encoding", None) or "utf-8")
    except UnicodeEncodeError:
        return text.translate(str.maketrans(_JUNCTIONS, _IN_ASCII))
    return text


def _in_lines(letters: frozenset[str]) -> list[str]:
    word = "".join(letter for letter in PIECES if letter in letters)
    return [word[at : at + _MARKS_IN_A_LINE] for at in range(0, len(word), _MARKS_IN_A_LINE)]


def _cell_style(rows: Rows, given: Rows, place: Place) -> str:
    r, c = place
    if rows[r][c] == EMPTY:
        return _DIM
    return _fill(rows[r][c]) + f";{_BOLD}" * (given[r][c] != EMPTY)


def _fill(letter: str) -> str:
    if letter not in PIECES:
        return ""
    piece = PIECES[letter]
    ink = "255;255;255" if piece.is_dark else "0;0;0"
    return f"48;2;{';'.join(map(str, piece.rgb))};38;2;{ink}"
