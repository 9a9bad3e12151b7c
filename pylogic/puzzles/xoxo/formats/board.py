"""Finding the board among rows of text: below its titles, lying or upright."""

from __future__ import annotations

import re
from collections.abc import Sequence, Set

from pylogic.logic.errors import InvalidPuzzle
from pylogic.puzzles.xoxo.formats.rows import written_rows
from pylogic.puzzles.xoxo.pieces import EMPTY, HEIGHT, PIECE_SIZE, PIECES, WIDTH
from pylogic.text.lines import Line, quoted
from pylogic.text.titles import Vocabulary, below_title

_DASH = "-"  # An empty cell in a board, but also what underlines a title.
_STANDARD = frozenset([*PIECES, EMPTY])
_RUN = re.compile(r"\.\.|([^\W\d])\1\1")


def _holds_cells(line: str) -> bool:
    try:
        rows = written_rows(line)
    except InvalidPuzzle:  # a damaged row of the picture
        return True
    is_board = sum(map(_is_row, rows)) >= HEIGHT - 1
    return is_board or any(_could_be_row(row, _STANDARD, WIDTH) for row in rows)


VOCABULARY = Vocabulary(is_cell=lambda _word: False, claims=_holds_cells)


def board_among(rows: list[Line]) -> list[Line]:
    """Five rows of ten cells or ten of five, each cell a letter, a digit or EMPTY."""
    lengths = [len(row.text) for row in rows]
    upright = lengths.count(HEIGHT) > max(lengths.count(WIDTH), HEIGHT)
    height, width = (WIDTH, HEIGHT) if upright else (HEIGHT, WIDTH)
    board = below_title(rows, _vocabulary_of(rows, height, width))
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


def _vocabulary_of(rows: list[Line], height: int, width: int) -> Vocabulary:
    """A whole board shows which letters are its own, and how many rows there are to spare."""
    above, last = rows[:-height], rows[-height:]
    known = {*_STANDARD, *"".join(row.text for row in last if _is_row(row)).upper()}
    needed = {row.text for row in last if abs(len(row.text) - width) <= 1 or EMPTY in row.text}
    if sum(map(_is_row, above)) >= HEIGHT - 1:  # another board
        needed.update(row.text for row in above if _is_row(row))
    return VOCABULARY._replace(
        claims=lambda text: text in needed or _could_be_row(Line(0, text), known, width)
    )


def _could_be_row(row: Line, known: Set[str], width: int) -> bool:
    """Even a mistyped one, as `IIIII` is. `Input` and `Thinking...` are words."""
    text = row.text.upper()
    if set(text) <= known:
        is_doubled = re.search(r"(.)\1", text) is not None
        return len(text) >= width - 1 or (len(text) >= PIECE_SIZE and is_doubled)
    return bool(_RUN.search(text) if _is_row(row) else re.search(r"\.{4}(?:.*\w|\.)", text))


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
