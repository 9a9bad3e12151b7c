from __future__ import annotations

import sys
from pathlib import Path
from typing import Any

import click

from pylogic.cli import common
from pylogic.cli.engines import engine_options
from pylogic.cli.outputs import BOOKLET, save
from pylogic.cli.puzzle_verb import PuzzleVerb
from pylogic.clues import NoMorePuzzles, rate
from pylogic.clues.booklet import booklet
from pylogic.clues.generating import order
from pylogic.console import Status, show_json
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
@click.option(
    "--sheet", type=BOOKLET, help="Save a printable HTML booklet, with the solutions at the back."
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
    is_complete = False
    try:
        for puzzle in puzzles:
            made.append(puzzle)
            common.save_picture(puzzle, svg)
            if as_json:
                rating = rate(puzzle, engine=engine, timeout=timeout) if unique else None
                show_json(to_document(puzzle) | {"level": rating and rating.level})
            elif not sheet:
                _show(puzzle, end="\n" if is_many else "")
        is_complete = True
    except NoMorePuzzles as shortage:
        is_complete = True
        click.echo(f"pylogic: {shortage}", err=True)
        sys.exit(Status.NO)
    finally:
        if made and save(sheet, lambda: booklet(made, engine, timeout), is_complete=is_complete):
            click.echo(f"Saved {counted(len(made), 'puzzle')} in {sheet}.", err=True)


def _show(puzzle: Puzzle[Any], end: str) -> None:
    if sys.stdout.isatty():
        common.show(puzzle)
    else:
        click.echo(convert(puzzle, "text"), nl=False)
    click.echo(end, nl=False)
