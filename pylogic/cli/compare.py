from __future__ import annotations

import sys
from pathlib import Path
from typing import Any

import click

from pylogic.batches.results import compare_records, comparison_record
from pylogic.cli import common
from pylogic.cli.engines import engines_options
from pylogic.cli.inputs import Input
from pylogic.cli.many import STATUS_OF_RESULT, Many, many_options
from pylogic.cli.outputs import SVG
from pylogic.cli.puzzle_verb import input_verb
from pylogic.console import show_json
from pylogic.solving.compare import compare


@input_verb("compare")
@engines_options
@click.option(
    "--limit", type=common.LIMIT, default=1000, metavar="N", help="Solutions to ask of each engine."
)
@click.option("--all", "every", is_flag=True, help="Ask for every solution.")
@common.timeout_option
@common.seed_option
@common.json_option
@click.option("--svg", type=SVG, help="Save a picture of the witness, if there is one.")
@many_options
def command(
    source: Input, many: Many | None, every: bool, as_json: bool, svg: Path | None, **search: Any
) -> None:
    """Compare Prolog's solutions with ASP's, or any two engines'."""
    if len(search["engines"]) != 2:
        raise click.UsageError("give --engine twice, or not at all")
    if every:
        search["limit"] = None
    if many and svg:
        raise click.UsageError("--svg draws one puzzle, and INPUT holds many")
    if many:
        sys.exit(many.run(compare_records, search))
    puzzle = source.puzzle()
    comparison = compare(puzzle, **search)
    if comparison.witness is not None:
        common.save_picture(comparison.witness, svg)
    if as_json:
        show_json(comparison_record(puzzle, comparison))
    else:
        click.echo(comparison)
    sys.exit(STATUS_OF_RESULT[comparison.verdict])
