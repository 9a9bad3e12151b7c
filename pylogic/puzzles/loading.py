"""Reading a file whose kind of puzzle is given by name, or has to be told from its text."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

from pylogic.files import read_text
from pylogic.logic.errors import InvalidPuzzle
from pylogic.puzzles.kind import Kind
from pylogic.puzzles.registry import all_kinds, built_in_kinds, kind_named
from pylogic.puzzles.storage import cleaned, read, stated_kind


def load(path: str | os.PathLike[str], kind: str | None = None, **options: Any) -> Any:
    """The puzzle in a file, or the solution in a JSON file that holds one.

    `kind` is a puzzle's name, such as "grid"; without it the text has to show which it is.
    The options are those of `parse`.
    """
    try:
        with Path(path).open("rb") as file:
            text = read_text(file)
        return read(text, kind_named(kind) if kind else recognise(text), **options)
    except InvalidPuzzle as error:
        raise InvalidPuzzle(f"{path}: {error}") from None


def recognise(text: str) -> Kind[Any, Any]:
    text = cleaned(text)
    if (name := stated_kind(text)) is not None:
        return kind_named(name)
    # Ours come first, so that no plug-in can change how their files are read.
    candidates = [kind for kind in built_in_kinds() if kind.formats.recognises(text)]
    candidates = candidates or [kind for kind in all_kinds() if kind.formats.recognises(text)]
    if len(candidates) != 1:
        choices = " or ".join(f'kind="{kind.name}"' for kind in candidates or all_kinds())
        raise InvalidPuzzle(f"cannot tell which puzzle this is: pass {choices}")
    return candidates[0]
