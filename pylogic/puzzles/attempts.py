"""Whatever is offered as an answer: right or wrong, whole or in part, from either language."""

from __future__ import annotations

from collections.abc import Iterable, Set
from typing import Any, NamedTuple

from pylogic.core.errors import InvalidPuzzle
from pylogic.core.streams import Answers
from pylogic.core.terms import LIST_CELL, Term, Variable
from pylogic.puzzles.base import Fault, Puzzle, Solution
from pylogic.puzzles.common import listed, of_signature
from pylogic.puzzles.interfaces import Candidates
from pylogic.puzzles.kind import kind_of


class Attempt(NamedTuple):
    """`marks` are the candidates of open places. `misfits` are what no solution could hold."""

    settled: Any
    marks: Candidates
    misfits: tuple[Fault, ...] = ()

    def faults(self, puzzle: Puzzle[Any]) -> list[Fault]:
        """A place that is filled twice is not also called blank."""
        kind, misfits = kind_of(puzzle), list(self.misfits)
        for place in (place for place, values in self.marks.items() if not values):
            misfits.append(Fault(f"nothing fits {kind.pencil.place_name(place)}", [place]))
        spoilt = {place for misfit in misfits for place in misfit.places}
        violations = kind.violations(puzzle, self.settled)
        faults = (each if isinstance(each, Fault) else Fault(each) for each in violations)
        return [
            *misfits,
            *(f for f in faults if not (f.is_gap and f.places and f.places <= spoilt)),
        ]


def read_attempt(puzzle: Puzzle[Any], value: Any) -> Attempt:
    kind = kind_of(puzzle)
    if not isinstance(puzzle, Puzzle):
        raise TypeError("the puzzle comes first, and then its answer")
    if isinstance(value, Puzzle | Solution):
        return Attempt(_as_solution(puzzle, value), {})
    if isinstance(value, str):
        from pylogic.puzzles.storage import read_solution  # which imports every reader

        return Attempt(read_solution(value, puzzle), {})
    value = _unwrapped(value)
    if _is_model(value):
        atoms = [atom for atom in value if isinstance(atom, Term)]
        if not kind.load_pencil:
            return _read_without_places(puzzle, atoms)
        return read_model(puzzle, atoms, is_brave=getattr(value, "_is_brave", False))
    if not kind.load_pencil:
        read = kind.require(kind.as_solution, "reader of answers")
        return Attempt(read(puzzle, _blank(value)), {})
    return Attempt(*kind.pencil.read_term(puzzle, value))


def sort_atoms(
    puzzle: Puzzle[Any], atoms: Iterable[Term]
) -> tuple[dict[Any, dict[Any, Term]], list[Fault]]:
    """For each place its output atoms, by value; and what is wrong with the other output atoms."""
    kind = kind_of(puzzle)
    pencil, output = kind.pencil, kind.require(kind.asp_output, "output predicate")
    found: dict[Any, dict[Any, Term]] = {place: {} for place in pencil.places(puzzle)}
    width = len(next(iter(found)))
    misfits = []
    for atom in sorted(of_signature(atoms, output), key=str):
        if (place := atom.args[:width]) not in found:
            misfits.append(Fault(f"{atom} names no place in the puzzle"))
        elif (value := pencil.value(atom.args[width:])) is None:
            misfits.append(Fault(f"{atom} holds what no place can", [place]))
        else:
            found[place][value] = atom
    return found, misfits


def read_model(puzzle: Puzzle[Any], atoms: Iterable[Term], *, is_brave: bool) -> Attempt:
    """Several atoms on one place are its candidates. Unless they are brave, that is a fault."""
    found, misfits = sort_atoms(puzzle, atoms)
    several = {place: values for place, values in found.items() if len(values) > 1}
    for place, values in () if is_brave else several.items():
        rivals = " and ".join(map(str, values.values()))
        misfits.append(Fault(f"{rivals} fill the same place", [place]))
    alone = [atom for place in found.keys() - several for atom in found[place].values()]
    marks = {place: frozenset(values) for place, values in several.items()}
    return Attempt(kind_of(puzzle).from_asp(puzzle, alone), marks, tuple(misfits))


def _as_solution(puzzle: Puzzle[Any], value: Puzzle[Any] | Solution) -> Any:
    kind = kind_of(puzzle)
    if kind_of(value) is not kind:
        raise InvalidPuzzle(f"a {type(value).__name__} cannot answer a {type(puzzle).__name__}")
    if isinstance(value, Solution):
        return value
    return kind.require(kind.as_solution, "reader of answers")(puzzle, value)


def _unwrapped(value: Any) -> Any:
    """From a whole answer to a query, its one list. From an optimum, its model."""
    if value is None:
        raise InvalidPuzzle("the answer is None, which is what a search without a solution gives")
    if isinstance(value, Answers):  # which may never end
        raise InvalidPuzzle("this is a stream of answers: pass one of them, as in next(answers)")
    if not hasattr(value, "residual_goals"):
        return value.model if hasattr(value, "proven") else value
    lists = {name: each for name, each in value.items() if _is_table(each)}
    if not lists or any(each != next(iter(lists.values())) for each in lists.values()):
        choices = listed((f'answer["{name}"]' for name in lists or value or "X"), "or")
        raise InvalidPuzzle(f"pass the value of one variable, such as {choices}")
    return next(iter(lists.values()))


def _is_table(value: object) -> bool:
    return isinstance(value, list) and any(isinstance(row, list) for row in value)


def _is_model(value: object) -> bool:
    if isinstance(value, list | tuple):
        return bool(value) and all(isinstance(x, Term) and x.name != LIST_CELL for x in value)
    # A model may also show bare numbers and strings, but a set of rows is not one.
    return isinstance(value, Set) and (not value or any(isinstance(x, Term) for x in value))


def _blank(term: Any) -> Any:
    """With None for each variable, as in a Kind's own bindings."""
    if isinstance(term, list):
        return list(map(_blank, term))
    return None if isinstance(term, Variable) else term


def _read_without_places(puzzle: Puzzle[Any], atoms: list[Term]) -> Attempt:
    kind = kind_of(puzzle)
    shown = sorted(set(atoms) - set(kind.asp_facts(puzzle)), key=str)
    if kind.asp_output:
        shown = of_signature(shown, kind.asp_output)
    try:
        settled, reversely = kind.from_asp(puzzle, shown), kind.from_asp(puzzle, shown[::-1])
    except (LookupError, TypeError, ValueError) as error:
        raise InvalidPuzzle(
            f"{kind.name} reads only the atoms that its own encoding shows: {error}"
        ) from error
    # Only where atoms compete for a place can their order matter.
    misfits = () if settled == reversely else (Fault("several atoms fill the same place"),)
    return Attempt(settled, {}, misfits)
