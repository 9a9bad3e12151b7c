"""The plain reasons why an IcoSoKu has no solution."""

from __future__ import annotations

from collections.abc import Iterator

from pylogic.puzzles.clue_interface import Fault
from pylogic.puzzles.icosoku.clues import Peg, Placed, clues
from pylogic.puzzles.icosoku.deductions import demands, faces_taking
from pylogic.puzzles.icosoku.instance import IcoSoKu
from pylogic.puzzles.icosoku.notation import face_name, tile_name
from pylogic.puzzles.icosoku.notes import Notes
from pylogic.puzzles.wording import counted, listed


def faults(puzzle: IcoSoKu, /) -> Iterator[Fault]:
    notes, everything = Notes(puzzle), clues(puzzle)
    pegs = [clue for clue in everything if isinstance(clue, Peg)]
    wanted, dots = sum(puzzle.pegs.values()), sum(map(sum, puzzle.tiles))
    if wanted != dots:
        yield Fault(f"the pegs add up to {wanted}, the tiles to {dots}", pegs)
    most = max(map(max, puzzle.tiles))
    for peg in pegs:
        if reason := _peg_fault(notes, peg, most):
            around = [c for c in everything if isinstance(c, Placed) and peg.vertex in c.face]
            yield Fault(reason, [peg, *around])
    for face, room in notes.by_pegs.items():
        if not room.fits:
            finding = "its pinned tile cannot" if face in puzzle.pinned else "no tile left can"
            asked = listed(demands(notes, face, room))
            yield Fault(f"face {face_name(face)} must give {asked}, and {finding}", everything)
    for tile in notes.in_hand:
        if not faces_taking(notes, tile):
            yield Fault(f"the tile {tile_name(tile)} suits the pegs of no free face", everything)


def _peg_fault(notes: Notes, peg: Peg, most: int) -> str | None:
    need, empty = notes.needs[peg.vertex], len(notes.empty_at[peg.vertex])
    has = counted(peg.number - need, "dot")
    if need < 0:
        return f"{peg} already has {has} around it"
    if need > 0 and not empty:
        return f"{peg} has only {has} around it, and no empty face"
    if need > most * empty:
        return (
            f"{peg} lacks {counted(need, 'dot')}, "
            f"but its {counted(empty, 'empty face')} can give at most {most * empty}"
        )
    return None
