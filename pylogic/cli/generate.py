from __future__ import annotations

import sys
from pathlib import Path
from typing import Any

import click

from pylogic.cli import common
from pylogic.cli.engines import engine_options
from pylogic.cli.puzzle_verb import PuzzleVerb
from pylogic.clues import NoMorePuzzles, rate
from pylogic.clues.booklet import booklet
from pylogic.clues.generating import order
from pylogic.console import Status, show_json
from pylogic.files import write_atomically
from pylogic.puzzles.base import AnyKind, Puzzle
from pylogic.puzzles.clue_interface import LEVELS
from pylogic.puzzles.storage import convert, to_document
from pylogic.puzzles.wording import counted
from pylogic.solving.engine import Engine


@click.command("generate", cls=PuzzleVerb, options_of=lambda kind: kind.generating_options)
@click.option("--level", type=click.Choice(LEVELS, case_sensitive=False), help="Default: any.")
@click.option("--count", type=common.LIMIT, metavar="N", help="N different puzzles.")
@engine_options
@common.timeout_option
@common.seed_option
@common.json_option
@common.svg_option
@common.file_option(
    "--sheet",
    "Save a printable HTML booklet, with the solutions at the back.",
    "HTML",
    ".html",
    ".htm",
)
def command(
    kind: AnyKind,
    engine: Engine | None,
    timeout: float | None,
    as_json: bool,
    svg: Path | None,
    sheet: Path | None,
    **request: Any,
) -> None:
    """Make new puzzles, each with exactly one solution.

    A terminal shows pictures; a file or pipe gets text that the other verbs read, and with
    --json a line per puzzle. Change --seed to get others.
    """
    puzzles, is_many, unique = order(kind, **request, engine=engine, timeout=timeout)
    if svg and is_many:
        raise click.UsageError("--svg draws one puzzle; --sheet draws many")
    made: list[Puzzle[Any]] = []
    try:
        for puzzle in puzzles:
            made.append(puzzle)
            common.save_picture(puzzle, svg)
            if as_json:
                rating = rate(puzzle, engine=engine, timeout=timeout) if unique else None
                show_json(to_document(puzzle) | {"level": rating and rating.level})
            elif not sheet:
                _show(puzzle, end="\n" if is_many else "")
    except NoMorePuzzles as shortage:
        click.echo(f"pylogic: {shortage}", err=True)
        sys.exit(Status.NO)
    finally:
        if sheet and made:
            write_atomically(sheet, booklet(made, engine, timeout))
            click.echo(f"Saved {counted(len(made), 'puzzle')} in {sheet}.", err=True)


def _show(puzzle: Puzzle[Any], end: str) -> None:
    if sys.stdout.isatty():
        common.show(puzzle)
    else:
        click.echo(convert(puzzle, "text"), nl=False)
    click.echo(end, nl=False)
