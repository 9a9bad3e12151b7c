"""The text forms of an IQ XOXO board.

Text is cut into rows of cells (`rows`), the rows are taken for a `board`, and its letters for
pieces (`lettering`). ASP facts (`lp`) name their cells and pieces outright.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from pylogic.logic.errors import InvalidPuzzle
from pylogic.puzzles.arguments import main_field
from pylogic.puzzles.xoxo.checker import violations
from pylogic.puzzles.xoxo.formats import lp
from pylogic.puzzles.xoxo.formats.board import VOCABULARY, board_among, looks_like_a_board, turns
from pylogic.puzzles.xoxo.formats.lettering import with_standard_letters
from pylogic.puzzles.xoxo.formats.rows import in_list, in_text
from pylogic.puzzles.xoxo.instance import Xoxo, XoxoSolution
from pylogic.puzzles.xoxo.pieces import EMPTY, PIECES, WIDTH, piece_fault, places_by_letter
from pylogic.text.lines import Line, refuse_surplus
from pylogic.text.lists import has_list, query_text, read_list
from pylogic.text.titles import Vocabulary

WRITERS = {
    "text": lambda board: "\n".join(board.rows),
    "line": lambda board: "/".join(board.rows),
    "prolog": lambda board: query_text(
        "Rows", (row.lower().replace(EMPTY, "_") for row in board.rows), "xoxo_solution(Rows)"
    ),
    "asp": lp.write,
}

_NAMED = re.compile(r"\bxoxo_(?:solution|constraints)\(|\bXoxo\(")
_RUN_OF_CELLS = re.compile(f"[{''.join(PIECES)}./]{{{2 * WIDTH}}}", re.IGNORECASE)
_MOST_WORDS_AND_SIGNS = 20_000  # Far past a picture, or a sheet with many empty rows.
_GLANCE = 10_000  # characters: enough for a board, while other puzzles' files can be large


def read(text: str) -> Xoxo:
    _refuse_surplus(text)
    if lp.recognises(text):
        return Xoxo(lp.read(text))
    rows = with_standard_letters(board_among(_rows(text)))
    if len(rows[0].text) != WIDTH:
        return _turned(rows)
    board = [row.text for row in rows]
    for letter, places in places_by_letter(board).items():
        if fault := piece_fault(letter, places):
            raise rows[places[0][0]].error(fault)
    return Xoxo(board)


def read_solution(puzzle: Xoxo, text: str, /) -> XoxoSolution:
    _refuse_surplus(text)
    if lp.recognises(text):
        return XoxoSolution(puzzle, lp.read(text))
    rows = board_among(_rows(text))
    try:
        board = [row.text for row in with_standard_letters(rows)]
    except InvalidPuzzle:
        # In standard letters, a wrong shape is a wrong answer, for the checker to describe.
        board = [row.text.upper() for row in rows]
        if not set("".join(board)) <= {*PIECES, EMPTY}:
            raise
    readings = [board] if len(board[0]) == WIDTH else turns(board)
    solutions = [XoxoSolution(puzzle, reading) for reading in readings]
    return min(solutions, key=lambda solution: len(violations(puzzle, solution)))


def recognises(text: str, /) -> bool:
    if lp.recognises(text) or _NAMED.search(text) or _RUN_OF_CELLS.search(text):
        return True
    try:
        return looks_like_a_board(_rows(text[:_GLANCE]))
    except InvalidPuzzle:
        return False


def vocabulary(options: Mapping[str, Any], /) -> Vocabulary:
    return VOCABULARY


def to_data(value: Xoxo | XoxoSolution, /) -> dict[str, Any]:
    return {"rows": list(value.rows)}


def from_data(data: Mapping[str, Any], /) -> Xoxo:
    return Xoxo(main_field(data, "an XOXO board", "rows"))


def solution_from_data(puzzle: Xoxo, data: Mapping[str, Any], /) -> XoxoSolution:
    return XoxoSolution(puzzle, main_field(data, "an XOXO board", "rows"))


def _refuse_surplus(text: str) -> None:
    refuse_surplus(text, _MOST_WORDS_AND_SIGNS, "this is far more than one board")


def _rows(text: str) -> list[Line]:
    return list(in_list(read_list(text, VOCABULARY))) if has_list(text) else in_text(text)


def _turned(upright: list[Line]) -> Xoxo:
    """The two ways to lay the board down are a half turn apart, which swaps its X and O."""
    boards = set()
    for rows in turns([row.text for row in upright]):
        if not any(piece_fault(*piece) for piece in places_by_letter(rows).items()):
            boards.add(Xoxo(rows))
    if not boards:
        raise upright[0].error(
            "the board is upright, and whichever way it is turned, "
            "the marks of some piece do not match"
        )
    if len(boards) > 1:
        raise upright[0].error(
            "the board is upright, and the marks of these pieces match whichever way it is "
            "turned: write it as five rows of ten, with an X at the top left"
        )
    return boards.pop()
