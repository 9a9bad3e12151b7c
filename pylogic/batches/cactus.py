"""A cactus plot: each engine's times, from its quickest puzzle to its slowest."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from html import escape
from itertools import cycle
from math import ceil, floor, log10

import svg

from pylogic.batches.tables import duration, printable

_WIDTH, _LEFT, _RIGHT, _TOP, _BOTTOM, _LEGEND_PITCH = 600, 76, 572, 24, 284, 22
_CARD, _EDGE, _GRID, _INK = "#ffffff", "#cbd5e1", "#e2e8f0", "#0f172a"
# Okabe and Ito's colours. The dashes tell the lines apart without them.
_COLOURS = ("#d55e00", "#0072b2", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555")
_DASHES = ("none", "7 4", "2 4", "9 4 2 4")
_MOST_DOTS, _LONGEST_NAME, _SHORTEST_TIME = 60, 70, 1e-6


class _Axes:
    """Puzzles across, and seconds upwards on a logarithmic scale."""

    def __init__(self, puzzles: int, seconds: Sequence[float]) -> None:
        self.puzzles = puzzles
        powers = [log10(max(each, _SHORTEST_TIME)) for each in seconds] or [0]
        self.low = floor(min(powers))
        self.high = max(ceil(max(powers)), self.low + 1)

    def x(self, solved: float) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * solved / self.puzzles, 1)

    def y(self, seconds: float) -> float:
        share = (log10(max(seconds, _SHORTEST_TIME)) - self.low) / (self.high - self.low)
        return round(_BOTTOM - (_BOTTOM - _TOP) * share, 1)

    def draw(self) -> Iterator[svg.Element]:
        for power in range(self.low, self.high + 1):
            y = self.y(10.0**power)
            yield svg.Line(x1=_LEFT, x2=_RIGHT, y1=y, y2=y, stroke=_GRID)
            yield svg.Text(x=_LEFT - 8, y=y + 4, text=duration(10.0**power), text_anchor="end")
        steps = (digit * 10**power for power in range(12) for digit in (1, 2, 5))
        step = next(step for step in steps if self.puzzles <= 10 * step)
        for solved in range(0, self.puzzles + 1, step):
            x = self.x(solved)
            yield svg.Line(x1=x, x2=x, y1=_TOP, y2=_BOTTOM, stroke=_GRID)
            yield svg.Text(x=x, y=_BOTTOM + 18, text=f"{solved:,}", text_anchor="middle")
        label = f"puzzles solved, of {self.puzzles:,}, each within that time"
        yield svg.Text(x=(_LEFT + _RIGHT) / 2, y=_BOTTOM + 38, text=label, text_anchor="middle")


def cactus_plot(times: Mapping[str, Sequence[float]], puzzles: int, timeout: float | None) -> str:
    seconds = [each for series in times.values() for each in series]
    was_reached = timeout and timeout < float("inf") and len(seconds) < puzzles * len(times)
    axes = _Axes(puzzles, [*seconds, timeout] if timeout and was_reached else seconds)
    height = _BOTTOM + 56 + _LEGEND_PITCH * len(times)
    elements: list[svg.Element] = [
        svg.Title(text="Cactus plot"),
        svg.Rect(
            x=0.5, y=0.5, width=_WIDTH - 1, height=height - 1, rx=14, fill=_CARD, stroke=_EDGE
        ),
        *axes.draw(),
    ]
    if timeout and was_reached:
        y = axes.y(timeout)
        elements.append(svg.Line(x1=_LEFT, x2=_RIGHT, y1=y, y2=y, stroke=_INK, stroke_width=0.7))
        elements.append(svg.Text(x=_LEFT + 6, y=y - 5, text="timeout"))
    styles = zip(times.items(), cycle(_COLOURS), cycle(_DASHES))
    for place, ((name, series), colour, dashes) in enumerate(styles):
        y = _BOTTOM + 60 + _LEGEND_PITCH * place
        points = [(axes.x(solved), axes.y(time)) for solved, time in enumerate(sorted(series), 1)]
        elements += (_line(line, colour, dashes) for line in (points, [(24, y), (_LEFT - 8, y)]))
        if puzzles <= _MOST_DOTS or len(points) == 1:
            elements += (svg.Circle(cx=x, cy=y, r=3, fill=colour) for x, y in points)
        elements.append(svg.Text(x=_LEFT, y=y + 4, text=f"{_label(name)} ({len(series):,})"))
    return str(
        svg.SVG(
            width=_WIDTH,
            height=height,
            viewBox=svg.ViewBoxSpec(0, 0, _WIDTH, height),
            elements=elements,
            style=f"font: 12px system-ui, sans-serif; fill: {_INK}",
            extra={"role": "img"},
        )
    )


def _line(points: Sequence[tuple[float, float]], colour: str, dashes: str) -> svg.Element:
    return svg.Polyline(
        points=[svg.Point(*point) for point in points],
        style=f"fill: none; stroke: {colour}; stroke-width: 2; stroke-dasharray: {dashes}",
    )


def _label(name: str) -> str:
    text = printable(name)
    return escape(text if len(text) <= _LONGEST_NAME else f"...{text[-_LONGEST_NAME:]}")
