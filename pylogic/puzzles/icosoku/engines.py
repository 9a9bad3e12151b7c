"""An instance as input for icosoku.pl and icosoku.lp, and their answers as solutions."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from string import ascii_lowercase
from typing import NamedTuple

from pylogic.core.errors import InvalidPuzzle
from pylogic.core.tasks import AspTask, Relation
from pylogic.core.terms import Term, Variable, term_text
from pylogic.puzzles.common import Arguments, read_atoms
from pylogic.puzzles.icosoku import solids
from pylogic.puzzles.icosoku.instance import IcoSoKu, IcoSoKuSolution
from pylogic.puzzles.icosoku.solids import Face, Tile, as_tile, face_name

# An instance as a goal for prolog/icosoku.pl, and its answer as a solution.

# Bindings hold no pairs, so the goal makes them.
GOAL = """
    pairs:pairs_keys_values(Pegs, Vertices, Capacities),
    pairs:pairs_keys_values(Pinned, PinnedFaces, PinnedTiles),
    icosoku_solution(Pegs, Faces, Stock, Pinned, Tiles),
    Answer = Tiles
"""
_CORNERS = """
    (   current_predicate(icosoku_corners/4)
    ->  icosoku_corners(Pegs, Faces, Tiles, Vars)
    ;   lists:append(Tiles, Vars)
    )
"""


def bindings(puzzle: IcoSoKu, /) -> dict[str, object]:
    number = {vertex: index for index, vertex in enumerate(puzzle.pegs)}
    return {
        "Vertices": list(number.values()),
        "Capacities": list(puzzle.pegs.values()),
        "Faces": [[number[u], number[v], number[w]] for u, v, w in puzzle.faces],
        "Stock": list(map(list, puzzle.tiles)),
        "PinnedFaces": [[number[vertex] for vertex in face] for face in puzzle.pinned],
        "PinnedTiles": list(map(list, puzzle.pinned.values())),
        "Tiles": [list(puzzle.placed[f]) if f in puzzle.placed else None for f in puzzle.faces],
    }


def term(value: IcoSoKu | IcoSoKuSolution, /) -> object:
    """An argument of icosoku_solution/2: the first for an instance, the second for a solution."""
    if isinstance(value, IcoSoKuSolution):
        return _tiles(value.puzzle, value.tiles)
    if _is_toy(value) and not value.placed:
        return list(value.pegs.values())
    return Term("icosoku", tuple(_arguments(value).values()))


def relation(puzzle: IcoSoKu, /) -> Relation:
    arguments = _arguments(puzzle) | {"Numbers": list(puzzle.pegs.values())}
    forms = ["(Pegs, Faces, Stock, Pinned, Tiles)"]
    if _is_toy(puzzle):
        forms.append("(Numbers, Tiles)")
    solving = tuple(f"icosoku_solution{form}" for form in forms)
    posting = tuple(f"icosoku_constraints{form}" for form in forms)
    mark = "icosoku_mark(Faces, Stock, Pinned, Tiles, Mark)"
    return Relation(arguments, "Tiles", solving, posting, f"{_named(puzzle)}, {_CORNERS}", mark)


def _arguments(puzzle: IcoSoKu) -> dict[str, object]:
    return {
        "Pegs": [Term("-", peg) for peg in puzzle.pegs.items()],
        "Faces": puzzle.faces,
        "Stock": puzzle.tiles,
        "Pinned": [Term("-", pin) for pin in puzzle.pinned.items()],
        "Tiles": _tiles(puzzle, puzzle.placed),
    }


def _tiles(puzzle: IcoSoKu, laid: Mapping[solids.Face, solids.Tile]) -> list[object]:
    return [laid.get(face, [None] * 3) for face in puzzle.faces]


def _is_toy(puzzle: IcoSoKu) -> bool:
    return puzzle.faces == solids.FACES and puzzle.tiles == solids.TILES and not puzzle.pinned


def _named(puzzle: IcoSoKu) -> str:
    """`B_abc` is the corner at b of face abc. With longer names, `F1_2` is that corner."""
    if set(puzzle.pegs) <= set(ascii_lowercase):
        names = [[f"{v.upper()}_{''.join(face)}" for v in face] for face in puzzle.faces]
    else:
        names = [[f"F{n}_{corner}" for corner in "123"] for n in range(1, len(puzzle.faces) + 1)]
    return f"Tiles = {term_text([list(map(Variable, tile)) for tile in names])}"


def from_prolog(puzzle: IcoSoKu, answer: list[list[int]], /) -> IcoSoKuSolution:
    tiles = {face: (a, b, c) for face, (a, b, c) in zip(puzzle.faces, answer, strict=True)}
    return IcoSoKuSolution(puzzle, tiles)


# An instance as input for asp/icosoku.lp, and a model as a solution.

INPUT, OUTPUT = ("face/3", "tile/4", "peg/2", "pinned/6", "placed/6"), "dots/6"
OPTIONS = (
    "--heuristic=Domain,92",
    "--sign-def=rnd",  # Neither many dots nor few are the better guess; and so the seed counts.
    # Preparing the program takes longer than searching it, so every optional part of that is off.
    "--eq=0",
    "--trans-ext=no",
    "--no-init-moms",
)
# On a large solid a conflict or a restart undoes thousands of good choices. This repeats them.
LARGE_OPTIONS = (*OPTIONS, "--save-progress=1")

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
    if len(puzzle.faces) > MAX_REUSED_FACES:
        return AspTask("icosoku", facts(puzzle), options=LARGE_OPTIONS)
    if not highest <= solid.most_dots <= MAX_REUSED_PEG:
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
