"""A proposed solution, as typed by hand or as a solver printed it."""

from __future__ import annotations

import re

from pylogic.logic.errors import InvalidPuzzle
from pylogic.puzzles.icosoku.checker import as_solution
from pylogic.puzzles.icosoku.instance import IcoSoKu, IcoSoKuSolution
from pylogic.puzzles.icosoku.reading import for_authors
from pylogic.puzzles.icosoku.reading.forms import bare, describe, form_of
from pylogic.puzzles.icosoku.reading.items import items_of, read_tiles, read_tiles_on_faces
from pylogic.puzzles.icosoku.reading.sections import split_off_table
from pylogic.puzzles.icosoku.reading.vocabulary import vocabulary_of
from pylogic.text.titles import without_title

_AUTHORS_LINE = r"Put tile (\([\d, ]*+\)) on face corresponding to pegs [\d, ]*+\(face (\w+)\)\.?"
_RULE_OR_NAME = r"(?m)^[-=]{10}[ \t]*+$|^[ \t]*+Tiles[ \t]*+="  # MiniZinc's, and Prolog's


def read_solution(puzzle: IcoSoKu, text: str) -> IcoSoKuSolution:
    text = re.sub(_AUTHORS_LINE, _as_entry, for_authors.removed(text))
    code = bare(text)
    if re.search(r"\b(?:dots|put)\(", code):
        from pylogic.puzzles.icosoku.reading import lp

        return as_solution(puzzle, lp.read_answer(text))
    if form_of(code) != "text" or re.search(r"(?i)\bplaced[ \t]*+:", code):
        return as_solution(puzzle, IcoSoKu(**describe(text, None).arguments()))
    if not (laid := split_off_table(text)[1]):
        text = without_title(re.sub(_RULE_OR_NAME, "", text), vocabulary_of(puzzle.faces))
        if not (items := items_of(text.rstrip().removesuffix("."))):
            raise InvalidPuzzle("the text holds no solution")
        if items[0].is_number:
            return as_solution(puzzle, read_tiles(items, len(puzzle.faces)))
        laid = read_tiles_on_faces(items)
    if all(vertex == vertex.lower() for vertex in puzzle.pegs):
        folded = {(u.lower(), v.lower(), w.lower()): dots for (u, v, w), dots in laid.items()}
        laid = folded if len(folded) == len(laid) else laid
    return as_solution(puzzle, laid)


def _as_entry(authors_line: re.Match[str]) -> str:
    """They run the names of a face's vertices together: ABC, or V1V2V3."""
    dots, face = authors_line.groups()
    return f"{'/'.join(re.findall('V[0-9]+|.', face))} = {dots}"
