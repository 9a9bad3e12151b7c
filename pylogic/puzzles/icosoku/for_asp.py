"""An instance as input for asp/icosoku.lp, and a model as a solution."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from pylogic.logic.errors import InvalidPuzzle
from pylogic.logic.tasks import AspTask
from pylogic.logic.terms import Term
from pylogic.puzzles.atoms import Arguments, read_atoms
from pylogic.puzzles.icosoku.instance import IcoSoKu, IcoSoKuSolution
from pylogic.puzzles.icosoku.notation import face_name
from pylogic.puzzles.icosoku.parts import as_tile
from pylogic.puzzles.icosoku.toy import Face, Tile

INPUT, OUTPUT = ("face/3", "tile/4", "peg/2", "pinned/6", "placed/6"), "dots/6"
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


class _Solid(NamedTuple):
    facts: tuple[Term, ...]
    most_dots: int  # at any one vertex


def facts(puzzle: IcoSoKu) -> tuple[Term, ...]:
    solid = _solid(puzzle.faces, puzzle.tiles)
    pins = _on_faces("pinned", puzzle.pinned)
    return *solid.facts, *_pegs(solid, puzzle), *pins, *_on_faces("placed", puzzle.placed)


def asp_task(puzzle: IcoSoKu) -> AspTask:
    solid = _solid(puzzle.faces, puzzle.tiles)
    highest = max(filter(None, puzzle.pegs.values()), default=0)
    if len(puzzle.faces) > MAX_REUSED_FACES or not highest <= solid.most_dots <= MAX_REUSED_PEG:
        return AspTask("icosoku", facts(puzzle), options=OPTIONS)
    pegs, pins = _pegs(solid, puzzle), _on_faces("pinned", puzzle.pinned)
    left_open = [Term("open_pegs", (solid.most_dots,)), *([Term("open_pins")] if pins else [])]
    return AspTask(
        "icosoku",
        (*solid.facts, *left_open, Term("first_try")),
        externals=(*pegs, *pins),
        assumptions=_on_faces("dots", puzzle.placed),
        options=OPTIONS,
        reuse=True,
    )


def from_asp(puzzle: IcoSoKu, atoms: Iterable[Term]) -> IcoSoKuSolution:
    def laid(dots: dict[Arguments, Arguments]) -> IcoSoKuSolution:
        tiles = {face: dots[face] for face in puzzle.faces if face in dots}
        if any(type(corner) is not int for tile in tiles.values() for corner in tile):
            tiles = {
                face: as_tile(t, f"the tile on {face_name(face)}") for face, t in tiles.items()
            }
        return IcoSoKuSolution(puzzle, tiles)

    return read_atoms(atoms, OUTPUT, set(puzzle.faces), 3, laid)


@lru_cache(maxsize=4)
def _solid(faces: tuple[Face, ...], tiles: tuple[Tile, ...]) -> _Solid:
    if len(faces) * len(set(tiles)) > MAX_FACES_TIMES_TILES:
        raise InvalidPuzzle(
            f"{len(faces):,} faces with {len(set(tiles)):,} different tiles are too many for "
            f"clingo to ground: the limit of their product is {MAX_FACES_TIMES_TILES:,}"
        )
    degrees = Counter(vertex for face in faces for vertex in face)
    facts = (
        *(Term("face", face) for face in faces),
        *(Term("tile", (number, *tile)) for number, tile in enumerate(tiles, 1)),
    )
    return _Solid(facts, max(degrees.values()) * max(map(max, tiles)))


def _pegs(solid: _Solid, puzzle: IcoSoKu) -> list[Term]:
    capacities = {v: n for v, n in puzzle.pegs.items() if n is not None}
    if solid.most_dots + max(capacities.values(), default=0) > MAX_SUM:
        raise InvalidPuzzle(
            f"the sums at a vertex could pass {MAX_SUM:,}, the limit of clingo's integers: "
            "use the Prolog engine"
        )
    return [Term("peg", peg) for peg in capacities.items()]


def _on_faces(name: str, tiles: Mapping[Face, Tile]) -> tuple[Term, ...]:
    return tuple(Term(name, face + tile) for face, tile in tiles.items())
