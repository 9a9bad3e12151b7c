"""An instance as code: MiniZinc data, a Prolog query or ASP facts. Nothing is run."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from pylogic.core.errors import InvalidPuzzle
from pylogic.core.terms import Term
from pylogic.puzzles.icosoku.formats.description import (
    Description,
    Solid,
    enter,
    in_threes,
    number_of,
    vocabulary_of,
    without_authors_lines,
)
from pylogic.puzzles.icosoku.solids import (
    MAX_FACES,
    Face,
    Tile,
    face_name,
    require_few_faces,
    vertex_name,
)
from pylogic.text.facts import read_facts
from pylogic.text.grammar import Node, read_query, read_terms
from pylogic.text.lines import ASP_COMMENT, STRING, Line, on_line, quoted, without_comments

# MiniZinc data, laid out as in the 3coSoKu authors' instance and solid files.
#
# Three arrays are our own: `pinned` and `placed`, whose rows are a face's number and three dots,
# and `name`, for vertices that an identifier cannot spell.

_PARAMETERS = ("cap", "weight", "m", "n", "VERTEX", "FACE", "vrtx", "name", "pinned", "placed")
_WIDTHS = {"weight": 3, "vrtx": 3, "pinned": 4, "placed": 4}


def read_dzn(text: str, description: Description) -> None:
    # Each parameter's name, with its entries as its parts.
    values: dict[str, Node] = {}
    faces: list[tuple[str, int]] = []
    turned: dict[int, int] = {}
    for item in read_terms(without_authors_lines(text), vocabulary_of()).split(";"):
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


# A query for prolog/icosoku.pl. It is read as data, so it needs no Prolog and runs nothing.

T = TypeVar("T")

_GOALS = ("icosoku_solution(", "icosoku_constraints(")


def read_goal(text: str, description: Description) -> None:
    """`Tiles = [...],` if any tile is placed, then the goal in its short or its long form."""
    given: dict[str, Node] = {}
    goal, *rest = read_query(text, vocabulary_of())
    if goal.text == "=" and _is_variable(goal.parts[0]) and rest[1:] and rest[0].text == ",":
        given[goal.parts[0].text] = goal.parts[1]
        _, goal, *rest = rest
    if goal.text not in _GOALS:
        raise goal.unexpected("icosoku_solution")
    if rest:
        raise rest[0].unexpected("the end of the query")
    match goal.items():
        case [pegs, tiles]:
            description.pegs = [number_of(peg) for peg in _listed(pegs)]
        case [pegs, faces, stock, pins, tiles]:
            _read_long_form(pegs, faces, stock, pins, description)
        case arguments:
            raise goal.error(f"icosoku_solution takes 2 or 5 arguments, not {len(arguments)}")
    if given and tiles.text not in given:
        raise tiles.unexpected(min(given))
    if not _is_variable(tiles := given.get(tiles.text, tiles)):
        laid, solid = _listed(tiles), description.shape.faces
        if len(laid) != len(solid):
            raise tiles.error(f"the solid needs {len(solid)} tiles, not {len(laid)}")
        on_faces = zip(solid, laid, strict=True)
        description.placed = {f: _triple(t, number_of) for f, t in on_faces if t.text != "_"}


def _read_long_form(
    pegs: Node, faces: Node, stock: Node, pins: Node, description: Description
) -> None:
    description.pegs = {}
    for name, peg in map(_pair, _listed(pegs)):
        vertex = _vertex(name)
        enter(description.pegs, vertex, number_of(peg), f"peg {vertex_name(vertex)}", name.line)
    description.set_solid(Solid.of(_triple(face, _vertex) for face in _listed(faces)))
    description.tiles = [_triple(tile, number_of) for tile in _listed(stock)]
    for corners, dots in map(_pair, _listed(pins)):
        face, tile = _triple(corners, _vertex), _triple(dots, number_of)
        enter(description.pinned, face, tile, f"face {face_name(face)}", corners.line)


def _listed(node: Node) -> list[Node]:
    if node.text != "[":
        raise node.unexpected("a list")
    return node.items()


def _pair(node: Node) -> tuple[Node, ...]:
    if node[:2] != ("operator", "-"):
        raise node.unexpected("a pair, such as a-9")
    return node.parts


def _triple(node: Node, corner: Callable[[Node], T]) -> tuple[T, T, T]:
    if len(corners := _listed(node)) != 3:
        raise node.error(f"a face or a tile has 3 corners, not {len(corners)}")
    return corner(corners[0]), corner(corners[1]), corner(corners[2])


def _vertex(node: Node) -> str:
    name = node.parts[0] if node.text == "(" and len(node.parts) == 1 else node
    if name.kind != "atom" and (_is_variable(name) or not name.text.replace("_", "").isalnum()):
        raise node.unexpected("a number or an atom")
    return name.value


def _is_variable(node: Node) -> bool:
    return node.kind == "word" and ("A" <= node.text[:1] <= "Z" or node.text[:1] == "_")


# ASP facts: the input of asp/icosoku.lp, and the 3coSoKu authors' instance and solid files.

# The arguments of each fact: `n` is a name and `i` an integer. Upper case marks the key, which
# only one fact may have.
_SHAPES = {
    "peg": "Ni",
    "face": "NNN",
    "tile": "Iiii",
    "pinned": "NNNiii",
    "placed": "NNNiii",
    # The authors' own.
    "cap": "Ni",
    "weight": "IIi",
    "vertex": "N",
    "vrtx": "nNI",
    "assign": "In",
    "rotate": "Ii",
    "#const": "Ni",
}
_FACTS_PER_FACE = {"face": 1, "vrtx": 3, "tile": 1, "weight": 3}

Table = dict[tuple[Any, ...], tuple[Any, ...]]


def read_lp(text: str, description: Description) -> None:
    _refuse_too_many(text := without_authors_lines(text))
    facts = _tables(text)
    if facts["face"]:
        description.set_solid(Solid.of(facts["face"]))
    if facts["vrtx"]:
        faces = _by_corner(facts["vrtx"], "vrtx", "face")
        description.set_solid(
            Solid.of(faces.values(), {f.lower(): face for f, face in faces.items()})
        )
    if pegs := _either(facts, "peg", "cap"):
        description.pegs = {vertex: peg for (vertex,), (peg,) in pegs.items()}
    if _either(facts, "tile", "weight"):
        description.tiles = _tiles(facts)
    description.pinned, description.placed = dict(facts["pinned"]), dict(facts["placed"])
    description.lay(
        ((label, number) for (number,), (label,) in facts["assign"].items()),
        {number: turn for (number,), (turn,) in facts["rotate"].items()},
    )
    _check_declarations(facts, description.shape)


def read_answer(text: str) -> dict[Face, Tile]:
    """From clingo's output: our `dots` atoms or the authors' `put` atoms, among other words."""
    atoms = re.findall(rf'\b(?:dots|put)\((?:[^()"\n]|{STRING})*+\)', text)
    laid: dict[Any, Any] = {}
    for _, atom in read_facts("".join(f"{atom}." for atom in atoms), vocabulary_of()):
        if len(atom.args) != {"dots": 6, "put": 9}[atom.name]:
            raise InvalidPuzzle(f"{quoted(str(atom))} has the wrong number of arguments")
        first, second = atom.args[:3], atom.args[3:6]
        corners, dots = (first, second) if atom.name == "dots" else (second, first)
        face = tuple(map(str, corners))
        if laid.setdefault(face, dots) != dots:
            raise InvalidPuzzle(f"face {face_name(face)} has two tiles: give one answer set")
    return laid


def _refuse_too_many(text: str) -> None:
    """Going by the first word of each statement, since parsing them is the slow part."""
    code = without_comments(text, ASP_COMMENT)
    counts = Counter(re.findall(r"(?m)(?:^|\.)[ \t]*+([a-z]\w*+)", code))
    for name, per_face in _FACTS_PER_FACE.items():
        require_few_faces(counts[name] // per_face)
    if counts.total() > len(_SHAPES) * MAX_FACES:
        raise InvalidPuzzle(f"there are too many facts: the limit is {MAX_FACES:,} faces")


def _tables(text: str) -> defaultdict[str, Table]:
    """For each predicate, its facts as a mapping from key to the other arguments."""
    facts = read_facts(text, vocabulary_of())
    labelled = any(fact.name == "vrtx" for _, fact in facts)
    tables: defaultdict[str, Table] = defaultdict(dict)
    for line, fact in facts:
        # The authors' face/1 only lists names, and their tetrahedron has commas for semicolons.
        if fact.name == "face" and (labelled or len(fact.args) == 1):
            tables["labels"].update({(str(label),): () for label in fact.args})
            continue
        key, value = _split(line, fact)
        if tables[fact.name].setdefault(key, value) != value:
            raise line.error(f"{quoted(str(fact))} contradicts an earlier fact")
    return tables


def _split(line: Line, fact: Term) -> tuple[tuple[Any, ...], tuple[Any, ...]]:
    shape = _SHAPES.get(fact.name)
    if shape is None or len(shape) != len(fact.args):
        signature = quoted(f"{fact.name}/{len(fact.args)}")
        raise line.error(f"{signature} is no fact of a 3coSoKu")
    key: list[Any] = []
    value: list[Any] = []
    for letter, argument in zip(shape, fact.args, strict=True):
        if letter in "iI" and not isinstance(argument, int):
            raise line.error(f"expected a number, found {quoted(str(argument))}")
        (key if letter.isupper() else value).append(argument if letter in "iI" else str(argument))
    return tuple(key), tuple(value)


def _either(facts: dict[str, Table], ours: str, theirs: str) -> Table:
    if facts[ours] and facts[theirs]:
        raise InvalidPuzzle(f"give either {ours} facts or {theirs} facts, not both")
    return facts[ours] or facts[theirs]


def _tiles(facts: dict[str, Table]) -> list[Tile]:
    tiles: dict[int, Any] = {number: tile for (number,), tile in facts["tile"].items()}
    if facts["weight"]:
        tiles = _by_corner(facts["weight"], "weight", "tile")
    gaps = [number for number in range(1, len(tiles) + 1) if number not in tiles]
    if gaps and (facts["weight"] or facts["assign"]):
        raise InvalidPuzzle(f"tile {gaps[0]} is missing: tiles are numbered from 1")
    return [tiles[number] for number in sorted(tiles)]


def _by_corner(table: Table, predicate: str, what: str) -> dict[Any, tuple[Any, Any, Any]]:
    corners: defaultdict[Any, dict[int, Any]] = defaultdict(dict)
    for (owner, corner), (value,) in table.items():
        corners[owner][corner] = value
    for owner, found in corners.items():
        if found.keys() != {0, 1, 2}:
            raise InvalidPuzzle(
                f"{what} {quoted(owner)} is not a triangle: "
                f"it needs {predicate} facts for corners 0, 1 and 2, and no others"
            )
    return {owner: (found[0], found[1], found[2]) for owner, found in corners.items()}


def _check_declarations(facts: dict[str, Table], solid: Solid) -> None:
    """The authors' files repeat what their vrtx facts say."""
    sizes = {"m": len(solid.vertices), "n": len(solid.faces)}
    for (name,), (value,) in facts["#const"].items():
        if name not in sizes:
            raise InvalidPuzzle(f"the only constants are m and n, not {quoted(name)}")
        if value != sizes[name]:
            raise InvalidPuzzle(f"#const {name} is {value}, but the solid makes it {sizes[name]}")
    _require_same("vertex", (vertex for (vertex,) in facts["vertex"]), solid.vertices)
    labels = solid.labels or ["".join(face) for face in solid.faces]
    _require_same("face", (label.lower() for (label,) in facts["labels"]), labels)


def _require_same(what: str, declared: Iterable[str], used: Iterable[str]) -> None:
    listed = set(declared)
    if listed and (odd := listed ^ set(used)):
        where = "listed, but not on the solid" if min(odd) in listed else "missing from the list"
        raise InvalidPuzzle(f"{what} {quoted(min(odd))} is {where}")
