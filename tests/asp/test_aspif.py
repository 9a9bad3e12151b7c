"""A reused, simplified grounding against clingo's own, on random programs."""

import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pylogic.engines.asp.child import encodings

EXTERNALS = ["e", "f"]
atoms = st.sampled_from("abcdgh")
literals = st.builds(
    "{}{}".format, st.sampled_from(["", "", "not "]), atoms | st.sampled_from(EXTERNALS)
)
sums = st.builds(
    "#sum {{ 1,x : {}; 2,y : {}; -1,z : {} }} {} {}".format,
    *[literals] * 3,
    st.sampled_from([">=", "=", "!="]),
    st.integers(0, 2),
)
heads = st.builds(
    str.format, st.sampled_from(["{0}", "{0}", "{{ {0}; {1} }}", "{0}; {1}", ""]), atoms, atoms
)
rules = st.builds(
    lambda head, body: f"{head} :- {', '.join(body)}.", heads, st.lists(literals | sums, max_size=2)
)


def sorted_models(found):
    return sorted(sorted(map(repr, model)) for model in found)


@pytest.mark.parametrize("options", [("--warn=none",), ("--warn=none", "--project", "--eq=0")])
@settings(max_examples=150)
@given(
    st.lists(rules, min_size=2, max_size=7),
    st.lists(st.sampled_from(EXTERNALS), unique=True),
    st.lists(atoms, max_size=2),
)
def test_reuse_keeps_the_models(options, program, externals, required):
    text = "\n".join([*program, '{ c }. #show a/0. #show b/0. #show "x 1 2" : c, not d. #show 0.'])
    instance = [f"{atom}." for atom in externals] + [f":- not {atom}." for atom in required]
    direct = encodings.solve(os.devnull, "\n".join([text, *instance]), options, 0)
    reused = encodings.solve_reusing(
        os.devnull, f"{text} #external e. #external f.", options, 0, externals, required
    )
    assert sorted_models(reused) == sorted_models(direct)
