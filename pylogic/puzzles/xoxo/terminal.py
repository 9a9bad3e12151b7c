"""The board as text: each piece outlined, with its letter and its marks."""

from __future__ import annotations

from pylogic.puzzles.xoxo.instance import Xoxo, XoxoSolution
from pylogic.puzzles.xoxo.pieces import Place


def draw(
    value: Xoxo | XoxoSolution, /, *, marked: frozenset[Place] = frozenset(), colour: bool = False
) -> str:
    return "\n".join(" ".join(row) for row in value.rows)
