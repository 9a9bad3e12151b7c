"""Solids from OFF and OBJ meshes, read by trimesh.

Left to itself trimesh cuts polygons into triangles, splits vertices along texture seams and
regroups faces by material. So it is given the bare geometry, once every face has three corners.
"""

from __future__ import annotations

import io
from collections.abc import Iterator
from typing import Any

from pylogic.errors import InvalidPuzzle
from pylogic.puzzles.icosoku.surface import as_solid, require_few_faces
from pylogic.puzzles.icosoku.toy import Face
from pylogic.puzzles.text import Line, numbered_lines, quoted

SUFFIXES = (".off", ".obj")


def read(text: str, suffix: str) -> tuple[Face, ...]:
    """The faces in the file's order, each made clockwise. Its first vertex is named v1."""
    stripped = (Line(n, line.partition("#")[0].strip()) for n, line in numbered_lines(text))
    lines = [line for line in stripped if line.text]
    geometry = list(_off_geometry(lines) if suffix == ".off" else _obj_geometry(lines))
    mesh = _loaded("\n".join(geometry), suffix)
    faces = as_solid([[f"v{index + 1}" for index in face] for face in mesh.faces.tolist()])
    # Six times the volume. It is negative where faces run clockwise, against the habit of meshes.
    p, q, r = mesh.triangles.transpose(1, 2, 0)
    volume = (p * (q[[1, 2, 0]] * r[[2, 0, 1]] - q[[2, 0, 1]] * r[[1, 2, 0]])).sum()
    return faces if volume < 0 else tuple((u, w, v) for u, v, w in faces)


def _loaded(geometry: str, suffix: str) -> Any:
    import trimesh

    return trimesh.load_mesh(io.StringIO(geometry), suffix[1:], process=False, maintain_order=True)


def _off_geometry(lines: list[Line]) -> Iterator[str]:
    if not lines or not lines[0].text.split()[0].upper().endswith("OFF"):
        raise InvalidPuzzle("an OFF file starts with the word OFF")
    after_keyword = " ".join(lines[0].text.split()[1:])
    header, *body = [Line(lines[0].number, after_keyword)] * bool(after_keyword) + lines[
        1:
    ] or lines
    counts = [_whole(header, word) for word in header.text.split()]
    if len(counts) < 2 or min(counts) < 0:
        raise header.error("expected the numbers of vertices, faces and edges")
    vertices, faces = counts[:2]
    _require_faces(faces)
    if len(body) != vertices + faces:
        raise header.error(f"{vertices} vertices and {faces} faces, but {len(body)} lines follow")
    yield f"OFF\n{vertices} {faces} 0"
    yield from (_point(line, line.text.split()) for line in body[:vertices])
    for number, line in enumerate(body[vertices:], 1):
        size, *rest = line.text.split()  # A colour may follow the corners.
        corners = [_whole(line, word) for word in rest[: max(_whole(line, size), 0)]]
        yield f"3 {_triangle(line, number, corners, range(vertices))}"


def _obj_geometry(lines: list[Line]) -> Iterator[str]:
    _require_faces(sum(line.text.split()[0] == "f" for line in lines))
    vertices = faces = 0
    for line in lines:
        keyword, *words = line.text.split()
        if keyword == "v":
            vertices += 1
            yield f"v {_point(line, words)}"
        elif keyword == "f":
            faces += 1
            indexes = [_whole(line, word.partition("/")[0]) for word in words]
            corners = [index if index >= 0 else vertices + 1 + index for index in indexes]
            yield f"f {_triangle(line, faces, corners, range(1, vertices + 1))}"


def _require_faces(count: int) -> None:
    if not count:
        raise InvalidPuzzle("the mesh has no faces")
    require_few_faces(count)


def _point(line: Line, words: list[str]) -> str:
    try:
        x, y, z = map(float, words[:3])
    except ValueError:
        raise line.error("a vertex needs three coordinates") from None
    if not all(abs(coordinate) < 1e99 for coordinate in (x, y, z)):
        raise line.error("a coordinate is out of range")
    return f"{x} {y} {z}"


def _triangle(line: Line, number: int, corners: list[int], vertices: range) -> str:
    if len(corners) != 3:
        raise line.error(f"face {number} is not a triangle: it has {len(corners)} corners")
    for corner in corners:
        if corner not in vertices:
            raise line.error(f"face {number} names vertex {corner}, which is not listed above it")
    return " ".join(map(str, corners))


def _whole(line: Line, word: str) -> int:
    try:
        return int(word)
    except ValueError:
        raise line.error(f"expected a whole number, not {quoted(word)}") from None
