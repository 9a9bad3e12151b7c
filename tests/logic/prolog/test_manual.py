import doctest
from pathlib import Path

MANUAL = Path(__file__).parents[3] / "docs" / "prolog.md"


def test_the_manuals_examples_are_what_happens():
    results = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")
    assert results.attempted
    assert not results.failed
