"""Where the programs are that the engines run."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from pylogic.logic.shipped import prolog_program
from pylogic.puzzles.base import Puzzle
from pylogic.puzzles.kind import kind_of, kind_of_class
from pylogic.puzzles.registry import built_in_kinds, kind_named
from pylogic.solving.engine import EngineChoice, resolve_engine

# The public modules of prolog/ that are no puzzle's model.
_OTHER_MODULES = ("solve", "puzzles", "census", "search_tree")


def program_path(
    puzzle: str | Puzzle[Any] | type[Puzzle[Any]], engine: EngineChoice = "prolog"
) -> Path:
    """The file that `engine` runs for a puzzle, which may be a name, a class or an instance."""
    program = resolve_engine(engine).runs
    if not isinstance(puzzle, str):
        return program.path(kind_of_class(puzzle) if isinstance(puzzle, type) else kind_of(puzzle))
    if puzzle in _OTHER_MODULES:
        if program.language != "prolog" or not program.tuned:
            raise ValueError(f'{puzzle}.pl is there only for the engine "prolog"')
        return prolog_program(puzzle)
    by_file = {Path(kind.prolog_model).name: kind.name for kind in built_in_kinds()}
    return program.path(kind_named(by_file.get(puzzle, puzzle)))
