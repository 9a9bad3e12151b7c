"""What generating, hinting and explaining need to know about this puzzle."""

from pylogic.puzzles.clue_interface import Hints
from pylogic.puzzles.grid.hints import deductions, drafts, faults, givens, notes
from pylogic.puzzles.grid.instance import GridSolution, HeaderGrid

HINTS = Hints[HeaderGrid, GridSolution](
    title="Header grids",
    instructions=(
        "Fill in digits from 1 to 9, none twice in a row or column. Each header is the sum or the "
        "product of its line. The diagonal from the top left holds one digit throughout."
    ),
    move="digit",
    clues=givens.clues,
    with_clues=givens.with_clues,
    moves=givens.moves,
    fingerprint=givens.fingerprint,
    take_notes=notes.take_notes,
    rules=deductions.RULES,
    choices=deductions.choices,
    faults=faults.faults,
    design=drafts.design,
)
