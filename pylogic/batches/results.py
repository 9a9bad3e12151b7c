"""Results as plain data: what `--json` prints, and what a worker sends back."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from pylogic.puzzles.base import Puzzle, Solution
from pylogic.puzzles.kind import kind_of
from pylogic.puzzles.storage import to_document
from pylogic.solving.solve import count, refuse_endless, solutions

if TYPE_CHECKING:
    from pylogic.solving.verdict import Comparison

Record = dict[str, Any]


def solution_record(puzzle: Puzzle[Any], solution: Solution | None) -> Record:
    if solution is None:
        return {"status": "no solution"} | to_document(puzzle) | {"solution": None}
    return {"status": "solved"} | to_document(solution)


def solve_records(puzzle: Puzzle[Any], **search: Any) -> Iterator[Record]:
    refuse_endless(puzzle, search["limit"], search["timeout"])
    solution = None
    for solution in solutions(puzzle, **search):
        yield solution_record(puzzle, solution)
    if solution is None:
        yield solution_record(puzzle, None)


def count_records(puzzle: Puzzle[Any], **search: Any) -> Iterator[Record]:
    total = count(puzzle, **search)
    yield {
        "status": "solved" if total else "no solution",
        **to_document(puzzle),
        "count": total,
        "complete": total != search["limit"],
    }


def comparison_record(puzzle: Puzzle[Any], comparison: Comparison[Any]) -> Record:
    witness = comparison.witness
    return {
        "status": comparison.verdict,
        **to_document(puzzle),
        "verdict": comparison.verdict,
        "prolog": comparison.prolog._asdict(),
        "asp": comparison.asp._asdict(),
        "witness": None if witness is None else kind_of(witness).formats.to_data(witness),
        "only_in": comparison.only_in,
    }


def compare_records(puzzle: Puzzle[Any], **search: Any) -> Iterator[Record]:
    from pylogic.solving.compare import compare  # Solving starts without it.

    yield comparison_record(puzzle, compare(puzzle, **search))
