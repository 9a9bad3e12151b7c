"""`pylogic query` and `install-prolog`."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Iterable
from contextlib import redirect_stdout
from itertools import islice
from pathlib import Path
from typing import TextIO

import click
from rich.console import Console

from pylogic.cli import options
from pylogic.core.console import Status
from pylogic.core.errors import Deadline, ProgramError, SolveTimeout, out_of_time
from pylogic.prolog.answers import Answer, answer_record
from pylogic.prolog.database import Halted
from pylogic.prolog.installing import install_prolog
from pylogic.prolog.program import Prolog


def _goal(text: str) -> str:
    if options.is_program(text) and os.path.isfile(text):  # noqa: PTH113
        raise click.BadParameter(f"the goal comes first, as in: pylogic query 'p(X)' {text}")
    return text


@click.command("query")
@click.argument("goal", type=_goal)
@click.argument(
    "files",
    metavar="[FILE]...",
    nargs=-1,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
)
@click.option("--limit", type=options.LIMIT, metavar="N", help="Stop after N answers.")
@options.timeout_option
@options.json_option
def query_command(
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
    with redirect_stdout(sys.stderr if as_json else output):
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


@click.command("install-prolog")
def install_prolog_command() -> None:
    """Make the Prolog engine work in this environment.

    Uses your swipl (in SWIPL, on PATH, or where its installer put it) if it is 9.2.9 or later.
    Otherwise it fetches conda-forge's on Linux, and elsewhere names the command that gets one.
    Then it installs janus-swi, which needs a C compiler unless it has a wheel for this Python.
    """
    console = Console(stderr=True, markup=False, highlight=False, soft_wrap=True)
    with console.status("Working"):
        install_prolog(console.print)
