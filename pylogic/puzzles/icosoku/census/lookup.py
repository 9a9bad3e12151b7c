"""The stored solution of any peg order."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from pylogic.logic.errors import InvalidPuzzle, ProgramError
from pylogic.puzzles.icosoku.census.chunks import DamagedChunk
from pylogic.puzzles.icosoku.census.folder import read_chunk, stored_chunks
from pylogic.puzzles.icosoku.census.numbering import PEGS
from pylogic.puzzles.icosoku.census.symmetry import carried_back, locate
from pylogic.puzzles.icosoku.checker import violations
from pylogic.puzzles.icosoku.instance import IcoSoKu, IcoSoKuSolution


def look_up(folder: Path, puzzle: IcoSoKu) -> tuple[int, IcoSoKuSolution]:
    """The number of the symmetric instance, and its solution turned to fit the puzzle."""
    if sorted(puzzle.pegs.values()) != list(PEGS) or puzzle != IcoSoKu(list(puzzle.pegs.values())):
        raise InvalidPuzzle("the census is of the toy alone: pegs 1 to 12, and no tile given")
    number, symmetry = locate(puzzle.pegs)
    for chunk in (chunk for chunk in stored_chunks(folder) if number in chunk):
        with suppress(DamagedChunk):
            corners = read_chunk(folder, chunk)[chunk.index(number)].tolist()
            solution = IcoSoKuSolution(puzzle, carried_back(corners, symmetry))
            if broken := violations(puzzle, solution):
                raise ProgramError(f"the stored solution does not fit: {'; '.join(broken)}")
            return number, solution
    raise InvalidPuzzle(
        f"these pegs are instance {number}, which is missing from {folder} or damaged there: "
        f"solve it with --out and --range {number}:{number + 1}"
    )
