"""MiniZinc data, laid out as in the 3coSoKu authors' instance and solid files.

Three arrays are our own, and written only when needed: `pinned` and `placed`, whose rows are a
face's number and three dots, and `name`, for vertices that an identifier cannot spell.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from pylogic.puzzles.icosoku import toy
from pylogic.puzzles.icosoku.formats.draft import Draft, Solid, enter, in_threes
from pylogic.puzzles.icosoku.formats.tokens import Cursor, Token, on_line, unquoted
from pylogic.puzzles.icosoku.instance import IcoSoKu
from pylogic.puzzles.icosoku.toy import Face, Tile
from pylogic.puzzles.text import quoted

_TOKEN = re.compile(
    r"""(?P<skip>\s+|%.*|/\*(?s:.*?)(?:\*/|\Z))
      | (?P<word>-?\w+) | (?P<string>"(?:[^"\\\n]|\\["\\])*+") | (?P<sign>\.\.|==|.)""",
    re.VERBOSE,
)
_PARAMETERS = ("cap", "weight", "m", "n", "VERTEX", "FACE", "vrtx", "name", "pinned", "placed")


class _Value(NamedTuple):
    """What a parameter is set to, flattened."""

    name: Token
    entries: list[Token]

    def numbers(self) -> list[int]:
        return [entry.number() for entry in self.entries]

    def words(self) -> list[str]:
        return [unquoted(e.text) if e.kind == "string" else e.text for e in self.entries]

    def require_length(self, length: int) -> None:
        if len(self.entries) != length:
            raise self.name.error(
                f"{self.name.text} needs {length} entries, not {len(self.entries)}"
            )


def read(text: str, draft: Draft) -> None:
    values, constraints = _items(Cursor(text, _TOKEN))
    if "vrtx" in values or "VERTEX" in values or "FACE" in values or "name" in values:
        draft.set_solid(_solid(values))
    solid = draft.shape
    for name, size in (("m", len(solid.vertices)), ("n", len(solid.faces))):
        if name in values and values[name].numbers() != [size]:
            raise values[name].name.error(f"the solid makes {name} {size}")
    if "cap" in values:
        draft.pegs = values["cap"].numbers()
    if weight := values.get("weight"):
        with on_line(weight.name.line):
            draft.tiles = in_threes(weight.numbers(), "weights")
    for name, given in (("pinned", draft.pinned), ("placed", draft.placed)):
        if name in values:
            _read_rows(values[name], solid, given)
    _read_constraints(constraints, draft)


def write(puzzle: IcoSoKu) -> str:
    lines = [] if puzzle.faces == toy.FACES else _solid_lines(puzzle)
    lines.append(f"cap = [{', '.join(map(str, puzzle.pegs.values()))}];")
    lines.append(f"weight = {array2d('1..n, 0..2', puzzle.tiles)};")
    for name, given in (("pinned", puzzle.pinned), ("placed", puzzle.placed)):
        if given:
            lines.append(f"{name} = {given_rows(puzzle, given)};")
    return "\n".join(lines)


def array2d(index_sets: str, rows: Iterable[Sequence[object]]) -> str:
    texts = [",".join(map(str, row)) for row in rows]
    lines = (", ".join(texts[start : start + 5]) for start in range(0, len(texts), 5))
    return f"array2d({index_sets}, [" + ",".join(f"\n  {line}" for line in lines) + "])"


def given_rows(puzzle: IcoSoKu, given: Mapping[Face, Tile]) -> str:
    rows = [(n, *given[face]) for n, face in enumerate(puzzle.faces, 1) if face in given]
    return array2d(f"1..{len(rows)}, 1..4", rows)


def strings(texts: Iterable[str]) -> str:
    escaped = (text.replace("\\", "\\\\").replace('"', '\\"') for text in texts)
    return "[" + ", ".join(f'"{text}"' for text in escaped) + "]"


def _solid_lines(puzzle: IcoSoKu) -> list[str]:
    plain = all(re.fullmatch("[a-z]|v[0-9]+", vertex) for vertex in puzzle.pegs)
    names = {v: v.upper() if plain else f"V{n}" for n, v in enumerate(puzzle.pegs, 1)}
    corners = [[names[vertex] for vertex in face] for face in puzzle.faces]
    lettered = all(len(name) == 1 for name in names.values())
    labels = ["".join(face) if lettered else f"F{n}" for n, face in enumerate(corners, 1)]
    return [
        f"m = {len(names)};",
        f"n = {len(labels)};",
        f"VERTEX = {{{', '.join(names.values())}}};",
        *([] if plain else [f"name = {strings(names)};"]),
        f"FACE = {{{', '.join(labels)}}};",
        f"vrtx = {array2d('FACE, 0..2', corners)};",
    ]


def _items(cursor: Cursor) -> tuple[dict[str, _Value], list[tuple[Token, Token, int]]]:
    """The assignments, and each `constraint array[index] = number`."""
    values: dict[str, _Value] = {}
    constraints = []
    while cursor.ahead.kind != "end":
        if cursor.skip(";"):
            continue
        name = cursor.take()
        if name.text == "constraint":
            array = cursor.take()
            cursor.expect("[")
            index = _entry(cursor)
            cursor.expect("]")
            if not cursor.skip("=="):
                cursor.expect("=")
            constraints.append((array, index, cursor.number()))
        elif name.text in _PARAMETERS:
            cursor.expect("=")
            with on_line(name.line):
                enter(values, name.text, _Value(name, _entries(cursor, name)), name.text)
        else:
            raise name.unexpected(f"one of {', '.join(_PARAMETERS)}")
        if cursor.ahead.kind != "end":
            cursor.expect(";")
    return values, constraints


def _entries(cursor: Cursor, name: Token) -> list[Token]:
    if cursor.ahead.text == "{":
        return cursor.listed(lambda: _entry(cursor), "{}")
    call = cursor.skip("array1d", "array2d")
    if not call and cursor.ahead.text != "[":
        return [_entry(cursor)]
    if call:
        cursor.expect("(")
        while cursor.ahead.text != "[":  # The index sets, which the other parameters fix.
            if not cursor.skip(",", ".."):
                _entry(cursor)
    entries = _array(cursor, 4 if name.text in ("pinned", "placed") else 3)
    if call:
        cursor.expect(")")
    return entries


def _array(cursor: Cursor, width: int) -> list[Token]:
    """`[a, b, ...]`, or `[| a, b, c | d, e, f |]` with rows of this width."""
    cursor.expect("[")
    entries: list[Token] = []
    row_start = 0
    while not cursor.skip("]"):
        if cursor.ahead.text == "|":
            if len(entries) - row_start not in (0, width):
                raise cursor.ahead.error(f"each row needs {width} entries")
            row_start = len(entries)
            cursor.take()
            continue
        entries.append(_entry(cursor))
        cursor.ahead.require_room(len(entries), per_face=width)
        if cursor.ahead.text not in ("|", "]"):
            cursor.expect(",")
    return entries


def _entry(cursor: Cursor) -> Token:
    if cursor.ahead.kind not in ("word", "string"):
        raise cursor.ahead.unexpected("a name or a number")
    return cursor.take()


def _solid(values: Mapping[str, _Value]) -> Solid:
    if missing := [name for name in ("VERTEX", "FACE", "vrtx") if name not in values]:
        raise next(iter(values.values())).name.error(f"the solid has no {missing[0]}")
    identifiers, labels = values["VERTEX"].words(), values["FACE"].words()
    for name, listed in (("VERTEX", identifiers), ("FACE", [label.lower() for label in labels])):
        if len(set(listed)) < len(listed):
            raise values[name].name.error(f"{name} lists a name twice")
    if "name" in values:
        values["name"].require_length(len(identifiers))
        vertices = values["name"].words()
    else:  # The authors write `A` here for the vertex that they call `a` elsewhere.
        vertices = (
            [v.lower() for v in identifiers] if all(map(str.isupper, identifiers)) else identifiers
        )
    vertex_of = dict(zip(identifiers, vertices, strict=True))
    corners = values["vrtx"]
    corners.require_length(3 * len(labels))
    for corner in corners.entries:
        if corner.text not in vertex_of:
            raise corner.error(f"{quoted(corner.text)} is not in VERTEX")
    faces = in_threes([vertex_of[corner.text] for corner in corners.entries], "corners")
    return Solid(
        tuple(faces), tuple(vertices), dict(zip(map(str.lower, labels), faces, strict=True))
    )


def _read_rows(value: _Value, solid: Solid, given: dict[Face, Tile]) -> None:
    if len(value.entries) % 4:
        raise value.name.error("each row needs a face's number and three dots")
    for start in range(0, len(value.entries), 4):
        index, a, b, c = value.entries[start : start + 4]
        if not 1 <= index.number() <= len(solid.faces):
            raise index.error(f"there is no face {index.text}")
        with on_line(index.line):
            dots = a.number(), b.number(), c.number()
            enter(given, solid.faces[index.number() - 1], dots, f"face {index.text}")


def _read_constraints(constraints: list[tuple[Token, Token, int]], draft: Draft) -> None:
    """The authors pin with `constraint tile[ABC] == 5`, and call a tile's turn `rot`."""
    faces = []
    turned: dict[int, int] = {}
    for array, index, number in constraints:
        if array.text == "tile":
            faces.append((index.text, number))
        elif array.text == "rot":
            with on_line(array.line):
                enter(turned, index.number(), number, f"the turn of tile {index.text}")
        else:
            raise array.unexpected("tile or rot")
    draft.lay(faces, turned)
