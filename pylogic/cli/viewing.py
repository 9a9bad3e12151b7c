"""`pylogic check`, `convert` and `propagate`, which search for no solution."""

from __future__ import annotations

import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import click

from pylogic.cli import options
from pylogic.cli.inputs import Input, input_command
from pylogic.cli.options import engine_options
from pylogic.cli.outputs import OutputFile, warn_of_ending
from pylogic.core.console import Status, show_json, wants_colour
from pylogic.core.errors import InvalidPuzzle
from pylogic.puzzles.base import Puzzle
from pylogic.puzzles.registry import all_kinds
from pylogic.puzzles.storage import convert, read
from pylogic.solving.seeing import draw, propagate
from pylogic.solving.solve import check


@input_command("check")
@options.json_option
@options.svg_option
def check_command(source: Input, as_json: bool, svg: Path | None) -> None:
    """Check an answer against the rules, without an engine.

    The last INPUT is the answer, and what stands before it is the puzzle. A solution's JSON, a
    filled grid or a full board can stand alone. In the picture, broken rules are marked.
    """
    puzzle, answer = _puzzle_and_answer(source)
    violations = answer.parsed(partial(check, puzzle))
    if svg:
        options.save_picture(answer.parsed(partial(draw, puzzle)), svg)
    if as_json:
        show_json({"right": not violations, "violations": violations})
    elif violations:
        click.echo("\n".join(["Wrong:", *(f"- {violation}" for violation in violations)]))
    else:
        click.echo("Right.")
    sys.exit(Status.NO if violations else Status.DONE)


def _puzzle_and_answer(source: Input) -> tuple[Puzzle[Any], Input]:
    *before, last = source.words
    if not before:
        return source.puzzle(), source
    try:
        puzzle = Input(source.kind, tuple(before), source.options).puzzle()
    except InvalidPuzzle:
        with suppress(InvalidPuzzle):  # Perhaps all the words are one full board.
            return source.puzzle(), source
        raise
    return puzzle, Input(source.kind, (last,), source.options)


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


@input_command("convert")
@click.option(
    "--to",
    type=str.lower,
    metavar="FORMAT",
    help="Such as text, json, prolog or asp; a wrong one lists them.",
)
@click.option(
    "-o", "--out", type=OutputFile("a puzzle", [], _is_converted), help="Save instead of printing."
)
@options.svg_option
def convert_command(source: Input, to: str | None, out: Path | None, svg: Path | None) -> None:
    """Write a puzzle in another format, or draw it."""
    if to is None and (out or not svg):
        raise click.UsageError("say what to write, with --to FORMAT or --svg FILE")
    value = source.value()
    text = "" if to is None else convert(value, to, out)
    if to in ENDINGS:
        warn_of_ending(out, f"the format {to}", [*ENDINGS[to], ".txt"])
    options.save_picture(value, svg)
    if to and not out:
        click.echo(text, nl=False)


@input_command("propagate")
@engine_options
@options.timeout_option
@options.json_option
@options.svg_option
def propagate_command(source: Input, as_json: bool, svg: Path | None, **search: Any) -> None:
    """Show what is left in each place before any search.

    A Prolog engine shows what its constraints leave. An ASP engine shows what is in some solution.
    """
    left = propagate(source.puzzle(), **search)
    options.save_picture(left, svg)
    if as_json:
        places = [{"place": at, "values": sorted(each)} for at, each in left.candidates.items()]
        fields = {"engine": left.engine, "refuted": left.refuted, "broken": left.broken}
        show_json(fields | {"candidates": places})
    else:
        click.echo(left.text(colour=wants_colour()))
    sys.exit(Status.NO if left.refuted or left.broken else Status.DONE)
