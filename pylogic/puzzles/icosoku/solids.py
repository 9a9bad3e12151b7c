"""The solids that have names."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable, Iterator
from string import ascii_lowercase

from pylogic.logic.errors import InvalidPuzzle
from pylogic.puzzles.icosoku import toy
from pylogic.puzzles.icosoku.surface import require_few_faces
from pylogic.puzzles.icosoku.toy import Face
from pylogic.text.lines import quoted

NAMES = "tetrahedron, octahedron, icosahedron, bipyramid-N and geodesic-N"

_TETRAHEDRON = (("a", "b", "c"), ("a", "c", "d"), ("a", "d", "b"), ("b", "d", "c"))
_FAMILY = re.compile(r"(bipyramid|geodesic)[-_ ]?([0-9]{1,9})")


def is_name(text: str) -> bool:
    name = text.lower()
    return name in ("tetrahedron", "octahedron", "icosahedron") or bool(_FAMILY.fullmatch(name))


def named(text: str) -> tuple[Face, ...]:
    name = text.lower()
    if family := _FAMILY.fullmatch(name):
        return (bipyramid if family[1] == "bipyramid" else geodesic)(int(family[2]))
    if not is_name(name):
        raise InvalidPuzzle(f"no solid is called {quoted(text)}; the names are {NAMES}")
    return {"tetrahedron": _TETRAHEDRON, "octahedron": bipyramid(4), "icosahedron": toy.FACES}[name]


def bipyramid(sides: int) -> tuple[Face, ...]:
    """Two pyramids on one ring. The vertices run: top, ring, bottom."""
    if sides < 3:
        raise InvalidPuzzle(f"a bipyramid has a ring of 3 or more vertices, not {sides}")
    require_few_faces(2 * sides)
    count = sides + 2
    names = list(ascii_lowercase[:count]) if count <= 26 else [f"v{n + 1}" for n in range(count)]
    top, *ring, bottom = names
    rim = list(zip(ring, ring[1:] + ring[:1], strict=True))
    return (*((top, u, v) for u, v in rim), *((bottom, v, u) for u, v in rim))


def geodesic(frequency: int) -> tuple[Face, ...]:
    """The icosahedron with each edge cut into `frequency` parts. Vertices are numbered as met."""
    if frequency < 1:
        raise InvalidPuzzle("a geodesic sphere cuts each edge into 1 or more parts, not 0")
    require_few_faces(len(toy.FACES) * frequency**2)
    names: dict[Hashable, str] = {}

    def name(face: Face, row: int, column: int) -> str:
        # A point is a blend of its face's corners, so faces agree on the points that they share.
        blend = +Counter(dict(zip(face, (frequency - row, row - column, column), strict=True)))
        return names.setdefault(frozenset(blend.items()), f"v{len(names) + 1}")

    return tuple(
        (name(face, *p), name(face, *q), name(face, *r))
        for face in toy.FACES
        for p, q, r in _small_triangles(frequency)
    )


def _small_triangles(rows: int) -> Iterator[tuple[tuple[int, int], ...]]:
    for row in range(rows):
        for column in range(row + 1):
            yield (row, column), (row + 1, column), (row + 1, column + 1)
        for column in range(row):
            yield (row, column), (row + 1, column + 1), (row, column + 1)
