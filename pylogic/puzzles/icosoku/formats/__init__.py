"""The text forms of IcoSoKu, its JSON fields, and solutions as people and solvers write them."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from pylogic.core.errors import InvalidPuzzle
from pylogic.puzzles.common import main_field
from pylogic.puzzles.icosoku import solids
from pylogic.puzzles.icosoku.checker import as_solution
from pylogic.puzzles.icosoku.formats.description import (
    HEADING,
    vocabulary_of,
    without_authors_lines,
)
from pylogic.puzzles.icosoku.formats.forms import (
    SolidSource,
    bare,
    describe,
    form_of,
    load_solid,
    mesh_suffix,
)
from pylogic.puzzles.icosoku.formats.sections import (
    items_of,
    read_tiles,
    read_tiles_on_faces,
    split_off_table,
)
from pylogic.puzzles.icosoku.formats.writing import WRITERS as WRITERS
from pylogic.puzzles.icosoku.instance import IcoSoKu, IcoSoKuSolution
from pylogic.puzzles.icosoku.solids import Face, Tile, as_face, face_name
from pylogic.text.lines import quoted
from pylogic.text.titles import Vocabulary, is_header, is_numeric, without_title

# The JSON fields of an instance and of a solution.


def to_data(value: IcoSoKu | IcoSoKuSolution) -> dict[str, Any]:
    """An instance leaves out what it shares with the toy."""
    if isinstance(value, IcoSoKuSolution):
        return {"tiles": _entries(value.tiles)}
    data: dict[str, Any] = {"pegs": dict(value.pegs)}
    if value.faces != solids.FACES:
        data["faces"] = list(map(list, value.faces))
    if value.tiles != solids.TILES:
        data["tiles"] = list(map(list, value.tiles))
    if value.pinned:
        data["pinned"] = _entries(value.pinned)
    if value.placed:
        data["placed"] = _entries(value.placed)
    return data


def from_data(data: Mapping[str, Any]) -> IcoSoKu:
    pegs = main_field(data, "an IcoSoKu", "pegs", "faces", "tiles", "pinned", "placed")
    pinned, placed = _by_face(data.get("pinned")), _by_face(data.get("placed"))
    return IcoSoKu(pegs, data.get("faces"), data.get("tiles"), pinned, placed)


def solution_from_data(puzzle: IcoSoKu, data: Mapping[str, Any]) -> IcoSoKuSolution:
    if "tiles" not in data:
        raise InvalidPuzzle('the JSON of a solution has no "tiles"')
    return as_solution(puzzle, _by_face(data["tiles"]))


def _entries(tiles: Mapping[Face, Tile]) -> list[dict[str, Any]]:
    return [{"face": list(face), "dots": list(dots)} for face, dots in tiles.items()]


def _by_face(value: Any) -> Any:
    """A list of entries as a mapping. Anything else is left for the constructors to judge."""
    if not (isinstance(value, list) and all(isinstance(entry, dict) for entry in value)):
        return value
    tiles = {}
    for entry in value:
        if entry.keys() != {"face", "dots"}:
            raise InvalidPuzzle(f'expected "face" and "dots", found {quoted(entry)}')
        face = as_face(entry["face"], "a face")
        if face in tiles:
            raise InvalidPuzzle(f"face {face_name(face)} is given twice")
        tiles[face] = entry["dots"]
    return tiles


# A proposed solution, as typed by hand or as a solver printed it.

_AUTHORS_LINE = r"Put tile (\([\d, ]*+\)) on face corresponding to pegs [\d, ]*+\(face (\w+)\)\.?"
_RULE_OR_NAME = r"(?m)^[-=]{10}[ \t]*+$|^[ \t]*+Tiles[ \t]*+="  # MiniZinc's, and Prolog's


def read_solution(puzzle: IcoSoKu, text: str) -> IcoSoKuSolution:
    text = re.sub(_AUTHORS_LINE, _as_entry, without_authors_lines(text))
    code = bare(text)
    if re.search(r"\b(?:dots|put)\(", code):
        from pylogic.puzzles.icosoku.formats import as_code

        return as_solution(puzzle, as_code.read_answer(text))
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


# The text forms, each of which is read into a description.

_GLANCE = 100_000  # characters: past the longest list of pegs, which needs no heading


def read(text: str, *, solid: SolidSource | None = None, lettering: str = "standard") -> IcoSoKu:
    if mesh_suffix(text):
        raise InvalidPuzzle("a mesh is only a solid: give it as solid= (--solid), beside a puzzle")
    description = describe(text, None if solid is None else load_solid(solid))
    return IcoSoKu(**description.arguments(lettering))


def vocabulary(options: Mapping[str, Any], /) -> Vocabulary:
    solid = options.get("solid")
    return vocabulary_of(solids.FACES if solid is None else load_solid(solid).faces)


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
