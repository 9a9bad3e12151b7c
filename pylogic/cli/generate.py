from __future__ import annotations

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click

from pylogic.cli import common
from pylogic.cli.status import Status
from pylogic.clues import NoMorePuzzles, generate_many, one_piece_challenges, rate
from pylogic.clues.booklet import booklet
from pylogic.files import write_atomically
from pylogic.puzzles.base import Puzzle
from pylogic.puzzles.clue_interface import LEVELS
from pylogic.puzzles.kinds import Kind
from pylogic.puzzles.storage import convert, to_document
from pylogic.puzzles.wording import counted

_FOR_ONE_KIND = {"size": "grid", "solid": "icosoku", "plain": "icosoku", "one_piece": "xoxo"}


@click.command("generate")
@common.kind_argument
@click.option("--level", type=click.Choice(LEVELS, case_sensitive=False), help="Default: any.")
@click.option("--count", type=common.LIMIT, metavar="N", help="N different puzzles.")
@click.option("--size", type=int, metavar="N", help="Grid: N x N, from 2 to 9. Default: 4.")
@click.option("--solid", metavar="NAME|FILE", help="IcoSoKu: random tiles on this solid or mesh.")
@click.option("--plain", is_flag=True, help="IcoSoKu: solvable pegs with no tile placed.")
@click.option("--one-piece", is_flag=True, help="XOXO: list every one-piece challenge.")
@common.engine_option
@common.timeout_option
@common.seed_option
@common.json_option
@common.svg_option
@click.option(
    "--sheet",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Save a printable HTML booklet, with the solutions at the back.",
)
def command(
    kind: Kind,
    engine: str | None,
    timeout: float | None,
    as_json: bool,
    svg: Path | None,
    sheet: Path | None,
    **request: Any,
) -> None:
    """Make new puzzles, each with exactly one solution.

    PUZZLE is grid, icosoku or xoxo. A terminal shows pictures; a file or pipe gets text that the
    other verbs read, and with --json a line per puzzle. Change --seed to get others.
    """
    is_many = request["one_piece"] or (request["count"] or 1) > 1
    if svg and is_many:
        raise click.UsageError("--svg draws one puzzle; --sheet draws many")
    made: list[Puzzle[Any]] = []
    try:
        for puzzle in _requested(kind, request, engine=engine, timeout=timeout):
            if as_json:
                rating = None if request["plain"] else rate(puzzle, engine=engine, timeout=timeout)
                common.show_json(to_document(puzzle) | {"level": rating and rating.level})
            elif not sheet:
                _show(puzzle, end="\n" if is_many else "")
            common.save_picture(puzzle, svg)
            made.append(puzzle)
    except NoMorePuzzles as shortage:
        click.echo(f"pylogic: {shortage}", err=True)
        sys.exit(Status.NO)
    finally:
        if sheet and made:
            write_atomically(sheet, booklet(made, engine, timeout))
            click.echo(f"Saved {counted(len(made), 'puzzle')} in {sheet}.", err=True)


def _requested(kind: Kind, request: dict[str, Any], **search: Any) -> Iterable[Puzzle[Any]]:
    given = {name: v for name, v in request.items() if v is not None and v is not False}
    for name, owner in _FOR_ONE_KIND.items():
        if name in given and kind.name != owner:
            raise click.UsageError(f"--{name.replace('_', '-')} is for {owner} only")
    if given.pop("one_piece", False):
        if "level" in given or "count" in given:
            raise click.UsageError("--one-piece lists them all, without --level or --count")
        return one_piece_challenges(**search)
    if given.pop("plain", False):
        given["unique"] = False
    return generate_many(kind.name, given.pop("count", 1), **given, **search)


def _show(puzzle: Puzzle[Any], end: str) -> None:
    if sys.stdout.isatty():
        common.show(puzzle)
    else:
        click.echo(convert(puzzle, "text"), nl=False)
    click.echo(end, nl=False)
