"""The rules of 3coSoKu, stated apart from the logic programs."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping

from pylogic.core.errors import InvalidPuzzle
from pylogic.puzzles.base import Fault
from pylogic.puzzles.common import as_list, is_blank
from pylogic.puzzles.icosoku import solids
from pylogic.puzzles.icosoku.instance import IcoSoKu, IcoSoKuSolution
from pylogic.puzzles.icosoku.solids import (
    Face,
    Tile,
    as_tiles_on,
    face_and_pegs,
    face_name,
    tile_name,
    vertex_name,
)


def as_solution(puzzle: IcoSoKu, answer: object) -> IcoSoKuSolution:
    """From a mapping of faces to dots, their list in the order of the faces, or placed tiles."""
    if isinstance(answer, IcoSoKu):
        answer = answer.placed
    if not isinstance(answer, Mapping):
        dots = as_list(answer, "a solution")
        if len(dots) != len(puzzle.faces):
            raise InvalidPuzzle(f"a solution needs {len(puzzle.faces)} tiles, not {len(dots)}")
        answer = {f: tile for f, tile in zip(puzzle.faces, dots, strict=True) if _is_laid(tile)}
    return IcoSoKuSolution(puzzle, as_tiles_on(puzzle.faces, answer, "the solution", puzzle.pegs))


def violations(puzzle: IcoSoKu, solution: IcoSoKuSolution) -> list[str]:
    laid = solution.tiles
    bare = [face for face in puzzle.faces if face not in laid]
    gaps: list[str] = [
        Fault(f"face {face_and_pegs(face, puzzle.pegs)} has no tile", [face], is_gap=True)
        for face in bare
    ]
    if len(laid) + len(bare) > len(puzzle.faces):
        faces = set(puzzle.faces)
        return gaps + [f"the solid has no face {face_name(f)}" for f in laid if f not in faces]
    return [
        *gaps,
        *_peg_faults(puzzle, laid, {vertex for face in bare for vertex in face}),
        *_stock_faults(puzzle, laid),
        *_given_faults(puzzle, laid),
    ]


def _is_laid(tile: object) -> bool:
    return not any(map(is_blank, tile if isinstance(tile, list | tuple) else [tile]))


def _peg_faults(
    puzzle: IcoSoKu, laid: Mapping[Face, Tile], unfinished: set[str]
) -> Iterator[Fault]:
    around = dict.fromkeys(puzzle.pegs, 0)
    for (u, v, w), (a, b, c) in laid.items():
        around[u] += a
        around[v] += b
        around[w] += c
    for vertex, peg in puzzle.pegs.items():
        dots = around[vertex]
        if peg is not None and (dots > peg or (dots < peg and vertex not in unfinished)):
            text = f"the dots around {vertex_name(vertex)} add up to {dots}, not {peg}"
            yield Fault(text, [vertex])


def _stock_faults(puzzle: IcoSoKu, laid: Mapping[Face, Tile]) -> Iterator[Fault]:
    used, owned = _unturned(laid.values()), _unturned(puzzle.tiles)
    if sorted(used) == sorted(owned):
        return
    on_solid, in_box = defaultdict(list), Counter(owned)
    for face, tile in zip(laid, used, strict=True):
        on_solid[tile].append(face)
    for tile in sorted({*used, *owned}):
        count, copies = len(on_solid[tile]), in_box[tile]
        if count > copies or (count < copies and len(used) == len(owned)):
            faces = "1 face" if count == 1 else f"{count} faces"
            text = f"tile {tile_name(tile)} is on {faces}, but the set has {copies or 'none'}"
            yield Fault(text, on_solid[tile] if count > copies else ())


def _given_faults(puzzle: IcoSoKu, laid: Mapping[Face, Tile]) -> Iterator[Fault]:
    def other(face: Face, given: str) -> Fault:
        holds = f"face {face_and_pegs(face, puzzle.pegs)} holds {tile_name(laid[face])}"
        return Fault(f"{holds}, but {given} there", [face])

    for face, tile in puzzle.pinned.items():
        if face in laid and _unturned([laid[face]]) != _unturned([tile]):
            yield other(face, f"tile {tile_name(tile)} is pinned")
    for face, dots in puzzle.placed.items():
        if laid.get(face, dots) != dots:
            yield other(face, f"{tile_name(dots)} is placed")


def _unturned(tiles: Iterable[Tile]) -> list[Tile]:
    return [min((a, b, c), (b, c, a), (c, a, b)) for a, b, c in tiles]


# The default tests of `mark`. Each is quick for a plain model, and exposes some mistake.


def default_tests() -> list[IcoSoKu]:
    four, eight = solids.named("tetrahedron"), solids.named("octahedron")
    handed = _tiles("013 222 121 201")
    mixed = _tiles("320 312 222 102 112 133 313 303")
    full = _tiles("130 222 112 120")
    begun = _tiles("231 010 002 132 033 220 120 210 312 111 000 003")
    return [
        IcoSoKu([3, 7, 3, 4], four, handed),  # A tile turns, but does not flip.
        IcoSoKu([1, 3, 4, 9], four, _tiles("003 103 030 331")),  # equal tiles
        IcoSoKu([3, 7, 3, 4], four, handed, pinned={four[0]: (0, 1, 3)}),
        IcoSoKu([3, 7, 3, 4], four, handed, placed={four[0]: (1, 2, 0)}),
        IcoSoKu([1, 7, 3, 6], four, handed),  # no solution
        # The pinned tile fits in each of its turns, and so would its mirror image.
        IcoSoKu([5, 4, 5, 7], four, _tiles("200 231 132 232"), pinned={four[0]: (2, 3, 1)}),
        IcoSoKu(  # several pins, two of them of equal tiles
            [1, 3, 1, 1],
            four,
            _tiles("010 101 011 001"),
            pinned={four[0]: (0, 0, 1), four[2]: (0, 0, 1), four[3]: (0, 1, 1)},
        ),
        IcoSoKu([0, 15, 21, 18], four, [(0, 4, 5), (0, 6, 7), (0, 8, 2), (9, 3, 10)]),  # any dots
        IcoSoKu([4, 6, 5, 2], four, handed, placed=dict(zip(four, full, strict=True))),
        IcoSoKu([4, 6, 2, 5], four, handed, placed=dict(zip(four, full, strict=True))),
        IcoSoKu(
            [9, 8, 9, 8, 2, 8], eight, mixed, placed={eight[0]: (3, 1, 3), eight[1]: (1, 1, 2)}
        ),
        IcoSoKu(
            [3, 11, 6, 1, 9, 12, 4, 7, 2, 10, 5, 8],
            placed=dict(zip(solids.FACES, begun, strict=False)),
        ),
    ]


def _tiles(text: str) -> list[Tile]:
    return [(int(tile[0]), int(tile[1]), int(tile[2])) for tile in text.split()]
