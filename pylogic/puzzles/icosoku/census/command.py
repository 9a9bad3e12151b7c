"""The verb `pylogic census`."""

from __future__ import annotations

import re
import sys
import time
from pathlib import Path

import click

from pylogic import console
from pylogic.console import Status
from pylogic.executors import open_executor
from pylogic.puzzles.icosoku import terminal
from pylogic.puzzles.icosoku.census.chunks import MOST_INSTANCES
from pylogic.puzzles.icosoku.census.filling import chunks_to_solve, solve_chunks
from pylogic.puzzles.icosoku.census.folder import file_name
from pylogic.puzzles.icosoku.census.lookup import look_up
from pylogic.puzzles.icosoku.census.numbering import ALL, INSTANCES
from pylogic.puzzles.icosoku.census.ranges import cut
from pylogic.puzzles.icosoku.census.verifying import verify
from pylogic.puzzles.icosoku.instance import IcoSoKu
from pylogic.puzzles.storage import to_document

NEW_FOLDER = click.Path(file_okay=False, path_type=Path)
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


def _as_range(_context: click.Context, _option: click.Parameter, text: str | None) -> range | None:
    if text is None:
        return None
    if match := re.fullmatch(r"([0-9]{0,9}):([0-9]{0,9})", re.sub(r"[,_\s]", "", text)):
        numbers = range(int(match[1] or 0), int(match[2] or INSTANCES))
        if numbers.start < numbers.stop <= INSTANCES:
            return numbers
    raise click.BadParameter(f"give START:STOP, with 0 <= START < STOP <= {INSTANCES}")


@click.command("census")
@click.option("--out", type=NEW_FOLDER, metavar="DIR", help="Solve what DIR does not hold yet.")
@click.option("--verify", "stored", type=FOLDER, metavar="DIR", help="Check every solution in DIR.")
@click.option("--lookup", type=FOLDER, metavar="DIR", help="Show DIR's solution for PEGS.")
@click.option(
    "--range",
    "numbers",
    metavar="START:STOP",
    callback=_as_range,
    help="Only the instances from START to just before STOP.",
)
@console.workers_option
@console.scheduler_option
@click.option("--json", "as_json", is_flag=True, help="With --lookup: print JSON.")
@click.argument("pegs", nargs=-1)
def command(
    out: Path | None,
    stored: Path | None,
    lookup: Path | None,
    numbers: range | None,
    workers: int | None,
    scheduler: str | None,
    as_json: bool,
    pegs: tuple[str, ...],
) -> None:
    """Solve all 3,991,680 IcoSoKu, up to symmetry.

    \b
      pylogic census --out DIR
      pylogic census --verify DIR
      pylogic census --lookup DIR 12 5 11 2 10 3 4 9 8 7 6 1

    After any interruption, the same --out goes on where it stopped.
    """
    if [out, stored, lookup].count(None) != 2:
        raise click.UsageError("give one of --out, --verify and --lookup")
    if bool(pegs) != bool(lookup) or (as_json and not lookup):
        raise click.UsageError("--lookup needs twelve pegs, and only it takes pegs or --json")
    if ((workers or scheduler) and not out) or (numbers and lookup):
        raise click.UsageError("--workers and --scheduler go with --out; --range not with --lookup")
    if out:
        _solve(out, numbers or ALL, workers, scheduler)
    elif stored:
        sys.exit(_verify(stored, numbers))
    elif lookup:
        _look_up(lookup, IcoSoKu.parse(" ".join(pegs)), as_json)


def _solve(folder: Path, numbers: range, workers: int | None, scheduler: str | None) -> None:
    started = time.monotonic()
    wanted = chunks_to_solve(folder, numbers)
    done = before = len(numbers) - sum(map(len, wanted))
    with open_executor(workers, scheduler) as executor, console.progress_bar() as progress:
        bar = progress.add_task("Solving", total=len(numbers), completed=done)
        for chunk in solve_chunks(folder, wanted, executor):
            done += len(chunk)
            progress.update(bar, completed=done)
            if progress.disable:
                click.echo(f"{file_name(chunk)}: {done:,} of {len(numbers):,}", err=True)
    click.echo(
        f"Solved {done - before:,} instances in {time.monotonic() - started:.1f} s"
        + (f"; {before:,} were already there." if before else ".")
    )


def _verify(folder: Path, numbers: range | None) -> Status:
    audit = verify(folder, numbers)
    for chunk, cause in audit.damaged.items():
        click.echo(f"damaged: {file_name(chunk)}: {cause}")
    for chunk in (chunk for gap in audit.missing for chunk in cut(gap, MOST_INSTANCES)):
        click.echo(f"missing: {file_name(chunk)}")
    parts = ", ".join(f"{part.start}:{part.stop}" for part in audit.expected)
    scope = "the whole census" if audit.expected == [ALL] else f"a part of the census ({parts})"
    click.echo(f"{audit.verified:,} of the {audit.total:,} solutions in {scope} are verified.")
    return Status.NO if audit.damaged or audit.missing else Status.DONE


def _look_up(folder: Path, puzzle: IcoSoKu, as_json: bool) -> None:
    number, solution = look_up(folder, puzzle)
    if as_json:
        console.show_json({"status": "solved", **to_document(solution), "instance": number})
    else:
        click.echo(f"Instance {number}, up to symmetry.", err=True)
        click.echo(terminal.draw(solution, colour=console.wants_colour()))
