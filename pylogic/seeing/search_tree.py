"""The tree that labeling/2 searches for a puzzle's plain model."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from pylogic.logic.prolog.bindings import Goal
from pylogic.logic.prolog.database import Database
from pylogic.logic.prolog.search_tree import SearchTree, explore
from pylogic.logic.prolog.steps import DEFAULT_LIMIT
from pylogic.logic.terms import Term, term_text
from pylogic.puzzles.base import Puzzle
from pylogic.puzzles.kind import kind_of
from pylogic.solving.engine import Engine
from pylogic.solving.solve import require_right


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
    model = Path(kind.prolog_model)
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
