from __future__ import annotations

import sys
from functools import partial

import click

from pylogic.cli import common
from pylogic.cli.source import Source
from pylogic.cli.status import Status
from pylogic.solving import check


@click.command("check")
@common.source_arguments
@common.json_option
def command(source: Source, as_json: bool) -> None:
    """Check an answer against the rules, without an engine.

    The last INPUT is the answer, and what stands before it is the puzzle. A solution's JSON, a
    filled grid or a full board can stand alone.
    """
    *puzzle_words, answer_word = source.words
    answer = Source(source.kind, (answer_word,), source.options)
    puzzle = Source(source.kind, tuple(puzzle_words), source.options) if puzzle_words else answer
    violations = answer.parsed(partial(check, puzzle.puzzle()))
    if as_json:
        common.show_json({"right": not violations, "violations": violations})
    elif violations:
        click.echo("\n".join(["Wrong:", *(f"- {violation}" for violation in violations)]))
    else:
        click.echo("Right.")
    sys.exit(Status.NO if violations else Status.DONE)
