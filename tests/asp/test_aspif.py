"""A reused, simplified grounding against clingo's own, on random programs.

Like the encodings, they have no disjunction and no recursion through a sum that is not
monotone. With those, clingo 5.8's own answers can depend on its preprocessing options.
"""

import os

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from pylogic.asp.worker import groundings

EXTERNALS = ["e", "f"]
atoms = st.sampled_from("abdgh")
literals = st.builds(
    "{}{}".format, st.sampled_from(["", "", "not "]), atoms | st.sampled_from(["c", *EXTERNALS])
)
sums = st.builds(
    "#sum {{ 1,x : {}; 2,y : {}; -1,z : {} }} {} {}".format,
    *[st.sampled_from(["c", *EXTERNALS, "not c"])] * 3,
    st.sampled_from([">=", "=", "!="]),
    st.integers(0, 2),
)
counts = st.builds("{} {{ {}; {}; {} }}".format, st.integers(1, 2), *[literals] * 3)
heads = st.builds(str.format, st.sampled_from(["{0}", "{0}", "{{ {0}; {1} }}", ""]), atoms, atoms)
rules = st.builds(
    lambda head, body: f"{head} :- {', '.join(body)}.",
    heads,
    st.lists(literals | sums | counts, max_size=2),
)


def sorted_models(found):
    return sorted(sorted(map(repr, model)) for model in found)


@pytest.mark.parametrize("options", [("--warn=none",), ("--warn=none", "--eq=0")])
@settings(max_examples=80)
@example(["a.", "b; c :- #sum { 1,x : e; 2,y : e; -1,z : e } >= 0."], [], [])
@example(["{ d; b } :- 2 { e; not b; c }."], ["e"], [])
@given(
    st.lists(rules, min_size=2, max_size=7),
    st.lists(st.sampled_from(EXTERNALS), unique=True),
    st.lists(st.sampled_from("ab"), max_size=2),
)
def test_reuse_keeps_the_models(options, program, externals, required):
    text = "\n".join([*program, '{ c }. #show a/0. #show b/0. #show "x 1 2" : c, not d. #show 0.'])
    instance = [f"{atom}." for atom in externals] + [f":- not {atom}." for atom in required]
    direct = groundings.solve(os.devnull, "\n".join([text, *instance]), options, 0)
    reused = groundings.solve(
        os.devnull, f"{text} #external e. #external f.", options, 0, varying=[externals, required]
    )
    assert sorted_models(reused) == sorted_models(direct)


def test_many_shown_atoms_are_read_whether_true_false_or_equal(capfd):
    program = """#external e. #external f. { c; d }.
        p(1..40) :- e.  p(41..110) :- f.  p(111..150) :- c.  p(151..190) :- not c, d.  #show p/1."""
    direct = groundings.solve(os.devnull, f"{program} e.", (), 0)
    reused = groundings.solve(os.devnull, program, (), 0, varying=[["e"], []])
    assert sorted_models(reused) == sorted_models(direct)
    assert capfd.readouterr().err == ""


def test_an_instance_numbers_its_atoms_densely():
    program = "#external e(1..500). { p(N); q(N) } :- e(N). :- p(N), q(N), e(N). #show."
    instance = groundings.Grounding(os.devnull, program, ()).instance(["e(7)", "e(400)"], [])
    # Two externals, their four atoms, and the one that marks the end.
    assert max(int(word) for word in instance.split() if word.isdigit()) == 7


def test_a_heuristic_follows_its_atom():
    program = "#external e. { p(1..6) }. #heuristic p(4) : e. [1,true] #show p/1."
    options = ("--heuristic=Domain", "--sign-def=neg")
    firsts = [
        next(groundings.solve(os.devnull, program, options, 0, varying=[externals, []]))
        for externals in ([], ["e"])
    ]
    assert firsts == [[], [("p", (4,))]]


@pytest.mark.parametrize("statement", ["#minimize { 1 : a }.", "#external e. [true]"])
def test_a_statement_that_cannot_be_renumbered_is_refused(statement):
    with pytest.raises(RuntimeError, match="cannot hold the statement"):
        groundings.Grounding(os.devnull, "{ a }. " + statement, ())
