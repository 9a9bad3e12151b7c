"""The rules of 3coSoKu, stated apart from the logic programs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from pylogic.logic.errors import InvalidPuzzle
from pylogic.puzzles.arguments import as_list, is_blank
from pylogic.puzzles.icosoku.instance import IcoSoKu, IcoSoKuSolution
from pylogic.puzzles.icosoku.notation import face_and_pegs, face_name, tile_name, vertex_name
from pylogic.puzzles.icosoku.parts import as_tiles_on
from pylogic.puzzles.icosoku.toy import Face, Tile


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
    if tuple(laid) != puzzle.faces and (uncovered := list(_face_faults(puzzle, laid))):
        return uncovered
    return [*_peg_faults(puzzle, laid), *_stock_faults(puzzle, laid), *_given_faults(puzzle, laid)]


def _is_laid(tile: object) -> bool:
    return not any(map(is_blank, tile if isinstance(tile, list | tuple) else [tile]))


def _face_faults(puzzle: IcoSoKu, laid: Mapping[Face, Tile]) -> Iterator[str]:
    faces = set(puzzle.faces)
    for face in puzzle.faces:
        if face not in laid:
            yield f"face {face_and_pegs(face, puzzle.pegs)} has no tile"
    yield from (f"the solid has no face {face_name(face)}" for face in laid if face not in faces)


def _peg_faults(puzzle: IcoSoKu, laid: Mapping[Face, Tile]) -> Iterator[str]:
    around = dict.fromkeys(puzzle.pegs, 0)
    for (u, v, w), (a, b, c) in laid.items():
        around[u] += a
        around[v] += b
        around[w] += c
    for vertex, peg in puzzle.pegs.items():
        if peg is not None and around[vertex] != peg:
            yield f"the dots around {vertex_name(vertex)} add up to {around[vertex]}, not {peg}"


def _stock_faults(puzzle: IcoSoKu, laid: Mapping[Face, Tile]) -> Iterator[str]:
    used, owned = _unturned(laid.values()), _unturned(puzzle.tiles)
    if sorted(used) == sorted(owned):
        return
    on_solid, in_box = Counter(used), Counter(owned)
    for tile in sorted(on_solid | in_box):
        if on_solid[tile] != in_box[tile]:
            faces = "1 face" if on_solid[tile] == 1 else f"{on_solid[tile]} faces"
            yield f"tile {tile_name(tile)} is on {faces}, but the set has {in_box[tile] or 'none'}"


def _given_faults(puzzle: IcoSoKu, laid: Mapping[Face, Tile]) -> Iterator[str]:
    for face, tile in puzzle.pinned.items():
        if _unturned([laid[face]]) != _unturned([tile]):
            yield (
                f"face {face_and_pegs(face, puzzle.pegs)} holds {tile_name(laid[face])}, "
                f"but tile {tile_name(tile)} is pinned there"
            )
    for face, dots in puzzle.placed.items():
        if laid[face] != dots:
            yield (
                f"face {face_and_pegs(face, puzzle.pegs)} holds {tile_name(laid[face])}, "
                f"but {tile_name(dots)} is placed there"
            )


def _unturned(tiles: Iterable[Tile]) -> list[Tile]:
    return [min((a, b, c), (b, c, a), (c, a, b)) for a, b, c in tiles]
