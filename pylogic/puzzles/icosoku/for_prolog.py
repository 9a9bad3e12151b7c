"""An instance as a goal for prolog/icosoku.pl, and its answer as a solution."""

from __future__ import annotations

from pylogic.puzzles.icosoku.instance import IcoSoKu, IcoSoKuSolution

# Bindings hold no pairs, so the goal makes them.
GOAL = """
    pairs:pairs_keys_values(Pegs, Vertices, Capacities),
    pairs:pairs_keys_values(Pinned, PinnedFaces, PinnedTiles),
    icosoku_solution(Pegs, Faces, Stock, Pinned, Tiles),
    Answer = Tiles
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


def from_prolog(puzzle: IcoSoKu, answer: list[list[int]], /) -> IcoSoKuSolution:
    tiles = {face: (a, b, c) for face, (a, b, c) in zip(puzzle.faces, answer, strict=True)}
    return IcoSoKuSolution(puzzle, tiles)
