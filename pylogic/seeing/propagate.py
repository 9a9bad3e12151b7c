"""What an engine leaves possible in each place of a puzzle."""

from __future__ import annotations

from collections.abc import Set
from typing import Any

from pylogic.logic.deadline import Deadline
from pylogic.logic.terms import Term
from pylogic.puzzles.attempts import read_attempt, read_model, sort_atoms
from pylogic.puzzles.base import Puzzle
from pylogic.puzzles.kind import kind_of
from pylogic.seeing.draw import Drawing
from pylogic.solving.engine import Engine, EngineChoice, resolve_engine


class Propagation(Drawing):
    """`candidates` maps each place to the values left. It is `refuted` if some place has none."""

    def __init__(self, puzzle: Puzzle[Any], engine: Engine, atoms: Set[Term]) -> None:
        found, misfits = sort_atoms(puzzle, atoms)
        attempt = read_model(puzzle, atoms, is_brave=True)
        if misfits:
            raise engine.wrong(list(map(str, misfits)), attempt.settled)
        if atoms:
            stuck = {place: frozenset[Any]() for place, values in found.items() if not values}
            attempt = attempt._replace(marks={**attempt.marks, **stuck})
        else:
            attempt = read_attempt(puzzle, puzzle)
        super().__init__(puzzle, attempt)
        keys = kind_of(puzzle).pencil.places(puzzle)
        self.candidates = {keys[place]: frozenset(values) for place, values in found.items()}
        self.refuted = not all(found.values())
        self.engine = engine.name
        self._verdict = (
            f"Refuted. {engine.no_solution()}" if self.refuted else self._summary(engine)
        )

    def _summary(self, engine: Engine) -> str:
        sizes = [len(values) for values in self.candidates.values() if len(values) > 1]
        source = "constraints" if engine.language == "prolog" else "models"
        places = f"{len(sizes):,} of {len(self.candidates):,} places open"
        left = f"{places}, with {sum(sizes):,} candidates" if sizes else "no place open"
        return f"The {source} of {engine.name} leave {left}."

    def _caption(self) -> list[str]:
        return [self._verdict, *(f"- {rule}" for rule in self.broken)]


def propagate(
    puzzle: Puzzle[Any], engine: EngineChoice = None, timeout: float | None = None
) -> Propagation:
    """What a Prolog model's constraints leave before any search, or ASP's brave consequences.

    Past `timeout` seconds, SolveTimeout is raised.
    """
    kind = kind_of(puzzle)
    if not isinstance(puzzle, Puzzle):
        raise TypeError("a solution leaves nothing to propagate: pass its .puzzle")
    kind.require(kind.load_pencil, "pencil marks to show what propagation leaves")
    Deadline(timeout)  # Refuses what is no number of seconds.
    chosen = resolve_engine(engine)
    with chosen.naming_itself():
        atoms = chosen.runs.possible(puzzle, timeout)
    return Propagation(puzzle, chosen, atoms)
