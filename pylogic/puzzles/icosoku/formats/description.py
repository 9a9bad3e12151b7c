"""What a file says, before it is joined to a solid and a lettering and made an instance."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from pylogic.core.errors import InvalidPuzzle
from pylogic.puzzles.icosoku import solids
from pylogic.puzzles.icosoku.solids import (
    HEADINGS,
    MAX_TOTAL,
    Face,
    Tile,
    as_face,
    face_name,
    in_name_order,
    require_few_faces,
    vertex_name,
)
from pylogic.text.lines import Line, number_in, quoted
from pylogic.text.titles import Vocabulary, is_numeric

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


ICOSAHEDRON = Solid(solids.FACES, solids.VERTICES)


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
        stock = self.tiles or solids.TILES
        face_of: dict[int, str] = {}
        for label, number in faces:
            if not 1 <= number <= len(stock):
                raise InvalidPuzzle(f"there is no tile {number}: they run from 1 to {len(stock)}")
            enter(face_of, number, label, f"the face of tile {number}")
            face, tile = self.shape.face(label), stock[number - 1]
            if turned.get(number, 0) not in range(3):
                raise InvalidPuzzle(f"the turn of tile {number} must be 0, 1 or 2")
            given = self.placed if number in turned else self.pinned
            dots = solids.turns(tile)[-turned.get(number, 0)]
            enter(given, face, dots, f"the tile on face {face_name(face)}")
        if loose := turned.keys() - face_of.keys():
            raise InvalidPuzzle(f"tile {min(loose)} is turned, but put on no face")

    def arguments(self, lettering: str = "standard") -> dict[str, Any]:
        """For IcoSoKu, in our lettering."""
        if lettering not in LETTERINGS:
            known = " and ".join(LETTERINGS)
            raise InvalidPuzzle(f"no lettering is called {quoted(lettering)}; there are {known}")
        if LETTERINGS[lettering] and self.shape.faces != solids.FACES:
            raise InvalidPuzzle("a lettering applies only to the toy's own solid")
        if self.pegs is None:
            raise InvalidPuzzle("no pegs are given: write their numbers, or a=9 b=4 and so on")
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
    return {min(solids.turns(face)) for face in solid.faces}


# The words that an IcoSoKu is written in, for the rule that tells them from titles.

SECTIONS = ("version", "solid", "faces", "pegs", "tiles", "pinned", "placed")
HEADING = rf"(?i:\b(?:{'|'.join(SECTIONS)})[ \t]*+:)"
TABLE_HEADING = r"(?m:^)[ \t]*+" + r" *\| *".join(HEADINGS)
LETTERING = re.compile(
    r"(?i)\blettering(?:[ \t]*+:|[ \t=,;]++(?:is )?(?:shifted|standard)\b)|\bshifted lettering\b"
)

_CLAIMED = re.compile(
    rf"""{HEADING} | ^(?:pinned|placed)\b(?:\W*+$|.*\d)
      | ^pegs\W*?(?:[(\[=]|\d++\W++\d)  # a heading without its colon
      | ^solid\W++(?:\w+hedron|bipyramid|geodesic) | ^tiles\W++(?:\d{{3}}\W++\d|\d++/)
      | ^faces(?:\W++(?:\w{{3}}|\w++/\w++/\w++)){{4}}(?:\W|$)
      | \b[a-l]{{3}}[\s,;:=]++\d{{3}}\s*+\w{{3}}\W++\d | :\s*+[a-l]{{3}}[\s=]++\d{{3}}\b
      | ["/][^=]*+=\s*+(?:\d{{3}}\b|\(|\d++(?:\W++\d++){{2}}) | ^"[^"]*+"\s*+=  # quoted names
    """,
    re.IGNORECASE | re.VERBOSE,
)
_SEQUEL = re.compile(r"(?i)(?!.*\bpegs\b)(?:tiles|pinned|placed)\s*+:")


@lru_cache(maxsize=4)
def vocabulary_of(faces: tuple[Face, ...] = solids.FACES) -> Vocabulary:
    corners = {frozenset(map(str.lower, face)) for face in faces}
    vertices = frozenset().union(*corners)

    def is_cell(word: str) -> bool:
        """A number, a vertex or any other letter, a face, or a tile that is not a date."""
        word = word.lower()
        if is_numeric(word) or word in vertices or re.fullmatch("[a-z]", word):
            return True
        parts = word.split("/") if "/" in word else list(word)
        is_tile = all(map(str.isdecimal, parts)) and not re.search(r"\b(?:19|20)\d\d\b", word)
        return len(parts) == 3 and (is_tile or frozenset(parts) in corners)

    return Vocabulary(
        is_cell,
        claims=lambda line: _CLAIMED.search(line) or LETTERING.search(line),
        most_cells=min(Vocabulary().most_cells, len(vertices) - 1),
        labelled_row=5,
        columns=vertices,
        continues=_SEQUEL.match,
        resumes=re.compile(TABLE_HEADING).match,
    )


# The fixed lines with which an instance of ours runs in the 3coSoKu authors' solvers.
#
# Their solvers keep equal tiles in order, so a pin that named a tile by its number could rule out
# every solution. These pins go by the dots. The lines say nothing new, so reading skips them.

ASP_RULES = r"""% For the 3coSoKu authors' encoding, which is known by its rotation/1.
#defined rotation/1. #defined put/9. #defined pinned/6. #defined placed/6.
cap(V,N) :- rotation(0), peg(V,N).
tile(T) :- rotation(0), tile(T,_,_,_).
weight(T,0,A; T,1,B; T,2,C) :- rotation(0), tile(T,A,B,C).
% Their n is a number only if their own file of the solid is loaded, and a name is above any number.
vrtx(U,(U,V,W),0; V,(U,V,W),1; W,(U,V,W),2) :- rotation(0), face(U,V,W), n > 1000000.
face(F) :- rotation(0), vrtx(_,F,0).
:- placed(U,V,W,A,B,C), put(X,Y,Z,U,V,W,_,_,_), (X,Y,Z) != (A,B,C).
:- pinned(U,V,W,A,B,C), put(X,Y,Z,U,V,W,_,_,_), (A,B,C) != (X,Y,Z) != (B,C,A), (X,Y,Z) != (C,A,B).
"""

# Data can only assign, and only to what the model declares. So our arrays are local to a `let`.
DZN_OPENING = "tile = let {"
DZN_TYPES = {
    "name": "array[int] of string:",
    "pinned": "array[int, 1..4] of int:",
    "placed": "array[int, 1..4] of int:",
}
DZN_CLOSING = r"""array[FACE] of var 1..n: chosen;
constraint forall(i in index_set_1of2(pinned))(chosen[to_enum(FACE, pinned[i, 1])] in {t |
  t in 1..n, r in 0..2 where forall(c in 0..2)(weight[t, c] = pinned[i, (c + r) mod 3 + 2])});
constraint forall(i in index_set_1of2(placed))(exists(t in 1..n,
  r in 0..2 where forall(c in 0..2)(weight[t, c] = placed[i, (c + r) mod 3 + 2]))
  (chosen[to_enum(FACE, placed[i, 1])] = t /\ rot[t] = r));
} in chosen;"""

_LINES = {DZN_OPENING, *DZN_TYPES.values(), *map(str.strip, (ASP_RULES + DZN_CLOSING).split("\n"))}


def without_authors_lines(text: str) -> str:
    return "\n".join("" if line.strip() in _LINES else line for line in text.split("\n"))
