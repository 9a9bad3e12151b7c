from __future__ import annotations

import sys
from pathlib import Path
from typing import Any

import click

from pylogic.cli import common
from pylogic.cli.engines import engine_options
from pylogic.cli.inputs import Input
from pylogic.cli.puzzle_verb import input_verb
from pylogic.console import Status, show_json, wants_colour
from pylogic.seeing.propagate import propagate


@input_verb("propagate")
@engine_options
@common.timeout_option
@common.json_option
@common.svg_option
def command(source: Input, as_json: bool, svg: Path | None, **search: Any) -> None:
    """Show what is left in each place before any search.

    A Prolog engine shows what its constraints leave. An ASP engine shows what is in some solution.
    """
    left = propagate(source.puzzle(), **search)
    common.save_picture(left, svg)
    if as_json:
        places = [{"place": at, "values": sorted(each)} for at, each in left.candidates.items()]
        fields = {"engine": left.engine, "refuted": left.refuted, "broken": left.broken}
        show_json(fields | {"candidates": places})
    else:
        click.echo(left.text(colour=wants_colour()))
    sys.exit(Status.NO if left.refuted or left.broken else Status.DONE)
