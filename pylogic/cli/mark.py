from __future__ import annotations

import json
import sys
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from pylogic.batches.examining import WrongReference
from pylogic.batches.mark import marks, submissions
from pylogic.batches.marks import Mark, mark_record, marks_csv
from pylogic.cli import common
from pylogic.cli.inputs import Input
from pylogic.cli.outputs import MARKS_CSV, save
from pylogic.cli.puzzle_verb import PuzzleVerb
from pylogic.console import Status, workers_option
from pylogic.logic.errors import InvalidPuzzle
from pylogic.puzzles.base import AnyKind, Puzzle


@click.command("mark", cls=PuzzleVerb, options_of=lambda kind: kind.reading_options)
@click.argument(
    "paths", metavar="FILES_OR_FOLDER...", nargs=-1, required=True, type=click.Path(exists=True)
)
@click.option("--puzzles", metavar="FILE", help="Test on these, not on the default tests.")
@common.time_limit_option("For each test.", default=10)
@click.option("--csv", type=MARKS_CSV, help="Also save the results for a spreadsheet.")
@common.json_option
@workers_option
def command(
    kind: AnyKind,
    options: Mapping[str, Any],
    paths: tuple[str, ...],
    puzzles: str | None,
    csv: Path | None,
    as_json: bool,
    **request: Any,
) -> None:
    """Give a verdict on each .pl and .lp solver.

    This is no sandbox: each submission runs with your rights.
    """
    tests = None if puzzles is None else list(_tests(Input(kind, (puzzles,), options)))
    sources = submissions(paths)
    marked: list[Mark] = []
    try:
        with closing(marks(kind, sources, tests, **request)) as results:
            for mark in results:
                marked.append(mark)
                print(json.dumps(mark_record(mark)) if as_json else mark, flush=True)
    except WrongReference:
        marked.clear()
        raise
    finally:  # Ctrl-C keeps what was finished.
        if marked:
            unmarked = sources[len(marked) :]
            save(csv, lambda: marks_csv(marked, unmarked), is_complete=not unmarked)
    tally = Counter(mark.verdict for mark in marked)
    click.echo(", ".join(f"{n:,} {verdict}" for verdict, n in tally.most_common()), err=as_json)
    sys.exit(Status.DONE if tally.keys() == {"right"} else Status.NO)


def _tests(source: Input) -> Iterator[Puzzle[Any]]:
    if not source.holds_many():
        yield source.puzzle()
        return
    for entry in source.entries():
        try:
            yield entry.puzzle(source.kind, source.options)
        except InvalidPuzzle as error:
            raise InvalidPuzzle(f"{entry.source}: {error}") from None
    click.echo(source.skipped, nl=False, err=True)
