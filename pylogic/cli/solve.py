from __future__ import annotations

import sys
from collections.abc import Iterable
from itertools import starmap
from pathlib import Path
from typing import Any

import click

from pylogic.batches.results import no_solution_record, solution_record, solve_records
from pylogic.cli import common
from pylogic.cli.engines import engine_options
from pylogic.cli.inputs import Input
from pylogic.cli.many import Many, many_options
from pylogic.cli.puzzle_verb import input_verb
from pylogic.console import Status, show_json
from pylogic.puzzles.base import Puzzle, Solution
from pylogic.puzzles.kind import kind_of
from pylogic.solving.engine import Engine, resolve_engine
from pylogic.solving.solve import checked_solutions


@input_verb("solve")
@engine_options
@click.option("--all", "every", is_flag=True, help="List every solution.")
@click.option("--limit", type=common.LIMIT, metavar="N", help="List at most N solutions.")
@click.option("--stats", is_flag=True, help="Also print the time and the engine's counters.")
@common.timeout_option
@common.seed_option
@common.json_option
@common.svg_option
@many_options
def command(
    source: Input,
    many: Many | None,
    every: bool,
    stats: bool,
    as_json: bool,
    svg: Path | None,
    **search: Any,
) -> None:
    """Solve a puzzle, or many.

    INPUT is a file, a folder, - or the text itself.
    """
    search["limit"] = search["limit"] or (None if every else 1)
    search["engine"] = resolve_engine(search["engine"])
    if many and svg:
        raise click.UsageError("--svg draws one puzzle, and INPUT holds many")
    if many:
        sys.exit(many.run(solve_records, search | {"stats": stats}))
    puzzle = source.puzzle()
    statistics: dict[str, Any] = {}
    found = checked_solutions(puzzle, **search, statistics=statistics if stats else None)
    if as_json:
        sys.exit(
            _as_json(puzzle, list(found) if stats else found, statistics, search["engine"], svg)
        )
    try:
        sys.exit(_as_text(puzzle, found, search["limit"], search["engine"], svg))
    finally:
        found.close()
        if statistics:
            click.echo(f"% {', '.join(starmap(_figure, statistics.items()))}")


def _as_json(
    puzzle: Puzzle[Any],
    solutions: Iterable[Solution],
    statistics: dict[str, Any],
    engine: Engine,
    svg: Path | None,
) -> Status:
    found = 0
    for found, solution in enumerate(solutions, start=1):
        common.save_picture(solution, svg if found == 1 else None)
        show_json(solution_record(solution) | statistics)
    if not found:
        show_json(no_solution_record(puzzle, engine) | statistics)
    return Status.DONE if found else Status.NO


def _as_text(
    puzzle: Puzzle[Any],
    solutions: Iterable[Solution],
    limit: int | None,
    engine: Engine,
    svg: Path | None,
) -> Status:
    found = 0
    for found, solution in enumerate(solutions, start=1):
        common.save_picture(solution, svg if found == 1 else None)
        if limit == 1:
            common.show(solution)
        else:
            click.echo(f"Solution {found}")
            common.show(solution)
            click.echo()
    if not found:
        can_explain = kind_of(puzzle).load_hints and engine.runs.is_as_shipped
        click.echo(engine.no_solution() + (" `pylogic explain` says why." if can_explain else ""))
    elif limit != 1:
        click.echo(
            f"{found:,} listed; {'stopped at the limit' if found == limit else engine.no_more()}."
        )
    return Status.DONE if found else Status.NO


def _figure(name: str, value: float | None) -> str:
    return f"{name} {'unknown' if value is None else round(value, 4)}"
