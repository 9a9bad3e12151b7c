"""An instance as a goal for prolog/icosoku.pl, and its answer as a solution."""

from __future__ import annotations

from collections.abc import Mapping
from string import ascii_lowercase

from pylogic.logic.tasks import Relation
from pylogic.logic.terms import Term, Variable, term_text
from pylogic.puzzles.icosoku import toy
from pylogic.puzzles.icosoku.instance import IcoSoKu, IcoSoKuSolution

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


def _tiles(puzzle: IcoSoKu, laid: Mapping[toy.Face, toy.Tile]) -> list[object]:
    return [laid.get(face, [None] * 3) for face in puzzle.faces]


def _is_toy(puzzle: IcoSoKu) -> bool:
    return puzzle.faces == toy.FACES and puzzle.tiles == toy.TILES and not puzzle.pinned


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
