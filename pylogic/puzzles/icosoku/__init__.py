"""IcoSoKu, and 3coSoKu: the same puzzle on any solid with triangular faces."""

from pylogic.puzzles.icosoku.record import KIND

__all__ = ["KIND"]
