"""Telling which piece each of the user's letters stands for, by its shape."""

from __future__ import annotations

from collections import Counter

from pylogic.logic.errors import InvalidPuzzle
from pylogic.puzzles.xoxo.pieces import (
    EMPTY,
    PIECE_SIZE,
    PIECES,
    piece_shaped,
    place_name,
    places_by_letter,
)
from pylogic.text.lines import Line


def with_standard_letters(rows: list[Line]) -> list[Line]:
    """The same rows, lying or upright, with every piece under its standard letter."""
    board = _case_folded([row.text for row in rows])
    found = places_by_letter(board)

    def error(letter: str, cause: str) -> InvalidPuzzle:
        first = found[letter][0]
        return rows[first[0]].error(f"piece {letter} (from {place_name(first)}) {cause}")

    letter_of: dict[str, str] = {}
    for letter, places in found.items():
        if len(places) != PIECE_SIZE:
            raise error(letter, _wrong_size(len(places)))
        piece = piece_shaped(places)
        if piece is None:
            raise error(letter, "has the wrong shape: it is none of the ten pieces")
        if piece in letter_of:
            twin = letter_of[piece]
            odd, other = (twin, letter) if letter == piece else (letter, twin)
            raise error(odd, f"has the same shape as piece {other}, but the toy has only one")
        letter_of[piece] = letter
    if slip := _likely_slip(letter_of):
        raise error(
            letter_of[slip],
            f"has the wrong shape: that of piece {slip}. Correct its cells, or call it {slip}",
        )
    standard = str.maketrans({letter: piece for piece, letter in letter_of.items()})
    return [
        Line(row.number, text.translate(standard)) for row, text in zip(rows, board, strict=True)
    ]


def _likely_slip(letter_of: dict[str, str]) -> str | None:
    """A piece that bears another's standard letter, unless the letters are plainly the user's own.

    One cell astray turns an L into a Y, but someone who goes by colours calls the T "Y". So the
    other pieces vote: the letters are the user's own if most of those are not standard either.
    """
    renamed = [piece for piece, letter in letter_of.items() if letter != piece]
    if len(renamed) - 1 > len(letter_of) - len(renamed):
        return None
    return next((piece for piece in renamed if letter_of[piece] in PIECES), None)


def _case_folded(board: list[str]) -> list[str]:
    """In capitals, except where a letter's two cases each cover a whole piece."""
    counts = Counter("".join(board))
    capitals = {
        letter: capital
        for letter in counts
        if len(capital := letter.upper()) == 1
        and not counts[letter] == counts[capital] == PIECE_SIZE
    }
    return [row.translate(str.maketrans(capitals)) for row in board]


def _wrong_size(size: int) -> str:
    cause = f"covers {size} cell{'s' * (size > 1)}, not {PIECE_SIZE}"
    if size >= 2 * PIECE_SIZE:
        cause += f": each piece needs a letter of its own, and an empty cell is {EMPTY!r}"
    return cause
