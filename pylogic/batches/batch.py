"""Many puzzles as a stream on an executor, with the results in input order."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from pylogic.batches.entries import Entry
from pylogic.batches.results import Record
from pylogic.logic.errors import InvalidPuzzle, ProgramError, SolveTimeout
from pylogic.puzzles.base import AnyKind

FAILURES = {InvalidPuzzle: "bad input", SolveTimeout: "out of time", ProgramError: "error"}


class Batch(NamedTuple):
    """What to do with each entry: read it as `kind`, and give it to `verb`."""

    kind: AnyKind
    reading: Mapping[str, str]
    verb: Callable[..., Iterator[Record]]
    search: Mapping[str, Any]

    def run(self, entry: Entry) -> list[Record]:
        """The entry's records. A failure is one more record, so that it stops nothing else."""
        records: list[Record] = []
        try:
            records.extend(self.verb(entry.puzzle(self.kind, self.reading), **self.search))
        except (InvalidPuzzle, SolveTimeout, ProgramError) as error:
            status = next(word for kind, word in FAILURES.items() if isinstance(error, kind))
            records.append({"status": status, "error": str(error)})
        return [{"source": entry.source} | record for record in records]
