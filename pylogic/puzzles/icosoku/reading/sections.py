"""The text form: twelve numbers, `a=9 b=12 ...`, sections, and the table that `solve` prints."""

from __future__ import annotations

import re

from pylogic.puzzles.icosoku import solids, toy
from pylogic.puzzles.icosoku.notation import HEADINGS, face_name
from pylogic.puzzles.icosoku.reading.description import Description, Solid, enter, whole
from pylogic.puzzles.icosoku.reading.items import (
    Item,
    items_of,
    read_faces,
    read_pegs,
    read_tiles,
    read_tiles_on_faces,
)
from pylogic.puzzles.icosoku.reading.vocabulary import (
    HEADING,
    SECTIONS,
    TABLE_HEADING,
    vocabulary_of,
)
from pylogic.puzzles.icosoku.toy import Face, Tile, least_turn
from pylogic.text.headers import has_shape_of, uncommented
from pylogic.text.lines import Line, line_at, on_line, quoted
from pylogic.text.quoting import QUOTED
from pylogic.text.tabular import MISSING, cells_of, separator_in, table_lines
from pylogic.text.titles import Vocabulary, is_header, is_title, without_title

VERSION = "1"

# To ignore these columns would be to solve another puzzle.
_MEANINGFUL_COLUMNS = ("pinned", "placed", "lettering")


def read(text: str, description: Description) -> None:
    text, laid = split_off_table(text)
    headings = re.finditer(rf"(?P<heading>{HEADING})|{QUOTED}|[#%].*", text)
    start = next((found.start() for found in headings if found["heading"]), len(text))
    headed = items_of(text[start:], line_at(text, start).number)
    # The solid comes first, as its vertices tell pegs from a title.
    _read_solid(sections := _sections(headed), description)
    if loose := _above_headings(text[:start], vocabulary_of(description.shape.faces)):
        _read_solid(sections := _sections(loose + headed), description)
    if pegs := sections.get("pegs"):
        description.pegs = read_pegs(pegs)
    if tiles := sections.get("tiles"):
        description.tiles = read_tiles(tiles, len(description.shape.faces))
    description.pinned = read_tiles_on_faces(sections.get("pinned", []))
    description.placed = read_tiles_on_faces(sections.get("placed", [])) | laid
    if laid and not laid.keys() <= set(toy.FACES):  # The table is all that tells of this solid.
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
