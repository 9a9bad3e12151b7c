"""`pylogic solve` and `count`, on one puzzle or many."""

from __future__ import annotations

import json
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import wraps
from itertools import starmap
from pathlib import Path
from typing import Any, NamedTuple

import click

from pylogic.cli import options
from pylogic.cli.inputs import Input, input_command
from pylogic.cli.options import engine_options
from pylogic.core.console import Status, progress_bar, scheduler_option, show_json, workers_option
from pylogic.core.errors import InvalidPuzzle, SolveTimeout
from pylogic.puzzles.base import Puzzle, Solution
from pylogic.puzzles.kind import kind_of
from pylogic.solving.engine import Engine, resolve_engine
from pylogic.solving.solve import checked_solutions
from pylogic.tools.batch import (
    Record,
    count_records,
    failure_record,
    no_solution_record,
    solution_record,
    solve_records,
)

# Running a subcommand over many puzzles: JSON Lines on standard output, the rest on standard error.

STATUS_OF_RESULT = {
    "solved": Status.DONE,
    "same": Status.DONE,
    "consistent": Status.DONE,
    "no solution": Status.NO,
    "different": Status.NO,
    "bad input": Status.BAD_INPUT,
    "error": Status.BAD_INPUT,
    "out of time": Status.OUT_OF_TIME,
    "unknown": Status.OUT_OF_TIME,
}


class Many(NamedTuple):
    """An INPUT that holds many puzzles, and where to work on them."""

    source: Input
    workers: int | None
    scheduler: str | None

    def run(self, records: Callable[..., Iterator[Record]], search: dict[str, Any]) -> Status:
        # Imported here, so that solving one puzzle starts without them.
        from pylogic.core.executors import open_executor, ordered_map
        from pylogic.tools.batch import Batch

        batch = Batch(self.source.kind, self.source.options, records, search)
        noun = "instances" if self.source.kind.is_facts else "puzzles"
        with open_executor(self.workers, self.scheduler) as executor:
            results = ordered_map(executor, batch.run, self.source.entries(), batch.fatal)
            endings = _summarise(_printed(results, self.source.number_of_entries), noun)
        click.echo(self.source.skipped, nl=False, err=True)
        seen = {STATUS_OF_RESULT[ending] for ending in endings}
        worst_first = (Status.BAD_INPUT, Status.NO, Status.OUT_OF_TIME)
        return next((status for status in worst_first if status in seen), Status.DONE)


def many_options(command: Callable[..., None]) -> Callable[..., None]:
    """The subcommand gets `many`, which is None for one puzzle."""

    @click.option(
        "--many", is_flag=True, help="Read INPUT as many puzzles. This is usually detected."
    )
    @workers_option
    @scheduler_option
    @wraps(command)
    def with_many(
        source: Input, many: bool, workers: int | None, scheduler: str | None, **rest: Any
    ) -> None:
        is_many = many or source.holds_many()
        command(source, Many(source, workers, scheduler) if is_many else None, **rest)

    return with_many


def _printed(results: Iterable[list[Record]], count: Callable[[], int | None]) -> Iterator[Record]:
    """Print each puzzle's records, and pass on the last, which says how it ended."""
    with progress_bar(transient=True) as progress:
        bar = progress.add_task("Puzzles", total=None if progress.disable else count())
        for records in results:
            for record in records:
                print(json.dumps(record), flush=True)
            last = records[-1]
            if "error" in last:
                progress.console.print(f"{click.format_filename(last['source'])}: {last['error']}")
            progress.advance(bar)
            yield last


def _summarise(records: Iterable[Record], noun: str) -> Counter[str]:
    """How many puzzles ended in each way, also shown as a table with each engine's time."""
    from rich.console import Console
    from rich.table import Table

    endings: Counter[str] = Counter()
    seconds: dict[str, Counter[str]] = {}
    for record in records:
        endings[record["status"]] += 1
        for side in record.get("sides", ()):
            seconds.setdefault(side["name"], Counter())[record["status"]] += side["seconds"]
    if not endings:
        raise InvalidPuzzle(f"INPUT holds no {noun[:-1]}")
    table = Table("result", box=None, pad_edge=False)
    for heading in (noun, *(f"{engine} time" for engine in seconds)):
        table.add_column(heading, justify="right")
    for ending, number in endings.most_common():
        times = (f"{spent[ending]:.3f} s" if spent[ending] else "" for spent in seconds.values())
        table.add_row(ending, f"{number:,}", *times)
    Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True).print(table)
    return endings


# The two subcommands.


@input_command("solve", programs=1)
@engine_options
@click.option("--all", "every", is_flag=True, help="List every solution.")
@click.option("--limit", type=options.LIMIT, metavar="N", help="List at most N solutions.")
@click.option("--stats", is_flag=True, help="Also print the time and the engine's counters.")
@options.timeout_option
@options.seed_option
@options.json_option
@options.svg_option
@many_options
def solve_command(
    source: Input,
    many: Many | None,
    every: bool,
    stats: bool,
    as_json: bool,
    svg: Path | None,
    **search: Any,
) -> None:
    """Solve a puzzle or run a program, on one input or many.

    INPUT is a file, a folder, - or the text itself.

    \b
      pylogic solve grid puzzle.txt
      pylogic solve colour.lp graph.lp
    """
    search["limit"] = search["limit"] or (None if every else 1)
    search["engine"] = _engine(source, search["engine"])
    options.require_picture(source.kind, svg, is_many=bool(many))
    if many:
        sys.exit(many.run(solve_records, search | {"stats": stats}))
    puzzle = source.puzzle()
    statistics: dict[str, Any] = {}
    found = checked_solutions(puzzle, **search, statistics=statistics if stats else None)
    try:
        if as_json:
            listed = list(found) if stats else found
            sys.exit(_as_json(puzzle, listed, statistics, search["engine"], svg))
        sys.exit(_as_text(puzzle, found, search["limit"], search["engine"], svg))
    except SolveTimeout as error:
        if error.best is not None and error.best.cost and search["limit"] == 1:
            unproven = f"{error.best}, not proven optimal"
            click.echo(json.dumps(failure_record(error)) if as_json else unproven)
        raise
    finally:
        found.close()
        if statistics and not as_json:
            click.echo(f"% {', '.join(starmap(_figure, statistics.items()))}")


def _engine(source: Input, engine: Engine | None) -> Engine:
    engine = resolve_engine(engine, source.kind)
    if source.kind.is_facts:
        engine.require_program()
    return engine


def _as_json(
    puzzle: Puzzle[Any],
    solutions: Iterable[Solution],
    statistics: dict[str, Any],
    engine: Engine,
    svg: Path | None,
) -> Status:
    found = 0
    for found, solution in enumerate(solutions, start=1):
        options.save_picture(solution, svg if found == 1 else None)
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
        options.save_picture(solution, svg if found == 1 else None)
        if limit == 1:
            options.show(solution)
        else:
            click.echo(f"Solution {found}")
            options.show(solution)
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


@input_command("count", programs=1)
@engine_options
@click.option("--limit", type=options.LIMIT, metavar="N", help="Stop counting at N.")
@click.option("--exact", is_flag=True, help="Count without listing, if the puzzle has a way to.")
@options.timeout_option
@options.seed_option
@options.json_option
@many_options
def count_command(source: Input, many: Many | None, as_json: bool, **search: Any) -> None:
    """Count a puzzle's solutions, or a program's answers."""
    if not search["exact"]:
        search["engine"] = _engine(source, search["engine"])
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
