"""What every subcommand shares, a puzzle's own too: exit statuses, options and printing."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from enum import IntEnum
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from rich.progress import Progress


class Status(IntEnum):
    DONE = 0
    NO = 1  # no solution, a wrong answer, or engines that differ
    BAD_INPUT = 2
    OUT_OF_TIME = 3
    INTERRUPTED = 130
    READER_GONE = 141


def count_type(most: int | None = None) -> Callable[[str], int]:
    """An option's type. click's own ranges speak of "x>=1", in the help and in errors."""

    def convert(text: str) -> int:
        with suppress(ValueError):
            if 1 <= (number := min(int(text), sys.maxsize)) <= (most or number):
                return number
        bound = f"to {most:,}" if most else "up"
        raise click.BadParameter(f"give a whole number from 1 {bound}, not {text!r}")

    return convert


WORKERS = count_type(most=1024)
workers_option = click.option(
    "--workers", type=WORKERS, metavar="N", help="Use N processes. Default: one per core."
)
scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Work on this Dask cluster instead."
)


def wants_colour() -> bool:
    is_refused = os.environ.get("NO_COLOR") or os.environ.get("TERM") in ("dumb", "unknown")
    return sys.stdout.isatty() and not is_refused and not _is_legacy_console()


def _is_legacy_console() -> bool:
    """It would show the codes for colours as text."""
    if sys.platform == "win32":
        from rich.console import Console

        return Console().legacy_windows
    return False


def show_json(record: object) -> None:
    click.echo(json.dumps(record))


def progress_bar(*, transient: bool = False) -> Progress:
    """On standard error, and only if that is a terminal."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)
    console.is_interactive |= not console.is_terminal  # or rich before 14.3 adds an empty line
    return Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=console,
        transient=transient,
        redirect_stdout=sys.stdout.isatty(),  # a file or pipe must get the results itself
        disable=not console.is_terminal,
    )
