import doctest
from pathlib import Path

import pytest

import pylogic
from pylogic.seeing.search_tree import search_tree

DOCS = Path(__file__).parents[3] / "docs"


@pytest.mark.parametrize("page", ["prolog.md", "trees.md"])
def test_the_manuals_examples_are_what_happens(page, monkeypatch):
    monkeypatch.setattr(pylogic, "search_tree", search_tree, raising=False)
    results = doctest.testfile(str(DOCS / page), module_relative=False, encoding="utf-8")
    assert results.attempted
    assert not results.failed
