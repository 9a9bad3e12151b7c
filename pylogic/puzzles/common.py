"""Small things that every puzzle needs: checking arguments, wording, colour, and reading atoms."""

from __future__ import annotations

import operator
from collections.abc import Callable, Container, Iterable, Mapping, Set
from typing import Any, TypeVar

from pylogic.core.errors import InvalidPuzzle
from pylogic.core.terms import Term, Variable
from pylogic.text.lines import quoted

# Lists and whole numbers, from whatever a caller passed to a constructor.


def as_list(values: Any, what: str, wanted: str = "a list") -> list[Any]:
    """The items of anything that has an order, other than text."""
    if isinstance(values, list | tuple):
        return list(values)
    try:
        items = None if isinstance(values, str | bytes | Mapping | Set) else iter(values)
    except TypeError:
        items = None
    if items is None:
        raise InvalidPuzzle(f"{what} must be {wanted}, not {quoted(values)}")
    return list(items)


def is_blank(value: object) -> bool:
    return value is None or value is ... or isinstance(value, Variable)


def whole_number(value: Any) -> int | None:
    """An int or one of NumPy's integers as an int, and None for anything else."""
    try:
        return None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        return None


def main_field(data: Mapping[str, Any], what: str, main: str, *others: str) -> Any:
    """The field that JSON must have. One that it may not have is refused, as it would be lost."""
    if strangers := [key for key in data if key != main and key not in others]:
        known = f"only {', '.join([main, *others])}" if others else f'just one field, "{main}"'
        raise InvalidPuzzle(f"{what} has no field {quoted(strangers[0])}: it has {known}")
    if main not in data:
        raise InvalidPuzzle(f'the JSON has no "{main}"')
    return data[main]


# Lists and small numbers, as a person would write them.

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def listed(items: Iterable[object], last: str = "and") -> str:
    """
    >>> listed([1, 5, 7], "or")
    '1, 5 or 7'
    """
    *others, final = map(str, items)
    if not others:
        return final
    if any("," in item for item in (*others, final)):
        return f"{'; '.join(others)}{';' if others[1:] else ','} {last} {final}"
    return f"{', '.join(others)} {last} {final}"


def counted(number: int, noun: str) -> str:
    """
    >>> counted(3, "cell")
    'three cells'
    """
    spelled = _NUMBERS[number] if number < len(_NUMBERS) else f"{number:,}"
    return f"{spelled} {noun if number == 1 else noun + 's'}"


# Colour for the terminal pictures.

Paint = Callable[[str, str], str]


def painter(colour: bool) -> Paint:
    """`paint(text, style)`, where a style is ANSI's codes with semicolons between, or empty."""
    return lambda text, style: f"\x1b[{style}m{text}\x1b[0m" if colour and style else text


# Reading a solution off an answer set, which may fill a place twice or one that is not there.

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
