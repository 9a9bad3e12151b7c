"""The text form: twelve numbers, `a=9 b=12 ...`, or sections that hold any instance."""

from __future__ import annotations

from pylogic.puzzles.icosoku import solids, toy
from pylogic.puzzles.icosoku.formats.draft import Draft, Solid
from pylogic.puzzles.icosoku.formats.items import (
    Item,
    items_of,
    read_faces,
    read_pegs,
    read_tiles,
    read_tiles_on_faces,
)
from pylogic.puzzles.icosoku.formats.tokens import on_line
from pylogic.puzzles.icosoku.instance import IcoSoKu
from pylogic.puzzles.icosoku.notation import face_name, section, tile_name, vertex_name
from pylogic.puzzles.text import quoted

VERSION = "1"
SECTIONS = ("version", "solid", "faces", "pegs", "tiles", "pinned", "placed")


def read(text: str, draft: Draft) -> None:
    sections = _sections(items_of(text))
    if (version := sections.get("version")) and _words(version) != VERSION:
        raise version[0].first.unexpected(f"version {VERSION}, the one that this pylogic reads")
    if name := sections.get("solid"):
        with on_line(name[0].first.line):
            draft.set_solid(Solid.of(solids.named(_words(name))))
    if faces := sections.get("faces"):
        draft.set_solid(Solid.of(read_faces(faces)))
    if pegs := sections.get("pegs"):
        draft.pegs = read_pegs(pegs)
    if tiles := sections.get("tiles"):
        draft.tiles = read_tiles(tiles, len(draft.shape.faces))
    draft.pinned = read_tiles_on_faces(sections.get("pinned", []))
    draft.placed = read_tiles_on_faces(sections.get("placed", []))


def write(puzzle: IcoSoKu) -> str:
    if not _needs_sections(puzzle):
        return " ".join(map(str, puzzle.pegs.values()))
    lines = [f"version: {VERSION}"]
    if puzzle.faces != toy.FACES:
        lines += section("faces", map(face_name, puzzle.faces))
    lines += section("pegs", (f"{vertex_name(v)}={peg}" for v, peg in puzzle.pegs.items()), 12)
    if puzzle.tiles != toy.TILES:
        lines += section("tiles", map(tile_name, puzzle.tiles))
    for name, given in (("pinned", puzzle.pinned), ("placed", puzzle.placed)):
        lines += section(name, (f"{face_name(f)}={tile_name(tile)}" for f, tile in given.items()))
    return "\n".join(lines)


def _needs_sections(puzzle: IcoSoKu) -> bool:
    is_toy = puzzle.faces == toy.FACES and puzzle.tiles == toy.TILES
    return not is_toy or bool(puzzle.pinned or puzzle.placed)


def _sections(items: list[Item]) -> dict[str, list[Item]]:
    """What comes before any heading is pegs. A repeated heading continues its section."""
    sections: dict[str, list[Item]] = {}
    current = "pegs"
    for index, item in enumerate(items):
        word = item.first.text.lower() if len(item.words) == 1 and item.first.kind == "word" else ""
        if word in SECTIONS and (item.sign == ":" or index == 0):
            current = word
        elif item.sign == ":" and word.isalpha() and len(word) > 3:
            known = ", ".join(SECTIONS)
            raise item.first.error(f"no section is called {quoted(word)}; they are {known}")
        else:
            sections.setdefault(current, []).append(item)
    return sections


def _words(items: list[Item]) -> str:
    return " ".join(word.text for item in items for word in item.words)
