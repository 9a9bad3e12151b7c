"""A proposed solution, as typed by hand or as a solver printed it."""

from __future__ import annotations

import re

from pylogic.errors import InvalidPuzzle
from pylogic.puzzles.icosoku.check import as_solution
from pylogic.puzzles.icosoku.formats import sniffing
from pylogic.puzzles.icosoku.formats.items import items_of, read_tiles, read_tiles_on_faces
from pylogic.puzzles.icosoku.formats.reading import read
from pylogic.puzzles.icosoku.instance import IcoSoKu, IcoSoKuSolution
from pylogic.puzzles.icosoku.terminal import HEADINGS
from pylogic.puzzles.icosoku.toy import least_turn
from pylogic.puzzles.text import Line

_TABLE_HEADING = "(?m)^[ \t]*+" + r" *\| *".join(HEADINGS)
_AUTHORS_LINE = r"Put tile (\([\d, ]*+\)) on face corresponding to pegs [\d, ]*+\(face (\w+)\)\.?"


def read_solution(puzzle: IcoSoKu, text: str) -> IcoSoKuSolution:
    text = re.sub(_AUTHORS_LINE, r"\2 = \1", text)
    bare = sniffing.without_comments(text)
    if re.search(r"\b(?:dots|put)\(", bare):
        from pylogic.puzzles.icosoku.formats import asp

        return as_solution(puzzle, asp.read_answer(text))
    is_program = sniffing.form_of(sniffing.without_title(text)) != "text"
    if is_program or re.search(r"(?i)\bplaced[ \t]*+:", bare):
        return as_solution(puzzle, read(text).placed)
    items = items_of(_as_entries(text))
    if not items:
        raise InvalidPuzzle("the text holds no solution")
    if items[0].is_number:
        return as_solution(puzzle, read_tiles(items, len(puzzle.faces)))
    laid = read_tiles_on_faces(items)
    if all(vertex == vertex.lower() for vertex in puzzle.pegs):
        folded = {(u.lower(), v.lower(), w.lower()): dots for (u, v, w), dots in laid.items()}
        laid = folded if len(folded) == len(laid) else laid
    return as_solution(puzzle, laid)


def _as_entries(text: str) -> str:
    """The text as `face = dots` entries or as bare tiles, line for line."""
    if heading := re.search(_TABLE_HEADING, text):
        above = text.count("\n", 0, heading.start()) + 1
        rows = (Line(n, row) for n, row in enumerate(text.split("\n")[above:], above + 1))
        return "\n" * above + "\n".join(map(_table_entry, rows))
    text = re.sub(r"(?m)^[-=]{10}[ \t]*+$", "", text)  # MiniZinc's rules
    text = sniffing.without_title(text)
    return re.sub(r"\A(\s*+)Tiles[ \t]*+=", r"\1", text).rstrip().removesuffix(".")  # Prolog's


def _table_entry(row: Line) -> str:
    if not row.text.strip(" \t-+"):
        return ""
    cells = re.sub(r"\((?:pinned|placed)\)[\s*]*+$|\*\s*+$", "", row.text).rsplit("|", 3)
    if len(cells) != len(HEADINGS):
        raise row.error(f"a row of the table has {len(HEADINGS)} columns")
    face, _, tile, dots = cells
    named, laid = (read_tiles(items_of(cell, row.number), 1) for cell in (tile, dots))
    if list(map(least_turn, named)) != list(map(least_turn, laid)):
        raise row.error(f"the dots {dots.strip()} are no turn of tile {tile.strip()}")
    return f"{face} = {dots}"
