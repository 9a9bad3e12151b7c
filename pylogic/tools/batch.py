"""Many puzzles on an executor, and results as plain data: what `--json` prints."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from pylogic.core.errors import InvalidPuzzle, ProgramError, SolveTimeout
from pylogic.puzzles.base import AnyKind, Puzzle, Solution
from pylogic.puzzles.kind import kind_of
from pylogic.puzzles.storage import to_document
from pylogic.solving.engine import Engine
from pylogic.solving.solve import checked_solutions, count, refuse_endless
from pylogic.tools.entries import Entry

if TYPE_CHECKING:
    from pylogic.tools.compare import Comparison, Run


# Results as plain data: what `--json` prints, and what a worker sends back.

Record = dict[str, Any]

FAILURES = {InvalidPuzzle: "bad input", SolveTimeout: "out of time", ProgramError: "error"}


def failure_record(error: Exception) -> Record:
    status = next(word for kind, word in FAILURES.items() if isinstance(error, kind))
    record: Record = {"status": status, "error": str(error)}
    if isinstance(error, SolveTimeout) and error.best is not None and error.best.cost:
        record["best"] = kind_of(error.best).formats.to_data(error.best)
    return record


def solution_record(solution: Solution) -> Record:
    return {"status": "solved"} | to_document(solution)


def no_solution_record(puzzle: Puzzle[Any], engine: Engine) -> Record:
    return {"status": "no solution", **to_document(puzzle), "solution": None, **_claim(engine)}


def _claim(engine: Engine | None) -> Record:
    return {"claimed_by": engine.name} if engine and engine.runs.file else {}


def solve_records(puzzle: Puzzle[Any], stats: bool, **search: Any) -> Iterator[Record]:
    """With `stats`, each has the counters of the whole search."""
    refuse_endless(puzzle, search["limit"], search["timeout"])
    statistics: dict[str, Any] = {}
    found = checked_solutions(puzzle, **search, statistics=statistics if stats else None)
    solution = None
    for solution in list(found) if stats else found:
        yield solution_record(solution) | statistics
    if solution is None:
        yield no_solution_record(puzzle, search["engine"]) | statistics


def count_records(puzzle: Puzzle[Any], **search: Any) -> Iterator[Record]:
    total = count(puzzle, **search)
    yield {
        "status": "solved" if total else "no solution",
        **to_document(puzzle),
        "count": total,
        "complete": total != search["limit"],
        **_claim(None if search["exact"] else search["engine"]),
    }


def comparison_record(puzzle: Puzzle[Any], comparison: Comparison[Any]) -> Record:
    witness, (first, second) = comparison.witness, comparison.sides
    small = comparison.small
    by_language = {side.language: _figures(side) for side in comparison.sides}
    return {
        "status": comparison.verdict,
        **to_document(puzzle),
        "verdict": comparison.verdict,
        **(by_language if first.language != second.language else {}),
        "sides": [{"name": side.name, **_figures(side)} for side in comparison.sides],
        "witness": None if witness is None else kind_of(witness).formats.to_data(witness),
        "only_in": comparison.only_in,
        **({"rejection": comparison.rejection_text} if comparison.rejection else {}),
        **({"small": comparison_record(small.instance, small)} if small else {}),
    }


def _figures(side: Run) -> Record:
    figures = {"answers": side.answers, "seconds": side.seconds, "finished": side.finished}
    return figures | ({"cost": side.cost} if side.cost else {})


def compare_records(puzzle: Puzzle[Any], **search: Any) -> Iterator[Record]:
    from pylogic.tools.compare import compare  # Solving starts without it.

    yield comparison_record(puzzle, compare(puzzle, **search))


# Many puzzles as a stream on an executor, with the results in input order.


class Batch(NamedTuple):
    """What to do with each entry: read it as `kind`, and give it to `records`."""

    kind: AnyKind
    reading: Mapping[str, str]
    records: Callable[..., Iterator[Record]]
    search: Mapping[str, Any]

    def run(self, entry: Entry) -> list[Record]:
        """The entry's records. A failure is one more record, so that it stops nothing else."""
        found: list[Record] = []
        started = time.perf_counter()

        def add(record: Record) -> None:
            seconds = round(time.perf_counter() - started, 6)
            found.append(
                {"source": entry.source} | record | {"seconds": record.get("seconds", seconds)}
            )

        try:
            for record in self.records(entry.puzzle(self.kind, self.reading), **self.search):
                add(record)
        except (InvalidPuzzle, SolveTimeout, ProgramError) as error:
            add(failure_record(error))
        return found

    def fatal(self, entry: Entry) -> list[Record]:
        error = ProgramError("this puzzle ended its worker process, perhaps for lack of memory")
        return [{"source": entry.source, **failure_record(error), "seconds": None}]
