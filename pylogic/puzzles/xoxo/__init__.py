"""IQ XOXO: ten pentominoes fill a board of X and O, each on marks that match its own."""

from pylogic.puzzles.xoxo.definition import KIND

__all__ = ["KIND"]
