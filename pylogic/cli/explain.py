from __future__ import annotations

import sys
from pathlib import Path
from typing import Any

import click

from pylogic.cli import common
from pylogic.cli.engines import engine_options
from pylogic.cli.inputs import Input
from pylogic.cli.puzzle_verb import input_verb
from pylogic.clues import Explanation, explain
from pylogic.clues.explaining import DEFAULT_TIMEOUT
from pylogic.console import Status, show_json, wants_colour
from pylogic.puzzles.kind import kind_of
from pylogic.puzzles.storage import to_document
from pylogic.solving.engine import Engine


@input_verb("explain")
@engine_options
@common.timeout_option
@common.json_option
@common.svg_option
def command(
    source: Input, engine: Engine | None, timeout: float | None, as_json: bool, svg: Path | None
) -> None:
    """Show which clues conflict, or where two solutions differ.

    INPUT is a file, - or the text itself. After --timeout, by default 30 seconds, the
    conflict is shown as far as it has been trimmed.
    """
    timeout = DEFAULT_TIMEOUT if timeout is None else timeout
    found = explain(source.puzzle(), engine=engine, timeout=timeout)
    common.save_picture(found, svg)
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
