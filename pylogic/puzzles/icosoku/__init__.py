"""IcoSoKu, and 3coSoKu: the same puzzle on any solid with triangular faces."""

from pylogic.puzzles.icosoku.definition import KIND

__all__ = ["KIND"]
