"""A board as the facts that asp/xoxo.lp takes."""

from __future__ import annotations

import re

from pylogic.logic.terms import Term
from pylogic.puzzles.xoxo.for_engines import given_facts
from pylogic.puzzles.xoxo.formats.board import VOCABULARY
from pylogic.puzzles.xoxo.instance import Xoxo
from pylogic.puzzles.xoxo.pieces import EMPTY, HEIGHT, PIECES, PLACES, WIDTH
from pylogic.text.facts import read_facts, write_facts
from pylogic.text.lines import quoted

# Without it, the empty board would be an empty file.
_NAME = Term("puzzle", ("xoxo",))
_OURS = re.compile(
    r"^[^%\n]*?\b(?:puzzle\(\s*xoxo\s*\)|given\(\s*\d+\s*,\s*\d+\s*,\s*[A-Za-z])", re.MULTILINE
)


def recognises(text: str) -> bool:
    return bool(_OURS.search(text))


def read(text: str) -> list[list[str]]:
    rows = [[EMPTY] * WIDTH for _ in range(HEIGHT)]
    for line, fact in read_facts(text, VOCABULARY):
        shown = quoted(str(fact))
        match fact:
            case Term("given", (int(r), int(c), str(name))) if name in map(str.lower, PIECES):
                if (r, c) not in PLACES:
                    raise line.error(f"{shown} is off the board: rows are 0-4, columns 0-9")
                if rows[r][c] not in (EMPTY, name.upper()):
                    raise line.error(f"{shown} is a cell that piece {rows[r][c]} has already")
                rows[r][c] = name.upper()
            case _ if fact != _NAME:
                pieces = " ".join(PIECES).lower()
                raise line.error(f"{shown} is not given(Row,Column,Piece), with one of {pieces}")
    return rows


def write(board: Xoxo) -> str:
    return write_facts([_NAME, *given_facts(board)])
