"""An IcoSoKu's clues are its placed tiles, its pinned tiles and its pegs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from types import MappingProxyType

from pylogic.puzzles.base import unchecked_copy
from pylogic.puzzles.icosoku.instance import IcoSoKu, IcoSoKuSolution
from pylogic.puzzles.icosoku.notation import face_and_pegs, face_name, tile_name, vertex_name
from pylogic.puzzles.icosoku.toy import Face, Tile


@dataclass(frozen=True)
class Peg:
    vertex: str
    number: int
    is_move = False

    @property
    def places(self) -> tuple[str, ...]:
        return (self.vertex,)

    def __str__(self) -> str:
        return f"peg {vertex_name(self.vertex)} ({self.number})"


@dataclass(frozen=True)
class _OnFace:
    face: Face
    tile: Tile
    puzzle: IcoSoKu | None = field(default=None, compare=False, repr=False)  # for its pegs

    @property
    def where(self) -> str:
        return face_and_pegs(self.face, self.puzzle.pegs) if self.puzzle else face_name(self.face)

    @property
    def places(self) -> tuple[Face, ...]:
        return (self.face,)


class Pinned(_OnFace):
    is_move = False

    def __str__(self) -> str:
        return f"the tile {tile_name(self.tile)} pinned to face {self.where}"


class Placed(_OnFace):
    is_move = True

    def __str__(self) -> str:
        return f"the tile {tile_name(self.tile)} on face {self.where}"


AnyClue = Peg | Pinned | Placed


def clues(puzzle: IcoSoKu, /) -> list[AnyClue]:
    """The most ordinary pegs first, as a conflict seldom rests on them; the tiles last."""
    corners = Counter(vertex for face in puzzle.faces for vertex in face)
    average = sum(map(sum, puzzle.tiles)) / corners.total()
    pegs = [Peg(vertex, number) for vertex, number in puzzle.pegs.items() if number is not None]
    return [
        *sorted(pegs, key=lambda peg: abs(peg.number - average * corners[peg.vertex])),
        *(Pinned(face, tile, puzzle) for face, tile in puzzle.pinned.items()),
        *(Placed(face, tile, puzzle) for face, tile in puzzle.placed.items()),
    ]


def with_clues(puzzle: IcoSoKu, clues: Iterable[AnyClue], /) -> IcoSoKu:
    pegs: dict[str, int | None] = dict.fromkeys(puzzle.pegs)
    pinned: dict[Face, Tile] = {}
    placed: dict[Face, Tile] = {}
    for clue in clues:
        if isinstance(clue, Peg):
            pegs[clue.vertex] = clue.number
        else:
            (placed if clue.is_move else pinned)[clue.face] = clue.tile

    def by_face(tiles: dict[Face, Tile]) -> MappingProxyType[Face, Tile]:
        return MappingProxyType({face: tiles[face] for face in puzzle.faces if face in tiles})

    return unchecked_copy(
        puzzle, pegs=MappingProxyType(pegs), pinned=by_face(pinned), placed=by_face(placed)
    )


def moves(solution: IcoSoKuSolution, /) -> list[Placed]:
    return [Placed(face, dots, solution.puzzle) for face, dots in solution.tiles.items()]


def fingerprint(puzzle: IcoSoKu, /) -> Hashable:
    """The pegs and dots of each face, without names or direction: no turn or mirror changes it."""

    def corners(face: Face) -> list[tuple[int, int]]:
        dots = puzzle.placed.get(face, (-1, -1, -1))
        return sorted(zip((puzzle.pegs[vertex] for vertex in face), dots, strict=True))

    faces = sorted(map(corners, puzzle.faces))
    return tuple(map(tuple, faces)), tuple(map(tuple, sorted(map(sorted, puzzle.tiles))))
