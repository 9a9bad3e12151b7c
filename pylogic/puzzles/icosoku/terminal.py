"""An instance as its pegs and tiles, and a solution as a table to build it from."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from pylogic.puzzles.colour import Paint, painter
from pylogic.puzzles.icosoku import toy
from pylogic.puzzles.icosoku.instance import IcoSoKu, IcoSoKuSolution
from pylogic.puzzles.icosoku.notation import HEADINGS, face_name, section, tile_name, vertex_name
from pylogic.puzzles.icosoku.toy import Face, least_turn

_BOLD, _DIM, _YELLOW, _REVERSE = "1", "2", "33", "7"


def draw(
    value: IcoSoKu | IcoSoKuSolution, *, marked: frozenset[Any] = frozenset(), colour: bool = False
) -> str:
    """Marked vertices and faces are followed by a star."""
    paint = painter(colour)

    if isinstance(value, IcoSoKu):
        return "\n".join(_instance(value, marked, paint))
    return "\n".join([*_pegs(value.puzzle, marked, paint), "", *_table(value, marked, paint)])


def _instance(puzzle: IcoSoKu, marked: frozenset[Any], paint: Paint) -> list[str]:
    def starred(face: Face, text: str) -> str:
        return paint(f"{text}*", _REVERSE) if face in marked else text

    lines = _pegs(puzzle, marked, paint)
    if puzzle.faces != toy.FACES or not marked.isdisjoint(puzzle.faces):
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

    if puzzle.faces != toy.FACES:
        return section("pegs", map(painted, labels))
    half = max(map(len, labels.values())) // 2 + 2

    def ring(indent: int, vertices: str) -> str:
        cells = (painted(v) + " " * (2 * half - len(labels[v])) for v in vertices)
        return (" " * (indent * half) + "".join(cells)).rstrip()

    return [ring(4, "a"), ring(0, "fedcb"), ring(1, "jihgk"), ring(5, "l")]


def _table(solution: IcoSoKuSolution, marked: frozenset[Any], paint: Paint) -> list[str]:
    puzzle, laid = solution.puzzle, solution.tiles
    columns = [
        [face_name(face) for face in laid],
        _aligned([puzzle.pegs[vertex] for vertex in face] for face in laid),
        [tile_name(least_turn(dots)) for dots in laid.values()],
        _aligned(laid.values()),
    ]
    rows = [HEADINGS, *zip(*columns, strict=True)]
    widths = [max(len(row[column]) for row in rows) for column in range(len(HEADINGS))]
    heading, *body = (" | ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
    lines = [paint(heading, _BOLD), paint("-+-".join("-" * width for width in widths), _DIM)]
    for face, line in zip(laid, body, strict=True):
        if face in puzzle.placed or face in puzzle.pinned:
            line += paint("  (placed)" if face in puzzle.placed else "  (pinned)", _DIM)
        lines.append(paint(f"{line} *", _REVERSE) if face in marked else line)
    return lines


def _aligned(triples: Iterable[Sequence[int | None]]) -> list[str]:
    texts = [[_number(number) for number in triple] for triple in triples]
    width = max((len(text) for triple in texts for text in triple), default=0)
    return ["  ".join(text.rjust(width) for text in triple) for triple in texts]


def _number(peg: int | None) -> str:
    return "?" if peg is None else str(peg)
