import pytest

from pylogic import InvalidPuzzle
from pylogic.text.grammar import read_terms
from pylogic.text.lines import number_in
from pylogic.text.titles import Vocabulary


def test_a_term_knows_its_parts_and_their_lines():
    term, stop = read_terms("Title\nf(a-1, % c\n['it''s', -2,,\"%\"]).", Vocabulary()).parts
    pair, listed = term.items()
    assert (term.text, term.line, stop.text) == ("f(", 2, ".")
    assert (pair.text, [side.text for side in pair.parts]) == ("-", ["a", "1"])
    assert (listed.line, [item.value for item in listed.items()]) == (3, ["it's", "-2", "", "%"])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[1,2)", "closes no bracket"),
        ("[1,\n2", "never closed"),
        ("'a", "never closed"),
        ("a = ,", "expected a term, found ','"),
        pytest.param("[" * 300_000, "nested too deeply", id="deep"),
        pytest.param("a-" * 1000 + "a", "too many operators", id="long"),
    ],
)
def test_a_fault_is_named_with_its_line(text, cause):
    with pytest.raises(InvalidPuzzle, match=f"^line 2: .*{cause}"):
        read_terms(f"p(1).\n{text}", Vocabulary())


@pytest.mark.parametrize("word", ["14", "+14", "14.0", "14,00", "1.4E+01", "1,40e1", "140E-01"])
def test_a_whole_number_as_a_spreadsheet_saves_it(word):
    assert number_in(word) == 14


@pytest.mark.parametrize("word", ["1.45E+01", "14.5", "15.000", "15,120", "1e999", "E1", "NA", ""])
def test_anything_else_is_no_number(word):
    assert number_in(word) is None
