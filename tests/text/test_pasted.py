"""The cases that the page's readers must pass too, in examples/web/test/pasted.test.ts."""

import json
from pathlib import Path

import pytest

from pylogic import HeaderGrid, IcoSoKu, InvalidPuzzle, Xoxo

CASES = json.loads(Path(__file__).with_name("pasted.json").read_text(encoding="utf-8"))
CLASSES = {"icosoku": IcoSoKu, "xoxo": Xoxo, "grid": HeaderGrid}


@pytest.mark.parametrize(
    ("kind", "text", "fields"),
    [
        pytest.param(case["kind"], text, case["puzzle"], id=f"{case['kind']}: {name}")
        for case in CASES["read"]
        for name, text in case["texts"].items()
    ],
)
def test_a_text_is_read_as_its_puzzle(kind, text, fields):
    assert CLASSES[kind].parse(text) == CLASSES[kind](**fields)


@pytest.mark.parametrize("case", CASES["refused"], ids="{0[kind]}: {0[name]}".format)
def test_a_refusal_names_the_cause(case):
    with pytest.raises(InvalidPuzzle, match=f"(?i){case['cause']}"):
        CLASSES[case["kind"]].parse(case["text"])
