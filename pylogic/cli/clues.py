"""`pylogic generate`, `hint` and `explain`."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Any

import click

from pylogic.cli import options
from pylogic.cli.inputs import Input, PuzzleCommand, input_command
from pylogic.cli.options import engine_options
from pylogic.cli.outputs import BOOKLET, save
from pylogic.clues import Explanation, NoMorePuzzles, explain, hint, rate
from pylogic.clues.booklet import booklet
from pylogic.clues.explaining import DEFAULT_TIMEOUT
from pylogic.clues.generating import order
from pylogic.core.console import Status, show_json, wants_colour
from pylogic.puzzles.base import AnyKind, Puzzle
from pylogic.puzzles.common import counted
from pylogic.puzzles.interfaces import LEVELS
from pylogic.puzzles.kind import kind_of
from pylogic.puzzles.storage import convert, to_document
from pylogic.solving.engine import Engine


@click.command("generate", cls=PuzzleCommand, options_of=lambda kind: kind.generating_options)
@click.option("--level", type=click.Choice(LEVELS, case_sensitive=False), help="Default: any.")
@click.option("--count", type=options.LIMIT, metavar="N", help="Make N different puzzles.")
@engine_options
@options.timeout_option
@options.seed_option
@options.json_option
@options.svg_option
@click.option(
    "--sheet", type=BOOKLET, help="Save a printable HTML booklet, with the solutions at the back."
)
def generate_command(
    kind: AnyKind,
    engine: Engine | None,
    timeout: float | None,
    as_json: bool,
    svg: Path | None,
    sheet: Path | None,
    **request: Any,
) -> None:
    """Make new puzzles, each with exactly one solution.

    A terminal shows pictures; a file or pipe gets text that the other subcommands read, and with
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
            options.save_picture(puzzle, svg)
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
        options.show(puzzle)
    else:
        click.echo(convert(puzzle, "text"), nl=False)
    click.echo(end, nl=False)


@input_command("hint")
@click.option(
    "--original",
    metavar="INPUT",
    help="The puzzle as it was set, so that only your own moves are taken back.",
)
@engine_options
@options.timeout_option
@options.json_option
@options.svg_option
def hint_command(
    source: Input, original: str | None, as_json: bool, svg: Path | None, **search: Any
) -> None:
    """Show one next step and its reason, or what to take back.

    INPUT is your position: a file, - or the text itself. The output of --json is the next INPUT.
    """
    start = None if original is None else Input(source.kind, (original,), source.options).puzzle()
    step = hint(source.puzzle(), start, **search)
    options.save_picture(step, svg)
    if as_json:
        fields = {"action": step.action, "reason": step.reason}
        show_json(fields | to_document(step.puzzle) | {"marked": sorted(step.marked)})
    else:
        click.echo(step.text(colour=wants_colour()))
    sys.exit(Status.NO if step.action == "unsolvable" else Status.DONE)


@input_command("explain")
@engine_options
@options.timeout_option
@options.json_option
@options.svg_option
def explain_command(
    source: Input, engine: Engine | None, timeout: float | None, as_json: bool, svg: Path | None
) -> None:
    """Show which clues conflict, or where two solutions differ.

    INPUT is a file, - or the text itself. After --timeout, by default 30 seconds, the
    conflict is shown as far as it has been trimmed.
    """
    timeout = DEFAULT_TIMEOUT if timeout is None else timeout
    found = explain(source.puzzle(), engine=engine, timeout=timeout)
    options.save_picture(found, svg)
    if as_json:
        show_json(_record(found))
    else:
        click.echo(found.text(colour=wants_colour()))
    if found.verdict == "no solution":
        sys.exit(Status.NO if found.minimal else Status.OUT_OF_TIME)


def _record(found: Explanation) -> dict[str, Any]:
    return {
        "verdict": found.verdict,
        "reason": found.reason,
        **to_document(found.puzzle),
        "conflict": [{"clue": str(clue), "places": clue.places} for clue in found.conflict],
        "minimal": found.minimal,
        "solutions": [kind_of(each).formats.to_data(each) for each in found.solutions],
        "marked": sorted(found.marked, key=lambda place: (isinstance(place, tuple), place)),
    }
