"""A cactus plot: each engine's times, from its quickest puzzle to its slowest."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle
from math import ceil, floor, log10

import svg

from pylogic.core.tree_pictures import LINE, card, label, path, text_width
from pylogic.tools.tables import duration, printable

_WIDTH, _LEFT, _RIGHT, _TOP, _BOTTOM = 570, 60, 556, 0, 260
# Okabe and Ito's colours. The dashes tell the lines apart without them.
_COLOURS = ("#d55e00", "#0072b2", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#888888")
_DASHES = ("none", "7 4", "2 4", "9 4 2 4")
_MOST_DOTS, _LONGEST_NAME, _SHORTEST_TIME = 60, 56, 1e-6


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
            y, time = self.y(10.0**power), duration(10.0**power)
            yield path(f"M{_LEFT} {y}H{_RIGHT}", "rule")
            yield label(_LEFT - 8 - text_width(time), y, time, "faint")
        steps = (digit * 10**power for power in range(12) for digit in (1, 2, 5))
        step = next(step for step in steps if self.puzzles <= 10 * step)
        for solved in range(0, self.puzzles + 1, step):
            yield path(f"M{self.x(solved)} {_TOP}V{_BOTTOM}", "rule")
            yield label(self.x(solved), _BOTTOM + 14, f"{solved:,}", "faint", centred=True)


def cactus_plot(times: Mapping[str, Sequence[float]], puzzles: int, timeout: float | None) -> str:
    seconds = [each for series in times.values() for each in series]
    was_reached = timeout and timeout < float("inf") and len(seconds) < puzzles * len(times)
    axes = _Axes(puzzles, [*seconds, timeout] if timeout and was_reached else seconds)
    elements = list(axes.draw())
    if timeout and was_reached:
        y = axes.y(timeout)
        elements += [path(f"M{_LEFT} {y}H{_RIGHT}", "edge"), label(_LEFT + 6, y - 9, "timeout")]
    styles = zip(times.items(), cycle(_COLOURS), cycle(_DASHES))
    for place, ((name, series), colour, dashes) in enumerate(styles):
        y = _BOTTOM + LINE * (place + 2)
        points = [(axes.x(solved), axes.y(time)) for solved, time in enumerate(sorted(series), 1)]
        elements += (_line(line, colour, dashes) for line in (points, [(8, y), (_LEFT - 8, y)]))
        if puzzles <= _MOST_DOTS or len(points) == 1:
            elements += (svg.Circle(cx=x, cy=y, r=3, fill=colour) for x, y in points)
        elements.append(label(_LEFT, y, f"{_short(name)} ({len(series):,})"))
    heading = f"Puzzles solved, of {puzzles:,}, each within that time"
    return card(
        "Cactus plot", [heading], {}, (_WIDTH, _BOTTOM + LINE * (len(times) + 1.5)), elements
    )


def _line(points: Sequence[tuple[float, float]], colour: str, dashes: str) -> svg.Element:
    return svg.Polyline(
        points=[svg.Point(*point) for point in points],
        style=f"fill: none; stroke: {colour}; stroke-width: 2; stroke-dasharray: {dashes}",
    )


def _short(name: str) -> str:
    text = printable(name)
    return text if len(text) <= _LONGEST_NAME else f"...{text[-_LONGEST_NAME:]}"
