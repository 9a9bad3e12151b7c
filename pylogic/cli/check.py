from __future__ import annotations

import sys
from contextlib import suppress
from functools import partial
from typing import Any

import click

from pylogic.cli import common
from pylogic.cli.source import Source
from pylogic.cli.status import Status
from pylogic.errors import InvalidPuzzle
from pylogic.puzzles.base import Puzzle
from pylogic.solving.solve import check


@click.command("check")
@common.source_arguments
@common.json_option
def command(source: Source, as_json: bool) -> None:
    """Check an answer against the rules, without an engine.

    The last INPUT is the answer, and what stands before it is the puzzle. A solution's JSON, a
    filled grid or a full board can stand alone.
    """
    puzzle, answer = _puzzle_and_answer(source)
    violations = answer.parsed(partial(check, puzzle))
    if as_json:
        common.show_json({"right": not violations, "violations": violations})
    elif violations:
        click.echo("\n".join(["Wrong:", *(f"- {violation}" for violation in violations)]))
    else:
        click.echo("Right.")
    sys.exit(Status.NO if violations else Status.DONE)


def _puzzle_and_answer(source: Source) -> tuple[Puzzle[Any], Source]:
    *before, last = source.words
    if not before:
        return source.puzzle(), source
    try:
        puzzle = Source(source.kind, tuple(before), source.options).puzzle()
    except InvalidPuzzle:
        with suppress(InvalidPuzzle):  # Perhaps all the words are one full board.
            return source.puzzle(), source
        raise
    return puzzle, Source(source.kind, (last,), source.options)
