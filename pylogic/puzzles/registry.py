"""The puzzles by name: ours, those passed to `register`, and plug-ins; and which a file holds."""

from __future__ import annotations

import copyreg
import os
import re
import sys
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pylogic.core.errors import InvalidPuzzle
from pylogic.core.files import read_text
from pylogic.puzzles.base import Puzzle, Solution
from pylogic.puzzles.kind import FACTS, Kind
from pylogic.puzzles.storage import cleaned, read, stated_kind

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint


# The puzzles by name: our own, those passed to `register`, and those of installed plug-ins.

ENTRY_POINTS = "pylogic.puzzles"


def _grid() -> Kind[Any, Any]:
    from pylogic.puzzles.grid import KIND

    return KIND


def _icosoku() -> Kind[Any, Any]:
    from pylogic.puzzles.icosoku import KIND

    return KIND


def _xoxo() -> Kind[Any, Any]:
    from pylogic.puzzles.xoxo import KIND

    return KIND


# Functions, so that solving one puzzle imports no other.
_BUILT_IN: dict[str, Callable[[], Kind[Any, Any]]] = {
    "grid": _grid,
    "icosoku": _icosoku,
    "xoxo": _xoxo,
}
_registered: dict[str, Kind[Any, Any]] = {}


def register(kind: Kind[Any, Any]) -> None:
    """Make a puzzle known by its name: to `load`, to `generate` and to the command line."""
    if not isinstance(kind, Kind):
        raise TypeError(f"expected a pylogic.Kind, not {type(kind).__name__}")
    if not (issubclass(kind.puzzle, Puzzle) and issubclass(kind.solution, Solution)):
        raise TypeError("a Kind's classes must derive from pylogic.Puzzle and pylogic.Solution")
    if not re.fullmatch(r"[a-z][a-z0-9_-]*", kind.name):
        raise ValueError(f"a puzzle's name is one word in lower case, not {kind.name!r}")
    # A notebook's cell may run again, and make the same class anew.
    earlier = _registered.get(kind.name, kind)
    if kind.name in (*_BUILT_IN, FACTS) or repr(earlier.puzzle) != repr(kind.puzzle):
        raise ValueError(f"there is already a puzzle called {kind.name}")
    for other in [*built_in_kinds(), *_registered.values()] if kind.load_subcommands else ():
        if other.name != kind.name and (
            subcommands := other.load_subcommands.keys() & kind.load_subcommands
        ):
            raise ValueError(f"the subcommand {min(subcommands)} already belongs to {other.name}")
    for load in kind.load_subcommands.values():
        load()  # A broken subcommand fails here, and not in the help for all the others.
    _registered[kind.name] = kind


def kind_named(name: str) -> Kind[Any, Any]:
    if name in _BUILT_IN:
        return _BUILT_IN[name]()
    if name == FACTS:
        from pylogic.puzzles.facts import KIND

        return KIND
    if name not in _registered:
        if name not in _plug_ins():
            names = ", ".join({**_BUILT_IN, **_registered, **_plug_ins()})
            hint = ", and a program's file ends in .pl or .lp" * ("." in str(name))
            raise InvalidPuzzle(f"there is no puzzle {name!r}; the puzzles are {names}{hint}")
        _load(*_plug_ins()[name])
    return _registered[name]


def built_in_kinds() -> Iterator[Kind[Any, Any]]:
    return (load() for load in _BUILT_IN.values())


def all_kinds() -> Iterator[Kind[Any, Any]]:
    """Ours first, lazily. A plug-in that cannot be used is reported once, and left out."""
    yield from built_in_kinds()
    _load_plug_ins()
    yield from list(_registered.values())


@cache
def _plug_ins() -> dict[str, list[EntryPoint]]:
    from importlib.metadata import entry_points  # slow to import

    found: dict[str, list[EntryPoint]] = {}
    for entry in entry_points(group=ENTRY_POINTS):
        found.setdefault(entry.name, []).append(entry)
    return found


@cache
def _load_plug_ins() -> None:
    for entries in _plug_ins().values():
        try:
            _load(*entries)
        except InvalidPuzzle as error:
            print(f"pylogic: warning: {error}", file=sys.stderr)


def _load(entry: EntryPoint, *rivals: EntryPoint) -> None:
    plug_in = f"the plug-in {entry.name} ({entry.value})"
    if rivals:
        raise InvalidPuzzle(f"{plug_in} clashes with {rivals[0].value}: uninstall one of them")
    try:
        kind = entry.load()
        if isinstance(kind, Kind) and kind.name != entry.name:
            raise ValueError(f"its Kind is called {kind.name}")
        register(kind)
    except (Exception, SystemExit) as error:  # somebody else's code, which may do anything
        raise InvalidPuzzle(f"{plug_in} cannot be used: {type(error).__name__}: {error}") from error


def _found_again(name: str, puzzle: type) -> Kind[Any, Any]:
    """In a worker. Importing the puzzle's class has usually made its kind."""
    return vars(puzzle).get("_kind") or kind_named(name)


copyreg.pickle(Kind, lambda kind: (_found_again, (kind.name, kind.puzzle)))


# Reading a file whose kind of puzzle is given by name, or has to be told from its text.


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
