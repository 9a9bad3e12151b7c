from __future__ import annotations

import sys
from pathlib import Path
from typing import Any

import click

from pylogic.cli import common
from pylogic.cli.engines import engine_options
from pylogic.cli.inputs import Input
from pylogic.cli.puzzle_verb import input_verb
from pylogic.clues import hint
from pylogic.console import Status, show_json, wants_colour
from pylogic.puzzles.storage import to_document


@input_verb("hint")
@click.option(
    "--original",
    metavar="INPUT",
    help="The puzzle as it was set, so that only your own moves are taken back.",
)
@engine_options
@common.timeout_option
@common.json_option
@common.svg_option
def command(
    source: Input, original: str | None, as_json: bool, svg: Path | None, **search: Any
) -> None:
    """Show one next step and its reason, or what to take back.

    INPUT is your position: a file, - or the text itself. The output of --json is the next INPUT.
    """
    start = None if original is None else Input(source.kind, (original,), source.options).puzzle()
    step = hint(source.puzzle(), start, **search)
    common.save_picture(step, svg)
    if as_json:
        fields = {"action": step.action, "reason": step.reason}
        show_json(fields | to_document(step.puzzle) | {"marked": sorted(step.marked)})
    else:
        click.echo(step.text(colour=wants_colour()))
    sys.exit(Status.NO if step.action == "unsolvable" else Status.DONE)
