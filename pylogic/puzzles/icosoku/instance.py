"""An IcoSoKu or 3coSoKu, and an answer to one."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from os import PathLike
from types import MappingProxyType
from typing import Any, Self

from pylogic.core.errors import InvalidPuzzle
from pylogic.puzzles.base import Puzzle, Solution
from pylogic.puzzles.common import as_list
from pylogic.puzzles.icosoku import solids
from pylogic.puzzles.icosoku.solids import (
    MAX_TOTAL,
    Face,
    Tile,
    as_number,
    as_solid,
    as_tile,
    as_tiles_on,
    as_vertex,
    face_name,
    in_name_order,
    least_turn,
    tile_name,
    vertex_name,
)

Pegs = Iterable[int] | Mapping[str, int]
TilesByFace = Mapping[Any, Sequence[int]]


class _ReadOnlyMappings:
    """Keeps each dict behind a read-only view, which pickle cannot carry by itself."""

    def __getstate__(self) -> dict[str, Any]:
        return {
            name: dict(value) if isinstance(value, MappingProxyType) else value
            for name, value in vars(self).items()
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        for name, value in state.items():
            vars(self)[name] = MappingProxyType(value) if type(value) is dict else value


@dataclass(frozen=True, init=False, repr=False)
class IcoSoKu(_ReadOnlyMappings, Puzzle["IcoSoKuSolution"]):
    """Put a tile on each face so that the dots around each vertex add up to its peg.

    `pegs` maps vertices to numbers, or lists the numbers in the order of the vertices' names.
    `faces` and `tiles` run clockwise as seen from outside, and default to the toy's.
    `pinned` maps a face to the tile that must lie there, in any turn; `placed` to the dots
    that must lie at its corners. There a face is "abc" or ("a", "b", "c"), from any corner.
    """

    pegs: Mapping[str, int]
    faces: tuple[Face, ...]
    tiles: tuple[Tile, ...]
    pinned: Mapping[Face, Tile]
    placed: Mapping[Face, Tile]

    def __init__(
        self,
        pegs: Pegs,
        faces: Iterable[Sequence[str]] | None = None,
        tiles: Iterable[Sequence[int]] | None = None,
        pinned: TilesByFace | None = None,
        placed: TilesByFace | None = None,
    ) -> None:
        if faces is None or faces is solids.FACES:
            solid, vertices = solids.FACES, solids.VERTICES
        else:
            solid = as_solid(faces)
            vertices = in_name_order(vertex for face in solid for vertex in face)
        capacities = _as_pegs(pegs, vertices)
        stock = _as_stock(tiles, len(solid))
        loose = {} if pinned is None else as_tiles_on(solid, pinned, "pinned", capacities)
        fixed = {} if placed is None else as_tiles_on(solid, placed, "placed", capacities)
        loose = {face: least_turn(tile) for face, tile in loose.items()}
        if loose or fixed:
            _require_in_stock(stock, loose, fixed)
        self.__setstate__(
            {"pegs": capacities, "faces": solid, "tiles": stock, "pinned": loose, "placed": fixed}
        )

    @classmethod
    def on(
        cls,
        solid: str | PathLike[str],
        pegs: Pegs,
        tiles: Iterable[Sequence[int]] | None = None,
        pinned: TilesByFace | None = None,
        placed: TilesByFace | None = None,
    ) -> Self:
        """The puzzle on a named solid, or on the one in an OFF, OBJ or puzzle file.

        The names are tetrahedron, octahedron, icosahedron, bipyramid-N (with a ring of N) and
        geodesic-N (with 20 N² faces).
        """
        from pylogic.puzzles.icosoku.formats.forms import load_solid

        faces, vertices, _ = load_solid(solid)
        return cls(_as_pegs(pegs, vertices), faces, tiles, pinned, placed)

    def __hash__(self) -> int:
        mappings = (self.pegs, self.pinned, self.placed)
        return hash((self.faces, self.tiles, *(frozenset(each.items()) for each in mappings)))

    def __repr__(self) -> str:
        parts = [repr(dict(self.pegs))]
        if self.faces != solids.FACES:
            parts.append(f"faces={self.faces}")
        if self.tiles != solids.TILES:
            parts.append(f"tiles={self.tiles}")
        if self.pinned:
            parts.append(f"pinned={dict(self.pinned)}")
        if self.placed:
            parts.append(f"placed={dict(self.placed)}")
        return f"IcoSoKu({', '.join(parts)})"


@dataclass(frozen=True, init=False, repr=False)
class IcoSoKuSolution(_ReadOnlyMappings, Solution):
    """`tiles` maps each face to the dots at its three corners, in the same order."""

    puzzle: IcoSoKu = field(compare=False)
    tiles: Mapping[Face, Tile]

    def __init__(self, puzzle: IcoSoKu, tiles: TilesByFace) -> None:
        if tuple(tiles) == puzzle.faces:
            laid = {face: (a, b, c) for face, (a, b, c) in tiles.items()}
        else:
            laid = as_tiles_on(puzzle.faces, tiles, "the solution", puzzle.pegs)
        self.__setstate__({"puzzle": puzzle, "tiles": laid})

    def __hash__(self) -> int:
        return hash(frozenset(self.tiles.items()))

    def __repr__(self) -> str:
        return f"IcoSoKuSolution({self.puzzle!r}, {dict(self.tiles)})"


def _as_pegs(pegs: Pegs, vertices: Sequence[str]) -> dict[str, int]:
    values = _in_order(pegs, vertices) if isinstance(pegs, Mapping) else as_list(pegs, "pegs")
    if len(values) != len(vertices):
        raise InvalidPuzzle(f"the solid needs {len(vertices)} pegs, not {len(values)}")
    found = {v: as_number(n, f"peg {v}") for v, n in zip(vertices, values, strict=True)}
    _require_small(sum(found.values()), "pegs")
    return found


def _in_order(pegs: Mapping[Any, Any], vertices: Sequence[str]) -> list[Any]:
    named = {as_vertex(vertex): value for vertex, value in pegs.items()}
    if len(named) < len(pegs):
        raise InvalidPuzzle("a vertex has two pegs, one by number and one by name")
    if strangers := named.keys() - set(vertices):
        raise InvalidPuzzle(f"the solid has no vertex {vertex_name(min(strangers))}")
    if bare := [vertex for vertex in vertices if vertex not in named]:
        raise InvalidPuzzle(f"vertex {vertex_name(bare[0])} has no peg")
    return [named[vertex] for vertex in vertices]


def _as_stock(tiles: Any, faces: int) -> tuple[Tile, ...]:
    if tiles is None or tiles is solids.TILES:
        if faces != len(solids.TILES):
            raise InvalidPuzzle(f"a solid of {faces} faces needs {faces} tiles of its own")
        return solids.TILES
    listed = as_list(tiles, "tiles")
    if len(listed) != faces:
        raise InvalidPuzzle(f"a solid of {faces} faces needs {faces} tiles, not {len(listed)}")
    stock = tuple(as_tile(tile, f"tile {number}") for number, tile in enumerate(listed, 1))
    _require_small(sum(map(sum, stock)), "dots on the tiles")
    return stock


def _require_small(total: int, what: str) -> None:
    if total > MAX_TOTAL:
        raise InvalidPuzzle(f"the {what} add up to {total:,}; the limit is {MAX_TOTAL:,}")


def _require_in_stock(
    stock: Sequence[Tile], pinned: Mapping[Face, Tile], placed: Mapping[Face, Tile]
) -> None:
    given = dict(pinned)
    for face, dots in placed.items():
        if given.setdefault(face, least_turn(dots)) != least_turn(dots):
            raise InvalidPuzzle(f"face {face_name(face)} has one tile pinned and another placed")
    left = Counter(map(least_turn, stock))
    for face, tile in given.items():
        if tile not in left:
            raise InvalidPuzzle(f"face {face_name(face)}: there is no tile {tile_name(tile)}")
        if not left[tile]:
            raise InvalidPuzzle(
                f"face {face_name(face)}: every tile {tile_name(tile)} is on another face"
            )
        left[tile] -= 1
