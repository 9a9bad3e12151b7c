"""Running a verb over many puzzles: JSON Lines on standard output, the rest on standard error."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import click

from pylogic.batches.results import Record
from pylogic.cli import common
from pylogic.cli.source import Source
from pylogic.cli.status import Status
from pylogic.errors import InvalidPuzzle


def many_options(verb: Callable[..., None]) -> Callable[..., None]:
    many_option = click.option(
        "--many", is_flag=True, help="INPUT has a puzzle per line. Usually seen without asking."
    )
    return many_option(common.workers_option(common.scheduler_option(verb)))


def run_many(
    source: Source,
    verb: Callable[..., Iterator[Record]],
    search: Mapping[str, Any],
    options: Mapping[str, Any],
) -> Status:
    # Imported here, so that solving one puzzle starts without them.
    from pylogic.batches.jobs import Job, run_batch
    from pylogic.cli.tally import Tally
    from pylogic.executors import open_executor

    job = Job(source.kind, source.options, verb, search)
    with (
        open_executor(options["workers"], options["scheduler"]) as executor,
        Tally(source.number_of_entries) as tally,
    ):
        for records in run_batch(executor, job, source.entries()):
            tally.add(records)
    if not tally.results:
        raise InvalidPuzzle("INPUT holds no puzzle")
    tally.summarise()
    return tally.exit_status()
