"""The text forms of IcoSoKu. The package `reading` turns each of them into a description."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from pylogic.logic.errors import InvalidPuzzle
from pylogic.puzzles.icosoku import toy
from pylogic.puzzles.icosoku.formats.fields import from_data, solution_from_data, to_data
from pylogic.puzzles.icosoku.formats.solutions import read_solution
from pylogic.puzzles.icosoku.formats.writing import WRITERS
from pylogic.puzzles.icosoku.instance import IcoSoKu
from pylogic.puzzles.icosoku.reading.forms import (
    SolidSource,
    bare,
    describe,
    form_of,
    load_solid,
    mesh_suffix,
)
from pylogic.puzzles.icosoku.reading.vocabulary import HEADING, vocabulary_of
from pylogic.text.titles import Vocabulary, is_header, is_numeric, without_title

__all__ = [
    "WRITERS",
    "from_data",
    "read",
    "read_solution",
    "recognises",
    "solution_from_data",
    "to_data",
    "vocabulary",
]

_GLANCE = 100_000  # characters: past the longest list of pegs, which needs no heading


def read(text: str, *, solid: SolidSource | None = None, lettering: str = "standard") -> IcoSoKu:
    if mesh_suffix(text):
        raise InvalidPuzzle("a mesh is only a solid: give it as solid= (--solid), beside a puzzle")
    description = describe(text, None if solid is None else load_solid(solid))
    return IcoSoKu(**description.arguments(lettering))


def vocabulary(options: Mapping[str, Any], /) -> Vocabulary:
    solid = options.get("solid")
    return vocabulary_of(toy.FACES if solid is None else load_solid(solid).faces)


def recognises(text: str) -> bool:
    if mesh_suffix(text) or form_of(bare(text)) != "text":
        return True
    # A spreadsheet may quote each cell.
    pegs = bare(re.sub(r'"([\w.+]*+)"', r"\1", without_title(text, vocabulary_of())))
    pegs = pegs.strip()[:_GLANCE]
    if re.search(HEADING, pegs) or len(re.findall(r"\b[a-lA-L]\b[\s,;=:]++\d", pegs)) > 1:
        return True
    if is_header(pegs.partition("\n")[0], vocabulary_of()) and re.search(r"\d\W++\d", pegs):
        return True
    # Numbers alone: a dozen, or about a dozen on one line. No full grid has that many.
    row = re.sub(r"^(?:pegs\W*|[A-La-l](?:\W++[A-La-l]){11}\W*|[\[(])|[\])]$", "", pegs)
    lines = [line.strip(" \t,;") for line in row.split("\n") if line.strip(" \t,;")]
    cells = [cell for line in lines for cell in re.split(r" *+[,;\t] *| +", line)]
    return all(map(is_numeric, cells)) and (
        len(cells) == 12 or (len(lines) == 1 and len(cells) > 4)
    )
