"""The subcommand `pylogic census`."""

from __future__ import annotations

import re
import sys
from pathlib import Path

import click

from pylogic.core.console import scheduler_option, workers_option
from pylogic.puzzles.icosoku.census import ALL, INSTANCES
from pylogic.puzzles.icosoku.instance import IcoSoKu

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
@workers_option
@scheduler_option
@click.option("--json", "as_json", is_flag=True, help="With --lookup: print JSON.")
@click.option("--engine", hidden=True)
@click.argument("pegs", nargs=-1)
def command(
    out: Path | None,
    stored: Path | None,
    lookup: Path | None,
    numbers: range | None,
    workers: int | None,
    scheduler: str | None,
    as_json: bool,
    engine: str | None,
    pegs: tuple[str, ...],
) -> None:
    """Solve all 3,991,680 IcoSoKu, up to symmetry.

    \b
      pylogic census --out DIR
      pylogic census --verify DIR
      pylogic census --lookup DIR 12 5 11 2 10 3 4 9 8 7 6 1

    After any interruption, the same --out goes on where it stopped.
    """
    if engine:
        raise click.UsageError("the census has a Prolog program of its own, and takes no --engine")
    if [out, stored, lookup].count(None) != 2:
        raise click.UsageError("give one of --out, --verify and --lookup")
    if bool(pegs) != bool(lookup) or (as_json and not lookup):
        raise click.UsageError("--lookup needs twelve pegs, and only it takes pegs or --json")
    if ((workers or scheduler) and not out) or (numbers and lookup):
        raise click.UsageError("--workers and --scheduler go with --out; --range not with --lookup")
    from pylogic.puzzles.icosoku.census import actions  # The help starts without NumPy.

    if out:
        actions.solve_missing(out, numbers or ALL, workers, scheduler)
    elif stored:
        sys.exit(actions.print_audit(stored, numbers))
    elif lookup:
        actions.print_solution(lookup, IcoSoKu.parse(" ".join(pegs)), as_json)
