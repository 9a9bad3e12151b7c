"""The board as an SVG picture: rounded pieces in a tray, each cell with its X or O."""

from __future__ import annotations

from collections.abc import Iterator, Set

import svg

from pylogic.puzzles.xoxo.instance import Xoxo, XoxoSolution
from pylogic.puzzles.xoxo.pieces import (
    EMPTY,
    HEIGHT,
    PIECES,
    PLACES,
    WIDTH,
    Place,
    mark_at,
    places_by_letter,
)

_CELL, _RIM, _LEGEND = 56, 18, 34
_GAP, _ROUNDING, _MARK_RADIUS = 2.5, 12, 10
_TRAY, _WELL, _PRINT, _CAPTION = "#e9ecf1", "#dde1e8", "#a9b1bf", "#4a5261"
_DARK, _LIGHT, _MARKED = "#1d2330", "#ffffff", "#e03131"

_Edge = tuple[complex, complex]  # Where a side of a cell starts, and which way it runs.


def draw(value: Xoxo | XoxoSolution, /, *, marked: frozenset[Place] = frozenset()) -> str:
    """Given pieces have a dark outline, and their marks stand on discs. Marked cells are ringed."""
    solved = isinstance(value, XoxoSolution)
    given = value.puzzle.rows if isinstance(value, XoxoSolution) else value.rows
    width, height = WIDTH * _CELL + 2 * _RIM, HEIGHT * _CELL + 2 * _RIM

    elements: list[svg.Element] = []
    for r, c in PLACES:
        if value.rows[r][c] == EMPTY:
            x, y = _centre((r, c))
            elements += [svg.Circle(cx=x, cy=y, r=22, fill=_WELL), _mark((r, c), _PRINT)]
    for letter, places in places_by_letter(value.rows).items():
        is_given = all(given[r][c] == letter for r, c in places)
        elements.append(_piece(letter, places, is_given))
    for x, y in map(_centre, sorted(marked)):
        for colour, thickness in (_LIGHT, 7), (_MARKED, 3.5):
            ring = svg.Circle(cx=x, cy=y, r=21, fill="none", stroke=colour, stroke_width=thickness)
            elements.append(ring)
    if solved and (letters := [x for x in PIECES if x in "".join(given)]):
        elements.append(_caption(f"Given, and outlined: {' '.join(letters)}", width, height))
        height += _LEGEND - _RIM // 2

    return svg.SVG(
        width=width,
        height=height,
        viewBox=svg.ViewBoxSpec(0, 0, width, height),
        elements=[
            svg.Title(text="IQ XOXO, solved" if solved else "IQ XOXO"),
            svg.Rect(width=width, height=height, rx=_RIM + _ROUNDING / 2, fill=_TRAY),
            *elements,
        ],
    ).as_str()


def _piece(letter: str, places: list[Place], is_given: bool) -> svg.G:
    piece = PIECES[letter]
    colour = "#{:02x}{:02x}{:02x}".format(*piece.rgb)
    shade = "#{:02x}{:02x}{:02x}".format(*(part * 4 // 5 for part in piece.rgb))
    ink = _LIGHT if piece.is_dark else _DARK
    elements: list[svg.Element] = [
        svg.Title(text=f"{letter}, {piece.colour}{', given' if is_given else ''}"),
        svg.Path(
            d=list(_outline(set(places))),
            fill=colour,
            stroke=_DARK if is_given else shade,
            stroke_width=3 if is_given else 1.5,
        ),
    ]
    for place in places:
        if is_given:
            x, y = _centre(place)
            elements.append(svg.Circle(cx=x, cy=y, r=18, fill=_LIGHT))
        elements.append(_mark(place, _DARK if is_given else ink))
    return svg.G(elements=elements)


def _mark(place: Place, colour: str) -> svg.Element:
    x, y = _centre(place)
    if mark_at(place) == "O":
        return svg.Circle(cx=x, cy=y, r=_MARK_RADIUS, fill="none", stroke=colour, stroke_width=4)
    arm = _MARK_RADIUS - 1.5
    strokes = [svg.M(x - arm, y - arm), svg.L(x + arm, y + arm)]
    strokes += [svg.M(x + arm, y - arm), svg.L(x - arm, y + arm)]
    return svg.Path(d=strokes, stroke=colour, stroke_width=4, stroke_linecap="round")


def _caption(text: str, width: int, top: int) -> svg.Text:
    return svg.Text(
        x=width / 2,
        y=top + _RIM / 2,
        text=text,
        fill=_CAPTION,
        font_size=15,
        font_family="Helvetica,Arial,sans-serif",
        text_anchor="middle",
    )


def _centre(place: Place) -> tuple[float, float]:
    return _RIM + (place[1] + 0.5) * _CELL, _RIM + (place[0] + 0.5) * _CELL


def _outline(places: Set[Place]) -> Iterator[svg.PathData]:
    """A little inside the cells' border, with every corner rounded."""
    for loop in _loops({complex(c, r) for r, c in places}):
        corners = [
            (point, before, after)
            for (_, before), (point, after) in zip([loop[-1], *loop], loop, strict=False)
            if before != after
        ]
        for index, (point, before, after) in enumerate(corners):
            # With y pointing down, a product with 1j turns to the right, where the piece is.
            corner = point * _CELL + _RIM * (1 + 1j) + (before + after) * 1j * _GAP
            outer = after == before * 1j
            radius = _ROUNDING if outer else _ROUNDING + 2 * _GAP
            start, end = corner - before * radius, corner + after * radius
            yield (svg.L if index else svg.M)(start.real, start.imag)
            yield svg.Arc(radius, radius, 0, False, outer, end.real, end.imag)
        yield svg.Z()


def _loops(cells: Set[complex]) -> Iterator[list[_Edge]]:
    """The border as loops of edges, with the cells on the right.

    A piece has one loop. A wrong answer may have several under one letter.
    """
    sides = ((0, 1), (1, 1j), (1 + 1j, -1), (1j, -1j))
    edges = {
        (cell + offset, complex(direction))
        for cell in cells
        for offset, direction in sides
        if cell - direction * 1j not in cells
    }
    unvisited = sorted(edges, key=str)  # Any fixed order: the same board, the same file.
    while unvisited:
        loop = [unvisited[0]]
        while (edge := _following(*loop[-1], edges)) != loop[0]:
            loop.append(edge)
        unvisited = [edge for edge in unvisited if edge not in loop]
        yield loop


def _following(point: complex, direction: complex, edges: Set[_Edge]) -> _Edge:
    """Turning right first keeps apart cells that touch only at a corner."""
    onward = ((point + direction, direction * turn) for turn in (1j, 1, -1j))
    return next(edge for edge in onward if edge in edges)
