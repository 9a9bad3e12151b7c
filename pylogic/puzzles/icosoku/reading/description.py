"""What a file says, before it is joined to a solid and a lettering and made an instance."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from pylogic.logic.errors import InvalidPuzzle
from pylogic.puzzles.icosoku import toy
from pylogic.puzzles.icosoku.notation import face_name, vertex_name
from pylogic.puzzles.icosoku.parts import MAX_TOTAL, as_face, in_name_order
from pylogic.puzzles.icosoku.surface import require_few_faces
from pylogic.puzzles.icosoku.toy import Face, Tile
from pylogic.text.lines import Line, number_in, quoted

if TYPE_CHECKING:
    from pylogic.text.grammar import Node

# From each lettering to ours. Solvers that have a face bch letter the lower ring one place on.
LETTERINGS = {"standard": {}, "shifted": dict(zip("ghijk", "kghij", strict=True))}

K = TypeVar("K")
V = TypeVar("V")


class Solid(NamedTuple):
    """`vertices` is the order of a list of pegs. `labels` names faces as the file does."""

    faces: tuple[Face, ...]
    vertices: tuple[str, ...]
    labels: Mapping[str, Face] = {}

    @classmethod
    def of(cls, faces: Iterable[Face], labels: Mapping[str, Face] | None = None) -> Solid:
        listed = tuple(faces)
        require_few_faces(len(listed))
        return cls(listed, in_name_order(v for face in listed for v in face), labels or {})

    def face(self, label: str) -> Face:
        """The face that the authors' files call `label`: by default its three letters."""
        if label.lower() in self.labels:
            return self.labels[label.lower()]
        if self.labels or len(label) != 3:
            raise InvalidPuzzle(f"the solid has no face {quoted(label)}")
        return as_face(label, "a face")


ICOSAHEDRON = Solid(toy.FACES, toy.VERTICES)


@dataclass
class Description:
    """A reader fills in what its file holds. `solid` starts as the caller's, if there is one."""

    solid: Solid | None = None
    pegs: Sequence[int] | dict[str, int] | None = None
    tiles: Sequence[Tile] | None = None
    pinned: dict[Face, Tile] = field(default_factory=dict)
    placed: dict[Face, Tile] = field(default_factory=dict)

    @property
    def shape(self) -> Solid:
        return self.solid or ICOSAHEDRON

    def set_solid(self, solid: Solid) -> None:
        if self.solid and _unturned(self.solid) != _unturned(solid):
            raise InvalidPuzzle("two different solids are given")
        self.solid = solid

    def lay(self, faces: Iterable[tuple[str, int]], turned: Mapping[int, int]) -> None:
        """Lay tiles as the authors do: by number from 1, turned clockwise 0, 1 or 2 steps."""
        stock = self.tiles or toy.TILES
        face_of: dict[int, str] = {}
        for label, number in faces:
            if not 1 <= number <= len(stock):
                raise InvalidPuzzle(f"there is no tile {number}: they run from 1 to {len(stock)}")
            enter(face_of, number, label, f"the face of tile {number}")
            face, tile = self.shape.face(label), stock[number - 1]
            if turned.get(number, 0) not in range(3):
                raise InvalidPuzzle(f"the turn of tile {number} must be 0, 1 or 2")
            given = self.placed if number in turned else self.pinned
            dots = toy.turns(tile)[-turned.get(number, 0)]
            enter(given, face, dots, f"the tile on face {face_name(face)}")
        if loose := turned.keys() - face_of.keys():
            raise InvalidPuzzle(f"tile {min(loose)} is turned, but put on no face")

    def arguments(self, lettering: str = "standard") -> dict[str, Any]:
        """For IcoSoKu, in our lettering."""
        if lettering not in LETTERINGS:
            known = " and ".join(LETTERINGS)
            raise InvalidPuzzle(f"no lettering is called {quoted(lettering)}; there are {known}")
        if LETTERINGS[lettering] and self.shape.faces != toy.FACES:
            raise InvalidPuzzle("a lettering applies only to the toy's own solid")
        if self.pegs is None:
            raise InvalidPuzzle("no pegs are given")
        vertices = set(self.shape.vertices)

        def ours(vertex: str) -> str:
            if vertex not in vertices and vertex.lower() in vertices:
                vertex = vertex.lower()
            return LETTERINGS[lettering].get(vertex, vertex)

        pegs: dict[str, int] = {}
        for vertex, peg in self._named_pegs(self.pegs):
            enter(pegs, ours(vertex), peg, f"peg {vertex_name(vertex)}")
        pinned: dict[Any, Tile] = {}
        placed: dict[Any, Tile] = {}
        for theirs, given in ((self.pinned, pinned), (self.placed, placed)):
            for face, tile in theirs.items():
                enter(given, tuple(map(ours, face)), tile, f"face {face_name(face)}")
        faces, tiles = self.shape.faces, self.tiles
        return {"pegs": pegs, "faces": faces, "tiles": tiles, "pinned": pinned, "placed": placed}

    def _named_pegs(self, pegs: Sequence[int] | dict[str, int]) -> Iterable[tuple[str, int]]:
        if isinstance(pegs, dict):
            return pegs.items()
        vertices = self.shape.vertices
        if len(pegs) != len(vertices):
            raise InvalidPuzzle(f"the solid needs {len(vertices)} pegs, not {len(pegs)}")
        return zip(vertices, pegs, strict=True)


def enter(table: dict[K, V], key: K, value: V, what: str, line: int | None = None) -> None:
    """Add an entry that must be new."""
    if key in table:
        raise (Line(line).error if line else InvalidPuzzle)(f"{what} is given twice")
    table[key] = value


def whole(word: str, line: int) -> int:
    number = number_in(word)
    if number is None or not 0 <= number <= MAX_TOTAL:
        raise Line(line).error(
            f"expected a whole number from 0 to the limit of {MAX_TOTAL:,}, found {quoted(word)}"
        )
    return number


def number_of(node: Node) -> int:
    return whole(str(node) if node.parts else node.text, node.line)


def in_threes(values: Sequence[V], what: str) -> list[tuple[V, V, V]]:
    if len(values) % 3:
        raise InvalidPuzzle(f"{what} must come in threes, but there are {len(values)}")
    return list(zip(values[::3], values[1::3], values[2::3], strict=True))


def _unturned(solid: Solid) -> set[Face]:
    return {min(toy.turns(face)) for face in solid.faces}
