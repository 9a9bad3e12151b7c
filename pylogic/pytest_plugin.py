"""pytest runs each plunit test in `NAME.plt` as an item, after consulting `NAME.pl` beside it.

pytest imports this at every start, so it loads nothing more until it meets such a file.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from pylogic.prolog.program import Prolog


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    # gnuplot's files have the same ending.
    if file_path.suffix.lower() == ".plt" and b"begin_tests" in file_path.read_bytes():
        return PlunitFile.from_parent(parent, path=file_path)
    return None


class PlunitFile(pytest.File):
    """Its tests share one `Prolog`, as they would share one swipl."""

    prolog: Prolog

    def collect(self) -> Iterator[PlunitTest]:
        from pylogic.core.errors import PylogicError

        try:
            self.setup()
            with self.prolog:
                tests = self.job("unit_tests")
        except PylogicError as error:
            raise self.CollectError(str(error)) from None
        uses = Counter((unit, name) for unit, name, *_ in tests)
        for unit, name, file, line, *_ in tests:
            label = f"{unit}:{name}" + (f"@{line}" if uses[unit, name] > 1 else "")
            yield PlunitTest.from_parent(self, name=label, test=(unit, name, line), file=file)

    def setup(self) -> None:
        from pylogic.prolog.program import Prolog

        self.prolog = Prolog()
        if (program := self.path.with_suffix(".pl")).exists():
            self.prolog.consult(program)
        self.prolog.consult(self.path)

    def teardown(self) -> None:
        if hasattr(self, "prolog"):
            self.prolog.close()

    def job(self, name: str, *arguments: object) -> list[Any]:
        database = self.prolog._database
        return database.start(f"{database.require('bridge/marking')}:{name}", [*arguments]).all()


class PlunitTest(pytest.Item):
    def __init__(self, *, test: tuple[str, str, int], file: str, **rest: Any) -> None:
        super().__init__(**rest)
        self._test, self._file = test, Path(file)

    def runtest(self) -> None:
        from pylogic.core.errors import ProgramError

        assert isinstance(self.parent, PlunitFile)
        place = f"{self._file}:{self._test[2]}"
        try:
            [(status, ending, report)] = self.parent.job("run_unit_test", *self._test)
        except ProgramError as error:
            status, ending, report = "error", "", f"{place}: {error}"
        if status == "skipped":
            raise pytest.skip.Exception(
                "it is blocked, marked fixme, or its condition fails", _use_item_location=True
            )
        if status != "passed":
            pytest.fail(report or f"{place}: it failed", pytrace=False)
        if ending == "choice":
            self.warn(pytest.PytestWarning(f"{self.name} succeeded with a choice point"))

    def reportinfo(self) -> tuple[Path, int, str]:
        return self._file, self._test[2] - 1, self.name
