"""Results as plain data: what `--json` prints, and what a worker sends back."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from pylogic.logic.errors import InvalidPuzzle, ProgramError, SolveTimeout
from pylogic.puzzles.base import Puzzle, Solution
from pylogic.puzzles.kind import kind_of
from pylogic.puzzles.storage import to_document
from pylogic.solving.solve import checked_solutions, count, refuse_endless

if TYPE_CHECKING:
    from pylogic.solving.verdict import Comparison

Record = dict[str, Any]

FAILURES = {InvalidPuzzle: "bad input", SolveTimeout: "out of time", ProgramError: "error"}


def failure_record(error: Exception) -> Record:
    status = next(word for kind, word in FAILURES.items() if isinstance(error, kind))
    return {"status": status, "error": str(error)}


def solution_record(puzzle: Puzzle[Any], solution: Solution | None) -> Record:
    if solution is None:
        return {"status": "no solution"} | to_document(puzzle) | {"solution": None}
    return {"status": "solved"} | to_document(solution)


def solve_records(puzzle: Puzzle[Any], stats: bool, **search: Any) -> Iterator[Record]:
    """With `stats`, each has the counters of the whole search."""
    refuse_endless(puzzle, search["limit"], search["timeout"])
    statistics: dict[str, Any] = {}
    found = checked_solutions(puzzle, **search, statistics=statistics if stats else None)
    solution = None
    for solution in list(found) if stats else found:
        yield solution_record(puzzle, solution) | statistics
    if solution is None:
        yield solution_record(puzzle, None) | statistics


def count_records(puzzle: Puzzle[Any], **search: Any) -> Iterator[Record]:
    total = count(puzzle, **search)
    yield {
        "status": "solved" if total else "no solution",
        **to_document(puzzle),
        "count": total,
        "complete": total != search["limit"],
    }


def comparison_record(puzzle: Puzzle[Any], comparison: Comparison[Any]) -> Record:
    witness, (first, second) = comparison.witness, comparison.sides
    by_language = {side.language: side._asdict() for side in comparison.sides}
    return {
        "status": comparison.verdict,
        **to_document(puzzle),
        "verdict": comparison.verdict,
        **(by_language if first.language != second.language else {}),
        "sides": [{"name": side.name, **side._asdict()} for side in comparison.sides],
        "witness": None if witness is None else kind_of(witness).formats.to_data(witness),
        "only_in": comparison.only_in,
    }


def compare_records(puzzle: Puzzle[Any], **search: Any) -> Iterator[Record]:
    from pylogic.solving.compare import compare  # Solving starts without it.

    yield comparison_record(puzzle, compare(puzzle, **search))
