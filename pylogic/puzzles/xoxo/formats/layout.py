"""Finding the board among rows of text: below its titles, lying or upright."""

from __future__ import annotations

from collections.abc import Sequence

from pylogic.errors import InvalidPuzzle
from pylogic.puzzles.text import Line, quoted
from pylogic.puzzles.xoxo.pieces import EMPTY, HEIGHT, PIECES, WIDTH

_DASH = "-"  # An empty cell in a board, but also what underlines a title.


def board_among(rows: list[Line]) -> list[Line]:
    """Five rows of ten cells or ten of five, each cell a letter, a digit or EMPTY."""
    lengths = [len(row.text) for row in rows]
    upright = lengths.count(HEIGHT) > max(lengths.count(WIDTH), HEIGHT)
    height, width = (WIDTH, HEIGHT) if upright else (HEIGHT, WIDTH)
    board = rows[_title_lines(rows, height, width) :]
    for row in board:
        _check_row(row, width)
    if not board:
        raise InvalidPuzzle("there is no board here: write five rows of ten cells")
    if len(board) != height:
        raise board[min(height, len(board) - 1)].error(
            f"a board has {height} rows of {width} cells, but this one has {len(board)}"
        )
    return [Line(row.number, row.text.replace(_DASH, EMPTY)) for row in board]


def looks_like_a_board(rows: list[Line]) -> bool:
    """Digits do not count here, since the other puzzles are made of them."""
    wordy = [row for row in rows if _is_row(row) and not any(map(str.isdigit, row.text))]
    return len(wordy) >= HEIGHT - 1


def turns(upright: Sequence[str]) -> list[list[str]]:
    """An upright board laid down clockwise, and anticlockwise."""
    columns = ["".join(column) for column in zip(*upright, strict=True)]
    return [[column[::-1] for column in columns], columns[::-1]]


def _title_lines(rows: list[Line], height: int, width: int) -> int:
    """How many rows are only titles. What could be a surplus or mistyped row is never skipped."""
    above, below = rows[:-height], rows[-height:]
    known = {*PIECES, EMPTY, *"".join(row.text for row in below if _is_row(row)).upper()}
    another_board = sum(map(_is_row, above)) >= HEIGHT - 1

    def is_title(index: int, row: Line) -> bool:
        if index >= len(above):
            return index == 0 and abs(len(row.text) - width) > 1 and EMPTY not in row.text
        if _is_row(row) and (another_board or EMPTY * 2 in row.text):
            return False
        return len(row.text) < width - 1 or not known.issuperset(row.text.upper())

    return next((i for i, row in enumerate(rows) if not is_title(i, row)), len(rows))


def _is_row(row: Line) -> bool:
    return len(row.text) in (HEIGHT, WIDTH) and all(map(_is_cell, row.text))


def _is_cell(character: str) -> bool:
    return character.isalnum() or character in (EMPTY, _DASH)


def _check_row(row: Line, width: int) -> None:
    for character in row.text:
        if not _is_cell(character):
            raise row.error(f"{quoted(character)} is neither a letter nor {EMPTY!r}, an empty cell")
    if len(row.text) != width:
        raise row.error(f"the row {quoted(row.text)} has {len(row.text)} cells, not {width}")
