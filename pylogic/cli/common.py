"""The options and ways of printing that our verbs share."""

from __future__ import annotations

import math
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from pylogic.cli.outputs import SVG, save
from pylogic.console import wants_colour
from pylogic.puzzles.base import Drawn
from pylogic.puzzles.kind import kind_of

LIMIT = click.IntRange(min=1, max=sys.maxsize)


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
seed_option = click.option("--seed", type=int, default=0, help="The same seed, the same answer.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, a line per result.")
svg_option = click.option("--svg", type=SVG, help="Also save a picture.")


def show(value: Drawn) -> None:
    click.echo(kind_of(value).draw(value, colour=wants_colour()))


def save_picture(value: Drawn, path: Path | None) -> None:
    save(path, value.svg)
