"""The values that are left for some variables, as a grid of cells or as a list."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from html import escape
from math import ceil, isqrt, sqrt
from typing import Any, Literal

import svg
from svg import Element

from pylogic.core.streams import Pictured, visible
from pylogic.core.terms import Domain, term_text
from pylogic.core.trees import Row, counted

TILE, PITCH, MARGIN = 52, 56, 16
CARD, EDGE, INK, FOUND, GIVEN, PENCIL = (
    "#ffffff",
    "#cbd5e1",
    "#0f172a",
    "#1d5fd1",
    "#e2e8f0",
    "#475569",
)
_BOX_GAP, _LONGEST_SHOWN, _MOST_SPOTS = 6, 10, 25

Point = tuple[float, float]  # a tile's top left corner
Weight = Literal["normal", "bold"]


def tile(at: Point, fill: str, stroke: str, stroke_width: float = 1) -> svg.Rect:
    x, y = at
    return svg.Rect(
        x=x, y=y, width=TILE, height=TILE, rx=8, fill=fill, stroke=stroke, stroke_width=stroke_width
    )


def label(
    at: Point,
    text: str,
    font_size: float,
    colour: str,
    weight: Weight = "normal",
    drop: float = 0,
    shift: float = 0,
) -> svg.Text:
    # Renderers disagree on dominant-baseline, so the baseline is set by the height of a numeral.
    return svg.Text(
        x=round(at[0] + TILE / 2 + shift, 1),
        y=round(at[1] + TILE / 2 + drop + 0.36 * font_size, 1),
        text=escape(text),
        font_size=font_size,
        font_weight=weight,
        fill=colour,
        text_anchor="middle",
    )


def fitted(value: object, font_size: float) -> tuple[str, float]:
    text = str(value)
    if len(text) > _LONGEST_SHOWN:
        text = f"{text[:4]}\N{HORIZONTAL ELLIPSIS}{text[-4:]}"
    # A bold numeral is at most 0.7 of the font size wide.
    return visible(text, 40), min(font_size, round((TILE - 6) / (0.7 * len(text)), 1))


def pencil_mark(at: Point, value: int, values: range) -> svg.Text:
    """Each of the `values` has its own spot, as on a keypad."""
    side = max(2, ceil(sqrt(len(values))))
    pitch = 45 / side
    down, across = ((it - (side - 1) / 2) * pitch for it in divmod(values.index(value), side))
    size = min(13, round(pitch / (0.7 * max(1, *(len(str(it)) for it in values))), 1))
    return label(at, str(value), size, PENCIL, "normal", down, across)


def sheet(name: str, width: float, height: float, elements: list[Element]) -> str:
    """It brings its own background, and so suits light and dark pages."""
    card = svg.Rect(x=0.5, y=0.5, width=width - 1, height=height - 1, rx=14, fill=CARD, stroke=EDGE)
    return str(
        svg.SVG(
            width=width,
            height=height,
            viewBox=svg.ViewBoxSpec(0, 0, width, height),
            elements=[svg.Title(text=name), card, *elements],
            style="font-family: system-ui, sans-serif",
            extra={"role": "img"},
        )
    )


class PencilMarks(Pictured):
    """`candidates` has the values left for each place: `(row, column)` from 1, or else its name.

    They are a frozenset, or a `Domain` if there are very many, or None for a plain variable.
    If the goal fails, it is `refuted`.
    """

    def __init__(self, candidates: Mapping[Any, Any], givens: set[Any]) -> None:
        self.candidates, self._givens = dict(candidates), givens
        self.refuted = not candidates
        self._is_grid = any(isinstance(place, tuple) for place in candidates)

    def __repr__(self) -> str:
        if not self._is_grid:
            return "\n".join([*(row.goal for row in self._rows()), self._caption()])
        texts = {place: self._text(left) for place, left in self.candidates.items()}
        rows: dict[int, list[str]] = {}
        for (i, j), text in texts.items():
            width = max(len(other) for (_, column), other in texts.items() if column == j)
            rows.setdefault(i, []).append(text.rjust(width))
        return "\n".join([*map(" ".join, rows.values()), self._caption()])

    def svg(self) -> str:
        from pylogic.core.tree_pictures import draw_rows

        if not self._is_grid:
            return draw_rows("Pencil marks", [self._caption()], {}, self._rows())
        rows, columns = map(max, zip(*self.candidates, strict=True))
        box = isqrt(rows) if rows == columns == isqrt(rows) ** 2 else rows + columns

        def offset(index: int) -> int:
            return MARGIN + (index - 1) * PITCH + (index - 1) // box * _BOX_GAP

        elements = [
            element
            for (i, j), left in self.candidates.items()
            for element in self._cell((offset(j), offset(i)), left, (i, j) in self._givens)
        ]
        width, height = (offset(last) + TILE + MARGIN for last in (columns, rows))
        return sheet(self._caption(), width, height, elements)

    def _cell(self, at: Point, left: Any, is_given: bool) -> Iterator[Element]:
        yield tile(at, GIVEN if is_given else CARD, EDGE)
        if _is_settled(left):
            colour = INK if is_given else FOUND
            yield label(at, *fitted(self._text(left), 26), colour, "bold" if is_given else "normal")
        elif isinstance(left, frozenset) and (spots := self._spots()):
            yield from (pencil_mark(at, value, spots) for value in sorted(left))
        else:
            yield label(at, *fitted(self._text(left), 13), PENCIL)

    def _spots(self) -> range:
        sets = [left for left in self.candidates.values() if isinstance(left, frozenset)]
        values = [value for left in sets if len(left) > 1 for value in left]
        if not all(type(value) is int for value in values):
            return range(0)
        spots = range(1 if 0 < min(values) < 9 else min(values), max(values) + 1)
        return spots if len(spots) <= _MOST_SPOTS else range(0)

    def _rows(self) -> list[Row]:
        return [
            Row(1, "solution", f"{name} = {self._text(left)}")
            if _is_settled(left)
            else Row(1, "choice", f"{name} in {'any value' if left is None else _as_domain(left)}")
            for name, left in self.candidates.items()
        ]

    def _text(self, left: Any) -> str:
        if left is None or _is_settled(left):
            return "_" if left is None else term_text(*left)
        are_digits = isinstance(left, frozenset) and left <= set(range(10))
        return f"{{{''.join(map(str, sorted(left)))}}}" if are_digits else _as_domain(left)

    def _caption(self) -> str:
        if self.refuted:
            return "Refuted: the goal fails."
        sizes = [left for left in self.candidates.values() if not _is_settled(left)]
        places = counted(len(self.candidates), "place")
        return f"The constraints leave {len(sizes):,} of {places} open."


def _is_settled(left: Any) -> bool:
    return isinstance(left, frozenset) and len(left) == 1


def _as_domain(left: Any) -> str:
    if isinstance(left, Domain) or not all(type(value) is int for value in left):
        return repr(left) if isinstance(left, Domain) else " ; ".join(sorted(map(term_text, left)))
    return repr(Domain.union((value, value) for value in left))
