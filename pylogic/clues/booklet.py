"""A printable booklet: one HTML file, several puzzles to a page, the solutions at the back."""

from __future__ import annotations

import math
from collections.abc import Sequence
from html import escape
from importlib.resources import files
from typing import Any

from pylogic.clues.oracle import Oracle, rating
from pylogic.puzzles.base import Puzzle
from pylogic.puzzles.collage import picture_size
from pylogic.puzzles.kind import kind_of
from pylogic.solving.engine import EngineChoice

_LAYOUTS = {"small": 450, "medium": 700, "large": math.inf}  # by the widest picture, in pixels


def booklet(puzzles: Sequence[Puzzle[Any]], engine: EngineChoice, timeout: float | None) -> str:
    """For one or more solvable puzzles of one kind. `timeout` is for solving each."""
    hints = kind_of(puzzles[0]).hints
    front, back = [], []
    for number, puzzle in enumerate(puzzles, start=1):
        solution, *others = Oracle.of(puzzle, engine, timeout).solutions(puzzle, 2)
        level = "" if others else rating(puzzle, hints.moves(solution)).level
        front.append(_figure(number, level, puzzle.svg()))
        back.append(_figure(number, "one of several" if others else "", solution.svg()))
    width, _ = picture_size(puzzles[0].svg())
    layout = next(name for name, widest in _LAYOUTS.items() if width <= widest)
    style = files(__package__).joinpath("booklet.css").read_text(encoding="utf-8")
    return f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>{escape(hints.title)}</title>
<style>
{style}</style>
</head>
<body class="{layout}">
<section id="puzzles">
<h1>{escape(hints.title)}</h1>
<p>{escape(hints.instructions)}</p>
<div class="figures">
{"".join(front)}</div>
</section>
<section id="solutions">
<h1>Solutions</h1>
<div class="figures">
{"".join(back)}</div>
</section>
</body>
</html>
"""


def _figure(number: int, note: str, picture: str) -> str:
    return f"<figure><figcaption><b>{number}</b> {note}</figcaption>{picture}</figure>\n"
