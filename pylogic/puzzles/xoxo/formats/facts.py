"""A board as the facts that asp/xoxo.lp takes."""

from __future__ import annotations

import re

from pylogic.puzzles.facts import numbered_facts, write_facts
from pylogic.puzzles.text import Line, quoted
from pylogic.puzzles.xoxo.encoding import given_facts
from pylogic.puzzles.xoxo.instance import Xoxo
from pylogic.puzzles.xoxo.pieces import EMPTY, HEIGHT, PIECES, PLACES, WIDTH
from pylogic.terms import Term

# Without it, the empty board would be an empty file.
_NAME = Term("puzzle", ("xoxo",))
_OURS = re.compile(
    r"^[^%\n]*?\b(?:puzzle\(\s*xoxo\s*\)|given\(\s*\d+\s*,\s*\d+\s*,\s*[A-Za-z])", re.MULTILINE
)


def recognises(text: str) -> bool:
    return bool(_OURS.search(text))


def read(text: str) -> list[list[str]]:
    rows = [[EMPTY] * WIDTH for _ in range(HEIGHT)]
    for number, fact in numbered_facts(text):
        line = Line(number, quoted(str(fact)))
        match fact:
            case Term("given", (int(r), int(c), str(name))) if name in map(str.lower, PIECES):
                if (r, c) not in PLACES:
                    raise line.error(f"{line.text} is off the board: rows are 0-4, columns 0-9")
                if rows[r][c] not in (EMPTY, name.upper()):
                    raise line.error(f"{line.text} is a cell that piece {rows[r][c]} has already")
                rows[r][c] = name.upper()
            case _ if fact != _NAME:
                pieces = " ".join(PIECES).lower()
                raise line.error(
                    f"{line.text} is not given(Row,Column,Piece), with one of {pieces}"
                )
    return rows


def write(board: Xoxo) -> str:
    return write_facts([_NAME, *given_facts(board)])
