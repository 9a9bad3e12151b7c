"""Solids from OFF and OBJ meshes, with their faces and vertices in the file's order."""

from __future__ import annotations

import re

from pylogic.core.errors import InvalidPuzzle
from pylogic.puzzles.icosoku.solids import Face, as_solid, require_few_faces
from pylogic.text.lines import Line, numbered_lines, quoted

_SAME_POINT = 1e-9  # of the largest coordinate

Point = tuple[float, float, float]
Mesh = tuple[list[Point], list[list[int]]]  # and each face's corners, counted from 0


def read(text: str, suffix: str) -> tuple[Face, ...]:
    """The faces, each made clockwise. The first vertex is named v1."""
    points, triangles = (_off if suffix == ".off" else _obj)(_lines(text))
    if not triangles:
        raise InvalidPuzzle("the mesh has no faces")
    require_few_faces(len(triangles))
    try:
        faces = as_solid([[f"v{index + 1}" for index in face] for face in triangles])
    except InvalidPuzzle:
        numbers = _welded(points)
        faces = as_solid([[f"v{numbers[index]}" for index in face] for face in triangles])
    # It is negative where faces run clockwise, against the habit of meshes.
    volume = sum(_determinant(*(points[index] for index in face)) for face in triangles)
    return faces if volume < 0 else tuple((u, w, v) for u, v, w in faces)


def _welded(points: list[Point]) -> list[int]:
    """One number for all the copies of a point: some programs repeat it for each of its faces."""
    step = max(abs(x) for point in points for x in point) * _SAME_POINT or 1
    numbers: dict[tuple[int, ...], int] = {}
    cells = (tuple(round(x / step) for x in point) for point in points)
    return [numbers.setdefault(cell, len(numbers) + 1) for cell in cells]


def _determinant(p: Point, q: Point, r: Point) -> float:
    return sum(p[i] * (q[i - 2] * r[i - 1] - q[i - 1] * r[i - 2]) for i in range(3))


def _lines(text: str) -> list[Line]:
    """Without comments. A backslash at the end joins a line to the next."""

    def joined(found: re.Match[str]) -> str:
        return found[0].replace("\\", " ").replace("\n", " ") + "\n" * found[0].count("\n")

    text = re.sub(r"(?m)^(?:[^\n\\]*+\\[ \t]*+\n)++.*", joined, re.sub("#.*", "", text))
    return [line for line in numbered_lines(text) if line.text.strip()]


def _off(lines: list[Line]) -> Mesh:
    keyword, *sizes = lines[0].text.split() if lines else [""]
    if not keyword.upper().endswith("OFF"):
        raise InvalidPuzzle("an OFF file starts with the word OFF")
    header, *body = lines if sizes or not lines[1:] else lines[1:]
    counts = [_whole(header, word) for word in sizes or header.text.split()]
    if len(counts) < 2 or min(counts) < 0:
        raise header.error("expected the numbers of vertices, faces and edges")
    vertices, faces = counts[:2]
    require_few_faces(faces)
    if len(body) != vertices + faces:
        raise header.error(f"{vertices} vertices and {faces} faces, but {len(body)} lines follow")
    triangles = []
    for number, line in enumerate(body[vertices:], 1):
        size, *rest = line.text.split()  # A colour may follow the corners.
        corners = [_whole(line, word) for word in rest[: max(_whole(line, size), 0)]]
        triangles.append(_triangle(line, number, corners, range(vertices)))
    return [_point(line, line.text.split()) for line in body[:vertices]], triangles


def _obj(lines: list[Line]) -> Mesh:
    points: list[Point] = []
    triangles: list[list[int]] = []
    for line in lines:
        keyword, *words = line.text.split()
        if keyword == "v":
            points.append(_point(line, words))
        elif keyword == "f":
            listed = range(1, len(points) + 1)
            indexes = [_whole(line, word.partition("/")[0]) for word in words]
            corners = [index if index >= 0 else listed.stop + index for index in indexes]
            triangles.append(_triangle(line, len(triangles) + 1, corners, listed))
    return points, triangles


def _point(line: Line, words: list[str]) -> Point:
    try:
        x, y, z = map(float, words[:3])
    except ValueError:
        raise line.error("a vertex needs three coordinates") from None
    if not all(abs(coordinate) < 1e99 for coordinate in (x, y, z)):
        raise line.error("a coordinate is out of range")
    return x, y, z


def _triangle(line: Line, number: int, corners: list[int], vertices: range) -> list[int]:
    if len(corners) != 3:
        raise line.error(f"face {number} is not a triangle: it has {len(corners)} corners")
    for corner in corners:
        if corner not in vertices:
            raise line.error(f"face {number} names vertex {corner}, which is not listed above it")
    return list(map(vertices.index, corners))


def _whole(line: Line, word: str) -> int:
    try:
        return int(word)
    except ValueError:
        raise line.error(f"expected a whole number, not {quoted(word)}") from None
