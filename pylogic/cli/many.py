"""Running a verb over many puzzles: JSON Lines on standard output, the rest on standard error."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import click

from pylogic import console
from pylogic.batches.results import Record
from pylogic.cli.inputs import Input
from pylogic.console import Status
from pylogic.errors import InvalidPuzzle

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


def many_options(verb: Callable[..., None]) -> Callable[..., None]:
    many_option = click.option(
        "--many", is_flag=True, help="INPUT has a puzzle per line. Usually seen without asking."
    )
    return many_option(console.workers_option(console.scheduler_option(verb)))


def run_many(
    source: Input,
    verb: Callable[..., Iterator[Record]],
    search: Mapping[str, Any],
    options: Mapping[str, Any],
) -> Status:
    # Imported here, so that solving one puzzle starts without them.
    from pylogic.batches.batch import Batch
    from pylogic.cli.tally import Tally
    from pylogic.executors import open_executor, ordered_map

    batch = Batch(source.kind, source.options, verb, search)
    with (
        open_executor(options["workers"], options["scheduler"]) as executor,
        Tally(source.number_of_entries) as tally,
    ):
        for records in ordered_map(executor, batch.run, source.entries()):
            tally.add(records)
    if not tally.results:
        raise InvalidPuzzle("INPUT holds no puzzle")
    tally.summarise()
    seen = {STATUS_OF_RESULT[result] for result in tally.results}
    worst_first = (Status.BAD_INPUT, Status.NO, Status.OUT_OF_TIME)
    return next((status for status in worst_first if status in seen), Status.DONE)
