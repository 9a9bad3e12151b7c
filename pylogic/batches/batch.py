"""Many puzzles as a stream on an executor, with the results in input order."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from pylogic.batches.entries import Entry
from pylogic.batches.results import Record, failure_record
from pylogic.logic.errors import InvalidPuzzle, ProgramError, SolveTimeout
from pylogic.puzzles.base import AnyKind


class Batch(NamedTuple):
    """What to do with each entry: read it as `kind`, and give it to `verb`."""

    kind: AnyKind
    reading: Mapping[str, str]
    verb: Callable[..., Iterator[Record]]
    search: Mapping[str, Any]

    def run(self, entry: Entry) -> list[Record]:
        """The entry's records. A failure is one more record, so that it stops nothing else."""
        records: list[Record] = []
        started = time.perf_counter()

        def add(record: Record) -> None:
            seconds = round(time.perf_counter() - started, 6)
            records.append(
                {"source": entry.source} | record | {"seconds": record.get("seconds", seconds)}
            )

        try:
            for record in self.verb(entry.puzzle(self.kind, self.reading), **self.search):
                add(record)
        except (InvalidPuzzle, SolveTimeout, ProgramError) as error:
            add(failure_record(error))
        return records

    def fatal(self, entry: Entry) -> list[Record]:
        error = ProgramError("this puzzle ended its worker process, perhaps for lack of memory")
        return [{"source": entry.source, **failure_record(error), "seconds": None}]
