"""The options and ways of printing that our verbs share."""

from __future__ import annotations

import math
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from pylogic.console import wants_colour
from pylogic.files import write_atomically
from pylogic.puzzles.base import Drawn
from pylogic.puzzles.kind import kind_of

LIMIT = click.IntRange(min=1, max=sys.maxsize)
NEW_FILE = click.Path(dir_okay=False, path_type=Path)


def warn_of_ending(path: Path | None, content: str, endings: Sequence[str]) -> Path | None:
    """Other programs go by a file's ending. The first of `endings` is the usual one."""
    if path is not None and path.suffix and path.suffix.lower() not in endings:
        name = click.format_filename(path)
        click.echo(
            f"pylogic: warning: {name} will hold {content}; end it in {endings[0]}", err=True
        )
    return path


def file_option(flag: str, help: str, content: str, *endings: str) -> Callable[[Any], Any]:
    def checked(_context: click.Context, _option: click.Parameter, path: Path | None) -> Any:
        if path is not None:
            try:
                path.parent.stat()  # now, and not after a long search
            except OSError as error:
                raise OSError(error.errno, error.strerror, str(path)) from None
        return warn_of_ending(path, content, endings)

    return click.option(flag, type=NEW_FILE, help=help, callback=checked)


def _refuse_nan(_context: click.Context, _option: click.Parameter, value: float | None) -> Any:
    if value is not None and not math.isfinite(value):
        raise click.BadParameter("give a number of seconds")
    return value


def time_limit_option(help: str, default: float | None = None) -> Callable[[Any], Any]:
    return click.option(
        "--timeout",
        type=click.FloatRange(min=0),
        callback=_refuse_nan,
        default=default,
        metavar="SECONDS",
        help=help if default is None else f"{help} Default: {default:g}.",
    )


timeout_option = time_limit_option("Give up after this long.")
csv_option = file_option("--csv", "Also save the results for a spreadsheet.", "CSV", ".csv")
seed_option = click.option("--seed", type=int, default=0, help="The same seed, the same answer.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, a line per result.")
svg_option = file_option("--svg", "Also save a picture.", "SVG", ".svg")


def show(value: Drawn) -> None:
    click.echo(kind_of(value).draw(value, colour=wants_colour()))


def save_picture(value: Drawn, path: Path | None) -> None:
    if path is not None:
        write_atomically(path, value.svg())
