"""Solids and tiles: the toy, the named solids, what makes one valid, and their spelling."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence, Set
from itertools import groupby
from string import ascii_lowercase
from typing import Any, TypeVar

from pylogic.core.errors import InvalidPuzzle
from pylogic.puzzles.common import as_list, whole_number
from pylogic.text.lines import quoted

# The vocabulary of the puzzle, and Andrea Mainini's toy in it.
#
# The lettering is Nicola Rizzo and Agostino Dovier's: `a` on top, `b` to `f` the upper ring,
# `g` to `k` the lower ring, `l` at the bottom.

T = TypeVar("T")

# Both run clockwise, as seen from outside.
Face = tuple[str, str, str]
Tile = tuple[int, int, int]
Marks = Mapping[Face, frozenset[Tile]]  # the turns that may still lie on a bare face

_FACES = "abc acd ade aef afb bfk bgc bkg cgh chd dhi die eij ejf fjk gkl glh hli ilj jlk"
_TILES = "000 001 002 003 011 012 012 012 021 021 021 022 033 111 123 123 132 132 222 333"

VERTICES = tuple("abcdefghijkl")
FACES: tuple[Face, ...] = tuple((face[0], face[1], face[2]) for face in _FACES.split())
TILES: tuple[Tile, ...] = tuple((int(t[0]), int(t[1]), int(t[2])) for t in _TILES.split())


def turns(triple: tuple[T, T, T]) -> tuple[tuple[T, T, T], ...]:
    """The three ways to read a face or a tile clockwise."""
    a, b, c = triple
    return (a, b, c), (b, c, a), (c, a, b)


def least_turn(tile: Tile) -> Tile:
    """The one spelling that all turns of a tile share."""
    return min(turns(tile))


# How vertices, faces and tiles are spelt in messages, tables and the text form.

HEADINGS = ("face", "pegs, clockwise", "tile", "dots at those pegs")  # of a solution's table


def vertex_name(vertex: str) -> str:
    """Bare if it is a word, else in double quotes."""
    if vertex.replace("_", "").isalnum():
        return vertex
    return '"' + vertex.replace("\\", "\\\\").replace('"', '\\"') + '"'


def face_name(face: Sequence[str]) -> str:
    """`abc`, or `v1/v2/v3` where a name is longer than a letter."""
    return _joined([vertex_name(vertex) for vertex in face])


def face_and_pegs(face: Sequence[str], pegs: Mapping[str, int]) -> str:
    """`abc (pegs 9/4/12)`, since the real toy shows no letters. Equal pegs name no face."""
    numbers = set(pegs.values())
    if len(numbers) < len(pegs) or None in numbers:
        return face_name(face)
    return f"{face_name(face)} (pegs {'/'.join(str(pegs[vertex]) for vertex in face)})"


def tile_name(tile: Sequence[int]) -> str:
    """`012`, or `0/10/2` where a number is longer than a digit."""
    return _joined([str(dots) for dots in tile])


def tile_names(turns: Iterable[Tile]) -> list[str]:
    """Each tile once, whichever of its turns are there."""
    return list(map(tile_name, sorted(set(map(least_turn, turns)))))


def dots_by_corner(turns: Iterable[Tile]) -> list[str]:
    """What the turns put at each of the three corners, as in `0..2,5`."""
    return [_ranges(sorted(set(corner))) for corner in zip(*turns, strict=True)]


def _ranges(numbers: list[int]) -> str:
    runs = [list(run) for _, run in groupby(enumerate(numbers), lambda item: item[1] - item[0])]
    return ",".join(f"{run[0][1]}..{run[-1][1]}" if run[1:] else str(run[0][1]) for run in runs)


def section(name: str, words: Iterable[str], per_line: int = 10) -> list[str]:
    """Lines of words, the first headed `name:`. No words give no lines."""
    listed = list(words)
    return [
        f"{'' if start else f'{name}:':8}{' '.join(listed[start : start + per_line])}"
        for start in range(0, len(listed), per_line)
    ]


def _joined(parts: list[str]) -> str:
    return ("" if all(len(part) == 1 for part in parts) else "/").join(parts)


# The parts of an instance, from whatever a caller passed for them.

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


# What makes a list of faces a solid: one closed surface of triangles, all wound the same way.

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


# The solids that have names.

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
    return {"tetrahedron": _TETRAHEDRON, "octahedron": bipyramid(4), "icosahedron": FACES}[name]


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
    require_few_faces(len(FACES) * frequency**2)
    names: dict[Hashable, str] = {}

    def name(face: Face, row: int, column: int) -> str:
        # A point is a blend of its face's corners, so faces agree on the points that they share.
        blend = +Counter(dict(zip(face, (frequency - row, row - column, column), strict=True)))
        return names.setdefault(frozenset(blend.items()), f"v{len(names) + 1}")

    return tuple(
        (name(face, *p), name(face, *q), name(face, *r))
        for face in FACES
        for p, q, r in _small_triangles(frequency)
    )


def _small_triangles(rows: int) -> Iterator[tuple[tuple[int, int], ...]]:
    for row in range(rows):
        for column in range(row + 1):
            yield (row, column), (row + 1, column), (row + 1, column + 1)
        for column in range(row):
            yield (row, column), (row + 1, column + 1), (row, column + 1)
