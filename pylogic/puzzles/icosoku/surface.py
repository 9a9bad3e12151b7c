"""What makes a list of faces a solid: one closed surface of triangles, all wound the same way."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from pylogic.logic.errors import InvalidPuzzle
from pylogic.puzzles.arguments import as_list
from pylogic.puzzles.icosoku.notation import face_name, vertex_name
from pylogic.puzzles.icosoku.parts import as_face
from pylogic.puzzles.icosoku.toy import Face

MAX_FACES = 5120

Edge = tuple[str, str]


def edges(face: Face) -> tuple[Edge, Edge, Edge]:
    """Clockwise. The face next door runs along the same edge the other way."""
    u, v, w = face
    return (u, v), (v, w), (w, u)


def require_few_faces(count: int) -> None:
    if count > MAX_FACES:
        raise InvalidPuzzle(f"the solid has {count:,} faces; the limit is {MAX_FACES:,}")


def as_solid(value: Any) -> tuple[Face, ...]:
    """The faces, or InvalidPuzzle naming one that is at fault."""
    listed = as_list(value, "faces")
    require_few_faces(len(listed))
    faces = tuple(as_face(face, f"face {number}") for number, face in enumerate(listed, 1))
    if not faces:
        raise InvalidPuzzle("the solid has no faces")
    _require_distinct(faces)
    _require_one_winding(faces, _faces_by_edge(faces))
    return faces


def _named(faces: Sequence[Face], index: int) -> str:
    return f"face {index + 1} ({face_name(faces[index])})"


def _require_distinct(faces: Sequence[Face]) -> None:
    first: dict[frozenset[str], int] = {}
    for index, face in enumerate(faces):
        corners = frozenset(face)
        if len(corners) < 3:
            raise InvalidPuzzle(f"{_named(faces, index)} is not a triangle: it repeats a vertex")
        if first.setdefault(corners, index) != index:
            earlier = _named(faces, first[corners])
            raise InvalidPuzzle(f"{_named(faces, index)} has the same corners as {earlier}")


def _faces_by_edge(faces: Sequence[Face]) -> dict[frozenset[str], list[int]]:
    """The two faces along each edge."""
    along = defaultdict(list)
    for index, face in enumerate(faces):
        for edge in edges(face):
            along[frozenset(edge)].append(index)
    for ends, indexes in along.items():
        if len(indexes) != 2:
            span = " to ".join(vertex_name(end) for end in sorted(ends))
            if len(indexes) == 1:
                raise InvalidPuzzle(
                    f"the solid has a hole beside {_named(faces, indexes[0])}: "
                    f"no other face has the edge from {span}"
                )
            raise InvalidPuzzle(f"{_named(faces, indexes[2])} is a third on the edge from {span}")
    return along


def _require_one_winding(faces: Sequence[Face], along: dict[frozenset[str], list[int]]) -> None:
    """Walk from face to face, noting which are wound against the first, and blame the fewer."""
    against = {0: False}
    reached = [0]
    for index in reached:
        for edge in edges(faces[index]):
            other = next(i for i in along[frozenset(edge)] if i != index)
            expected = against[index] != (edge in edges(faces[other]))
            if other not in against:
                against[other] = expected
                reached.append(other)
            elif against[other] != expected:
                raise InvalidPuzzle(
                    f"{_named(faces, other)} cannot be wound like all its neighbours: "
                    "the surface has only one side"
                )
    if len(reached) < len(faces):
        apart = next(index for index in range(len(faces)) if index not in against)
        raise InvalidPuzzle(f"{_named(faces, apart)} is not on the same solid as face 1")
    if any(against.values()):
        odd = 2 * sum(against.values()) <= len(faces)
        blamed = min(index for index, way in against.items() if way == odd)
        raise InvalidPuzzle(
            f"the faces are wound both ways: {_named(faces, blamed)} runs against the rest"
        )
