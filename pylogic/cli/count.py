from __future__ import annotations

import sys
from typing import Any

import click

from pylogic.batches.results import count_records
from pylogic.cli import common
from pylogic.cli.inputs import Input
from pylogic.cli.many import many_options, run_many
from pylogic.cli.puzzle_verb import input_verb
from pylogic.console import Status, show_json
from pylogic.solving.engine import resolve_engine


@input_verb("count")
@common.engine_option
@click.option("--limit", type=common.LIMIT, metavar="N", help="Stop counting at N.")
@click.option("--exact", is_flag=True, help="Count without listing, if the puzzle has a way to.")
@common.timeout_option
@common.seed_option
@common.json_option
@many_options
def command(
    source: Input,
    engine: str | None,
    limit: int | None,
    exact: bool,
    timeout: float | None,
    seed: int,
    as_json: bool,
    **many: Any,
) -> None:
    """Count a puzzle's solutions."""
    chosen = None if exact else resolve_engine(engine)
    search = {"limit": limit, "engine": chosen, "timeout": timeout, "seed": seed, "exact": exact}
    if many["many"] or source.holds_many():
        sys.exit(run_many(source, count_records, search, many))
    [record] = count_records(source.puzzle(), **search)
    if as_json:
        show_json(record)
    else:
        click.echo(record["count"] if record["complete"] else f"at least {record['count']}")
    sys.exit(Status.DONE if record["count"] else Status.NO)
