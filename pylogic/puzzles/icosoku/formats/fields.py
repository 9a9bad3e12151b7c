"""The JSON fields of an instance and of a solution."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from pylogic.logic.errors import InvalidPuzzle
from pylogic.puzzles.arguments import main_field
from pylogic.puzzles.icosoku import toy
from pylogic.puzzles.icosoku.checker import as_solution
from pylogic.puzzles.icosoku.instance import IcoSoKu, IcoSoKuSolution
from pylogic.puzzles.icosoku.notation import face_name
from pylogic.puzzles.icosoku.parts import as_face
from pylogic.puzzles.icosoku.toy import Face, Tile
from pylogic.text.lines import quoted


def to_data(value: IcoSoKu | IcoSoKuSolution) -> dict[str, Any]:
    """An instance leaves out what it shares with the toy."""
    if isinstance(value, IcoSoKuSolution):
        return {"tiles": _entries(value.tiles)}
    data: dict[str, Any] = {"pegs": dict(value.pegs)}
    if value.faces != toy.FACES:
        data["faces"] = list(map(list, value.faces))
    if value.tiles != toy.TILES:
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
