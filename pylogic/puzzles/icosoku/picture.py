"""An instance or a solution as an unfolded net, from which the solid can be built."""

from __future__ import annotations

import cmath
import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from typing import Any

import svg

from pylogic.puzzles.icosoku import solids
from pylogic.puzzles.icosoku.instance import IcoSoKu, IcoSoKuSolution
from pylogic.puzzles.icosoku.solids import (
    Edge,
    Face,
    Marks,
    Tile,
    dots_by_corner,
    edges,
    least_turn,
    tile_names,
)

# The parts of a picture: faces, tiles with their dots, and pegs. Points are complex numbers.

PAGE, INK, FAINT = "#eceff3", "#1d2733", "#556577"
SOLID, SOCKET, SOCKET_INK = "#2563a8", "#bcd7f3", "#35659e"
FOUND, GIVEN = "#ffffff", "#bfe8c9"
PEG, PEG_RIM = "#ffd43b", "#a87b00"
MARK, PENCIL = "#e03131", "#173d6b"

PEG_RADIUS = 22
_LETTERS_IN_A_LINE, _MOST_LINES, _LONGEST_AT_A_CORNER = 16, 4, 7

Triangle = Sequence[complex]

# As on a die, in steps across the corner (real) and away from its tip (imaginary).
_PIPS: dict[int, list[complex]] = {
    0: [],
    1: [0],
    2: [-0.5, 0.5],
    3: [-0.45j, -0.5 + 0.42j, 0.5 + 0.42j],
}


def centre(corners: Triangle) -> complex:
    return sum(corners) / 3


def triangle(corners: Triangle, colour: str, inset: float, rounding: float) -> svg.Polygon:
    """Drawn `inset` inside the given one. A wide outline of its own colour rounds the corners."""
    middle = centre(corners)
    scale = 1 - 2 * (inset + rounding) / abs(corners[0] - middle)
    points: list[Any] = [n for corner in corners for n in _xy(middle + (corner - middle) * scale)]
    return svg.Polygon(
        points=points,
        fill=colour,
        stroke=colour,
        stroke_width=2 * rounding,
        stroke_linejoin="round",
    )


def dots(corners: Triangle, tile: Tile, reach: float, as_pips: bool) -> Iterator[svg.Element]:
    """Each corner's dots, `reach` of the way from it to the centre."""
    middle = centre(corners)
    unit = abs(corners[0] - middle) / 8
    for corner, count in zip(corners, tile, strict=True):
        spot = corner + (middle - corner) * reach
        if not as_pips:
            yield label(spot, str(count), 1.6 * unit, room=3.6 * unit, bold=True)
            continue
        across = (middle - corner) / abs(middle - corner) / 1j
        for pip in _PIPS[count]:
            x, y = _xy(spot + pip * across * unit * 1.08)
            yield svg.Circle(cx=x, cy=y, r=round(0.43 * unit, 1), fill=INK)


def pencil_marks(corners: Triangle, turns: frozenset[Tile]) -> Iterator[svg.Element]:
    """The dots that each corner may get, and between them the tiles that fit."""
    middle, names = centre(corners), tile_names(turns)
    for place, (corner, text) in enumerate(zip(corners, dots_by_corner(turns), strict=True)):
        if len(text) > _LONGEST_AT_A_CORNER:
            counts = [turn[place] for turn in turns]
            text = f"\N{SUBSET OF OR EQUAL TO}{min(counts)}..{max(counts)}"
        if len(text) <= _LONGEST_AT_A_CORNER:
            yield label(corner + (middle - corner) * 0.35, text, 12, room=34, bold=True)
    in_a_line = max(1, _LETTERS_IN_A_LINE // (max(map(len, names)) + 1))
    lines = [" ".join(names[at : at + in_a_line]) for at in range(0, len(names), in_a_line)]
    if len(lines) > _MOST_LINES:
        lines = [f"{len(names):,} tiles"]
    towards_base = -7j if sum(corner.imag < middle.imag for corner in corners) == 2 else 7j
    for number, line in enumerate(lines):
        at = middle + towards_base + (number - (len(lines) - 1) / 2) * 13.5j
        yield label(at, line, 11.5, room=104, colour=PENCIL)


def fit_as_pips(tiles: Sequence[Tile]) -> bool:
    return all(count in _PIPS for tile in tiles for count in tile)


def peg(at: complex, vertex: str, number: int | None, marked: bool) -> svg.G:
    x, y = _xy(at)
    rim, width = (MARK, 5) if marked else (PEG_RIM, 1.5)
    name = vertex if len(vertex) <= 7 else f"{vertex[:6]}…"
    return svg.G(
        elements=[
            svg.Title(text=escape(vertex)),
            svg.Circle(cx=x, cy=y, r=PEG_RADIUS, fill=PEG, stroke=rim, stroke_width=width),
            label(at - 4j, "?" if number is None else str(number), 19, room=36, bold=True),
            label(at + 12j, name, 11, room=30, colour="#5c4400"),
        ]
    )


def label(
    at: complex, text: str, size: float, *, room: float, bold: bool = False, colour: str = INK
) -> svg.Text:
    """Centred on a point, and made smaller if it would be wider than `room`."""
    size = round(min(size, room / (0.62 * len(text))), 1)
    x, y = _xy(at + 0.36j * size)
    weight: Any = "bold" if bold else None
    # svg.py writes text as it is.
    return svg.Text(x=x, y=y, text=escape(text), font_size=size, font_weight=weight, fill=colour)


def _xy(point: complex) -> tuple[float, float]:
    return round(point.real, 1), round(point.imag, 1)


# A solid cut open and laid flat on a lattice of equal triangles, its outside up.

# Across in half sides and down in rows. A vertex on a cut lies at more than one point.
Point = tuple[int, int]
Net = dict[Face, tuple[Point, Point, Point]]

_NARROWEST_NET = 12


def unfold(faces: Sequence[Face]) -> Net:
    """Where the corners of each face lie. Neighbours on the page are neighbours on the solid."""
    return _toy_net() if faces == solids.FACES else _packed(list(_pieces(faces)))


def _toy_net() -> Net:
    """A belt of ten faces, with five above it and five below."""
    upper, lower = "bcdefb", "kghijk"
    net: Net = {}
    for step in range(5):
        x = 10 - 2 * step
        u, next_u = (upper[step], (x, 1)), (upper[step + 1], (x - 2, 1))
        v, next_v = (lower[step], (x + 1, 2)), (lower[step + 1], (x - 1, 2))
        top, bottom = ("a", (x - 1, 0)), ("l", (x, 3))
        for corners in (top, u, next_u), (u, next_v, next_u), (u, v, next_v), (v, bottom, next_v):
            at = dict(corners)
            a, b, c = next(face for face in solids.FACES if set(face) == at.keys())
            net[a, b, c] = at[a], at[b], at[c]
    return net


def _pieces(faces: Sequence[Face]) -> Iterator[Net]:
    unlaid = {edge: face for face in faces for edge in edges(face)}
    for face in faces:
        if (face[0], face[1]) in unlaid:
            yield _piece(face, unlaid)


def _piece(seed: Face, unlaid: dict[Edge, Face]) -> Net:
    """Fold faces outwards from the seed, wherever no point would have to be two vertices."""
    piece: Net = {}
    vertex_at: dict[Point, str] = {}
    queue = [(seed, dict(zip(seed, [(0, 0), (1, 1), (-1, 1)], strict=True)))]
    for face, at in queue:
        if face in piece or any(vertex_at.get(at[v], v) != v for v in face):
            continue
        piece[face] = at[face[0]], at[face[1]], at[face[2]]
        vertex_at.update((point, vertex) for vertex, point in at.items())
        for u, v, w in solids.turns(face):
            del unlaid[u, v]
            if neighbour := unlaid.get((v, u)):
                (far,) = set(neighbour) - {u, v}
                mirrored = at[u][0] + at[v][0] - at[w][0], at[u][1] + at[v][1] - at[w][1]
                queue.append((neighbour, {u: at[u], v: at[v], far: mirrored}))
    return piece


def _packed(pieces: list[Net]) -> Net:
    """Side by side in rows, tallest first, on a page that is roughly square."""
    boxes = [(_bounds(piece), piece) for piece in pieces]
    boxes.sort(key=lambda box: box[0][1] - box[0][3])
    area = sum((right - left + 1) * (bottom - top + 1) for (left, top, right, bottom), _ in boxes)
    width = max(_NARROWEST_NET, math.isqrt(2 * area))
    net: Net = {}
    x = y = next_y = 0
    for (left, top, right, bottom), piece in boxes:
        if x and x + right - left > width:
            x, y = 0, next_y
        for face, corners in piece.items():
            p, q, r = ((across - left + x, down - top + y) for across, down in corners)
            net[face] = p, q, r
        x, next_y = x + right - left + 1, max(next_y, y + bottom - top + 1)
    return net


def _bounds(piece: Net) -> tuple[int, int, int, int]:
    across, down = zip(*(point for corners in piece.values() for point in corners), strict=True)
    return min(across), min(down), max(across), max(down)


# The whole picture.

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
    as_pips = fit_as_pips([*puzzle.tiles, *laid.values()])
    net, width, bottom = _on_page(puzzle, _SIDE_WITH_MARKS if marks else _SIDE)

    elements: list[svg.Element] = [triangle(at, SOLID, -3, 3) for at in net.values()]
    for face, at in net.items():
        elements += _face(puzzle, face, at, face in laid, face in marked)
        if face in laid:
            elements += dots(at, laid[face], 0.5, as_pips)
        elif marks and marks.get(face):
            elements += pencil_marks(at, marks[face])
        elif all(len(vertex) == 1 for vertex in face):
            middle, name = centre(at), "".join(face)
            elements.append(label(middle, name, 14, room=50, colour=SOCKET_INK))
        if face in unturned:
            elements.append(label(centre(at), "any turn", 9, room=50))
    vertex_at = {point: v for face, at in net.items() for v, point in zip(face, at, strict=True)}
    elements += (peg(at, v, puzzle.pegs[v], v in marked) for at, v in vertex_at.items())

    for line in _caption(puzzle, marks):
        middle = complex(width / 2, bottom + _LINE / 2)
        elements.append(label(middle, line, 14, room=width, colour=FAINT))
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
    colour = GIVEN if given else FOUND if has_tile else SOCKET
    if marked:
        yield triangle(at, MARK, 0, 4)
    yield triangle(at, colour, 6 if marked else 3, 4)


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
                triangle(at, SOLID, -2, 5),
                triangle(at, FOUND, 0, 3),
                *dots(at, tile, 0.42, as_pips),
                label(middle + 42j, f"\N{MULTIPLICATION SIGN} {spare[tile]}", 13, room=90),
            ]
    return elements, top + rows * _SPARE_CELL.imag


def _document(
    puzzle: IcoSoKu, is_solved: bool, elements: list[svg.Element], width: int, height: int
) -> str:
    name = "IcoSoKu" if puzzle.faces == solids.FACES else f"3coSoKu of {len(puzzle.faces)} faces"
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
            svg.Rect(width=width, height=height, rx=12, fill=PAGE),
            content,
        ],
    ).as_str()
