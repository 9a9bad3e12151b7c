"""What a puzzle asks of an engine, as plain data: neither needs to import the other."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from pylogic.terms import Term


class PrologTask(NamedTuple):
    """A goal for a program in prolog/, whose answers bind the variable `Answer`.

    Bindings and answers are plain: integers, atoms as `str`, and lists of them. In a binding,
    None is a fresh variable.
    """

    program: str
    goal: str
    bindings: Mapping[str, object]


class AspTask(NamedTuple):
    """An instance for an encoding in asp/.

    The grounding of `facts` may be reused. What varies between instances that share it goes into
    `externals`, the external atoms that are true, and `assumptions`, which every model must hold.
    """

    program: str
    facts: tuple[Term, ...]
    externals: tuple[Term, ...] = ()
    assumptions: tuple[Term, ...] = ()
    options: tuple[str, ...] = ()
