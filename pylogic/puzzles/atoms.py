"""Reading a solution off an answer set, which may fill a place twice or one that is not there."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable
from typing import Any, TypeVar

from pylogic.logic.errors import InvalidPuzzle
from pylogic.logic.terms import Term

S = TypeVar("S")
Arguments = tuple[Any, ...]


class Misshapen(InvalidPuzzle):
    """No solution can hold all of an answer. `solution` holds the rest."""

    def __init__(self, faults: list[str], solution: Any) -> None:
        super().__init__(faults, solution)
        self.faults, self.solution = faults, solution

    def __str__(self) -> str:
        return "; ".join(self.faults)


def of_signature(atoms: Iterable[Term], signature: str) -> list[Term]:
    name, arity = signature.split("/")
    return [atom for atom in atoms if atom.name == name and len(atom.args) == int(arity)]


def read_atoms(
    atoms: Iterable[Term],
    signature: str,
    places: Container[Arguments],
    width: int,
    build: Callable[[dict[Arguments, Arguments]], S],
) -> S:
    """What `build` makes of the atoms of that signature, whose first `width` arguments are a place.

    It gets the other arguments, by place.
    """
    relevant = of_signature(atoms, signature)
    values = {place: a.args[width:] for a in relevant if (place := a.args[:width]) in places}
    if len(values) == len(relevant):
        return build(values)
    faults, first = [], dict[Arguments, Term]()
    for atom in sorted(relevant, key=str):
        if (place := atom.args[:width]) not in places:
            faults.append(f"{atom} names no place in the puzzle")
        elif first.setdefault(place, atom) != atom:
            faults.append(f"{first[place]} and {atom} fill the same place")
    raise Misshapen(faults, build({place: atom.args[width:] for place, atom in first.items()}))
