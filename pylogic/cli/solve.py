from __future__ import annotations

import sys
from pathlib import Path
from typing import Any

import click

from pylogic.batches.results import solution_record, solve_records
from pylogic.cli import common
from pylogic.cli.inputs import Input
from pylogic.cli.many import Many, many_options
from pylogic.cli.puzzle_verb import input_verb
from pylogic.console import Status, show_json
from pylogic.puzzles.base import Puzzle
from pylogic.puzzles.kind import kind_of
from pylogic.solving.engine import resolve_engine
from pylogic.solving.solve import solutions


@input_verb("solve")
@common.engine_option
@click.option("--all", "every", is_flag=True, help="List every solution.")
@click.option("--limit", type=common.LIMIT, metavar="N", help="List at most N solutions.")
@common.timeout_option
@common.seed_option
@common.json_option
@common.svg_option
@many_options
def command(
    source: Input, many: Many | None, every: bool, as_json: bool, svg: Path | None, **search: Any
) -> None:
    """Solve a puzzle, or many.

    INPUT is a file, a folder, - or the text itself.
    """
    search["limit"] = search["limit"] or (None if every else 1)
    search["engine"] = resolve_engine(search["engine"])
    if many and svg:
        raise click.UsageError("--svg draws one puzzle, and INPUT holds many")
    if many:
        sys.exit(many.run(solve_records, search))
    sys.exit(_solve_one(source.puzzle(), search, as_json, svg))


def _solve_one(
    puzzle: Puzzle[Any], search: dict[str, Any], as_json: bool, svg: Path | None
) -> Status:
    listing, found = search["limit"] != 1, 0
    for found, solution in enumerate(solutions(puzzle, **search), start=1):
        if found == 1:
            common.save_picture(solution, svg)
        if as_json:
            show_json(solution_record(puzzle, solution))
        elif listing:
            click.echo(f"Solution {found}")
            common.show(solution)
            click.echo()
        else:
            common.show(solution)
    if not found and as_json:
        show_json(solution_record(puzzle, None))
    elif not found:
        advice = " `pylogic explain` says why." if kind_of(puzzle).load_hints else ""
        click.echo(f"No solution.{advice}")
    elif listing and not as_json:
        ending = "stopped at the limit" if found == search["limit"] else "there are no more"
        click.echo(f"{found:,} listed; {ending}.")
    return Status.DONE if found else Status.NO
