from itertools import permutations

from hypothesis import given
from hypothesis import strategies as st

import pylogic
from pylogic import String, Term

TEXTS = st.text("aB[]|é", max_size=3)
VALUES = st.recursive(
    st.integers(-2, 2)
    | st.sampled_from([-0.0, 0.0, 0.5, 1.0, float("inf")])
    | st.fractions(0, 1, max_denominator=2)
    | TEXTS
    | TEXTS.map(String),
    lambda parts: (
        st.lists(parts, max_size=2) | st.builds(Term, TEXTS, st.lists(parts, max_size=3).map(tuple))
    ),
    max_leaves=5,
)


@given(st.lists(VALUES, max_size=6))
def test_terms_sort_as_msort_does(values):
    terms = [Term("f", (value,)) for value in values]
    assert next(pylogic.query("msort(_L, _S), _S == _Ours", _L=terms, _Ours=sorted(terms)), None)


def test_a_model_sorts_with_its_bare_numbers_and_strings():
    ordered = [2, String("b"), Term("a"), Term("z", (1,)), Term("a", (2, 1)), Term("a", (10, 1))]
    assert all(sorted(order) == ordered for order in permutations(ordered))
    assert Term("a") <= Term("a") < Term("b") >= Term("b")
