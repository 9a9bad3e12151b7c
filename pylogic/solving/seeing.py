"""Watching the logic work: answers drawn, what propagation leaves, and a puzzle's search tree."""

from __future__ import annotations

from collections.abc import Iterable, Set
from pathlib import Path
from typing import Any

from pylogic.core.errors import Deadline
from pylogic.core.shipped import prolog_program
from pylogic.core.terms import Term, term_text
from pylogic.core.trees import DEFAULT_LIMIT
from pylogic.prolog.answers import Goal
from pylogic.prolog.database import Database
from pylogic.prolog.trees import SearchTree, explore
from pylogic.puzzles.attempts import Attempt, read_attempt, read_model, sort_atoms
from pylogic.puzzles.base import Drawn, Puzzle
from pylogic.puzzles.kind import kind_of, kind_of_class
from pylogic.puzzles.registry import built_in_kinds, kind_named
from pylogic.solving.engine import Engine, EngineChoice, resolve_engine
from pylogic.solving.solve import require_right

# Any answer as a picture, with pencil marks where it is open and the broken rules marked.

_MOST_IN_A_PICTURE = 16  # lines of caption


class Drawing(Drawn):
    """`broken` has the rules that are broken, in words. Being unfinished breaks none."""

    def __init__(self, puzzle: Puzzle[Any], attempt: Attempt) -> None:
        self.puzzle, self._attempt = puzzle, attempt
        faults = [fault for fault in attempt.faults(puzzle) if not fault.is_gap]
        self.broken = list(map(str, faults))
        self._marked = frozenset(place for fault in faults for place in fault.places)

    def __repr__(self) -> str:
        return str(self)

    def svg(self) -> str:
        from pylogic.puzzles.collage import side_by_side

        kind, (settled, marks, _) = kind_of(self.puzzle), self._attempt
        if kind.load_pencil:
            picture = kind.pencil.svg(settled, marks, self._marked)
        else:
            picture = kind.picture(settled)
        if len(lines := self._caption()) > _MOST_IN_A_PICTURE + 1:
            lines[_MOST_IN_A_PICTURE:] = [f"and {len(lines) - _MOST_IN_A_PICTURE:,} more"]
        return side_by_side([picture], "\n".join(lines)) if lines else picture

    def text(self, *, colour: bool = False) -> str:
        kind, (settled, marks, _) = kind_of(self.puzzle), self._attempt
        if kind.load_pencil:
            picture = kind.pencil.text(settled, marks, self._marked, colour)
        else:
            picture = kind.draw(settled, colour=colour)
        return "\n".join([picture, *self._caption()])

    def _caption(self) -> list[str]:
        return ["Not a solution:", *(f"- {rule}" for rule in self.broken)] if self.broken else []

    def _text(self, colour: bool) -> str:
        return self.text(colour=colour)

    def _repr_svg_(self) -> str | None:
        return self.svg() if kind_of(self.puzzle).svg else None


def draw(puzzle: Puzzle[Any], value: object) -> Drawing:
    """Whatever `check` takes, as something to print or to show in a notebook."""
    return Drawing(puzzle, read_attempt(puzzle, value))


# Where the programs are that the engines run.

# The public modules of prolog/ that are no puzzle's model.
_OTHER_MODULES = ("solve", "puzzles", "census", "search_tree")


def program_path(
    puzzle: str | Puzzle[Any] | type[Puzzle[Any]], engine: EngineChoice = "prolog"
) -> Path:
    """The file that `engine` runs for a puzzle, which may be a name, a class or an instance."""
    program = resolve_engine(engine).runs
    if not isinstance(puzzle, str):
        return program.path(kind_of_class(puzzle) if isinstance(puzzle, type) else kind_of(puzzle))
    if puzzle in _OTHER_MODULES:
        if program.language != "prolog" or not program.tuned:
            raise ValueError(f'{puzzle}.pl is there only for the engine "prolog"')
        return prolog_program(puzzle)
    by_file = {Path(kind.prolog_model).name: kind.name for kind in built_in_kinds()}
    return program.path(kind_named(by_file.get(puzzle, puzzle)))


# What an engine leaves possible in each place of a puzzle.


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
    chosen = resolve_engine(engine, kind_of(puzzle))
    with chosen.naming_itself():
        atoms = chosen.runs.possible(puzzle, timeout)
    return Propagation(puzzle, chosen, atoms)


# The tree that labeling/2 searches for a puzzle's plain model.


def search_tree(
    puzzle: Puzzle[Any],
    options: Iterable[str | Term] = (),
    limit: int | None = DEFAULT_LIMIT,
    timeout: float | None = None,
) -> SearchTree:
    """The search of the plain Prolog model under labeling/2's `options`, up to `limit` nodes.

    Each of its `solutions` has passed the checker, and is a list that `check` takes.
    """
    kind = kind_of(puzzle)
    relation = kind.relation(puzzle)
    posting = kind.require(next(iter(relation.posting), None), "constraints to label")
    as_solution = kind.require(kind.as_solution, "reader of answers")
    model = Path(kind.require(kind.prolog_model or None, "Prolog model"))
    database = Database(is_bare=False)
    module = term_text(
        database.require(str(model.absolute()) if model.suffix else model.as_posix())
    )
    # Every argument is mentioned, though this form of the predicate may not take it.
    text = f"_ = [{', '.join(relation.arguments)}], {module}:({posting}, {relation.variables})"
    goal = Goal(text, relation.arguments)
    tree = explore(database, goal, "Vars", relation.answer, options, limit, timeout)
    for answer in tree.solutions:
        require_right(puzzle, Engine("plain-prolog"), as_solution(puzzle, answer))
    return tree
