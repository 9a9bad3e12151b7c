"""The board as an SVG picture: rounded pieces in a tray, each cell with its X or O."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Set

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


def draw(
    value: Xoxo | XoxoSolution,
    /,
    *,
    marked: frozenset[Place] = frozenset(),
    marks: Mapping[Place, frozenset[str]] | None = None,
) -> str:
    """Given pieces have a dark outline, and their marks stand on discs. Marked cells are ringed."""
    solved = isinstance(value, XoxoSolution)
    is_done = not marked and EMPTY not in "".join(value.rows)
    given = value.puzzle.rows if isinstance(value, XoxoSolution) else value.rows
    width, height = WIDTH * _CELL + 2 * _RIM, HEIGHT * _CELL + 2 * _RIM

    elements: list[svg.Element] = []
    for r, c in PLACES:
        if marks and (r, c) in marks:
            elements += _pencil_marks((r, c), marks[r, c])
        elif value.rows[r][c] == EMPTY:
            x, y = _centre((r, c))
            elements += [svg.Circle(cx=x, cy=y, r=22, fill=_WELL), _mark((r, c), _PRINT)]
    for letter, places in places_by_letter(value.rows).items():
        is_given = all(given[r][c] == letter for r, c in places)
        elements.append(_piece(letter, places, is_given))
    for place in sorted(marked):
        elements += _ring(place, is_square=place in (marks or ()))
    if solved and (letters := [x for x in PIECES if x in "".join(given)]):
        caption = f"Given, and outlined: {' '.join(letters)}"
        elements.append(_text(caption, width / 2, height + _RIM / 2, 15, _CAPTION))
        height += _LEGEND - _RIM // 2

    return svg.SVG(
        width=width,
        height=height,
        viewBox=svg.ViewBoxSpec(0, 0, width, height),
        elements=[
            svg.Title(text="IQ XOXO, solved" if solved and is_done else "IQ XOXO"),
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


def _pencil_marks(place: Place, letters: frozenset[str]) -> Iterator[svg.Element]:
    """A chip for each piece, always in the same spot. The last spot has the board's X or O."""
    x, y = _centre(place)
    yield svg.Rect(x=x - 26.5, y=y - 26.5, width=53, height=53, rx=4, fill=_LIGHT, stroke=_PRINT)
    for spot, letter in enumerate([*PIECES, EMPTY, mark_at(place).lower()]):
        left, top = x - 25 + spot % 4 * 12.5, y - 24 + spot // 4 * 16
        if letter in letters:
            fill = "#{:02x}{:02x}{:02x}".format(*PIECES[letter].rgb)
            yield svg.Rect(x=left + 0.25, y=top + 0.5, width=12, height=15, rx=2.5, fill=fill)
            ink = _LIGHT if PIECES[letter].is_dark else _DARK
            yield _text(letter, left + 6.25, top + 12, 11, ink)
        elif letter.islower():
            yield _text(letter, left + 6.25, top + 12, 13, _CAPTION)


def _ring(place: Place, *, is_square: bool) -> Iterator[svg.Element]:
    x, y = _centre(place)
    if is_square:  # to stay clear of pencil marks
        frame = svg.Rect(x=x - 27, y=y - 27, width=54, height=54, rx=5, fill="none")
        yield svg.G(elements=[frame], stroke=_MARKED, stroke_width=3)
        return
    for colour, thickness in (_LIGHT, 7), (_MARKED, 3.5):
        yield svg.Circle(cx=x, cy=y, r=21, fill="none", stroke=colour, stroke_width=thickness)


def _mark(place: Place, colour: str) -> svg.Element:
    x, y = _centre(place)
    if mark_at(place) == "O":
        return svg.Circle(cx=x, cy=y, r=_MARK_RADIUS, fill="none", stroke=colour, stroke_width=4)
    arm = _MARK_RADIUS - 1.5
    strokes = [svg.M(x - arm, y - arm), svg.L(x + arm, y + arm)]
    strokes += [svg.M(x + arm, y - arm), svg.L(x - arm, y + arm)]
    return svg.Path(d=strokes, stroke=colour, stroke_width=4, stroke_linecap="round")


def _text(text: str, x: float, baseline: float, size: int, colour: str) -> svg.Text:
    return svg.Text(
        x=x,
        y=baseline,
        text=text,
        fill=colour,
        font_size=size,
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
