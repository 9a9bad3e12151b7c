"""A query for prolog/icosoku.pl. It is read as data, so it needs no Prolog and runs nothing."""

from __future__ import annotations

import re
from collections.abc import Iterable

from pylogic.puzzles.icosoku import toy
from pylogic.puzzles.icosoku.formats.draft import Draft, Solid, enter
from pylogic.puzzles.icosoku.formats.tokens import Cursor, on_line
from pylogic.puzzles.icosoku.instance import IcoSoKu
from pylogic.puzzles.icosoku.notation import face_name, vertex_name
from pylogic.puzzles.icosoku.toy import Face, Tile
from pylogic.terms import term_text

_TOKEN = re.compile(
    r"""(?P<skip>\s+|%.*|/\*(?s:.*?)(?:\*/|\Z))
      | (?P<variable>[A-Z_]\w*) | (?P<word>\w+)
      | (?P<quoted>'(?:[^'\\\n]|''|\\['"\\])*+') | (?P<sign>\?-|.)""",
    re.VERBOSE,
)
_GOALS = ("icosoku_solution", "icosoku_constraints")


def read(text: str, draft: Draft) -> None:
    """`Tiles = [...],` if any tile is placed, then the goal in its short or its long form."""
    cursor = Cursor(text, _TOKEN)
    cursor.skip("?-")
    variable, laid = None, None
    if cursor.ahead.kind == "variable":
        variable = cursor.take()
        cursor.expect("=")
        laid = _laid(cursor)
        cursor.expect(",")
    if not cursor.skip(*_GOALS):
        raise cursor.ahead.unexpected(_GOALS[0])
    cursor.expect("(")
    _read_arguments(cursor, draft)
    last = cursor.ahead
    if variable:
        cursor.expect(variable.text)
    elif last.kind == "variable":
        cursor.take()
    else:
        laid = _laid(cursor)
    cursor.expect(")")
    cursor.skip(".")
    if cursor.ahead.kind != "end":
        raise cursor.ahead.unexpected("the end of the query")
    if laid is not None:
        faces = draft.shape.faces
        if len(laid) != len(faces):
            raise (variable or last).error(f"the solid needs {len(faces)} tiles, not {len(laid)}")
        draft.placed = {face: dots for face, dots in zip(faces, laid, strict=True) if dots}


def write(puzzle: IcoSoKu) -> str:
    if puzzle.faces == toy.FACES and puzzle.tiles == toy.TILES and not puzzle.pinned:
        goal = f"icosoku_solution({term_text(list(puzzle.pegs.values()))}, Tiles)."
    else:
        arguments = [
            # A bare name could be an operator, such as `mod` or `dynamic`.
            _list(f"{_operand(vertex)}-{peg}" for vertex, peg in puzzle.pegs.items()),
            _list(map(term_text, puzzle.faces)),
            _list(map(term_text, puzzle.tiles)),
            _list(f"{term_text(face)}-{term_text(tile)}" for face, tile in puzzle.pinned.items()),
            "Tiles",
        ]
        goal = "icosoku_solution(\n    " + ",\n    ".join(arguments) + ")."
    if not puzzle.placed:
        return goal
    return f"Tiles = {_list(term_text(puzzle.placed.get(face)) for face in puzzle.faces)},\n{goal}"


def _operand(vertex: str) -> str:
    return vertex if re.fullmatch("[a-z][0-9]*", vertex) else f"({term_text(vertex)})"


def _list(items: Iterable[str]) -> str:
    texts = list(items)
    rows = (", ".join(texts[start : start + 10]) for start in range(0, len(texts), 10))
    return "[" + ",\n     ".join(rows) + "]"


def _read_arguments(cursor: Cursor, draft: Draft) -> None:
    """All but the last, and the comma after them."""
    start = cursor.ahead
    pegs = cursor.listed(lambda: _peg(cursor))
    cursor.expect(",")
    if all(vertex is None for vertex, _ in pegs):
        draft.pegs = [peg for _, peg in pegs]
        return
    named: dict[str, int] = {}
    with on_line(start.line):
        for vertex, peg in pegs:
            if vertex is None:
                raise start.error(f"peg {peg} has no vertex")
            enter(named, vertex, peg, f"peg {vertex_name(vertex)}")
    draft.pegs = named
    draft.set_solid(Solid.of(cursor.listed(lambda: _face(cursor))))
    cursor.expect(",")
    draft.tiles = cursor.listed(lambda: cursor.triple(cursor.number))
    cursor.expect(",")
    cursor.listed(lambda: _pin(cursor, draft))
    cursor.expect(",")


def _peg(cursor: Cursor) -> tuple[str | None, int]:
    first = cursor.ahead
    vertex = _vertex(cursor)
    return (vertex, cursor.number()) if cursor.skip("-") else (None, first.number())


def _vertex(cursor: Cursor) -> str:
    bracketed = cursor.skip("(")
    token = cursor.take()
    if token.kind not in ("word", "quoted"):
        raise token.unexpected("a number or an atom")
    if bracketed:
        cursor.expect(")")
    return token.text if token.kind == "word" else re.sub(r"[\\'](.)", r"\1", token.text[1:-1])


def _face(cursor: Cursor) -> Face:
    return cursor.triple(lambda: _vertex(cursor))


def _pin(cursor: Cursor, draft: Draft) -> None:
    with on_line(cursor.ahead.line):
        face = _face(cursor)
        cursor.expect("-")
        enter(draft.pinned, face, cursor.triple(cursor.number), f"face {face_name(face)}")


def _laid(cursor: Cursor) -> list[Tile | None]:
    return cursor.listed(lambda: None if cursor.skip("_") else cursor.triple(cursor.number))
