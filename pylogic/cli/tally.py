"""The progress bar and the closing summary of a run over many puzzles."""

from __future__ import annotations

import json
import sys
from collections import Counter, defaultdict
from collections.abc import Callable
from typing import Self

import click
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table

from pylogic.batches.results import Record
from pylogic.cli.status import STATUS_OF_RESULT, Status
from pylogic.solving.solve import ENGINES


class Tally:
    def __init__(self, count_entries: Callable[[], int | None]) -> None:
        self.results: Counter[str] = Counter()
        self._seconds: defaultdict[tuple[str, str], float] = defaultdict(float)
        self._console = Console(stderr=True, markup=False, highlight=False, soft_wrap=True)
        self._progress = Progress(
            *Progress.get_default_columns(),
            MofNCompleteColumn(),
            console=self._console,
            transient=True,
            redirect_stdout=sys.stdout.isatty(),  # a file or pipe must get the results itself
            disable=not self._console.is_terminal,
        )
        total = None if self._progress.disable else count_entries()
        self._bar = self._progress.add_task("Puzzles", total=total)

    def __enter__(self) -> Self:
        self._progress.start()
        return self

    def __exit__(self, *_: object) -> None:
        if not self._progress.disable:
            self._progress.stop()

    def add(self, records: list[Record]) -> None:
        """Print one puzzle's records and count it, by how it ended."""
        for record in records:
            print(json.dumps(record), flush=True)
        last = records[-1]
        if "error" in last:
            self._console.print(f"{click.format_filename(last['source'])}: {last['error']}")
        self.results[last["status"]] += 1
        for engine in last.keys() & ENGINES:
            self._seconds[last["status"], engine] += last[engine]["seconds"]
        self._progress.advance(self._bar)

    def summarise(self) -> None:
        engines = ENGINES if self._seconds else ()
        table = Table("result", box=None, pad_edge=False)
        for heading in ("puzzles", *(f"{engine} time" for engine in engines)):
            table.add_column(heading, justify="right")
        for result, number in self.results.most_common():
            times = (self._seconds.get((result, engine)) for engine in engines)
            table.add_row(result, f"{number:,}", *(f"{s:.3f} s" if s else "" for s in times))
        self._console.print(table)

    def exit_status(self) -> Status:
        """Bad input counts first, then a definite no, then running out of time."""
        seen = {STATUS_OF_RESULT[result] for result in self.results}
        worst_first = (Status.BAD_INPUT, Status.NO, Status.OUT_OF_TIME)
        return next((status for status in worst_first if status in seen), Status.DONE)
