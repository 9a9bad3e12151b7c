"""An explanation must be true. Prolog itself is the judge."""

from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pylogic import ProgramError, Prolog, SolveTimeout

FAMILY = """parent(ann, bob). parent(bob, cy).
ancestor(A, C) :- parent(A, C).
ancestor(A, C) :-
    parent(A, B),
    ancestor(B, C).
"""


def program(text):
    prolog = Prolog()
    prolog.load(text, name="text")
    return prolog


def nodes(tree):
    return [tree, *(node for child in tree.children for node in nodes(child))]


def clauses(goals):
    """Each predicate calls only those before it, so every query ends."""

    def clause(level):
        calls = [f"p{n}({v})" for n in range(level) for v in "XY"]
        body = st.lists(st.sampled_from([*goals, *calls, *calls]), min_size=1, max_size=3)
        return st.tuples(st.sampled_from([f"p{level}({it})" for it in "XX1"]), body)

    levels = (st.lists(clause(level), min_size=1, max_size=2) for level in range(3))
    return st.tuples(*levels).map(lambda parts: [each for part in parts for each in part])


def written(rules, struck=()):
    """Each goal has a line of its own."""
    lines = []
    for head, body in rules:
        lines.append(f"{head} :- _ = X-Y")
        lines += [
            ", true" if len(lines) + n in struck else f", {it}" for n, it in enumerate(body, 1)
        ]
        lines[-1] += "."
    return "\n".join([":- style_check(-singleton). ", *lines]).replace("\n", "", 1)


PURE = ["X = 1", "X = 2", "Y = X", "member(Y, [2,3])", "dif(X, Y)", "(X = 3 ; Y = 1)"]
IMPURE = ["!", "\\+ X = 2", "var(X)", "(X == 1 -> Y = 2 ; Y = 3)", "maplist(=(X), [Y])", "X \\= Y"]


@pytest.mark.filterwarnings("ignore::UserWarning")
@settings(max_examples=25)
@given(clauses(PURE + IMPURE))
def test_a_proof_is_that_of_the_first_answer(rules):
    prolog = program(text := written(rules))
    tree, answer = prolog.why("p2(X)"), prolog.once("p2(X)")
    assert (tree is None, prolog.why_not("p2(X)") is None) == (answer is None, answer is not None)
    if tree:
        assert str(tree.answer) == str(answer)
        for node in (each for each in nodes(tree) if each.rule):
            assert text.splitlines()[node.rule.line - 1].count(f"{node.goal.name}(") == 1
            assert node.rule.text in text


@pytest.mark.filterwarnings("ignore::UserWarning")
@settings(max_examples=20)
@given(clauses(PURE[:-1]), st.sampled_from(["p2(2)", "p2(4)"]))
def test_a_failure_slice_still_fails_and_is_minimal(rules, goal):
    prolog = program(text := written(rules))
    if (conflict := prolog.why_not(goal)) is None:
        assert prolog.once(goal)
        return
    kept = {rule.line for rule in conflict.rules if rule.file == "text"}
    everything = set(range(len(text.splitlines()) + 1))
    for also in [None, *kept]:
        prolog.load(written(rules, everything - (kept - {also})), name="text")
        assert (prolog.once(goal) is None) == (also is None)


def test_a_proof():
    tree = program(FAMILY).why("ancestor(A, cy), A \\== bob", A=...)
    assert tree.answer == {"A": "ann"}
    assert [(str(it.goal), it.rule and it.rule.line) for it in nodes(tree)[1:5]] == [
        ("ancestor(ann,cy)", 3),
        ("parent(ann,bob)", 1),
        ("ancestor(bob,cy)", 2),
        ("parent(bob,cy)", 1),
    ]
    assert tree.children[0].rule.bindings == {"A": "ann", "C": "cy", "B": "bob"}


@pytest.mark.parametrize(
    ("text", "goal", "own"),
    [
        ("t(X) :- X = 1, var(X). t(2).", "t(X)", ["t(2)"]),
        ("d(X, Y) :- Y #= 2*X.", "maplist(d, [1,2], L)", ["d(1,2)", "d(2,4)"]),
        ("s --> [a], t, !. t --> [] ; [b].", "phrase(s, [a|L])", ["s([a],[])", "t([],[])"]),
        (":- table p/1. p(X) :- p(Y), X is Y+1, X < 3. p(0).", "p(2)", ["p(2)", "p(1)", "p(0)"]),
        (":- table m(min). m(2). m(1).", "m(X)", []),
        (":- dynamic q/1. p :- assertz((q(X) :- r(X))), q(_). r(1).", "p", ["p", "q(1)", "r(1)"]),
        (':- set_prolog_flag(double_quotes, codes). p(X) :- X = "a".', "p(X)", ["p([97])"]),
        ("term_expansion((p :- a), (p :- b)). p :- a. b.", "p", []),
        ("p(X) :- catch(q, oops, r(X)). q :- throw(oops). r(1).", "p(X)", ["p(1)", "r(1)"]),
        (
            ":- module(m, [p/1]). :- meta_predicate p(0). p(G) :- G. user:u.",
            "p(u)",
            ["p(user:u)", "u"],
        ),
        ("p(X) :- D = _{a:1}, X = D.a.", "p(X)", []),
    ],
)
def test_proofs_are_right_with(text, goal, own):
    tree = program(text).why(goal)
    assert [str(node.goal).replace("p(u)", "p(user:u)") for node in nodes(tree) if node.rule] == own
    assert str(tree.answer) == str(program(text).once(goal))


def test_a_file_is_quoted_as_it_was_loaded(tmp_path):
    (file := tmp_path / "é.pl").write_text(f"% é\r\n{FAMILY}", encoding="utf-8")
    prolog = Prolog()
    prolog.consult(file)
    file.write_text("other.")
    rule = prolog.why("ancestor(ann, X)").rule
    assert (rule.file.endswith("é.pl"), rule.line) == (True, 3)
    assert rule.text == "ancestor(A, C) :- parent(A, C)."


def test_facts_and_predicates_from_python():
    prolog = program("p(X) :- n(Y), twice(Y, X).")
    prolog.add_facts("n", [4])
    prolog.predicate(type("Named", (), {"__name__": "twice", "__call__": lambda _, x: 2 * x})())
    assert [str(child.goal) for child in prolog.why("p(X)").children] == ["n(4)", "twice(4,8)"]
    assert "twice(4, 9) fails" in str(prolog.why_not("p(9)"))


def test_large_proofs_stay_small():
    prolog = program(
        ":- table f/2. f(0,0). f(1,1). "
        "f(N,F) :- N>1, A is N-1, B is N-2, f(A,X), f(B,Y), F is X+Y. "
        "len([],0). len([_|T],N) :- len(T,M), N is M+1."
    )
    for goal in "f(200, F)", "numlist(1, 5000, _L), len(_L, N)":
        tree = prolog.why(goal, timeout=30)
        assert len(str(tree).splitlines()) < 130
        assert ElementTree.fromstring(tree.svg()) is not None


def test_the_goals_that_a_failure_needs():
    conflict = program(FAMILY).why_not("ancestor(cy, X)")
    assert [(rule.line, rule.text) for rule in conflict.rules[1:]] == [
        (2, "parent(A, C)"),
        (4, "parent(A, B)"),
    ]
    assert "* ancestor(B, C)." in str(conflict)


def test_a_minimal_set_of_constraints():
    prolog = program(
        "differ(X-Y) :- X #\\= Y.\n"
        "colour(Vs) :- Vs = [A,B,C,D], Vs ins 1..2, maplist(differ, [A-D,A-B,B-C,A-C]), label(Vs)."
    )
    [rule] = [
        rule for rule in prolog.why_not("colour(V)").rules if rule.line == 1 and rule.file == "text"
    ]
    assert rule.detail == "V[1]#\\=V[2]; V[2]#\\=V[3]; V[1]#\\=V[3]"


@pytest.mark.parametrize(
    ("text", "blamed", "is_sound"),
    [
        ("p :- X = a, X \\= b, q(X). q(c).", ["p", "X = a", "q(X)"], True),
        (
            "p :- findall(X, q(X), L), q(_), L = []. q(c).",
            ["p", "findall(X, q(X), L)", "L = []"],
            True,
        ),
        ("p :- member(X, [1,2]), !, q(X). q(2).", ["q(X)"], False),
        ("p :- X \\= b, q(X). q(c).", ["X \\= b"], False),
        ("p :- assertz(r), q(a). q(c).", ["q(a)"], False),
    ],
)
def test_impure_code_blames_nothing_innocent(text, blamed, is_sound):
    prolog = program(f":- dynamic r/0. {text}")
    conflict = prolog.why_not("p")
    assert ([rule.text for rule in conflict.rules], conflict.is_sound) == (blamed, is_sound)
    assert ("impure" in str(conflict), prolog.once("r")) == (not is_sound, None)


def test_errors_and_loops_are_no_failure():
    prolog = program("loop :- loop.")
    for question in prolog.why, prolog.why_not:
        with pytest.raises(ProgramError, match="missing/0"):
            question("missing")
        with pytest.raises(SolveTimeout):
            question("repeat, fail", timeout=0.1)
    assert prolog.once("true")


def test_pencil_marks():
    prolog = Prolog()
    latin = "append(Rows, Vs), Vs ins 1..3, maplist(all_different, Rows)"
    marks = prolog.propagate(latin, "Rows", Rows=[[1, ..., ...], [2, 3, ...]])
    assert (marks.candidates[1, 2], marks.candidates[2, 3]) == ({2, 3}, {1})
    assert str(marks).splitlines()[:2] == ["1 {23} {23}", "2    3    1"]
    assert "".join(ElementTree.fromstring(marks.svg()).itertext()).endswith("12323231")
    listed = prolog.propagate("(X = 1 ; X in 4..5), Y #> X, Z = a(b)", "[X, Y, Z]")
    assert str(listed).splitlines()[:2] == ["X in 1\\/4..5", "Y in 2..sup"]
    assert prolog.propagate("X in 1..2, X #> 2", "[X]").refuted
    with pytest.raises(ProgramError, match="no variable Y"):
        prolog.propagate("X in 1..2", "[Y]")
