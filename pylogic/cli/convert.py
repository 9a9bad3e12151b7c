from __future__ import annotations

from pathlib import Path

import click

from pylogic.cli import common
from pylogic.cli.inputs import Input
from pylogic.cli.puzzle_verb import input_verb
from pylogic.puzzles.storage import convert

ENDINGS = {
    "text": [".txt", ".text"],
    "line": [".txt", ".text"],
    "json": [".json", ".jsonl"],
    "prolog": [".pl", ".pro", ".prolog"],
    "asp": [".lp", ".asp"],
    "dzn": [".dzn"],
    "3cosoku-dzn": [".dzn", ".mzn"],
    "mzn": [".mzn"],
}


@input_verb("convert")
@click.option(
    "--to",
    type=str.lower,
    metavar="FORMAT",
    help="Such as text, json, prolog or asp; a wrong one lists them.",
)
@click.option("-o", "--out", type=common.NEW_FILE, help="Save instead of printing.")
@common.svg_option
def command(source: Input, to: str | None, out: Path | None, svg: Path | None) -> None:
    """Write a puzzle in another format, or draw it."""
    if to is None and (out or not svg):
        raise click.UsageError("say what to write, with --to FORMAT or --svg FILE")
    value = source.value()
    text = "" if to is None else convert(value, to, out)
    if to in ENDINGS:
        common.warn_of_ending(out, f"the format {to}", [*ENDINGS[to], ".txt"])
    common.save_picture(value, svg)
    if to and not out:
        click.echo(text, nl=False)
