from __future__ import annotations

import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import click

from pylogic.cli import common
from pylogic.cli.inputs import Input
from pylogic.cli.puzzle_verb import input_verb
from pylogic.console import Status, show_json
from pylogic.logic.errors import InvalidPuzzle
from pylogic.puzzles.base import Puzzle
from pylogic.seeing.draw import draw
from pylogic.solving.solve import check


@input_verb("check")
@common.json_option
@common.svg_option
def command(source: Input, as_json: bool, svg: Path | None) -> None:
    """Check an answer against the rules, without an engine.

    The last INPUT is the answer, and what stands before it is the puzzle. A solution's JSON, a
    filled grid or a full board can stand alone. In the picture, broken rules are marked.
    """
    puzzle, answer = _puzzle_and_answer(source)
    violations = answer.parsed(partial(check, puzzle))
    if svg:
        common.save_picture(answer.parsed(partial(draw, puzzle)), svg)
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
