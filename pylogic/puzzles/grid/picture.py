"""A grid as an SVG card, which brings its own background and so suits light and dark pages."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Literal

import svg

from pylogic.puzzles.grid.checker import operations
from pylogic.puzzles.grid.instance import DIGITS, GridSolution, HeaderGrid, Place, Rows

_TILE, _PITCH, _MARGIN, _HEADER_GAP = 52, 56, 16, 4
_CARD, _EDGE, _INK, _FOUND, _MARK = "#ffffff", "#cbd5e1", "#0f172a", "#1d5fd1", "#dc2626"
_HEADER, _GIVEN, _DIAGONAL, _GIVEN_DIAGONAL = "#334155", "#e2e8f0", "#fef6d8", "#fbe6a2"
_SIGN, _PENCIL, _PENCIL_PITCH = "#fcd34d", "#475569", 15
_SIGNS = {"+": "+", "x": "\N{MULTIPLICATION SIGN}", "+x": "+ \N{MULTIPLICATION SIGN}"}
_LONGEST_SHOWN = 10


def draw(
    value: HeaderGrid | GridSolution,
    /,
    *,
    marked: frozenset[Place] = frozenset(),
    marks: Mapping[Place, frozenset[int]] | None = None,
) -> str:
    """Given digits are bold on a shaded tile, found ones blue, and marked places framed in red."""
    rows = value.rows
    puzzle = value.puzzle if isinstance(value, GridSolution) else value
    given = {(i, j) for i, row in enumerate(puzzle.rows) for j, digit in enumerate(row) if digit}
    size = len(rows) - 1
    side = _offset(size) + _TILE + _MARGIN
    name = f"{size} x {size} header grid{'' if value is puzzle else ', filled in'}"

    elements: list[svg.Element] = [
        svg.Title(text=name),
        svg.Rect(x=0.5, y=0.5, width=side - 1, height=side - 1, rx=14, fill=_CARD, stroke=_EDGE),
    ]
    for i in range(1, size + 1):
        elements += [*_header(rows, (0, i)), *_header(rows, (i, 0))]
        for j in range(1, size + 1):
            elements += _cell((i, j), rows[i][j], (i, j) in given)
    for place, digits in (marks or {}).items():
        elements += (_pencil_mark(place, digit) for digit in sorted(digits) if digit in DIGITS)
    elements += (_tile(place, "none", _MARK, 3.5) for place in sorted(marked))
    return str(
        svg.SVG(
            width=side,
            height=side,
            viewBox=svg.ViewBoxSpec(0, 0, side, side),
            elements=elements,
            style="font-family: system-ui, sans-serif",
            extra={"role": "img"},
        )
    )


def _header(rows: Rows, place: Place) -> Iterator[svg.Element]:
    i, j = place
    header = rows[i][j]
    yield _tile(place, _HEADER, "none")
    if header is None:
        return
    sign = _SIGNS.get(operations(header, rows[i][1:] if i else [row[j] for row in rows[1:]]))
    yield _label(place, *_fitted(header, 20), _CARD, "bold", -6 if sign else 0)
    if sign:
        yield _label(place, sign, 16, _SIGN, "bold", 14)


def _cell(place: Place, digit: int | None, is_given: bool) -> Iterator[svg.Element]:
    plain, shaded = (_DIAGONAL, _GIVEN_DIAGONAL) if place[0] == place[1] else (_CARD, _GIVEN)
    yield _tile(place, shaded if is_given else plain, _EDGE)
    if digit is not None:
        colour = _INK if is_given else _FOUND
        yield _label(place, *_fitted(digit, 26), colour, "bold" if is_given else "normal")


def _pencil_mark(place: Place, digit: int) -> svg.Text:
    """Each digit has its own spot, as on a keypad."""
    down, across = ((index - 1) * _PENCIL_PITCH for index in divmod(digit - 1, 3))
    return _label(place, str(digit), 13, _PENCIL, "normal", down, across)


def _fitted(number: int, font_size: float) -> tuple[str, float]:
    text = str(number)
    if len(text) > _LONGEST_SHOWN:
        text = f"{text[:4]}\N{HORIZONTAL ELLIPSIS}{text[-4:]}"
    # A bold numeral is at most 0.7 of the font size wide.
    return text, min(font_size, round((_TILE - 6) / (0.7 * len(text)), 1))


def _offset(index: int) -> int:
    return _MARGIN + index * _PITCH + (_HEADER_GAP if index else 0)


def _tile(place: Place, fill: str, stroke: str, stroke_width: float = 1) -> svg.Rect:
    y, x = map(_offset, place)
    return svg.Rect(
        x=x,
        y=y,
        width=_TILE,
        height=_TILE,
        rx=8,
        fill=fill,
        stroke=stroke,
        stroke_width=stroke_width,
    )


def _label(
    place: Place,
    text: str,
    font_size: float,
    colour: str,
    weight: Literal["normal", "bold"],
    drop: float = 0,
    shift: float = 0,
) -> svg.Text:
    # Renderers disagree on dominant-baseline, so the baseline is set by the height of a numeral.
    y, x = (_offset(index) + _TILE / 2 for index in place)
    return svg.Text(
        x=x + shift,
        y=round(y + drop + 0.36 * font_size, 1),
        text=text,
        font_size=font_size,
        font_weight=weight,
        fill=colour,
        text_anchor="middle",
    )
