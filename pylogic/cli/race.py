from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from pylogic.batches.race import Entrant, race_rows
from pylogic.batches.standings import Race
from pylogic.cli import common
from pylogic.cli.engines import engines_options
from pylogic.cli.inputs import Input
from pylogic.cli.outputs import RACE_CSV, SVG, save
from pylogic.cli.puzzle_verb import input_verb
from pylogic.console import Status
from pylogic.logic.errors import InvalidPuzzle


@input_verb("race")
@engines_options
@common.time_limit_option("For each engine on each puzzle.", default=10)
@common.seed_option
@click.option("--json", "as_json", is_flag=True, help="Print each row as a line of JSON.")
@click.option("--csv", type=RACE_CSV, help="Also save the results for a spreadsheet.")
@click.option("--svg", type=SVG, help="Save the cactus plot.")
def command(
    source: Input, as_json: bool, csv: Path | None, svg: Path | None, **search: Any
) -> None:
    """Time several engines on the same puzzles.

    INPUT is a file of puzzles, a folder, - or the text itself.
    """
    result, is_complete = Race([], search["timeout"]), False
    try:
        for row in race_rows(list(_entrants(source)), **search):
            result.rows.append(row)
            if as_json:
                print(json.dumps(row), flush=True)
        is_complete = True
    finally:  # Ctrl-C keeps what was finished.
        if result.rows:
            click.echo(result, err=as_json)
            click.echo(source.skipped, nl=False, err=True)
            save(csv, result.csv, is_complete=is_complete)
            save(svg, result.svg, is_complete=is_complete)
    if any(row["status"] in ("bad input", "error") for row in result.rows):
        sys.exit(Status.BAD_INPUT)
    sys.exit(Status.NO if result.disagreements else Status.DONE)


def _entrants(source: Input) -> Iterator[Entrant]:
    if not source.holds_many():
        yield source.name or "input", source.puzzle()
        return
    for entry in source.entries():
        try:
            yield entry.source, entry.puzzle(source.kind, source.options)
        except InvalidPuzzle as error:
            yield entry.source, error
