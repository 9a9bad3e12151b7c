"""Marks as JSON, as a spreadsheet, as a note for each student, and for Gradescope and Moodle."""

from __future__ import annotations

import csv
import io
import json
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from textwrap import indent
from typing import Any

from pylogic.core.errors import InvalidPuzzle, warn
from pylogic.core.files import read_whole
from pylogic.puzzles.kind import kind_of
from pylogic.tools.batch import Record
from pylogic.tools.marking import Mark, Outcome
from pylogic.tools.marking.submissions import Submission
from pylogic.tools.tables import csv_text, printable

COLUMNS = ("student", "source", "verdict", "passed", "score", "max_score")
COUNTS = ("repeats", "choice_points")
FEEDBACK_HEADING = "Feedback for "
LONGEST_FILE_NAME = 60


def mark_record(mark: Mark) -> Record:
    tests = [
        test._asdict() | {"score": test.score, "puzzle": _data(test.puzzle)} for test in mark.tests
    ]
    return {name: getattr(mark, name) for name in (*COLUMNS, "id", "reason", "errors")} | {
        "puzzle": _data(mark.puzzle),
        "tests": tests,
    }


def _data(puzzle: Any) -> Record | None:
    return None if puzzle is None else kind_of(puzzle).formats.to_data(puzzle)


def marks_csv(marks: Sequence[Mark], unmarked: Sequence[Submission] = ()) -> str:
    own = (*COLUMNS, *COUNTS, "reason")
    names = [f"test {test.name}" if test.name in own else test.name for test in marks[0].tests]
    header = [*COLUMNS, *COUNTS, *names, "reason"]
    rows = [
        [
            *(getattr(mark, name) for name in COLUMNS),
            sum(test.repeats for test in mark.tests),
            sum(test.choice_point for test in mark.tests),
            *(test.verdict for test in mark.tests),
            mark.reason,
        ]
        for mark in marks
    ]
    gap = [""] * (len(header) - 4)
    rest = ([it.student, it.source, "not run", *gap, "The marking was stopped."] for it in unmarked)
    return csv_text([header, *rows, *rest])


def feedback(mark: Mark) -> str:
    width = max(len(test.verdict) for test in mark.tests)
    table = [
        f"{test.verdict:<{width}}  {test.score:g}/{test.points:g}  {test.name}{_remarks(test)}"
        for test in mark.tests
    ]
    parts = [f"{FEEDBACK_HEADING}{mark.student}\n{mark.summary}", *mark.errors]
    if smallest := mark.smallest:
        parts.append(
            f"The smallest test that fails is {smallest.name}:\n{indent(smallest.feedback, '    ')}"
        )
    parts += [f"Warnings:\n{indent(mark.warnings, '    ')}"] if smallest and mark.warnings else []
    return printable("\n\n".join([*parts, "\n".join(table)])) + "\n"


def _remarks(test: Outcome) -> str:
    return " (repeats an answer)" * test.repeats + " (leaves a choice point)" * test.choice_point


def feedback_names(students: Iterable[str]) -> list[str]:
    """Names that every system takes, and that differ even where case does not count."""
    names: dict[str, str] = {}
    for student in students:
        name = re.sub(r"[^\w ().-]", "_", student).strip(" .")[:LONGEST_FILE_NAME] or "_"
        name += "_" * bool(re.fullmatch(r"(?i)con|prn|aux|nul|com\d|lpt\d", name))
        while name.casefold() in names:
            name += "_"
        names[name.casefold()] = f"{name}.txt"
    return list(names.values())


def gradescope_results(mark: Mark) -> str:
    """Unless it is told that they are text, Gradescope renders the outputs as HTML."""
    as_text = {"output_format": "text", "visibility": "visible"}
    tests = [
        {
            "name": test.name,
            "name_format": "text",
            "score": test.score,
            "max_score": test.points,
            "status": "passed" if test.verdict == "right" else "failed",
            "output": printable(test.feedback or test.verdict),
            **as_text,
        }
        for test in mark.tests
    ]
    output = printable("\n".join([mark.summary, *mark.errors]))
    return json.dumps({"score": mark.score, "output": output, **as_text, "tests": tests}, indent=1)


class Worksheet:
    """Moodle's grading worksheet. Its headings are translated, so columns are told by content."""

    def __init__(self, path: Path) -> None:
        text = read_whole(path)
        self.delimiter = max(",;\t", key=text.lstrip().partition("\n")[0].count)
        try:
            self._rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=self.delimiter))
        except csv.Error as error:
            raise InvalidPuzzle(f"{path}: {error}") from None
        found = ((re.fullmatch(r"\D+(\d+)\s*", "".join(row[:1])), row) for row in self._rows)
        self._by_id = {id[1]: row for id, row in found if id and row[1:]}
        self.header = next((row for row in self._rows if len(list(filter(None, row))) > 1), [])
        self._grade, self._most = self._columns(path)

    def filled(self, marks: Iterable[Mark]) -> str:
        for mark in marks:
            if (row := self._row(mark)) is None:
                warn(f"{mark.student} is not in the worksheet")
                continue
            most = row[self._most] if self._most else f"{mark.max_score}"
            grade = float(most.replace(",", ".")) * mark.score / (mark.max_score or 1)
            row[self._grade] = f"{grade:.2f}".replace(".", "," if "," in most else ".")
        text = io.StringIO()
        csv.writer(text, delimiter=self.delimiter).writerows(self._rows)
        return f"\ufeff{text.getvalue()}"

    def _row(self, mark: Mark) -> list[str] | None:
        if mark.id:
            return self._by_id.get(mark.id)
        named = [row for row in self._by_id.values() if mark.student in row[1:3]]
        return named[0] if len(named) == 1 else None

    def _columns(self, path: Path) -> tuple[int, int | None]:
        """The grade's, which stands just before that of the greatest grade."""
        names = [name.strip().lower() for name in self.header]
        rows = [row for row in self._by_id.values() if len(row) >= len(names)]
        if not rows or len(rows) < len(self._by_id):
            raise InvalidPuzzle(
                f"{path} is no worksheet of Moodle's, with a row for each Participant"
            )
        if "scale" in names:
            raise InvalidPuzzle(f"{path} grades on a scale, and a score needs points")
        constant = [
            column
            for column in range(2, len(names))
            if len({row[column] for row in rows}) == 1
            and re.fullmatch(r"\d+(?:[.,]\d+)?", rows[0][column])
        ]
        if "grade" in names:
            grade = names.index("grade")
            return grade, next((column for column in constant if column == grade + 1), None)
        if not constant:
            raise InvalidPuzzle(f"{path} has no column Grade, nor one with the maximum grade")
        return constant[-1] - 1, constant[-1]
