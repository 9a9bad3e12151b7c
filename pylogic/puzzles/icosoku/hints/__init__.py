"""What generating, hinting and explaining need to know about this puzzle."""

from pylogic.puzzles.clue_interface import Hints
from pylogic.puzzles.icosoku.hints import clues, deductions, drafts, faults, notes
from pylogic.puzzles.icosoku.instance import IcoSoKu, IcoSoKuSolution

HINTS = Hints[IcoSoKu, IcoSoKuSolution](
    title="IcoSoKu challenges",
    instructions=(
        "Set the pegs and any green tiles as shown. Then put the spare tiles on the empty faces, "
        "so that the dots around each peg add up to its number."
    ),
    move="tile",
    clues=clues.clues,
    with_clues=clues.with_clues,
    moves=clues.moves,
    fingerprint=clues.fingerprint,
    take_notes=notes.Notes,
    rules=deductions.RULES,
    choices=deductions.choices,
    faults=faults.faults,
    design=drafts.design,
)
