"""Shrinks assumptions that admit no model, until none of them can be left out.

Leaving out an ordinary assumption only adds models. An external atom that is left out takes its
default, which can take models away: so what was needed before may not be needed after that.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from itertools import combinations

import clingo

from .searching import wait_for
from .solver import Solver

# Up to so many external atoms in a core, every part of them is tried.
EXTERNALS_TRIED_IN_FULL = 6

Part = frozenset[int]  # Assumptions, by their places in the question.
# None if there is a model under these assumptions. Otherwise those that seem to be to blame.
Blame = Callable[[Part], Part | None]
Conflict = list[int]  # A part that admits no model.


def shrinking(count: int, externals: Part, blame: Blame) -> Iterator[Conflict]:
    """Ever smaller conflicts, of which the last is minimal. Nothing if there is a model."""
    conflict = frozenset(range(count))
    if (suspects := blame(conflict)) is None:
        return
    yield sorted(conflict)
    if externals and blame(frozenset()) is not None:
        yield []
        return
    needed: set[int] = set()
    doubted: set[int] = set()
    while conflict:
        for part in _parts(conflict, suspects, externals, needed, doubted):
            if (blamed := blame(part)) is not None:
                if (conflict - part) & externals:
                    doubted, needed = doubted | needed, set()
                conflict, suspects = part, blamed
                break
        else:
            return
        yield sorted(conflict)


def _parts(
    conflict: Part, suspects: Part, externals: Part, needed: set[int], doubted: set[int]
) -> Iterator[Part]:
    """The parts to try, for as long as each has a model. That adds to what is `needed`."""
    if suspects < conflict:
        yield suspects
    for place in sorted(conflict - needed, key=lambda place: (place in doubted, -place)):
        yield conflict - {place}
        needed.add(place)
    if len(set_here := sorted(conflict & externals)) <= EXTERNALS_TRIED_IN_FULL:
        for size in range(2, len(set_here) + 1):
            yield from map(conflict.difference, combinations(set_here, size))


class Trials:
    """Solves under one part of `assume` after another. The `given` literals always hold."""

    def __init__(
        self, solver: Solver, assume: Mapping[clingo.Symbol, bool], given: list[int]
    ) -> None:
        self._solver, self._given = solver, given
        self._literals = solver.literals(assume)
        self._externals = {
            place: (atom, truth)
            for place, (atom, truth) in enumerate(assume.items())
            if solver.is_external(atom)
        }
        self.externals = self._set = frozenset(self._externals)

    def blame(self, part: Part) -> Part | None:
        for place in self._set - part:
            self._solver.unassume_external(self._externals[place][0])
        for place in (part & self.externals) - self._set:
            self._solver.assume_externals(dict([self._externals[place]]))
        self._set = part & self.externals
        literals = [self._literals[place] for place in sorted(part)]
        with self._solver.solve([*self._given, *literals], async_=True) as search:
            wait_for(search)
            result = search.get()
            if result.unknown:
                raise RuntimeError("clingo stopped before the end of the search")
            if result.satisfiable:
                return None
            core = set(search.core())
        return frozenset(place for place in part if self._literals[place] in core)
