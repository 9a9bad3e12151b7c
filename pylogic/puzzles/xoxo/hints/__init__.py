"""What generating, hinting and explaining need to know about this puzzle."""

from pylogic.puzzles.clue_interface import Hints
from pylogic.puzzles.xoxo.hints import deductions, drafts, faults, givens, notes
from pylogic.puzzles.xoxo.instance import Xoxo, XoxoSolution

HINTS = Hints[Xoxo, XoxoSolution](
    title="IQ XOXO challenges",
    instructions=(
        "Lay the pieces as shown, then fill the board with the rest. "
        "Every X must lie on an X, and every O on an O."
    ),
    move="piece",
    clues=givens.clues,
    with_clues=givens.with_clues,
    moves=givens.clues,
    fingerprint=givens.fingerprint,
    take_notes=notes.take_notes,
    rules=deductions.RULES,
    choices=deductions.choices,
    level=deductions.level,
    faults=faults.faults,
    design=drafts.design,
)
