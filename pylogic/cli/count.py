from __future__ import annotations

import sys
from typing import Any

import click

from pylogic.batches.results import count_records
from pylogic.cli import common
from pylogic.cli.engines import engine_options
from pylogic.cli.inputs import Input
from pylogic.cli.many import Many, many_options
from pylogic.cli.puzzle_verb import input_verb
from pylogic.console import Status, show_json
from pylogic.solving.engine import resolve_engine


@input_verb("count")
@engine_options
@click.option("--limit", type=common.LIMIT, metavar="N", help="Stop counting at N.")
@click.option("--exact", is_flag=True, help="Count without listing, if the puzzle has a way to.")
@common.timeout_option
@common.seed_option
@common.json_option
@many_options
def command(source: Input, many: Many | None, as_json: bool, **search: Any) -> None:
    """Count a puzzle's solutions."""
    if not search["exact"]:
        search["engine"] = resolve_engine(search["engine"])
    if many:
        sys.exit(many.run(count_records, search))
    [record] = count_records(source.puzzle(), **search)
    if as_json:
        show_json(record)
    else:
        click.echo(record["count"] if record["complete"] else f"at least {record['count']}")
        if not record["count"] and not search["exact"] and search["engine"].runs.file:
            click.echo(f"pylogic: {search['engine'].no_solution()}", err=True)
    sys.exit(Status.DONE if record["count"] else Status.NO)
