"""An explanation must be true. Plain clingo is the judge."""

from typing import NamedTuple
from xml.etree import ElementTree

import clingo
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pylogic import Asp, ProgramError, SolveTimeout, Term
from tests.asp.programs import program

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

BIRDS = """bird(tweety). bird(pingu).
penguin(pingu).
fly(X) :- bird(X),
          not ab(X).
ab(X) :- penguin(X).
"""
PIGEONS = "1 { in(P,1..n) } 1 :- P = 0..n.\n:- in(A,H), in(B,H), A < B."
ATOMS = ["a", "b", "c", "d", "-a"]


class Rule(NamedTuple):
    kind: str
    head: list
    positive: list
    negative: list
    counted: list

    def text(self, *, is_on=True):
        free = f"{{ {'; '.join(self.head[: 1 if self.kind == 'rule' else 2])} }}"
        heads = {
            "rule": self.head[0],
            "or": "; ".join(self.head),
            "test": "",
            "bounds": f"{free} = 1",
        }
        head = heads.get(self.kind, free) if is_on else "{}" if self.kind == "test" else free
        counted = [f"1 {{ {'; '.join(self.counted)} }}"] * bool(self.counted)
        body = "; ".join([*self.positive, *(f"not {atom}" for atom in self.negative), *counted])
        return f"{head} :- {body}."


def some(least, most):
    return st.lists(st.sampled_from(ATOMS), min_size=least, max_size=most, unique=True)


KINDS = st.sampled_from(["rule"] * 5 + ["test", "choice", "bounds", "or"])
COUNTED = st.one_of(st.just([]), st.just([]), some(1, 2))
PROGRAMS = st.lists(
    st.builds(Rule, KINDS, some(2, 2), some(0, 1), some(0, 1), COUNTED), min_size=2, max_size=8
)


def models(text):
    control = clingo.Control(["0", "--warn=none"])
    control.add(text)
    control.ground()
    with control.solve(yield_=True) as search:
        return [set(map(str, model.symbols(atoms=True))) for model in search]


def assert_minimal_conflict(rules, conflict, more=""):
    lines = {rule.line - 1 for rule in conflict.rules}
    only_tests = all(rules[line].kind in ("test", "bounds") for line in lines)

    def has_model(kept):
        stays = [
            n in kept or (only_tests and it.kind in ("rule", "or")) for n, it in enumerate(rules)
        ]
        return models(
            more + "".join(it.text(is_on=on) for it, on in zip(rules, stays, strict=True))
        )

    assert conflict.is_minimal
    assert not has_model(lines)
    assert all(has_model(lines - {line}) for line in lines)


def assert_replays(rules, node, model, above=()):
    rule, atom = rules[node.rule.line - 1], node.text
    used = {child.text for child in node.children}
    assert atom in model and atom not in above and atom in rule.head  # noqa: PT018
    assert set(rule.positive) <= used <= {*rule.positive, *rule.counted}
    assert not rule.counted or used & set(rule.counted)
    assert model.isdisjoint(rule.negative) and len(node.negated) == len(rule.negative)  # noqa: PT018
    assert rule.kind != "or" or len(model & set(rule.head)) == 1
    for child in node.children:
        assert_replays(rules, child, model, (*above, atom))


@settings(max_examples=60)
@given(PROGRAMS, st.sampled_from(ATOMS))
def test_on_random_programs(rules, atom):
    text = "\n".join(rule.text() for rule in rules)
    asp, found = program(text), models(text)
    conflict, obstacle = asp.why_unsat(), asp.why_not(atom)
    assert (conflict is None, obstacle is None) == (bool(found), any(atom in it for it in found))
    if conflict:
        assert_minimal_conflict(rules, conflict)
    elif obstacle and "conflict" in obstacle.summary:
        assert_minimal_conflict(rules, obstacle, f":- not {atom}.")
    elif obstacle and "no rule" in obstacle.summary:
        own = [it for it in rules if atom in it.head[: {"rule": 1, "test": 0}.get(it.kind, 2)]]
        assert [rules[it.line - 1] for it in obstacle.rules] == own
    for model in found[:2]:
        try:
            tree = asp.why(atom, model)
        except ProgramError:
            assert any(rule.kind == "or" for rule in rules)
            continue
        assert (tree is not None) == (atom in model)
        if tree:
            assert_replays(rules, tree, model)


def test_a_derivation():
    tree = program(BIRDS).why("fly(tweety)")
    assert (tree.atom, tree.negated) == (Term("fly", ("tweety",)), [Term("ab", ("tweety",))])
    assert (tree.rule.line, tree.rule.bindings) == (3, {"X": "tweety"})
    assert tree.rule.text == "fly(X) :- bird(X),\n          not ab(X)."
    assert [(child.atom, child.rule.text) for child in tree.children] == [
        (Term.parse("bird(tweety)"), "bird(tweety).")
    ]
    assert program(BIRDS).why("fly(pingu)") is None


@pytest.mark.parametrize(
    ("text", "children"),
    [
        ("p(1..2). q(1..2). g :- q(X) : p(X).", ["q(1)", "q(2)"]),
        ("p(1;2). g :- 3 = #sum { X : p(X) }, not r(_).", ["p(1)", "p(2)"]),
        ("p(1,a). p(2,b). g :- p(2..3,_).", ["p(2,b)"]),
        ("a. g :- 1 { a; h }. h :- g.", ["a"]),
        ("#external e. [true] g :- e.", ["e"]),
        ('#const n = 2. p("é"). p(n). g :- p(2), p("é").', ["p(2)", 'p("é")']),
        ("c(1). { g : c(X) } :- #count { X : c(X) } > 0.", ["c(1)"]),
        ("%*\np(1).\np(2).\n*%\np(3).\np(4). g :- p(X), X < 4.\n#program other.\np(0).", ["p(3)"]),
    ],
)
def test_what_an_atom_rests_on(text, children):
    assert [child.text for child in program(text).why("g").children] == children


def test_why_in_a_given_model():
    asp = program("1 { a; b } 1. c :- a. c :- b. #show a/0. #show b/0.")
    assert [asp.why("c", {atom}).children[0].text for atom in "ab"] == ["a", "b"]
    assert asp.why("a", {"b"}) is None
    with pytest.raises(ProgramError, match="no model of this program"):
        asp.why("a", {"a", "b"})


def test_facts_and_functions_from_python():
    asp = program("#const n = 5. big(X) :- size(X), @twice(X) > 4.\n:- big(X), tag(n).")
    asp.function(type("Named", (), {"__name__": "twice", "__call__": lambda _, x: 2 * x})())
    asp.add_facts("size", [1, 2, 3])
    asp.add_facts("tag", ["n"])
    assert asp.why("big(3)").children[0].rule.file == "<facts>"
    assert asp.ground_program().split() == [
        "size(1).",
        "size(2).",
        "size(3).",
        "tag(n).",
        "big(3).",
    ]
    asp.add_facts("tag", [5])
    assert [(rule.line, rule.bindings) for rule in asp.why_unsat().rules] == [(2, {"X": 3})]


@pytest.mark.parametrize(
    ("text", "blamed"),
    [
        ("a. b. :- not a. :- b.", [":- b."]),
        ("a. b. -a.", ["a.", "-a."]),
        ("q. r. p :- q, not p.", ["q.", "p :- q, not p."]),
        ("{a}. 2 #sum { 1,x : a }.", ["2 #sum { 1,x : a }."]),
        ("a. not a.", ["not a."]),
        ("#external e. :- not e.", [":- not e."]),
        ("n(0). n(X+1) :- n(X), not s(X). s(0). p :- not p.", ["p :- not p."]),
    ],
)
def test_what_is_blamed(text, blamed):
    assert [rule.text for rule in program(text).why_unsat(timeout=20).rules] == blamed


def test_instances_are_told_apart_grouped_and_folded():
    conflict = program(PIGEONS, n=4).why_unsat()
    assert len(conflict.rules) == 5 + 4 * 10
    assert conflict.rules[-1].bindings == {"A": 3, "B": 4, "H": 4}
    assert len(str(conflict).splitlines()) < 16
    pooled = program("{p(1..3)}. :- not p(1..3).\n:- p(2;5).").why_unsat()
    assert [rule.detail for rule in pooled.rules] == [":- not p(2).", ":- p(2)."]


def test_a_wrong_given_is_shown_with_the_few_that_it_clashes_with():
    asp = program(
        "{ x(R,C,1..4) } = 1 :- R = 1..4, C = 1..4. x(R,C,V) :- given(R,C,V).\n"
        ":- x(R,C,V), x(R,D,V), C < D. :- x(R,C,V), x(S,C,V), R < S.\n"
        "given(1,1,1). given(1,2,2). given(4,1,3).\ngiven(2,4,3). given(3,4,4). given(4,2,1)."
    )
    facts = [fact.detail for fact in asp.why_unsat().facts]
    assert facts == ["given(1,1,1).", "given(1,2,2).", "given(2,4,3).", "given(3,4,4)."]


def test_only_the_assumptions_that_matter_are_named():
    conflict = program("{a;b;c}. :- a, not b.").why_unsat({"a": True, "b": False, "c": True})
    assert conflict.assume == {Term("a"): True, Term("b"): False}


@pytest.mark.parametrize(
    ("text", "atom", "said"),
    [
        (BIRDS, "fly(pingu)", "it stops at not ab(pingu)"),
        (BIRDS, "fly(rex)", "it stops at bird(rex)"),
        (BIRDS, "swim(pingu)", "no rule has it as its head"),
        ("p(X+1) :- X = 1..3.", "p(9)", "it stops at 8 = (1..3)"),
        ("a :- b. b :- a.", "a", "it stops at b"),
        ("{a}. b :- a.\n:- b.", "a", ":2: :- b."),
        ("{a}. p :- a, not p.", "a", "p :- a, not p."),
        ("#external a.", "a", "external and false"),
        ("a. :- a.", "a", "There is no model"),
    ],
)
def test_why_not(text, atom, said):
    assert said in str(program(text).why_not(atom))


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("a; b. a :- b. b :- a.", lambda asp: asp.why("a")),
        ("#edge (1,2). #edge (2,1).", Asp.why_unsat),
        ("#include <incmode>.", Asp.why_unsat),
        ("#theory t { x {}; &a/0 : x, any }. &a {}. b.", lambda asp: asp.why("b")),
    ],
)
def test_what_is_not_covered_is_said_to_be(text, question):
    with pytest.raises(ProgramError, match=r"not covered|cannot be explained"):
        question(program(text))


def test_one_that_is_cut_short_says_so():
    asp = program("{ on(1..3000) }. :- not on(1). :- on(X), not on(X+1), X < 3000. :- on(3000).")
    with pytest.raises(SolveTimeout):
        asp.why_unsat(timeout=0)
    conflict = asp.why_unsat(timeout=1.5)
    assert (conflict.is_minimal, "not minimal" in str(conflict)) == (False, True)


def test_a_long_chain_is_folded_and_text_stays_text():
    tree = program('n(0,"<b>"). n(X+1,Y) :- n(X,Y), X < 3000.').why('n(3000,"<b>")')
    assert len(str(tree).splitlines()) < 130
    assert 'n(3000,"<b>")' in ElementTree.fromstring(tree.svg()).itertext()
