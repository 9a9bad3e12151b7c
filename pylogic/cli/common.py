"""The arguments, options and ways of printing that the verbs share."""

from __future__ import annotations

import json
import math
import os
import sys
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from pylogic.cli.source import Source
from pylogic.files import write_atomically
from pylogic.puzzles.base import Drawn, kind_of
from pylogic.puzzles.kinds import KINDS
from pylogic.solving.solve import ENGINES


def _refuse_nan(_context: click.Context, _option: click.Parameter, value: float | None) -> Any:
    if value is not None and not math.isfinite(value):
        raise click.BadParameter("give a number of seconds")
    return value


kind_argument = click.argument(
    "kind",
    metavar="PUZZLE",
    type=click.Choice(list(KINDS), case_sensitive=False),
    callback=lambda _context, _argument, name: KINDS[name],
)
engine_option = click.option(
    "--engine",
    type=click.Choice(ENGINES, case_sensitive=False),
    help="Default: prolog, where it is installed.",
)
timeout_option = click.option(
    "--timeout",
    type=click.FloatRange(min=0),
    callback=_refuse_nan,
    metavar="SECONDS",
    help="Give up after this long.",
)
seed_option = click.option("--seed", type=int, default=0, help="The same seed, the same answer.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, a line per result.")
svg_option = click.option(
    "--svg", type=click.Path(dir_okay=False, path_type=Path), help="Also save a picture."
)
workers_option = click.option(
    "--workers", type=click.IntRange(1, 1024), help="Local processes. Default: one per core."
)
scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Work on this Dask cluster instead."
)
LIMIT = click.IntRange(min=1, max=sys.maxsize)


def source_arguments(verb: Callable[..., None]) -> Callable[..., None]:
    """Add `PUZZLE INPUT...` and the reading options. The verb gets them as one `source`."""

    @kind_argument
    @click.argument("words", metavar="INPUT...", nargs=-1, required=True)
    @click.option("--solid", metavar="NAME|FILE", help="IcoSoKu: play on this solid or mesh.")
    @click.option("--lettering", metavar="NAME", help="IcoSoKu: how the lower ring is lettered.")
    @wraps(verb)
    def with_source(
        kind: Any, words: tuple[str, ...], solid: str | None, lettering: str | None, **rest: Any
    ) -> None:
        options = {"solid": solid, "lettering": lettering}
        given = {name: value for name, value in options.items() if value is not None}
        if given and kind.name != "icosoku":
            raise click.UsageError(f"--{next(iter(given))} is for icosoku only")
        verb(source=Source(kind, words, given), **rest)

    return with_source


def wants_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR")


def show(value: Drawn, marked: frozenset[Any] = frozenset()) -> None:
    click.echo(kind_of(value).terminal.draw(value, marked=marked, colour=wants_colour()))


def show_json(record: object) -> None:
    click.echo(json.dumps(record))


def save_picture(value: Drawn, path: Path | None, marked: frozenset[Any] = frozenset()) -> None:
    if path is not None:
        write_atomically(path, kind_of(value).picture.draw(value, marked=marked))
