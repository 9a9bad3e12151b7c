"""The text form: twelve numbers, `a=9 b=12 ...`, sections, and the table that `solve` prints."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from pylogic.core.errors import InvalidPuzzle
from pylogic.puzzles.icosoku import solids
from pylogic.puzzles.icosoku.formats.description import (
    HEADING,
    SECTIONS,
    TABLE_HEADING,
    Description,
    Solid,
    enter,
    in_threes,
    vocabulary_of,
    whole,
)
from pylogic.puzzles.icosoku.solids import (
    HEADINGS,
    MAX_FACES,
    Face,
    Tile,
    face_name,
    least_turn,
    vertex_name,
)
from pylogic.text.lines import (
    QUOTED,
    STRING,
    Line,
    line_at,
    on_line,
    quoted,
    refuse_second_solution,
    unquoted,
)
from pylogic.text.tables import (
    MISSING,
    cells_of,
    has_shape_of,
    separator_in,
    table_lines,
    uncommented,
)
from pylogic.text.titles import Vocabulary, is_header, is_numeric, is_title, without_title

# The words of the text form, and the pegs, faces and tiles that they spell.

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


# The text form: twelve numbers, `a=9 b=12 ...`, sections, and the table that `solve` prints.

VERSION = "1"

# To ignore these columns would be to solve another puzzle.
_MEANINGFUL_COLUMNS = ("pinned", "placed", "lettering")
_LONGEST_GRID = 5000  # characters


def read(text: str, description: Description) -> None:
    refuse_second_solution(text)
    text, laid = split_off_table(text)
    text = re.sub(r"(?<=\w)\*(?!\S)", "", text)  # how `hint` marks a face or a tile
    headings = re.finditer(rf"(?P<heading>{HEADING})|{QUOTED}|[#%].*", text)
    start = next((found.start() for found in headings if found["heading"]), len(text))
    headed = items_of(text[start:], line_at(text, start).number)
    # The solid comes first, as its vertices tell pegs from a title.
    _read_solid(sections := _sections(headed), description)
    if not headed and not description.solid:
        _refuse_grid(text)
    if loose := _above_headings(text[:start], vocabulary_of(description.shape.faces)):
        _read_solid(sections := _sections(loose + headed), description)
    if pegs := sections.get("pegs"):
        description.pegs = read_pegs(pegs)
    if tiles := sections.get("tiles"):
        description.tiles = read_tiles(tiles, len(description.shape.faces))
    description.pinned = read_tiles_on_faces(sections.get("pinned", []))
    description.placed = read_tiles_on_faces(sections.get("placed", [])) | laid
    if laid and not laid.keys() <= set(solids.FACES):  # The table is all that tells of this solid.
        description.solid = description.solid or Solid.of(laid)
        description.tiles = description.tiles or list(laid.values())


def split_off_table(text: str) -> tuple[str, dict[Face, Tile]]:
    """What stands above a solution's table, and the dots in that table."""
    heading = re.search(TABLE_HEADING, text)
    if heading is None:
        return text, {}
    laid: dict[Face, Tile] = {}
    first = line_at(text, heading.start()).number
    for row in (row for row in table_lines(text) if row.number > first):
        cells = re.sub(r"\((?:pinned|placed)\)[\s*]*+$|\*\s*+$", "", row.text).rsplit("|", 3)
        if len(cells) != len(HEADINGS):
            raise row.error(f"a row of the table has {len(HEADINGS)} columns")
        [(face, dots)] = _entry(f"{cells[0]} = {cells[3]}", row).items()
        if list(map(least_turn, read_tiles(items_of(cells[2], row.number), 1))) != [
            least_turn(dots)
        ]:
            raise row.error(f"the dots {cells[3].strip()} are no turn of tile {cells[2].strip()}")
        enter(laid, face, dots, f"face {face_name(face)}", row.number)
    return text[: heading.start()], laid


def _entry(text: str, row: Line) -> dict[Face, Tile]:
    entries = read_tiles_on_faces(items_of(text, row.number))
    if len(entries) != 1:
        raise row.error("a row of the table holds one face")
    return entries


def _read_solid(sections: dict[str, list[Item]], description: Description) -> None:
    if (version := sections.get("version")) and _words(version) != VERSION:
        wanted = f"version {VERSION}, the one that this pylogic reads"
        raise version[0].line.error(f"expected {wanted}, found {quoted(_words(version))}")
    if name := sections.get("solid"):
        with on_line(name[0].line.number):
            description.set_solid(Solid.of(solids.named(_words(name))))
    if faces := sections.get("faces"):
        description.set_solid(Solid.of(read_faces(faces)))


def _above_headings(text: str, vocabulary: Vocabulary) -> list[Item]:
    """Without titles, also those below a header, and without the columns that name no vertex."""
    text = without_title("\n".join(uncommented(text.split("\n"), vocabulary)), vocabulary)
    header, *rows = table_lines(text) or [Line(0)]
    if not is_header(header.text, vocabulary):
        return items_of(text)
    separator = separator_in(header.text)
    names = cells_of(header, separator)
    is_exact = any(name.lower() in vocabulary.columns for name in names)
    if not is_exact:  # peg_a or "peg a"
        names = [re.split("[ _]", name)[-1] for name in names]
    _refuse_repeats(names, header, vocabulary)
    rows = [row for row in rows if _is_row(row.text, header.text, vocabulary)]
    # Below vertices alone, the pegs may be laid out in any way.
    is_bare = separator != "|" and all(name.lower() in vocabulary.columns for name in names if name)
    has_gap = not all(names) and len(rows) == 1 and separator_in(rows[0].text) == separator
    if not rows or (is_exact and is_bare and not has_gap):
        return [item for line in (header, *rows) for item in items_of(line.text, line.number)]
    if rows[1:]:
        raise rows[1].error("a second row of pegs is a second puzzle")
    return items_of(_named_cells(names, rows[0], separator, vocabulary), rows[0].number)


def _refuse_grid(text: str) -> None:
    """With its blanks left empty, one may have twelve numbers. The toy's never fill a square."""
    rows = re.sub(r"(?m)^ *+\||\| *+$|\]\].*", "", text[:_LONGEST_GRID])
    lines = table_lines(re.sub(r"\]\s*+,\s*+\[| / ", "\n", rows))
    if len(lines) < 3:
        return
    separator = separator_in(lines[-1].text + "0")  # with the last cell filled, if it was empty
    size = len(cells_of(lines[-1], separator)) - 1
    head, *body = (cells_of(line, separator) for line in lines[-size - 1 :])
    is_square = len(head) >= len(body) == size > 1 and all(len(row) == size + 1 for row in body)
    has_headers = is_square and all(map(is_numeric, [*head[-size:], *(row[0] for row in body)]))
    if has_headers and all(is_title(line.text, vocabulary_of()) for line in lines[: -size - 1]):
        raise InvalidPuzzle("this looks like a header grid, not like the pegs of an IcoSoKu")


def _is_row(line: str, header: str, vocabulary: Vocabulary) -> bool:
    return has_shape_of(line, header) or not is_title(line, vocabulary)


def _refuse_repeats(names: list[str], header: Line, vocabulary: Vocabulary) -> None:
    seen: dict[str, None] = {}
    for name in (name for name in names if name.lower() in vocabulary.columns):
        enter(seen, name, None, f"in the header, vertex {name}", header.number)


def _named_cells(names: list[str], row: Line, separator: str | None, vocabulary: Vocabulary) -> str:
    """The row as sections. Notes at its end may be left out, or hold the separator."""
    cells = cells_of(row, separator)
    last = max((i for i, name in enumerate(names) if name.lower() in vocabulary.columns), default=0)
    has_surplus = any(cells[len(names) :])
    ends_in_notes = last + 1 < len(names) <= len(cells) and not vocabulary.is_cell(cells[last + 1])
    if len(cells) <= last or (has_surplus and not ends_in_notes):
        raise row.error(f"the header has {len(names)} columns, but this row has {len(cells)}")
    entries = []
    for name, cell in zip(names, cells, strict=False):
        if name.lower() in vocabulary.columns:
            entries.append(f"pegs: {name}={whole(cell, row.number)}")
        elif name.lower() in _MEANINGFUL_COLUMNS and cell not in ("", MISSING):
            entries.append(f"{name}: {cell}")
    return " ".join(entries)


def _sections(items: list[Item]) -> dict[str, list[Item]]:
    """What comes before any heading is pegs. A repeated heading continues its section."""
    sections: dict[str, list[Item]] = {}
    current = "pegs"
    for index, item in enumerate(items):
        word = item.line.text.lower()
        if word in SECTIONS and (item.sign == ":" or index == 0):
            current = word
        elif item.sign == ":" and word.isalpha() and len(word) > 3:
            known = ", ".join(SECTIONS)
            raise item.line.error(f"no section is called {quoted(word)}; they are {known}")
        else:
            sections.setdefault(current, []).append(item)
    return sections


def _words(items: list[Item]) -> str:
    return " ".join(word for item in items for word in item.words)
