"""Instances with known answers.

Counts come from CP-SAT, and for XOXO from exhaustive search. The eight `booklet` boards are
SmartGames' challenges, as listed by github.com/MaxMan79/IQ-XOXO-Solver; the rest were generated.
"""

import json
from pathlib import Path


def _read(name):
    return json.loads((Path(__file__).parent / f"{name}.json").read_text(encoding="utf-8"))


GRIDS = _read("grids")
ICOSOKU = _read("icosoku")
XOXO = _read("xoxo")
# Solvable: random tiles with 0 to 3 dots a corner, laid on geodesic-16.
LARGEST_SOLID = Path(__file__).parent / "solid-5120.txt"
