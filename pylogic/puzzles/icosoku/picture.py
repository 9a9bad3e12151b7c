"""An instance or a solution as an unfolded net, from which the solid can be built."""

from __future__ import annotations

import cmath
import math
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

import svg

from pylogic.puzzles.icosoku import shapes, toy
from pylogic.puzzles.icosoku.instance import IcoSoKu, IcoSoKuSolution
from pylogic.puzzles.icosoku.net import unfold
from pylogic.puzzles.icosoku.shapes import Triangle
from pylogic.puzzles.icosoku.toy import Face, Marks, Tile, least_turn

_SIDE, _SIDE_WITH_MARKS = 150, 210
_MARGIN = 40
_MIN_WIDTH = 520
_LINE = 20
_SPARE_RADIUS = 54
_SPARE_CELL = 112 + 116j
_LARGEST_SHOWN = 1600


def draw(
    value: IcoSoKu | IcoSoKuSolution,
    *,
    marked: frozenset[Any] = frozenset(),
    marks: Marks | None = None,
) -> str:
    """Marked vertices and faces are outlined in red. An instance shows its spare tiles below."""
    if isinstance(value, IcoSoKu):
        puzzle, laid = value, {**value.pinned, **value.placed}
        spare = Counter(map(least_turn, puzzle.tiles)) - Counter(map(least_turn, laid.values()))
        unturned = puzzle.pinned.keys() - puzzle.placed.keys()
    else:
        puzzle, laid, spare, unturned = value.puzzle, dict(value.tiles), Counter(), set()
    as_pips = shapes.fit_as_pips([*puzzle.tiles, *laid.values()])
    net, width, bottom = _on_page(puzzle, _SIDE_WITH_MARKS if marks else _SIDE)

    elements: list[svg.Element] = [shapes.triangle(at, shapes.SOLID, -3, 3) for at in net.values()]
    for face, at in net.items():
        elements += _face(puzzle, face, at, face in laid, face in marked)
        if face in laid:
            elements += shapes.dots(at, laid[face], 0.5, as_pips)
        elif marks and marks.get(face):
            elements += shapes.pencil_marks(at, marks[face])
        elif all(len(vertex) == 1 for vertex in face):
            middle, name = shapes.centre(at), "".join(face)
            elements.append(shapes.label(middle, name, 14, room=50, colour=shapes.SOCKET_INK))
        if face in unturned:
            elements.append(shapes.label(shapes.centre(at), "any turn", 9, room=50))
    vertex_at = {point: v for face, at in net.items() for v, point in zip(face, at, strict=True)}
    elements += (shapes.peg(at, v, puzzle.pegs[v], v in marked) for at, v in vertex_at.items())

    for line in _caption(puzzle, marks):
        middle = complex(width / 2, bottom + _LINE / 2)
        elements.append(shapes.label(middle, line, 14, room=width, colour=shapes.FAINT))
        bottom += _LINE
    tray, bottom = _tray(spare, width, bottom, as_pips)
    is_solved = value is not puzzle and len(laid) == len(puzzle.faces) and not marked
    return _document(puzzle, is_solved, [*elements, *tray], width, math.ceil(bottom + _LINE))


def _on_page(puzzle: IcoSoKu, side: int) -> tuple[dict[Face, Triangle], int, float]:
    """The net centred on the page, the width of the page, and where the net ends."""
    lattice = unfold(puzzle.faces)
    across, down = map(max, zip(*(point for at in lattice.values() for point in at), strict=True))
    half, row = side / 2, side * math.sqrt(3) / 2
    width = max(math.ceil(across * half) + 2 * _MARGIN, _MIN_WIDTH)
    origin = complex((width - across * half) / 2, _MARGIN)
    net: dict[Face, Triangle] = {
        face: [origin + complex(x * half, y * row) for x, y in at] for face, at in lattice.items()
    }
    return net, width, down * row + 2 * _MARGIN


def _face(
    puzzle: IcoSoKu, face: Face, at: Triangle, has_tile: bool, marked: bool
) -> Iterator[svg.Element]:
    given = face in puzzle.pinned or face in puzzle.placed
    colour = shapes.GIVEN if given else shapes.FOUND if has_tile else shapes.SOCKET
    if marked:
        yield shapes.triangle(at, shapes.MARK, 0, 4)
    yield shapes.triangle(at, colour, 6 if marked else 3, 4)


def _caption(puzzle: IcoSoKu, marks: Marks | None) -> Iterator[str]:
    yield "Seen from outside. Pegs with the same name are one peg."
    if puzzle.pinned or puzzle.placed:
        yield "Green tiles are given."
    if marks:
        yield "A bare face lists the tiles that fit, and in bold the dots that a corner may get."


def _tray(
    spare: Mapping[Tile, int], width: int, top: float, as_pips: bool
) -> tuple[list[svg.Element], float]:
    """Each kind of tile with how many there are, in even rows, and where they end."""
    kinds = sorted(spare)
    rows = math.ceil(len(kinds) / ((width - _MARGIN) // _SPARE_CELL.real))
    elements: list[svg.Element] = []
    for row in range(rows):
        here = kinds[row * len(kinds) // rows : (row + 1) * len(kinds) // rows]
        for column, tile in enumerate(here):
            x = width / 2 + (column - (len(here) - 1) / 2) * _SPARE_CELL.real
            middle = complex(x, top + row * _SPARE_CELL.imag + _SPARE_RADIUS + 14)
            at = [middle + cmath.rect(_SPARE_RADIUS, math.tau * (n / 3 - 0.25)) for n in range(3)]
            elements += [
                shapes.triangle(at, shapes.SOLID, -2, 5),
                shapes.triangle(at, shapes.FOUND, 0, 3),
                *shapes.dots(at, tile, 0.42, as_pips),
                shapes.label(middle + 42j, f"\N{MULTIPLICATION SIGN} {spare[tile]}", 13, room=90),
            ]
    return elements, top + rows * _SPARE_CELL.imag


def _document(
    puzzle: IcoSoKu, is_solved: bool, elements: list[svg.Element], width: int, height: int
) -> str:
    name = "IcoSoKu" if puzzle.faces == toy.FACES else f"3coSoKu of {len(puzzle.faces)} faces"
    scale = min(1, _LARGEST_SHOWN / max(width, height))
    content = svg.G(
        style="font-family:Helvetica,Arial,sans-serif;text-anchor:middle", elements=elements
    )
    return svg.SVG(
        width=round(width * scale),
        height=round(height * scale),
        viewBox=svg.ViewBoxSpec(0, 0, width, height),
        elements=[
            svg.Title(text=f"{name}, solved" if is_solved else name),
            svg.Rect(width=width, height=height, rx=12, fill=shapes.PAGE),
            content,
        ],
    ).as_str()
