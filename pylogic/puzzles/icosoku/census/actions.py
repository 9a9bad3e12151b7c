"""What `pylogic census` does and prints for each of its three options."""

from __future__ import annotations

import time
from pathlib import Path

import click

from pylogic.console import Status, progress_bar, show_json, wants_colour
from pylogic.executors import open_executor
from pylogic.puzzles.icosoku import terminal
from pylogic.puzzles.icosoku.census.chunks import MOST_INSTANCES
from pylogic.puzzles.icosoku.census.filling import chunks_to_solve, solve_chunks
from pylogic.puzzles.icosoku.census.folder import file_name
from pylogic.puzzles.icosoku.census.lookup import look_up
from pylogic.puzzles.icosoku.census.ranges import ALL, cut
from pylogic.puzzles.icosoku.census.verifying import verify
from pylogic.puzzles.icosoku.instance import IcoSoKu
from pylogic.puzzles.storage import to_document


def solve_missing(folder: Path, numbers: range, workers: int | None, scheduler: str | None) -> None:
    started = time.monotonic()
    wanted = chunks_to_solve(folder, numbers)
    done = before = len(numbers) - sum(map(len, wanted))
    with open_executor(workers, scheduler) as executor, progress_bar() as progress:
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


def print_audit(folder: Path, numbers: range | None) -> Status:
    audit = verify(folder, numbers)
    for chunk, cause in audit.damaged.items():
        click.echo(f"damaged: {file_name(chunk)}: {cause}")
    for chunk in (chunk for gap in audit.missing for chunk in cut(gap, MOST_INSTANCES)):
        click.echo(f"missing: {file_name(chunk)}")
    parts = ", ".join(f"{part.start}:{part.stop}" for part in audit.expected)
    scope = "the whole census" if audit.expected == [ALL] else f"a part of the census ({parts})"
    click.echo(f"{audit.verified:,} of the {audit.total:,} solutions in {scope} are verified.")
    return Status.NO if audit.damaged or audit.missing else Status.DONE


def print_solution(folder: Path, puzzle: IcoSoKu, as_json: bool) -> None:
    number, solution = look_up(folder, puzzle)
    if as_json:
        show_json({"status": "solved", **to_document(solution), "instance": number})
    else:
        click.echo(f"Instance {number}, up to symmetry.", err=True)
        click.echo(terminal.draw(solution, colour=wants_colour()))
