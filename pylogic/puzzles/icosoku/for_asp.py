"""An instance as input for asp/icosoku.lp, and a model as a solution."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from pylogic.logic.errors import InvalidPuzzle
from pylogic.logic.tasks import AspTask
from pylogic.logic.terms import Term
from pylogic.puzzles.icosoku.instance import IcoSoKu, IcoSoKuSolution
from pylogic.puzzles.icosoku.toy import Face, Tile

OPTIONS = (
    "--heuristic=Domain,92",
    "--sign-def=rnd",  # Neither many dots nor few are the better guess; and so the seed counts.
    # Preparing the program takes longer than searching it, so every optional part of that is off.
    "--eq=0",
    "--trans-ext=no",
    "--no-init-moms",
)

# A solid within these is grounded once, for any pegs.
MAX_REUSED_FACES = 32
MAX_REUSED_PEG = 32

MAX_FACES_TIMES_TILES = 350_000
MAX_SUM = 2**31 - 1


class _Numbered(NamedTuple):
    """Vertices go to clingo as numbers, so their names never meet its syntax."""

    vertices: Mapping[str, int]
    faces: Mapping[Face, tuple[int, ...]]
    facts: tuple[Term, ...]
    most_dots: int  # at any one vertex


def facts(puzzle: IcoSoKu) -> tuple[Term, ...]:
    solid = _solid(puzzle.faces, puzzle.tiles)
    pins = _on_faces("pinned", solid, puzzle.pinned)
    return *solid.facts, *_pegs(solid, puzzle), *pins, *_on_faces("placed", solid, puzzle.placed)


def asp_task(puzzle: IcoSoKu) -> AspTask:
    solid = _solid(puzzle.faces, puzzle.tiles)
    highest = max(filter(None, puzzle.pegs.values()), default=0)
    if len(puzzle.faces) > MAX_REUSED_FACES or not highest <= solid.most_dots <= MAX_REUSED_PEG:
        return AspTask("icosoku", facts(puzzle), options=OPTIONS)
    pegs, pins = _pegs(solid, puzzle), _on_faces("pinned", solid, puzzle.pinned)
    left_open = [Term("open_pegs", (solid.most_dots,)), *([Term("open_pins")] if pins else [])]
    return AspTask(
        "icosoku",
        (*solid.facts, *left_open),
        externals=(*pegs, *pins),
        assumptions=_on_faces("dots", solid, puzzle.placed),
        options=OPTIONS,
        reuse=True,
    )


def from_asp(puzzle: IcoSoKu, atoms: Iterable[Term]) -> IcoSoKuSolution:
    dots = {atom.args[:3]: atom.args[3:] for atom in atoms}
    faces = _solid(puzzle.faces, puzzle.tiles).faces
    return IcoSoKuSolution(puzzle, {face: dots[numbers] for face, numbers in faces.items()})


@lru_cache(maxsize=4)
def _solid(faces: tuple[Face, ...], tiles: tuple[Tile, ...]) -> _Numbered:
    if len(faces) * len(set(tiles)) > MAX_FACES_TIMES_TILES:
        raise InvalidPuzzle(
            f"{len(faces):,} faces with {len(set(tiles)):,} different tiles are too many for "
            f"clingo to ground: the limit of their product is {MAX_FACES_TIMES_TILES:,}"
        )
    degrees = Counter(vertex for face in faces for vertex in face)
    vertices = {vertex: number for number, vertex in enumerate(degrees)}
    numbered = {face: tuple(vertices[vertex] for vertex in face) for face in faces}
    facts = (
        *(Term("face", face) for face in numbered.values()),
        *(Term("tile", (number, *tile)) for number, tile in enumerate(tiles)),
    )
    return _Numbered(vertices, numbered, facts, max(degrees.values()) * max(map(max, tiles)))


def _pegs(solid: _Numbered, puzzle: IcoSoKu) -> list[Term]:
    capacities = {solid.vertices[v]: n for v, n in puzzle.pegs.items() if n is not None}
    if solid.most_dots + max(capacities.values(), default=0) > MAX_SUM:
        raise InvalidPuzzle(
            f"the sums at a vertex could pass {MAX_SUM:,}, the limit of clingo's integers: "
            "use the Prolog engine"
        )
    return [Term("peg", peg) for peg in capacities.items()]


def _on_faces(name: str, solid: _Numbered, tiles: Mapping[Face, Tile]) -> tuple[Term, ...]:
    return tuple(Term(name, (*solid.faces[face], *tile)) for face, tile in tiles.items())
