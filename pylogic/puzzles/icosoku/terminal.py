"""An instance as its pegs and tiles, and a solution as a table to build it from."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from pylogic.puzzles.common import Paint, painter
from pylogic.puzzles.icosoku import solids
from pylogic.puzzles.icosoku.instance import IcoSoKu, IcoSoKuSolution
from pylogic.puzzles.icosoku.solids import (
    HEADINGS,
    Face,
    Marks,
    dots_by_corner,
    face_name,
    section,
    tile_name,
    tile_names,
    vertex_name,
)

_BOLD, _DIM, _YELLOW, _REVERSE = "1", "2", "33", "7"
_TILES_IN_A_LINE = 7


def as_text(
    value: IcoSoKu | IcoSoKuSolution,
    *,
    marked: frozenset[Any] = frozenset(),
    colour: bool = False,
    marks: Marks | None = None,
) -> str:
    """Marked vertices and faces are followed by a star. With `marks`, bare faces have rows too."""
    paint = painter(colour)

    if isinstance(value, IcoSoKu):
        return "\n".join(_instance(value, marked, paint))
    table = _table(value, marks, marked, paint)
    return "\n".join([*_pegs(value.puzzle, marked, paint), "", *table])


def _instance(puzzle: IcoSoKu, marked: frozenset[Any], paint: Paint) -> list[str]:
    def starred(face: Face, text: str) -> str:
        return paint(f"{text}*", _REVERSE) if face in marked else text

    lines = _pegs(puzzle, marked, paint)
    if puzzle.faces != solids.FACES or not marked.isdisjoint(puzzle.faces):
        lines += section("faces", (starred(face, face_name(face)) for face in puzzle.faces))
    lines += section("tiles", map(tile_name, puzzle.tiles))
    for name, given in (("pinned", puzzle.pinned), ("placed", puzzle.placed)):
        lines += section(
            name, (starred(f, f"{face_name(f)}={tile_name(tile)}") for f, tile in given.items())
        )
    return lines


def _pegs(puzzle: IcoSoKu, marked: frozenset[Any], paint: Paint) -> list[str]:
    """The toy is seen from outside with its rings unrolled, so b to f run from right to left."""
    labels = {
        vertex: f"{vertex_name(vertex)}={_number(peg)}{'*' * (vertex in marked)}"
        for vertex, peg in puzzle.pegs.items()
    }

    def painted(vertex: str) -> str:
        return paint(labels[vertex], _REVERSE if vertex in marked else _YELLOW)

    if puzzle.faces != solids.FACES:
        return section("pegs", map(painted, labels))
    half = max(map(len, labels.values())) // 2 + 2

    def ring(indent: int, vertices: str) -> str:
        cells = (painted(v) + " " * (2 * half - len(labels[v])) for v in vertices)
        return (" " * (indent * half) + "".join(cells)).rstrip()

    return [ring(4, "a"), ring(0, "fedcb"), ring(1, "jihgk"), ring(5, "l")]


def _table(
    solution: IcoSoKuSolution, marks: Marks | None, marked: frozenset[Any], paint: Paint
) -> list[str]:
    puzzle, laid = solution.puzzle, solution.tiles
    faces = list(laid if marks is None else puzzle.faces)
    fits = [[laid[face]] if face in laid else (marks or {}).get(face, ()) for face in faces]
    tiles = [_in_lines(tile_names(turns)) for turns in fits]
    rows = zip(
        map(face_name, faces),
        _aligned([[_number(puzzle.pegs[vertex]) for vertex in face] for face in faces]),
        (first for first, *_ in tiles),
        _aligned([dots_by_corner(turns) or ["_"] * 3 for turns in fits]),
        strict=True,
    )
    table = [HEADINGS, *rows]
    widths = [max(len(row[column]) for row in table) for column in range(len(HEADINGS))]
    widths[2] = max([widths[2], *(len(line) for lines in tiles for line in lines)])

    def ruled(row: Iterable[str]) -> str:
        return " | ".join(map(str.ljust, row, widths)).rstrip()

    lines = [paint(ruled(HEADINGS), _BOLD), paint("-+-".join("-" * n for n in widths), _DIM)]
    for face, line, (_, *more) in zip(faces, map(ruled, table[1:]), tiles, strict=True):
        if face in puzzle.placed or face in puzzle.pinned:
            line += paint("  (placed)" if face in puzzle.placed else "  (pinned)", _DIM)
        lines.append(paint(f"{line} *", _REVERSE) if face in marked else line)
        lines += (ruled(["", "", names, ""]) for names in more)
    return lines


def _in_lines(names: list[str]) -> list[str]:
    starts = range(0, len(names), _TILES_IN_A_LINE)
    return [" ".join(names[at : at + _TILES_IN_A_LINE]) for at in starts] or ["_"]


def _aligned(triples: Sequence[Sequence[str]]) -> list[str]:
    width = max((len(text) for triple in triples for text in triple), default=0)
    return ["  ".join(text.rjust(width) for text in triple) for triple in triples]


def _number(peg: int | None) -> str:
    return "?" if peg is None else str(peg)
