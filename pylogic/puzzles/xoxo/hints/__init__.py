"""What generating, hinting and explaining need to know about this puzzle."""

from pylogic.puzzles.clue_interface import Hints
from pylogic.puzzles.xoxo.hints import clues, deductions, drafts, faults, notes
from pylogic.puzzles.xoxo.instance import Xoxo, XoxoSolution

HINTS = Hints[Xoxo, XoxoSolution](
    title="IQ XOXO challenges",
    instructions=(
        "Lay the pieces as shown, then fill the board with the rest. "
        "Every X must lie on an X, and every O on an O."
    ),
    move="piece",
    clues=clues.clues,
    with_clues=clues.with_clues,
    moves=clues.clues,
    fingerprint=clues.fingerprint,
    take_notes=notes.take_notes,
    rules=deductions.RULES,
    choices=deductions.choices,
    level=deductions.level,
    faults=faults.faults,
    design=drafts.design,
)
