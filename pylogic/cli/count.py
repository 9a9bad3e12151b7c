from __future__ import annotations

import sys
from typing import Any

import click

from pylogic.batches.results import count_records
from pylogic.cli import common
from pylogic.cli.many import many_options, run_many
from pylogic.cli.source import Source
from pylogic.cli.status import Status
from pylogic.solving.solve import resolve_engine


@click.command("count")
@common.source_arguments
@common.engine_option
@click.option("--limit", type=common.LIMIT, metavar="N", help="Stop counting at N.")
@click.option("--exact", is_flag=True, help="IcoSoKu: count the billions without listing them.")
@common.timeout_option
@common.seed_option
@common.json_option
@many_options
def command(
    source: Source,
    engine: str | None,
    limit: int | None,
    exact: bool,
    timeout: float | None,
    seed: int,
    as_json: bool,
    **many: Any,
) -> None:
    """Count a puzzle's solutions."""
    engine = None if exact else resolve_engine(engine)
    search = {"limit": limit, "engine": engine, "timeout": timeout, "seed": seed, "exact": exact}
    if many["many"] or source.holds_many():
        sys.exit(run_many(source, count_records, search, many))
    [record] = count_records(source.puzzle(), **search)
    if as_json:
        common.show_json(record)
    else:
        click.echo(record["count"] if record["complete"] else f"at least {record['count']}")
    sys.exit(Status.DONE if record["count"] else Status.NO)
