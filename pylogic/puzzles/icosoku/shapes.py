"""The parts of a picture: faces, tiles with their dots, and pegs. Points are complex numbers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from html import escape
from typing import Any

import svg

from pylogic.puzzles.icosoku.notation import dots_by_corner, tile_names
from pylogic.puzzles.icosoku.toy import Tile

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
