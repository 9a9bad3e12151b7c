"""A query for prolog/icosoku.pl. It is read as data, so it needs no Prolog and runs nothing."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from pylogic.puzzles.icosoku.notation import face_name, vertex_name
from pylogic.puzzles.icosoku.reading.description import Description, Solid, enter, number_of
from pylogic.puzzles.icosoku.reading.vocabulary import vocabulary_of
from pylogic.text.grammar import Node, read_query

T = TypeVar("T")

_GOALS = ("icosoku_solution(", "icosoku_constraints(")


def read(text: str, description: Description) -> None:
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
