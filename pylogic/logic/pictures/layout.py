"""Reingold and Tilford's tidy layout, for nodes of any width and trees of any depth."""

from __future__ import annotations

from collections.abc import Sequence

Outline = list[tuple[float, float]]  # A subtree's left and right edge at each level, lowest first.


def centres(depths: Sequence[int], widths: Sequence[float]) -> list[float]:
    """Where each node goes, from a left edge at 0. The nodes are given depth first."""
    offsets = [0.0] * len(depths)  # from the parent
    # A finished subtree is its root, its outline, and the place of its root in that outline.
    finished: list[tuple[int, Outline, float]] = []
    for node in reversed(range(len(depths))):
        outline: Outline = []
        children: dict[int, float] = {}
        while finished and depths[finished[-1][0]] > depths[node]:
            child, beside, root = finished.pop()
            outline, moved, shift = _side_by_side(outline, beside)
            if moved:
                children = {other: x + moved for other, x in children.items()}
            children[child] = root + shift
        middle = (min(children.values()) + max(children.values())) / 2 if children else 0.0
        for child, x in children.items():
            offsets[child] = x - middle
        outline.append((middle - widths[node] / 2, middle + widths[node] / 2))
        finished.append((node, outline, middle))

    ((_, outline, root),) = finished
    path, places = [root - min(left for left, _ in outline)], []
    for depth, offset in zip(depths, offsets, strict=True):
        path[depth + 1 :] = [path[depth] + offset]
        places.append(path[-1])
    return places


def _side_by_side(left: Outline, right: Outline) -> tuple[Outline, float, float]:
    """The outline of the two when they touch, and how far each has moved: the deeper stays."""
    shared = list(zip(reversed(left), reversed(right), strict=False))
    gap = max((a[1] - b[0] for a, b in shared), default=0.0)
    joined, left_by, right_by = (left, 0.0, gap) if len(left) >= len(right) else (right, -gap, 0.0)
    for level, (a, b) in enumerate(shared, 1):
        joined[-level] = a[0] + left_by, b[1] + right_by
    return joined, left_by, right_by
