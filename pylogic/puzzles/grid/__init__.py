"""The header grid: each header is the sum or the product of its line."""

from pylogic.puzzles.grid.definition import KIND

__all__ = ["KIND"]
