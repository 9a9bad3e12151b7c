"""The text forms of IcoSoKu. Each has its own module, loaded when it is first needed."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module

from pylogic.puzzles.icosoku.formats.answers import read_solution
from pylogic.puzzles.icosoku.formats.data import from_data, solution_from_data, to_data
from pylogic.puzzles.icosoku.formats.reading import read
from pylogic.puzzles.icosoku.formats.sniffing import recognises
from pylogic.puzzles.icosoku.instance import IcoSoKu

__all__ = [
    "WRITERS",
    "from_data",
    "read",
    "read_solution",
    "recognises",
    "solution_from_data",
    "to_data",
]


def _writer(form: str) -> Callable[[IcoSoKu], str]:
    return lambda puzzle: import_module(f"{__name__}.{form}").write(puzzle)


WRITERS = {form: _writer(form) for form in ("text", "prolog", "asp", "dzn", "mzn")}
