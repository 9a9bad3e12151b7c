from __future__ import annotations

from contextlib import suppress
from pathlib import Path

import click

from pylogic.cli import common
from pylogic.cli.inputs import Input
from pylogic.cli.outputs import OutputFile, warn_of_ending
from pylogic.cli.puzzle_verb import input_verb
from pylogic.logic.errors import InvalidPuzzle
from pylogic.puzzles.registry import all_kinds
from pylogic.puzzles.storage import convert, read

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
UNREAD_OUTPUT = "% 3coSoKu: put a tile on each face"  # a whole MiniZinc model


def _is_converted(content: bytes) -> bool:
    """Whether it is just what we would write of the puzzle in it, so that no typing is lost."""
    text = content.decode(errors="replace").replace("\r\n", "\n")
    for kind in all_kinds():
        with suppress(InvalidPuzzle):
            value = read(text, kind)
            if any(convert(value, to) == text for to in ["json", *kind.formats.WRITERS]):
                return True
    return text.startswith(UNREAD_OUTPUT)


@input_verb("convert")
@click.option(
    "--to",
    type=str.lower,
    metavar="FORMAT",
    help="Such as text, json, prolog or asp; a wrong one lists them.",
)
@click.option(
    "-o", "--out", type=OutputFile("a puzzle", [], _is_converted), help="Save instead of printing."
)
@common.svg_option
def command(source: Input, to: str | None, out: Path | None, svg: Path | None) -> None:
    """Write a puzzle in another format, or draw it."""
    if to is None and (out or not svg):
        raise click.UsageError("say what to write, with --to FORMAT or --svg FILE")
    value = source.value()
    text = "" if to is None else convert(value, to, out)
    if to in ENDINGS:
        warn_of_ending(out, f"the format {to}", [*ENDINGS[to], ".txt"])
    common.save_picture(value, svg)
    if to and not out:
        click.echo(text, nl=False)
