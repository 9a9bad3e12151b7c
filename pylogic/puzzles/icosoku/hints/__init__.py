"""What generating, hinting and explaining need to know about this puzzle."""

from pylogic.puzzles.clue_interface import Hints
from pylogic.puzzles.icosoku.hints import deductions, drafts, faults, givens, notes
from pylogic.puzzles.icosoku.instance import IcoSoKu, IcoSoKuSolution

HINTS = Hints[IcoSoKu, IcoSoKuSolution](
    title="IcoSoKu challenges",
    instructions=(
        "Set the pegs and any green tiles as shown. Then put the spare tiles on the empty faces, "
        "so that the dots around each peg add up to its number."
    ),
    move="tile",
    clues=givens.clues,
    with_clues=givens.with_clues,
    moves=givens.moves,
    fingerprint=givens.fingerprint,
    take_notes=notes.Notes,
    rules=deductions.RULES,
    choices=deductions.choices,
    faults=faults.faults,
    design=drafts.design,
)
