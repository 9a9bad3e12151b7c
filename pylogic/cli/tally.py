"""The progress bar and the closing summary of a run over many puzzles."""

from __future__ import annotations

import json
from collections import Counter, defaultdict
from collections.abc import Callable
from typing import Self

import click
from rich.table import Table

from pylogic.batches.results import Record
from pylogic.console import progress_bar
from pylogic.solving.engine import ENGINES


class Tally:
    def __init__(self, count_entries: Callable[[], int | None]) -> None:
        self.results: Counter[str] = Counter()
        self._seconds: defaultdict[tuple[str, str], float] = defaultdict(float)
        self._progress = progress_bar(transient=True)
        self._console = self._progress.console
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
        engines = [name for name in ENGINES if any(name == of for _, of in self._seconds)]
        table = Table("result", box=None, pad_edge=False)
        for heading in ("puzzles", *(f"{engine} time" for engine in engines)):
            table.add_column(heading, justify="right")
        for result, number in self.results.most_common():
            times = (self._seconds.get((result, engine)) for engine in engines)
            table.add_row(result, f"{number:,}", *(f"{s:.3f} s" if s else "" for s in times))
        self._console.print(table)
