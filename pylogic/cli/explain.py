from __future__ import annotations

import sys
from pathlib import Path
from typing import Any

import click

from pylogic.cli import common
from pylogic.cli.source import Source
from pylogic.cli.status import Status
from pylogic.clues import Explanation, explain
from pylogic.clues.explaining import DEFAULT_TIMEOUT
from pylogic.files import write_atomically
from pylogic.puzzles.base import kind_of
from pylogic.puzzles.storage import to_document


@click.command("explain")
@common.source_arguments
@common.engine_option
@common.timeout_option
@common.json_option
@common.svg_option
def command(
    source: Source, engine: str | None, timeout: float | None, as_json: bool, svg: Path | None
) -> None:
    """Show which clues conflict, or where two solutions differ.

    PUZZLE is grid, icosoku or xoxo. INPUT is a file, - or the text itself. After --timeout, by
    default 30 seconds, the conflict is shown as far as it has been trimmed.
    """
    timeout = DEFAULT_TIMEOUT if timeout is None else timeout
    found = explain(source.puzzle(), engine=engine, timeout=timeout)
    if as_json:
        common.show_json(_record(found))
    else:
        click.echo(found.text(colour=common.wants_colour()))
    if svg:
        write_atomically(svg, found.svg())
    if found.conflict:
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
