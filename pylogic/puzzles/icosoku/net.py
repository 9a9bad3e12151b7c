"""A solid cut open and laid flat on a lattice of equal triangles, its outside up."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

from pylogic.puzzles.icosoku import toy
from pylogic.puzzles.icosoku.surface import Edge, edges
from pylogic.puzzles.icosoku.toy import Face

# Across in half sides and down in rows. A vertex on a cut lies at more than one point.
Point = tuple[int, int]
Net = dict[Face, tuple[Point, Point, Point]]

_MIN_WIDTH = 12


def unfold(faces: Sequence[Face]) -> Net:
    """Where the corners of each face lie. Neighbours on the page are neighbours on the solid."""
    return _toy_net() if faces == toy.FACES else _packed(list(_pieces(faces)))


def _toy_net() -> Net:
    """A belt of ten faces, with five above it and five below."""
    upper, lower = "bcdefb", "kghijk"
    net: Net = {}
    for step in range(5):
        x = 10 - 2 * step
        u, next_u = (upper[step], (x, 1)), (upper[step + 1], (x - 2, 1))
        v, next_v = (lower[step], (x + 1, 2)), (lower[step + 1], (x - 1, 2))
        top, bottom = ("a", (x - 1, 0)), ("l", (x, 3))
        for corners in (top, u, next_u), (u, next_v, next_u), (u, v, next_v), (v, bottom, next_v):
            at = dict(corners)
            a, b, c = next(face for face in toy.FACES if set(face) == at.keys())
            net[a, b, c] = at[a], at[b], at[c]
    return net


def _pieces(faces: Sequence[Face]) -> Iterator[Net]:
    unlaid = {edge: face for face in faces for edge in edges(face)}
    for face in faces:
        if (face[0], face[1]) in unlaid:
            yield _piece(face, unlaid)


def _piece(seed: Face, unlaid: dict[Edge, Face]) -> Net:
    """Fold faces outwards from the seed, wherever no point would have to be two vertices."""
    piece: Net = {}
    vertex_at: dict[Point, str] = {}
    queue = [(seed, dict(zip(seed, [(0, 0), (1, 1), (-1, 1)], strict=True)))]
    for face, at in queue:
        if face in piece or any(vertex_at.get(at[v], v) != v for v in face):
            continue
        piece[face] = at[face[0]], at[face[1]], at[face[2]]
        vertex_at.update((point, vertex) for vertex, point in at.items())
        for u, v, w in toy.turns(face):
            del unlaid[u, v]
            if neighbour := unlaid.get((v, u)):
                (far,) = set(neighbour) - {u, v}
                mirrored = at[u][0] + at[v][0] - at[w][0], at[u][1] + at[v][1] - at[w][1]
                queue.append((neighbour, {u: at[u], v: at[v], far: mirrored}))
    return piece


def _packed(pieces: list[Net]) -> Net:
    """Side by side in rows, tallest first, on a page that is roughly square."""
    boxes = [(_bounds(piece), piece) for piece in pieces]
    boxes.sort(key=lambda box: box[0][1] - box[0][3])
    area = sum((right - left + 1) * (bottom - top + 1) for (left, top, right, bottom), _ in boxes)
    width = max(_MIN_WIDTH, math.isqrt(2 * area))
    net: Net = {}
    x = y = next_y = 0
    for (left, top, right, bottom), piece in boxes:
        if x and x + right - left > width:
            x, y = 0, next_y
        for face, corners in piece.items():
            p, q, r = ((across - left + x, down - top + y) for across, down in corners)
            net[face] = p, q, r
        x, next_y = x + right - left + 1, max(next_y, y + bottom - top + 1)
    return net


def _bounds(piece: Net) -> tuple[int, int, int, int]:
    across, down = zip(*(point for corners in piece.values() for point in corners), strict=True)
    return min(across), min(down), max(across), max(down)
