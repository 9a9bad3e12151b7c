"""Running a verb over many puzzles: JSON Lines on standard output, the rest on standard error."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import wraps
from typing import Any, NamedTuple

import click

from pylogic.batches.results import Record
from pylogic.cli.inputs import Input
from pylogic.console import Status, progress_bar, scheduler_option, workers_option
from pylogic.logic.errors import InvalidPuzzle

STATUS_OF_RESULT = {
    "solved": Status.DONE,
    "same": Status.DONE,
    "consistent": Status.DONE,
    "no solution": Status.NO,
    "different": Status.NO,
    "bad input": Status.BAD_INPUT,
    "error": Status.BAD_INPUT,
    "out of time": Status.OUT_OF_TIME,
    "unknown": Status.OUT_OF_TIME,
}


class Many(NamedTuple):
    """An INPUT that holds many puzzles, and where to work on them."""

    source: Input
    workers: int | None
    scheduler: str | None

    def run(self, verb: Callable[..., Iterator[Record]], search: dict[str, Any]) -> Status:
        # Imported here, so that solving one puzzle starts without them.
        from pylogic.batches.batch import Batch
        from pylogic.executors import open_executor, ordered_map

        batch = Batch(self.source.kind, self.source.options, verb, search)
        with open_executor(self.workers, self.scheduler) as executor:
            results = ordered_map(executor, batch.run, self.source.entries(), batch.fatal)
            endings = _summarise(_printed(results, self.source.number_of_entries))
        click.echo(self.source.skipped, nl=False, err=True)
        seen = {STATUS_OF_RESULT[ending] for ending in endings}
        worst_first = (Status.BAD_INPUT, Status.NO, Status.OUT_OF_TIME)
        return next((status for status in worst_first if status in seen), Status.DONE)


def many_options(verb: Callable[..., None]) -> Callable[..., None]:
    """The verb gets `many`, which is None for one puzzle."""

    @click.option(
        "--many", is_flag=True, help="INPUT has a puzzle per line. Usually seen without asking."
    )
    @workers_option
    @scheduler_option
    @wraps(verb)
    def with_many(
        source: Input, many: bool, workers: int | None, scheduler: str | None, **rest: Any
    ) -> None:
        is_many = many or source.holds_many()
        verb(source, Many(source, workers, scheduler) if is_many else None, **rest)

    return with_many


def _printed(results: Iterable[list[Record]], count: Callable[[], int | None]) -> Iterator[Record]:
    """Print each puzzle's records, and pass on the last, which says how it ended."""
    with progress_bar(transient=True) as progress:
        bar = progress.add_task("Puzzles", total=None if progress.disable else count())
        for records in results:
            for record in records:
                print(json.dumps(record), flush=True)
            last = records[-1]
            if "error" in last:
                progress.console.print(f"{click.format_filename(last['source'])}: {last['error']}")
            progress.advance(bar)
            yield last


def _summarise(records: Iterable[Record]) -> Counter[str]:
    """How many puzzles ended in each way, also shown as a table with each engine's time."""
    from rich.console import Console
    from rich.table import Table

    endings: Counter[str] = Counter()
    seconds: dict[str, Counter[str]] = {}
    for record in records:
        endings[record["status"]] += 1
        for side in record.get("sides", ()):
            seconds.setdefault(side["name"], Counter())[record["status"]] += side["seconds"]
    if not endings:
        raise InvalidPuzzle("INPUT holds no puzzle")
    table = Table("result", box=None, pad_edge=False)
    for heading in ("puzzles", *(f"{engine} time" for engine in seconds)):
        table.add_column(heading, justify="right")
    for ending, number in endings.most_common():
        times = (f"{spent[ending]:.3f} s" if spent[ending] else "" for spent in seconds.values())
        table.add_row(ending, f"{number:,}", *times)
    Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True).print(table)
    return endings
