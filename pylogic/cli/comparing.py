"""`pylogic compare`, `race` and `mark`."""

from __future__ import annotations

import json
import sys
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from pylogic.cli import options
from pylogic.cli.inputs import Input, PuzzleCommand, input_command
from pylogic.cli.options import engines_options
from pylogic.cli.outputs import MARKS_CSV, RACE_CSV, SVG, save
from pylogic.cli.solving import STATUS_OF_RESULT, Many, many_options
from pylogic.core.console import Status, show_json, workers_option
from pylogic.core.errors import InvalidPuzzle
from pylogic.puzzles.base import AnyKind, Puzzle
from pylogic.tools.batch import compare_records, comparison_record
from pylogic.tools.compare import compare
from pylogic.tools.mark import Mark, WrongReference, mark_record, marks, marks_csv, submissions
from pylogic.tools.race import Entrant, Race, race_rows


@input_command("compare")
@engines_options
@click.option(
    "--limit",
    type=options.LIMIT,
    default=1000,
    metavar="N",
    help="Solutions to ask of each engine.",
)
@click.option("--all", "every", is_flag=True, help="Ask for every solution.")
@options.timeout_option
@options.seed_option
@options.json_option
@click.option("--svg", type=SVG, help="Save a picture of the witness, if there is one.")
@many_options
def compare_command(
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
        options.save_picture(comparison.witness, svg)
    if as_json:
        show_json(comparison_record(puzzle, comparison))
    else:
        click.echo(comparison)
    sys.exit(STATUS_OF_RESULT[comparison.verdict])


@input_command("race")
@engines_options
@options.time_limit_option("For each engine on each puzzle.", default=10)
@options.seed_option
@click.option("--json", "as_json", is_flag=True, help="Print each row as a line of JSON.")
@click.option("--csv", type=RACE_CSV, help="Also save the results for a spreadsheet.")
@click.option("--svg", type=SVG, help="Save the cactus plot.")
def race_command(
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


@click.command("mark", cls=PuzzleCommand, options_of=lambda kind: kind.reading_options)
@click.argument(
    "paths", metavar="FILES_OR_FOLDER...", nargs=-1, required=True, type=click.Path(exists=True)
)
@click.option("--puzzles", metavar="FILE", help="Test on these, not on the default tests.")
@options.time_limit_option("For each test.", default=10)
@click.option("--csv", type=MARKS_CSV, help="Also save the results for a spreadsheet.")
@options.json_option
@workers_option
def mark_command(
    kind: AnyKind,
    options: Mapping[str, Any],
    paths: tuple[str, ...],
    puzzles: str | None,
    csv: Path | None,
    as_json: bool,
    **request: Any,
) -> None:
    """Give a verdict on each .pl and .lp solver.

    This is no sandbox: each submission runs with your rights.
    """
    tests = None if puzzles is None else list(_tests(Input(kind, (puzzles,), options)))
    sources = submissions(paths)
    marked: list[Mark] = []
    try:
        with closing(marks(kind, sources, tests, **request)) as results:
            for mark in results:
                marked.append(mark)
                print(json.dumps(mark_record(mark)) if as_json else mark, flush=True)
    except WrongReference:
        marked.clear()
        raise
    finally:  # Ctrl-C keeps what was finished.
        if marked:
            unmarked = sources[len(marked) :]
            save(csv, lambda: marks_csv(marked, unmarked), is_complete=not unmarked)
    tally = Counter(mark.verdict for mark in marked)
    click.echo(", ".join(f"{n:,} {verdict}" for verdict, n in tally.most_common()), err=as_json)
    sys.exit(Status.DONE if tally.keys() == {"right"} else Status.NO)


def _tests(source: Input) -> Iterator[Puzzle[Any]]:
    if not source.holds_many():
        yield source.puzzle()
        return
    for entry in source.entries():
        try:
            yield entry.puzzle(source.kind, source.options)
        except InvalidPuzzle as error:
            raise InvalidPuzzle(f"{entry.source}: {error}") from None
    click.echo(source.skipped, nl=False, err=True)
