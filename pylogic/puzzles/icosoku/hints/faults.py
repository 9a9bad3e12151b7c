"""The plain reasons why an IcoSoKu has no solution."""

from __future__ import annotations

from collections.abc import Iterator

from pylogic.puzzles.clue_interface import Fault
from pylogic.puzzles.icosoku.hints.deductions import demands, faces_taking
from pylogic.puzzles.icosoku.hints.givens import Peg, clues
from pylogic.puzzles.icosoku.hints.notes import Notes
from pylogic.puzzles.icosoku.instance import IcoSoKu
from pylogic.puzzles.icosoku.notation import face_and_pegs, tile_name
from pylogic.puzzles.wording import counted, listed


def faults(puzzle: IcoSoKu, /) -> Iterator[Fault]:
    notes, everything = Notes(puzzle), clues(puzzle)
    pegs = [clue for clue in everything if isinstance(clue, Peg)]
    wanted, dots = sum(puzzle.pegs.values()), sum(map(sum, puzzle.tiles))
    if wanted != dots:
        yield Fault(f"the pegs add up to {wanted}, the tiles to {dots}", pegs)
    corners = {number for tile in puzzle.tiles for number in tile}
    for peg in pegs:
        if reason := _peg_fault(notes, peg, corners):
            around = [c for c in everything if not isinstance(c, Peg) and peg.vertex in c.face]
            yield Fault(reason, [peg, *around])
    for peg in pegs:
        if reason := _peg_fault(notes, peg, set(notes.any_corner)):
            yield Fault(f"with the tiles that are left, {reason}", everything)
    for face, room in notes.by_pegs.items():
        if not room.fits:
            finding = "its pinned tile cannot" if face in puzzle.pinned else "no tile left can"
            name, asked = face_and_pegs(face, puzzle.pegs), listed(demands(notes, face, room))
            yield Fault(f"face {name} must give {asked}, and {finding}", everything)
    for tile in notes.in_hand:
        if not faces_taking(notes, tile):
            yield Fault(f"the tile {tile_name(tile)} suits the pegs of no free face", everything)


def _peg_fault(notes: Notes, peg: Peg, any_tile: set[int]) -> str | None:
    need, empty = notes.needs[peg.vertex], notes.empty_at[peg.vertex]
    has = counted(peg.number - need, "dot")
    if need < 0:
        return f"{peg} already has {has} around it"
    if not empty:
        return f"{peg} has {has} around it, and no empty face" if need else None
    pinned = notes.puzzle.pinned
    offers = [pinned.get(face, any_tile) for face in empty]
    least, most = sum(map(min, offers)), sum(map(max, offers))
    if least <= need <= most:
        return None
    faces = counted(len(empty), "empty face")
    if any(face in pinned for face in empty):
        faces += ", with the tiles pinned there,"
    amount = f"at most {most}" if need > most else f"at least {least}"
    return f"{peg} needs {counted(need, 'more dot')}, but its {faces} will give {amount}"
