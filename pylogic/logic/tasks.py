"""What a puzzle asks of an engine, as plain data: neither needs to import the other."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from pylogic.logic.terms import Term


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

    What varies between instances that share `facts` goes into `externals`, the external atoms that
    are true, and `assumptions`, which every model must hold. The grounding of `facts` is kept for
    later tasks if there is one of those, or if `reuse` is set. `options` are clingo's.

    A kept grounding holds rules, `#external`, `#heuristic` and `#show`, and no more. Only shown
    atoms can be assumed, and no option may depend on `#show`, as `--project` does.

    An `#external` declares the values that can have a solution: any other gives no model.
    """

    program: str
    facts: tuple[Term, ...]
    externals: tuple[Term, ...] = ()
    assumptions: tuple[Term, ...] = ()
    options: tuple[str, ...] = ()
    reuse: bool = False
