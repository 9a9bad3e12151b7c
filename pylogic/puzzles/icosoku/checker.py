"""The rules of 3coSoKu, stated apart from the logic programs."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping

from pylogic.logic.errors import InvalidPuzzle
from pylogic.puzzles.arguments import as_list, is_blank
from pylogic.puzzles.base import Fault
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
