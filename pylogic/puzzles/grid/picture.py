"""A grid as an SVG card, which brings its own background and so suits light and dark pages."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

import svg

from pylogic.core.pencil_marks import (
    CARD,
    EDGE,
    FOUND,
    GIVEN,
    INK,
    MARGIN,
    PITCH,
    TILE,
    Point,
    fitted,
    label,
    pencil_mark,
    sheet,
    tile,
)
from pylogic.puzzles.grid.checker import operations
from pylogic.puzzles.grid.instance import DIGITS, GridSolution, HeaderGrid, Place, Rows

_HEADER_GAP = 4
_HEADER, _DIAGONAL, _GIVEN_DIAGONAL = "#334155", "#fef6d8", "#fbe6a2"
_MARK, _SIGN = "#dc2626", "#fcd34d"
_SIGNS = {"+": "+", "x": "\N{MULTIPLICATION SIGN}", "+x": "+ \N{MULTIPLICATION SIGN}"}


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
    side = _offset(size) + TILE + MARGIN
    name = f"{size} x {size} header grid{'' if value is puzzle else ', filled in'}"

    elements: list[svg.Element] = []
    for i in range(1, size + 1):
        elements += [*_header(rows, (0, i)), *_header(rows, (i, 0))]
        for j in range(1, size + 1):
            elements += _cell((i, j), rows[i][j], (i, j) in given)
    for place, digits in (marks or {}).items():
        elements += (
            pencil_mark(_at(place), digit, range(1, 10))
            for digit in sorted(digits)
            if digit in DIGITS
        )
    elements += (tile(_at(place), "none", _MARK, 3.5) for place in sorted(marked))
    return sheet(name, side, side, elements)


def _header(rows: Rows, place: Place) -> Iterator[svg.Element]:
    i, j = place
    header = rows[i][j]
    yield tile(_at(place), _HEADER, "none")
    if header is None:
        return
    sign = _SIGNS.get(operations(header, rows[i][1:] if i else [row[j] for row in rows[1:]]))
    yield label(_at(place), *fitted(header, 20), CARD, "bold", -6 if sign else 0)
    if sign:
        yield label(_at(place), sign, 16, _SIGN, "bold", 14)


def _cell(place: Place, digit: int | None, is_given: bool) -> Iterator[svg.Element]:
    plain, shaded = (_DIAGONAL, _GIVEN_DIAGONAL) if place[0] == place[1] else (CARD, GIVEN)
    yield tile(_at(place), shaded if is_given else plain, EDGE)
    if digit is not None:
        colour = INK if is_given else FOUND
        yield label(_at(place), *fitted(digit, 26), colour, "bold" if is_given else "normal")


def _offset(index: int) -> int:
    return MARGIN + index * PITCH + (_HEADER_GAP if index else 0)


def _at(place: Place) -> Point:
    return _offset(place[1]), _offset(place[0])
