from __future__ import annotations

import json
import sys
import warnings
from contextlib import redirect_stdout
from itertools import islice
from pathlib import Path

import click

from pylogic.cli import common
from pylogic.console import Status
from pylogic.deadline import Deadline
from pylogic.engines.prolog.program import Prolog
from pylogic.engines.prolog.records import answer_record
from pylogic.errors import SolveTimeout


@click.command("query")
@click.argument("goal")
@click.argument(
    "files",
    metavar="[FILE]...",
    nargs=-1,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
)
@click.option("--limit", type=common.LIMIT, metavar="N", help="Stop after N answers.")
@common.timeout_option
@common.json_option
def command(
    goal: str, files: tuple[Path, ...], limit: int | None, timeout: float | None, as_json: bool
) -> None:
    """Print the answers to a Prolog goal, one to a line.

    Each FILE is consulted first, and runs with your rights. CLP(FD) and the three puzzles are
    ready to call.

    \b
      pylogic query 'X in 1..9, X #> 6'
      pylogic query 'ancestor(A, tom)' family.pl --limit 5
    """
    prolog = Prolog()
    try:
        found = _print_answers(prolog, goal, files, limit, Deadline(timeout), as_json)
    except SolveTimeout:
        raise SolveTimeout(f"out of time after {timeout:g} s") from None
    except UnicodeEncodeError as error:
        raise click.UsageError(f"{error.object!a} is not valid {error.encoding.upper()}") from None
    if not found and not as_json:
        click.echo("false")
    sys.exit(Status.DONE if found else Status.NO)


def _print_answers(
    prolog: Prolog,
    goal: str,
    files: tuple[Path, ...],
    limit: int | None,
    deadline: Deadline,
    as_json: bool,
) -> bool:
    output, found = sys.stdout, False
    # What the program itself writes must not break the JSON.
    with warnings.catch_warnings(), redirect_stdout(sys.stderr if as_json else output):
        warnings.showwarning = lambda text, *_, **__: click.echo(f"warning: {text}", err=True)
        for file in files:
            prolog.consult(file, timeout=deadline.remaining())
        for answer in islice(prolog.query(goal, deadline.remaining()), limit):
            found = True
            line = json.dumps(answer_record(answer)) if as_json else str(answer).replace("\n", " ")
            click.echo(line, file=output)
    return found
