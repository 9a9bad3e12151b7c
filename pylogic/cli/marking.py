"""`pylogic mark`."""

from __future__ import annotations

import json
import re
import sys
from collections import Counter
from collections.abc import Mapping
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

import click

from pylogic.cli import options
from pylogic.cli.inputs import Input, PuzzleCommand
from pylogic.cli.outputs import (
    GRADESCOPE,
    MARKS_CSV,
    OutputFile,
    holds_something,
    refuse_to_replace,
    save,
)
from pylogic.core.console import Status, workers_option
from pylogic.core.errors import InvalidPuzzle
from pylogic.puzzles.base import AnyKind
from pylogic.tools.entries import Entry
from pylogic.tools.marking import Mark, marking, sheets
from pylogic.tools.marking.suites import Entries
from pylogic.tools.marking.tests import WrongReference

NOTE = OutputFile("text", [".txt"], re.compile(sheets.FEEDBACK_HEADING.encode()).match)


@click.command("mark", cls=PuzzleCommand, options_of=lambda kind: kind.reading_options, programs=1)
@click.argument(
    "paths", metavar="SUBMISSIONS...", nargs=-1, required=True, type=click.Path(exists=True)
)
@click.option(
    "--tests",
    "--puzzles",
    metavar="PATH",
    help="A folder of instances, a file of ?- queries or plunit tests, or puzzles.",
)
@options.time_limit_option("CPU time for each test.", default=10)
@click.option(
    "--limit",
    type=options.LIMIT,
    metavar="N",
    help="Where a test has endless answers, compare the first N.",
)
@click.option("--csv", type=MARKS_CSV, help="Also save the marks for a spreadsheet.")
@click.option(
    "--feedback",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Write a note for each student.",
)
@click.option("--gradescope", type=GRADESCOPE, help="Mark one student, and save its results.json.")
@click.option(
    "--worksheet",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Fill in a copy of Moodle's worksheet, as NAME-marked.csv beside it.",
)
@options.json_option
@workers_option
def mark_command(
    kind: AnyKind | str,
    options: Mapping[str, Any],
    paths: tuple[str, ...],
    tests: str | None,
    timeout: float | None,
    limit: int | None,
    as_json: bool,
    workers: int | None,
    **files: Path | None,
) -> None:
    """Mark a class's programs against a reference program.

    The reference PROGRAM gives the expected answers. SUBMISSIONS is a folder or zip file with a
    file or a folder for each student, such as a download from Moodle or Canvas. There is no
    sandbox: each submission runs with your rights. To mark solvers of a puzzle, name that PUZZLE.

    \b
      pylogic mark reference.lp submissions/ --tests graphs/
      pylogic mark reference.pl submissions.zip --tests queries.pl --csv marks.csv
    """
    outputs = _Outputs(**files)
    given = tests if isinstance(kind, str) or tests is None else _entries(kind, tests, options)
    name = kind if isinstance(kind, str) else kind.name
    others = [*outputs.paths, Path(tests)] if tests else outputs.paths
    is_one = bool(files["gradescope"])
    marked: list[Mark] = []
    with marking(name, paths, given, timeout, limit, others=others, is_one_student=is_one) as work:
        notes = outputs.notes([submission.student for submission in work.submissions])
        try:
            with closing(work.marks(workers)) as results:
                for mark in results:
                    marked.append(mark)
                    print(json.dumps(sheets.mark_record(mark)) if as_json else mark, flush=True)
        except WrongReference:
            marked.clear()
            raise
        finally:  # Ctrl-C keeps what was finished.
            if marked:
                unmarked = work.submissions[len(marked) :]
                save(
                    files["csv"],
                    lambda: sheets.marks_csv(marked, unmarked),
                    is_complete=not unmarked,
                )
    outputs.write(marked, notes)
    tally = Counter(mark.verdict for mark in marked)
    click.echo(", ".join(f"{n:,} {verdict}" for verdict, n in tally.most_common()), err=as_json)
    sys.exit(Status.DONE if tally.keys() == {"right"} else Status.NO)


def _entries(kind: AnyKind, tests: str, options: Mapping[str, Any]) -> Entries:
    source = Input(kind, (tests,), options)
    if source.holds_many():
        entries = list(source.entries())
        click.echo(source.skipped, nl=False, err=True)
    else:
        source.puzzle()
        entries = [Entry(tests, source.parsed(str))]
    return Entries(entries, options, Path(tests))


class _Outputs:
    """Each is checked before any work."""

    def __init__(
        self,
        csv: Path | None,
        feedback: Path | None,
        gradescope: Path | None,
        worksheet: Path | None,
    ) -> None:
        self._feedback, self._gradescope = feedback, gradescope
        self._worksheet = worksheet and sheets.Worksheet(worksheet)
        self._copy = worksheet and worksheet.with_stem(f"{worksheet.stem}-marked")
        self.paths = list(filter(None, [csv, feedback, gradescope, worksheet, self._copy]))
        if len({path.resolve() for path in self.paths}) < len(self.paths):
            raise InvalidPuzzle("two outputs cannot go to one file")
        if self._worksheet and self._copy and holds_something(self._copy):
            is_copy = sheets.Worksheet(self._copy).header == self._worksheet.header
            refuse_to_replace(self._copy, OutputFile("CSV", [], lambda _: is_copy), iter(()))

    def notes(self, students: list[str]) -> list[Path]:
        if self._feedback is None:
            return []
        self._feedback.mkdir(parents=True, exist_ok=True)
        notes = [self._feedback / name for name in sheets.feedback_names(students)]
        for note in filter(holds_something, notes):
            refuse_to_replace(note, NOTE, iter(()))
        return notes

    def write(self, marks: list[Mark], notes: list[Path]) -> None:
        for mark, note in zip(marks, notes, strict=False):
            save(note, partial(sheets.feedback, mark))
        save(self._gradescope, partial(sheets.gradescope_results, marks[0]))
        if self._worksheet and save(self._copy, partial(self._worksheet.filled, marks)):
            click.echo(f"The worksheet is filled in as {self._copy}", err=True)
