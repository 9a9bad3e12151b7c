"""ASP facts: the input of asp/icosoku.lp, and the 3coSoKu authors' instance and solid files."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from pylogic.logic.errors import InvalidPuzzle
from pylogic.logic.terms import Term
from pylogic.puzzles.icosoku.notation import face_name
from pylogic.puzzles.icosoku.reading import for_authors
from pylogic.puzzles.icosoku.reading.description import Description, Solid
from pylogic.puzzles.icosoku.reading.vocabulary import vocabulary_of
from pylogic.puzzles.icosoku.surface import MAX_FACES, require_few_faces
from pylogic.puzzles.icosoku.toy import Face, Tile
from pylogic.text.facts import read_facts
from pylogic.text.lines import Line, quoted
from pylogic.text.quoting import ASP_COMMENT, STRING, without_comments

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


def read(text: str, description: Description) -> None:
    _refuse_too_many(text := for_authors.removed(text))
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
