"""An instance in each text form."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

from pylogic.core.terms import Term, term_text
from pylogic.puzzles.icosoku import solids
from pylogic.puzzles.icosoku.formats.description import (
    ASP_RULES,
    DZN_CLOSING,
    DZN_OPENING,
    DZN_TYPES,
)
from pylogic.puzzles.icosoku.formats.sections import VERSION
from pylogic.puzzles.icosoku.instance import IcoSoKu
from pylogic.puzzles.icosoku.solids import face_name, section, tile_name, vertex_name
from pylogic.text.facts import string_text, write_facts


def _text(puzzle: IcoSoKu) -> str:
    if _is_the_toy(puzzle) and not puzzle.placed:
        return " ".join(map(str, puzzle.pegs.values()))
    lines = [f"version: {VERSION}"]
    if puzzle.faces != solids.FACES:
        lines += section("faces", map(face_name, puzzle.faces))
    lines += section("pegs", (f"{vertex_name(v)}={peg}" for v, peg in puzzle.pegs.items()), 12)
    if puzzle.tiles != solids.TILES:
        lines += section("tiles", map(tile_name, puzzle.tiles))
    for name, given in (("pinned", puzzle.pinned), ("placed", puzzle.placed)):
        lines += section(name, (f"{face_name(f)}={tile_name(tile)}" for f, tile in given.items()))
    return "\n".join(lines)


def _is_the_toy(puzzle: IcoSoKu) -> bool:
    return puzzle.faces == solids.FACES and puzzle.tiles == solids.TILES and not puzzle.pinned


def _prolog(puzzle: IcoSoKu) -> str:
    if _is_the_toy(puzzle):
        goal = f"icosoku_solution({term_text(list(puzzle.pegs.values()))}, Tiles)."
    else:
        arguments = [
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
    """A bare name could be an operator, such as `mod` or `dynamic`."""
    return vertex if re.fullmatch("[a-z][0-9]*", vertex) else f"({term_text(vertex)})"


def _list(items: Iterable[str]) -> str:
    return "[" + ",\n     ".join(_wrapped(list(items), 10)) + "]"


def _wrapped(items: list[str], per_line: int) -> list[str]:
    return [", ".join(items[start : start + per_line]) for start in range(0, len(items), per_line)]


def _asp(puzzle: IcoSoKu) -> str:
    facts = [Term("peg", peg) for peg in puzzle.pegs.items()]
    facts += [Term("face", face) for face in puzzle.faces]
    facts += [Term("tile", (number, *tile)) for number, tile in enumerate(puzzle.tiles, 1)]
    for name, given in (("pinned", puzzle.pinned), ("placed", puzzle.placed)):
        facts += [Term(name, face + tile) for face, tile in given.items()]
    return write_facts(facts) + ASP_RULES


def _dzn(puzzle: IcoSoKu) -> str:
    data = _data(puzzle)
    for name, given in (("pinned", puzzle.pinned), ("placed", puzzle.placed)):
        if not given:
            del data[name]
    lines = _assignments(data)
    if puzzle.pinned or puzzle.placed or "name" in data:
        lines.append("% For the 3coSoKu authors' model, convert this --to 3cosoku-dzn.")
    return "\n".join(lines)


def _dzn_for_authors(puzzle: IcoSoKu) -> str:
    data = _data(puzzle)
    ours = {name: data.pop(name) for name in DZN_TYPES if name in data}
    lines = _assignments(data)
    if puzzle.faces != solids.FACES:
        lines.insert(
            0, "% This solid replaces the one that their model includes: remove that line."
        )
    if puzzle.pinned or puzzle.placed or "name" in ours:
        local = (f"{DZN_TYPES[name]}\n{name} = {ours[name]};" for name in ours)
        lines += [DZN_OPENING, *local, DZN_CLOSING]
    return "\n".join(lines)


def _mzn(puzzle: IcoSoKu) -> str:
    number = {vertex: n for n, vertex in enumerate(puzzle.pegs, 1)}
    data = {
        "cap": str(list(puzzle.pegs.values())),
        "label": _strings(map(face_name, puzzle.faces)),
        "vrtx": _array2d("FACE, CORNER", ([number[v] for v in face] for face in puzzle.faces)),
        "weight": _array2d("TILE, CORNER", puzzle.tiles),
    }
    model = Path(__file__).with_name("model.mzn").read_text(encoding="utf-8")
    return model + "\n".join(_assignments(data | _pins(puzzle)))


def _data(puzzle: IcoSoKu) -> dict[str, str]:
    """The authors' parameters, and our own three."""
    solid = {} if puzzle.faces == solids.FACES else _solid(puzzle)
    weight = _array2d("1..n, 0..2", puzzle.tiles)
    return solid | {"cap": str(list(puzzle.pegs.values())), "weight": weight} | _pins(puzzle)


def _solid(puzzle: IcoSoKu) -> dict[str, str]:
    plain = all(re.fullmatch("[a-z]|v[0-9]+", vertex) for vertex in puzzle.pegs)
    names = {v: v.upper() if plain else f"V{n}" for n, v in enumerate(puzzle.pegs, 1)}
    corners = [[names[vertex] for vertex in face] for face in puzzle.faces]
    lettered = all(len(name) == 1 for name in names.values())
    labels = ["".join(face) if lettered else f"F{n}" for n, face in enumerate(corners, 1)]
    return {
        "m": str(len(names)),
        "n": str(len(labels)),
        "VERTEX": f"{{{', '.join(names.values())}}}",
        **({} if plain else {"name": _strings(names)}),
        "FACE": f"{{{', '.join(labels)}}}",
        "vrtx": _array2d("FACE, 0..2", corners),
    }


def _pins(puzzle: IcoSoKu) -> dict[str, str]:
    arrays = {}
    for name, given in (("pinned", puzzle.pinned), ("placed", puzzle.placed)):
        rows = [(n, *given[face]) for n, face in enumerate(puzzle.faces, 1) if face in given]
        arrays[name] = _array2d(f"1..{len(rows)}, 1..4", rows)
    return arrays


def _assignments(data: Mapping[str, str]) -> list[str]:
    return [f"{name} = {value};" for name, value in data.items()]


def _array2d(index_sets: str, rows: Iterable[Sequence[object]]) -> str:
    lines = _wrapped([",".join(map(str, row)) for row in rows], 5)
    return f"array2d({index_sets}, [" + ",".join(f"\n  {line}" for line in lines) + "])"


def _strings(texts: Iterable[str]) -> str:
    return f"[{', '.join(map(string_text, texts))}]"


WRITERS: Mapping[str, Callable[[IcoSoKu], str]] = {
    "text": _text,
    "prolog": _prolog,
    "asp": _asp,
    "dzn": _dzn,
    "3cosoku-dzn": _dzn_for_authors,
    "mzn": _mzn,
}
