"""The parts of an instance, from whatever a caller passed for them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any

from pylogic.logic.errors import InvalidPuzzle
from pylogic.puzzles.arguments import as_list, whole_number
from pylogic.puzzles.icosoku.notation import face_name
from pylogic.puzzles.icosoku.toy import Face, Tile, turns
from pylogic.text.lines import quoted

MAX_TOTAL = 2**31 - 1  # clingo's integers have 32 bits, and wrap silently
MAX_NAME = 40


def as_number(value: Any, what: str) -> int:
    number = whole_number(value)
    if number is None:
        raise InvalidPuzzle(f"{what} must be a whole number, not {quoted(value)}")
    if number < 0:
        raise InvalidPuzzle(f"{what} cannot be negative")
    if number > MAX_TOTAL:
        raise InvalidPuzzle(f"{what} is over the limit of {MAX_TOTAL:,}")
    return number


def as_vertex(value: Any) -> str:
    """A name. A number, as meshes have them, stands for its digits."""
    if not isinstance(value, str):
        return str(as_number(value, "a vertex that is not text"))
    if not (0 < len(value) <= MAX_NAME and value.isprintable()):
        raise InvalidPuzzle(
            f"a vertex's name is 1 to {MAX_NAME} printable characters, not {quoted(value)}"
        )
    return str(value)


def as_face(value: Any, what: str) -> Face:
    """From three vertices, a word of three letters, or `u/v/w`."""
    if isinstance(value, str) and len(value) > 3 and "/" in value:
        value = value.split("/")
    corners = value if isinstance(value, str) else as_list(value, what)
    if len(corners) != 3:
        raise InvalidPuzzle(
            f"{what}, {quoted(value)}, is not a triangle: it has {len(corners)} corners"
        )
    return as_vertex(corners[0]), as_vertex(corners[1]), as_vertex(corners[2])


def as_tile(value: Any, what: str) -> Tile:
    """From three numbers, or a word of three digits."""
    if isinstance(value, str) and value.isdecimal():
        value = [int(digit) for digit in value]
    dots = as_list(value, what)
    if len(dots) != 3:
        raise InvalidPuzzle(f"{what} needs 3 numbers, one for each corner, not {len(dots)}")
    corner = f"a corner of {what}"
    return as_number(dots[0], corner), as_number(dots[1], corner), as_number(dots[2], corner)


def as_tiles_on(
    faces: Sequence[Face], given: Any, what: str, pegs: Mapping[str, int]
) -> dict[Face, Tile]:
    """Tiles by face, in the order of `faces`. Vertices or pegs name a face, from any corner."""
    if not isinstance(given, Mapping):
        raise InvalidPuzzle(f"{what} must map faces to tiles, not be {quoted(given)}")
    known = set(faces)
    found: dict[Face, Tile] = {}
    for key, value in given.items():
        named = as_face(key, f"a face in {what}")
        spellings = turns(_by_pegs(named, pegs, what))
        turn = next((i for i, face in enumerate(spellings) if face in known), None)
        if turn is None:
            raise InvalidPuzzle(f"{what}: {_why_no_face(named, spellings[0], known)}")
        face = spellings[turn]
        if face in found:
            raise InvalidPuzzle(f"{what}: face {face_name(face)} is given twice")
        found[face] = turns(as_tile(value, f"the tile on {face_name(named)}"))[turn]
    return {face: found[face] for face in faces if face in found}


def _by_pegs(named: Face, pegs: Mapping[str, int], what: str) -> Face:
    """The vertices of a face that is named as on the real toy. A vertex's own name comes first."""
    if any(corner in pegs or not corner.isdecimal() for corner in named):
        return named
    u, v, w = ([vertex for vertex, peg in pegs.items() if peg == n] for n in map(int, named))
    for corner, vertices in zip(named, (u, v, w), strict=True):
        if len(vertices) != 1:
            cause = "several vertices have" if vertices else "no vertex has"
            raise InvalidPuzzle(f"{what}: {face_name(named)} names no face: {cause} peg {corner}")
    return u[0], v[0], w[0]


def _why_no_face(named: Face, corners: Face, known: Set[Face]) -> str:
    for face in turns(corners[::-1]):
        if face in known:
            return f"{face_name(named)} runs anticlockwise; the face is {face_name(face)}"
    return f"the solid has no face {face_name(named)}"


def in_name_order(vertices: Iterable[str]) -> tuple[str, ...]:
    """Alphabetical, but v2 comes before v10."""

    def padded(name: str) -> tuple[str, str]:
        return re.sub("[0-9]+", lambda digits: digits[0].zfill(MAX_NAME), name), name

    return tuple(sorted(set(vertices), key=padded))
