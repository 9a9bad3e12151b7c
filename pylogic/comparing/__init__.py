"""Whether a Prolog program and an ASP program have the same answers."""

from pylogic.comparing.puzzles import compare

__all__ = ["compare"]
