"""How vertices, faces and tiles are spelt in messages, tables and the text form."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from pylogic.puzzles.icosoku.toy import Tile, least_turn

HEADINGS = ("face", "pegs, clockwise", "tile", "dots at those pegs")  # of a solution's table


def vertex_name(vertex: str) -> str:
    """Bare if it is a word, else in double quotes."""
    if vertex.replace("_", "").isalnum():
        return vertex
    return '"' + vertex.replace("\\", "\\\\").replace('"', '\\"') + '"'


def face_name(face: Sequence[str]) -> str:
    """`abc`, or `v1/v2/v3` where a name is longer than a letter."""
    return _joined([vertex_name(vertex) for vertex in face])


def face_and_pegs(face: Sequence[str], pegs: Mapping[str, int]) -> str:
    """`abc (pegs 9/4/12)`, since the real toy shows no letters. Equal pegs name no face."""
    numbers = set(pegs.values())
    if len(numbers) < len(pegs) or None in numbers:
        return face_name(face)
    return f"{face_name(face)} (pegs {'/'.join(str(pegs[vertex]) for vertex in face)})"


def tile_name(tile: Sequence[int]) -> str:
    """`012`, or `0/10/2` where a number is longer than a digit."""
    return _joined([str(dots) for dots in tile])


def tile_names(turns: Iterable[Tile]) -> list[str]:
    """Each tile once, whichever of its turns are there."""
    return list(map(tile_name, sorted(set(map(least_turn, turns)))))


def dots_by_corner(turns: Iterable[Tile]) -> list[str]:
    """What the turns put at each of the three corners, as in `0..2,5`."""
    return [_ranges(sorted(set(corner))) for corner in zip(*turns, strict=True)]


def _ranges(numbers: list[int]) -> str:
    runs = [list(run) for _, run in groupby(enumerate(numbers), lambda item: item[1] - item[0])]
    return ",".join(f"{run[0][1]}..{run[-1][1]}" if run[1:] else str(run[0][1]) for run in runs)


def section(name: str, words: Iterable[str], per_line: int = 10) -> list[str]:
    """Lines of words, the first headed `name:`. No words give no lines."""
    listed = list(words)
    return [
        f"{'' if start else f'{name}:':8}{' '.join(listed[start : start + per_line])}"
        for start in range(0, len(listed), per_line)
    ]


def _joined(parts: list[str]) -> str:
    return ("" if all(len(part) == 1 for part in parts) else "/").join(parts)
