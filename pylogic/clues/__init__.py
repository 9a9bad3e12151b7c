"""Generating puzzles, giving hints and explaining conflicts, for any puzzle on either engine."""

from pylogic.clues.explaining import Explanation, explain
from pylogic.clues.generating import NoMorePuzzles, generate, generate_many, one_piece_challenges
from pylogic.clues.hinting import Hint, hint
from pylogic.clues.oracle import Rating, rate

__all__ = [
    "Explanation",
    "Hint",
    "NoMorePuzzles",
    "Rating",
    "explain",
    "generate",
    "generate_many",
    "hint",
    "one_piece_challenges",
    "rate",
]
