"""`pylogic compare` and `race`."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from pylogic.cli import options
from pylogic.cli.inputs import Input, input_command
from pylogic.cli.options import engines_options
from pylogic.cli.outputs import RACE_CSV, SVG, holds_something, save
from pylogic.cli.solving import STATUS_OF_RESULT, Many, many_options
from pylogic.core.console import WORKERS, Status, show_json
from pylogic.core.errors import InvalidPuzzle
from pylogic.core.files import is_stream, read_whole, write_atomically
from pylogic.tools.batch import Record, compare_records, comparison_record
from pylogic.tools.compare import compare
from pylogic.tools.race import Entrant, Race, csv_cells, race_rows, rows_in_csv, with_disagreements
from pylogic.tools.tables import csv_text


@input_command("compare", programs=2)
@engines_options
@click.option(
    "--limit",
    type=options.LIMIT,
    default=1000,
    metavar="N",
    help="List at most N solutions on each side. Default: 1000.",
)
@click.option("--all", "every", is_flag=True, help="List every solution.")
@options.timeout_option
@options.seed_option
@options.json_option
@click.option("--svg", type=SVG, help="Draw a solution that only one side has.")
@many_options
def compare_command(
    source: Input, many: Many | None, every: bool, as_json: bool, svg: Path | None, **search: Any
) -> None:
    """Compare two programs, or a puzzle's engines.

    \b
      pylogic compare colour.lp colour.pl graphs/
      pylogic compare grid puzzle.txt --engine mine.pl --engine asp
    """
    if len(search["engines"]) != 2:
        raise click.UsageError("give --engine twice, or not at all")
    if every:
        search["limit"] = None
    options.require_picture(source.kind, svg, is_many=bool(many))
    for engine in search["engines"] if source.kind.is_facts else ():
        engine.require_program()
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


@input_command("race", programs=sys.maxsize)
@engines_options
@options.time_limit_option("The time that each engine gets for each input.", default=10)
@options.seed_option
@click.option(
    "--workers",
    type=WORKERS,
    metavar="N",
    default=1,
    help="Do N runs at a time. Default: 1, which gives the steadiest times.",
)
@click.option("--json", "as_json", is_flag=True, help="Print each row as a line of JSON.")
@click.option("--csv", type=RACE_CSV, help="Also save the results for a spreadsheet.")
@click.option("--resume", is_flag=True, help="Keep the rows that --csv has, and run the rest.")
@click.option("--svg", type=SVG, help="Save the cactus plot.")
def race_command(
    source: Input, as_json: bool, csv: Path | None, resume: bool, svg: Path | None, **search: Any
) -> None:
    """Time several programs or engines on the same inputs.

    INPUT is a file, a folder, - or the text itself.

    \b
      pylogic race a.lp b.lp c.pl graphs/ --csv runs.csv --resume
      pylogic race grid grids.txt --engine mine.lp --engine asp
    """
    if resume and (csv is None or is_stream(csv)):
        raise click.UsageError("--resume needs the file of --csv")
    log = _Log(csv, resume=resume)
    result, is_complete = Race([], search["timeout"]), False
    try:
        entrants = list(_entrants(source))
        with closing(race_rows(entrants, **search, earlier=log.rows, on_finish=log.add)) as rows:
            for row in rows:
                result.rows.append(row)
                if as_json:
                    print(json.dumps(row), flush=True)
        is_complete = True
    finally:  # Ctrl-C keeps what was finished.
        listed = set(map(id, result.rows))
        result.rows.extend(row for row in log.rows if id(row) not in listed)
        if with_disagreements(result.rows):
            click.echo(result, err=as_json)
            click.echo(source.skipped, nl=False, err=True)
            save(csv, result.csv, is_complete=is_complete or log.is_written)
            save(svg, result.svg, is_complete=is_complete)
    if any(row["status"] in ("bad input", "error") for row in result.rows):
        sys.exit(Status.BAD_INPUT)
    sys.exit(Status.NO if result.disagreements else Status.DONE)


class _Log:
    """Adds each row to the file at once, unless that holds another run, which only a whole one
    may replace."""

    def __init__(self, path: Path | None, *, resume: bool) -> None:
        self._path, self._is_open = path, False
        self.rows: list[Record] = []
        is_taken = path is not None and (is_stream(path) or holds_something(path))
        self.is_written = path is not None and (resume or not is_taken)
        if path and resume and is_taken:
            try:
                self.rows = rows_in_csv(read_whole(path))
            except InvalidPuzzle as error:
                raise InvalidPuzzle(f"{path}: {error}") from None

    def add(self, row: Record) -> None:
        if self._path and self.is_written:
            if not self._is_open:
                write_atomically(self._path, Race(self.rows, None).csv())
                self._is_open = True
            with self._path.open("a", encoding="utf-8", newline="") as file:
                file.write(csv_text([csv_cells(row)]))
        self.rows.append(row)


def _entrants(source: Input) -> Iterator[Entrant]:
    if not source.holds_many():
        yield source.name or "input", source.puzzle()
        return
    for entry in source.entries():
        try:
            yield entry.source, entry.puzzle(source.kind, source.options)
        except InvalidPuzzle as error:
            yield entry.source, error
