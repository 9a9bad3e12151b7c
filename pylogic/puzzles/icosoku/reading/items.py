"""The words of the text form, and the pegs, faces and tiles that they spell."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from pylogic.puzzles.icosoku.notation import face_name, vertex_name
from pylogic.puzzles.icosoku.reading.description import enter, in_threes, whole
from pylogic.puzzles.icosoku.surface import MAX_FACES
from pylogic.puzzles.icosoku.toy import Face, Tile
from pylogic.text.lines import Line, on_line, quoted
from pylogic.text.quoting import STRING, unquoted

_MOST_ITEMS = 15 * MAX_FACES + 100  # with each corner of each face, tile and pin on its own

_WORD = re.compile(rf"[-+\w.]++|{STRING}")
# Brackets around three words make a face or a tile. Any others only decorate a list.
_ITEM = re.compile(
    rf"""(?P<words>[(\[][\s,;]*+(?:(?:{_WORD.pattern})[\s,;]*+){{3}}[)\]]
                 | (?:{_WORD.pattern})(?:\s*+/\s*+(?:{_WORD.pattern}))*+)(?:[\s,;]*+(?P<sign>[=:]))?
       | [#%].* | (?P<bracket>[()\[\]]) | (?P<stray>[^\s,;])""",
    re.VERBOSE,
)


class Item(NamedTuple):
    """One word, or several joined by slashes or brackets, and any `=` or `:` after them."""

    line: Line  # whose text is the item as it was written
    words: list[str]
    sign: str = ""

    @property
    def is_number(self) -> bool:
        return not self.sign and all(word.lstrip("+-")[:1].isdigit() for word in self.words)

    def number(self) -> int:
        return whole("/".join(self.words), self.line.number)

    def face(self, what: str = "face") -> Face:
        """Three words, or one word of three characters."""
        corners = self.words[0] if len(self.words) == 1 else self.words
        if len(corners) != 3:
            spelling = quoted("/".join(self.words))
            raise self.line.error(f"{spelling} is not a {what}, which has three corners")
        return corners[0], corners[1], corners[2]

    def tile(self) -> Tile:
        a, b, c = (whole(dots, self.line.number) for dots in self.face("tile"))
        return a, b, c


def items_of(text: str, number: int = 1) -> list[Item]:
    items, opened, position = [], [], 0
    for found in _ITEM.finditer(text):
        number += text.count("\n", position, position := found.start())
        line = Line(number, found["words"])
        if line.text:
            words = [unquoted(w) if w[0] == '"' else w for w in _WORD.findall(line.text)]
            items.append(Item(line, words, found["sign"] or ""))
            if len(items) > _MOST_ITEMS:
                raise line.error(f"the list is too long: the limit is {MAX_FACES:,} faces")
        elif found[0] in "([":
            opened.append(line)
        elif found["stray"] or (found["bracket"] and not (opened and opened.pop())):
            raise line.error(f"unexpected {quoted(found[0])}")
    if opened:
        raise opened[-1].error("a bracket is never closed")
    return items


def read_pegs(items: Sequence[Item]) -> list[int] | dict[str, int]:
    """Numbers alone, each after its vertex, or a row of them below a row of vertices."""
    if items[0].is_number:
        return [item.number() for item in items]
    leading = next((index for index, item in enumerate(items) if item.is_number), len(items))
    is_row = leading > 2 and not items[0].sign
    names, numbers = (items[:leading], items[leading:]) if is_row else (items[::2], items[1::2])
    pegs: dict[str, int] = {}
    if is_row and len(names) != len(numbers):
        cause = f"a row of {len(names)} names needs as many pegs, not {len(numbers)}"
        raise items[-1].line.error(cause)
    for name, number in zip(names, numbers, strict=False):
        if name.is_number or len(name.words) > 1:
            raise name.line.error(f"expected a vertex, found {quoted(name.line.text)}")
        vertex = name.words[0]
        enter(pegs, vertex, number.number(), f"peg {vertex_name(vertex)}", name.line.number)
    if len(items) % 2:
        raise items[-1].line.error("each peg needs a vertex and a number")
    return pegs


def read_faces(items: Sequence[Item]) -> list[Face]:
    return [item.face() for item in _triples(items, "the corners of faces", are_corners=False)]


def read_tiles(items: Sequence[Item], count: int) -> list[Tile]:
    """`count` tells whether `100 200 300` is one tile or three."""
    return [item.tile() for item in _triples(items, "the dots of tiles", len(items) == 3 * count)]


def read_tiles_on_faces(items: Sequence[Item]) -> dict[Face, Tile]:
    given: dict[Face, Tile] = {}
    starts = [index for index, item in enumerate(items) if index == 0 or not item.is_number]
    for start, end in pairwise([*starts, len(items)]):
        key, *values = items[start:end]
        face = key.face()
        if not values:
            raise key.line.error(f"face {face_name(face)} has no tile")
        tile = Item(values[0].line, [word for value in values for word in value.words]).tile()
        enter(given, face, tile, f"face {face_name(face)}", key.line.number)
    return given


def _triples(items: Sequence[Item], what: str, are_corners: bool) -> Sequence[Item]:
    """Words that each stand for one corner are joined three by three."""
    for item in items:
        if item.sign:
            raise item.line.error(f"unexpected {quoted(item.words[-1] + item.sign)}")
    if not items or any(
        len(i.words) > 1 or not (are_corners or len(i.words[0]) < 3) for i in items
    ):
        return items
    with on_line(items[-1].line.number):
        return [Item(a.line, a.words + b.words + c.words) for a, b, c in in_threes(items, what)]
