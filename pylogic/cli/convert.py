from __future__ import annotations

from pathlib import Path

import click

from pylogic.cli import common
from pylogic.cli.source import Source
from pylogic.puzzles.storage import convert


@click.command("convert")
@common.source_arguments
@click.option(
    "--to", metavar="FORMAT", help="text, json, prolog or asp; for IcoSoKu also dzn and mzn."
)
@click.option(
    "-o", "--out", type=click.Path(dir_okay=False, path_type=Path), help="Save instead of printing."
)
@common.svg_option
def command(source: Source, to: str | None, out: Path | None, svg: Path | None) -> None:
    """Write a puzzle in another format, or draw it."""
    if to is None and (out or not svg):
        raise click.UsageError("say what to write, with --to FORMAT or --svg FILE")
    value = source.value()
    if to is not None:
        text = convert(value, to.lower(), out)
        if out is None:
            click.echo(text, nl=False)
    common.save_picture(value, svg)
