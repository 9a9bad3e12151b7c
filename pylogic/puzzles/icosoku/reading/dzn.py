"""MiniZinc data, laid out as in the 3coSoKu authors' instance and solid files.

Three arrays are our own: `pinned` and `placed`, whose rows are a face's number and three dots,
and `name`, for vertices that an identifier cannot spell.
"""

from __future__ import annotations

from collections.abc import Mapping

from pylogic.puzzles.icosoku.reading import for_authors
from pylogic.puzzles.icosoku.reading.description import (
    Description,
    Solid,
    enter,
    in_threes,
    number_of,
)
from pylogic.puzzles.icosoku.reading.vocabulary import vocabulary_of
from pylogic.puzzles.icosoku.surface import MAX_FACES, require_few_faces
from pylogic.text.grammar import Node, read_terms
from pylogic.text.lines import on_line, quoted

_PARAMETERS = ("cap", "weight", "m", "n", "VERTEX", "FACE", "vrtx", "name", "pinned", "placed")
_WIDTHS = {"weight": 3, "vrtx": 3, "pinned": 4, "placed": 4}


def read(text: str, description: Description) -> None:
    # Each parameter's name, with its entries as its parts.
    values: dict[str, Node] = {}
    faces: list[tuple[str, int]] = []
    turned: dict[int, int] = {}
    for item in read_terms(for_authors.removed(text), vocabulary_of()).split(";"):
        match item.parts:
            case (Node("operator", "=", _, (name, value)),) if name.text in _PARAMETERS:
                entries = name._replace(parts=tuple(_entries(name.text, value)))
                enter(values, name.text, entries, name.text, name.line)
            # The authors pin with `constraint tile[ABC] == 5`, and call a tile's turn `rot`.
            case Node(text="constraint"), Node(_, "=" | "==", _, (Node(_, "tile[", _, (face,)), n)):
                faces.append((face.text, number_of(n)))
            case Node(text="constraint"), Node(_, "=" | "==", _, (Node(_, "rot[", _, (tile,)), n)):
                what = f"the turn of tile {tile.text}"
                enter(turned, number_of(tile), number_of(n), what, tile.line)
            case Node("operator", "="), second, *_:
                raise second.unexpected("';'")
            case _:
                raise item.parts[0].unexpected(f"one of {', '.join(_PARAMETERS)}, tile or rot")
    _read_values(values, description)
    description.lay(faces, turned)


def _read_values(values: Mapping[str, Node], description: Description) -> None:
    if values.keys() & {"vrtx", "VERTEX", "FACE", "name"}:
        description.set_solid(_solid(values))
    solid = description.shape
    numbers = {
        name: list(map(number_of, values[name].parts))
        for name in values.keys() & {"m", "n", "cap", "weight"}
    }
    for name, size in (("m", len(solid.vertices)), ("n", len(solid.faces))):
        if numbers.get(name, [size]) != [size]:
            raise values[name].error(f"the solid makes {name} {size}")
    description.pegs = numbers.get("cap")
    if "weight" in values:
        with on_line(values["weight"].line):
            description.tiles = in_threes(numbers["weight"], "weights")
    for name, given in (("pinned", description.pinned), ("placed", description.placed)):
        entries = values[name].parts if name in values else ()
        if len(entries) % 4:
            raise values[name].error("each row needs a face's number and three dots")
        for index, a, b, c in zip(*[iter(entries)] * 4, strict=True):
            if not 1 <= number_of(index) <= len(solid.faces):
                raise index.error(f"there is no face {index.text}")
            face, dots = (
                solid.faces[number_of(index) - 1],
                (number_of(a), number_of(b), number_of(c)),
            )
            enter(given, face, dots, f"face {index.text}", index.line)


def _entries(name: str, value: Node) -> list[Node]:
    """Flattened: of a set, a range, `[a, b, ...]`, `[| a, b | c, d |]`, or one of them indexed."""
    if value.text in ("array1d(", "array2d(") and value.items():
        *index_sets, body = value.items()
        entries = _entries(name, body)
        _check_index_sets(name, index_sets, len(entries), value)
        return entries
    if value.text == "..":
        first, last = map(number_of, value.parts)
        if last - first >= 3 * MAX_FACES:
            raise value.error(f"the range is too long: the limit is {MAX_FACES:,} faces")
        return [Node("word", str(number), value.line) for number in range(first, last + 1)]
    if value.text not in ("[", "{"):
        return [value]
    rows = [row.items() for row in value.split("|")]
    width = _WIDTHS.get(name, 3)
    if any(part.text == "|" for part in value.parts) and any(len(row) != width for row in rows):
        raise next(r for r in rows if len(r) != width)[0].error(f"each row needs {width} entries")
    require_few_faces(sum(map(len, rows)) // _WIDTHS.get(name, 1))
    entries = [entry for row in rows for entry in row]
    if value.text == "{" and name not in ("VERTEX", "FACE"):  # A set's are in order, and once each.
        return [entry for _, entry in sorted({number_of(e): e for e in entries}.items())]
    return entries


def _check_index_sets(name: str, index_sets: list[Node], count: int, call: Node) -> None:
    """Swapped sets would have MiniZinc cut the same entries into other rows."""
    width = _WIDTHS.get(name)
    wanted = [count] if width is None else [count // width, width]
    sizes = [_size(index_set) for index_set in index_sets]
    is_swapped = sizes[1:] == [None] and str(index_sets[1]).endswith(("..n", "..m", "FACE", "TILE"))
    fit = (size in (None, needed) for size, needed in zip(sizes, wanted, strict=True))
    if len(sizes) != len(wanted) or is_swapped or not all(fit):
        found, shape = quoted(", ".join(map(str, index_sets))), " x ".join(map(str, wanted))
        raise call.error(f"the entries of {name} are {shape}, which the index sets {found} are not")


def _size(index_set: Node) -> int | None:
    """None where it goes by a name."""
    is_literal = index_set.text == ".." and all(end.text.isdecimal() for end in index_set.parts)
    return number_of(index_set.parts[1]) - number_of(index_set.parts[0]) + 1 if is_literal else None


def _solid(values: Mapping[str, Node]) -> Solid:
    if missing := [name for name in ("VERTEX", "FACE", "vrtx") if name not in values]:
        raise next(iter(values.values())).error(f"the solid has no {missing[0]}")
    identifiers, labels = _words(values["VERTEX"]), [f.lower() for f in _words(values["FACE"])]
    for name, listed in (("VERTEX", identifiers), ("FACE", labels)):
        if len(set(listed)) < len(listed):
            raise values[name].error(f"{name} lists a name twice")
    for name, length in (("name", len(identifiers)), ("vrtx", 3 * len(labels))):
        if name in values and len(values[name].parts) != length:
            raise values[name].error(
                f"{name} needs {length} entries, not {len(values[name].parts)}"
            )
    # The authors write `A` here for the vertex that they call `a` elsewhere.
    lower = [v.lower() for v in identifiers] if all(map(str.isupper, identifiers)) else identifiers
    vertices = _words(values["name"]) if "name" in values else lower
    vertex_of = dict(zip(identifiers, vertices, strict=True))
    for corner in values["vrtx"].parts:
        if corner.text not in vertex_of:
            raise corner.error(f"{quoted(str(corner))} is not in VERTEX")
    faces = in_threes([vertex_of[corner.text] for corner in values["vrtx"].parts], "corners")
    return Solid(tuple(faces), tuple(vertices), dict(zip(labels, faces, strict=True)))


def _words(value: Node) -> list[str]:
    for entry in value.parts:
        if entry.kind not in ("word", "string") or not entry.text:
            raise entry.unexpected("a name or a number")
    return [entry.value for entry in value.parts]
