"""A user's program as one text. The caller makes it, so this module does without clingo."""

from __future__ import annotations

from typing import NamedTuple

CONSTANT = "__constant"  # `@__constant("n")` is n, whatever `#const` says.
ASSIGNS = "="  # In a model, =(x,3) gives a theory's variable its value.
# By a solver's name: its module, which its extra installs, and its class.
THEORIES = {"clingcon": ("clingcon", "ClingconTheory"), "clingo-dl": ("clingodl", "ClingoDLTheory")}


class Excerpt(NamedTuple):
    """From line `start`, the text holds the lines `first` to `last` of the source `name`."""

    start: int
    name: str
    first: int
    last: int


class Remark(NamedTuple):
    """A directive: `kind` is its keyword, or "repeated" for a second include of a file."""

    kind: str
    subject: str
    place: str


class Listing(NamedTuple):
    text: str
    pieces: list[Excerpt]
    remarks: list[Remark]
    script_folders: list[str]
    constants: frozenset[str] = frozenset()  # the names that #const or an option may define
    functions: tuple[str, ...] = ()  # the names of those that the caller serves
    checks_overflow: bool = False
    solver: str = "clingo"
