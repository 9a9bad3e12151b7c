import pytest
from hypothesis import given
from hypothesis import strategies as st

from pylogic import InvalidPuzzle
from pylogic.core.terms import String, Term
from pylogic.text import facts
from pylogic.text.facts import write_facts
from pylogic.text.titles import Vocabulary


def numbered_facts(text):
    return [(line.number, fact) for line, fact in facts.read_facts(text, Vocabulary())]


def read_facts(text):
    return [fact for _, fact in numbered_facts(text)]


def test_facts_pools_constants_and_comments():
    text = 'a. p(1, x;\n -2, "%é\\""). % p(3).\n%* q(1).\n*% #const n = 4.'
    assert numbered_facts(text) == [
        (1, Term("a")),
        (1, Term("p", (1, "x"))),
        (1, Term("p", (-2, String('%é"')))),
        (4, Term("#const", ("n", 4))),
    ]


def test_the_largest_integer_is_read():
    assert read_facts("p(2147483647).") == [Term("p", (2**31 - 1,))]


@pytest.mark.parametrize(
    "statement",
    [
        "p(1..1000000000).",
        "p((1;2),(1;2)).",
        "p(X).",
        "p(f(1)).",
        "p(1+1).",
        "p(2147483648).",
        "p(4294967297).",
        "p(0xFFFFFFFFF).",
        "p(é).",
        "p(“a”).",
        'p("a).',
        "p(1)",
        "p(a b).",
        "p :- q.",
        "not p.",
        "%* never closed",
        '#include "other.lp".',
        "#script (python)\nraise SystemExit\n#end.",
        pytest.param("p" + "(" * 200_000 + "1" + ")" * 200_000 + ".", id="deep"),
        pytest.param("p(" + "-" * 200_000 + "1).", id="signs"),
        pytest.param('p("' + '\\"' * 200_000, id="quotes"),
    ],
)
def test_anything_else_is_refused_with_its_line(statement):
    with pytest.raises(InvalidPuzzle, match=r"^line 2: "):
        read_facts(f"fine(1).\n{statement}")


@given(st.lists(st.text(st.characters(min_codepoint=1, codec="utf-8")) | st.just("not")))
def test_any_text_comes_back_as_the_same_text(words):
    (fact,) = read_facts(write_facts([Term("p", tuple(words))]))
    assert list(fact.args) == words
