from __future__ import annotations

import json
import sys
import warnings
from collections.abc import Iterable
from contextlib import redirect_stdout
from itertools import islice
from pathlib import Path
from typing import TextIO

import click

from pylogic.cli import common
from pylogic.console import Status
from pylogic.logic.deadline import Deadline, out_of_time
from pylogic.logic.errors import ProgramError, SolveTimeout
from pylogic.logic.prolog.as_json import answer_record
from pylogic.logic.prolog.bindings import Answer
from pylogic.logic.prolog.database import Halted
from pylogic.logic.prolog.program import Prolog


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
    prolog, output = Prolog(), sys.stdout
    deadline, has_errors = Deadline(timeout), False
    # What the program itself writes must not break the JSON.
    with warnings.catch_warnings(), redirect_stdout(sys.stderr if as_json else output):
        warnings.showwarning = lambda text, *_, **__: click.echo(f"warning: {text}", err=True)
        try:
            for file in files:
                has_errors |= not _consult(prolog, file, deadline)
            answers = islice(prolog.query(goal, deadline.remaining()), limit)
            status: int = _print_answers(answers, output, as_json)
        except Halted as halt:
            for error in halt.errors:
                _complain(error)
            status = halt.status or (Status.BAD_INPUT if has_errors or halt.errors else Status.DONE)
            sys.exit(status)
        except SolveTimeout:
            raise out_of_time(timeout or 0) from None
        except UnicodeEncodeError as error:
            encoding = error.encoding.upper()
            raise click.UsageError(f"{error.object!a} is not valid {encoding}") from None
    sys.exit(Status.BAD_INPUT if has_errors else status)


def _consult(prolog: Prolog, file: Path, deadline: Deadline) -> bool:
    """False after errors. As in swipl, the clauses that were right can still be asked."""
    try:
        prolog.consult(file, timeout=deadline.remaining())
    except Halted:
        raise
    except ProgramError as error:
        _complain(error)
        return False
    return True


def _complain(error: object) -> None:
    click.echo(f"pylogic: {error}", err=True)


def _print_answers(answers: Iterable[Answer], output: TextIO, as_json: bool) -> Status:
    status = Status.NO
    for answer in answers:
        status = Status.DONE
        line = json.dumps(answer_record(answer)) if as_json else str(answer).replace("\n", " ")
        click.echo(line, file=output)
    if status == Status.NO and not as_json:
        click.echo("false")
    return status
