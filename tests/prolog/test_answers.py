from itertools import islice

import pytest

import pylogic
from pylogic import ProgramError, Term
from pylogic.core import streams as answers


@pytest.mark.parametrize(
    ("goal", "printed"),
    [
        ("true", "true"),
        ("X in 1..9, X #> 6", "X in 7..9"),
        ("dif(X, a)", "dif(X, a)"),
        ("X #< Y", "X#=<Y+ -1"),
        ("freeze(X, writeln(a))", "freeze(X, writeln(a))"),
        ("length(L, 2)", "L = [_, _]"),
        ("L = [_A, _A]", "L = [_A, _A]"),
        ("X = Y, Z = f(X)", "X = Y,\nZ = f(Y)"),
        ("X = (a :- b, 'C'), Y = \"é\"", "X = (a:-b, 'C'),\nY = \"é\""),
        ("X = f(X)", "X = f(X)"),
        ("X = g(_Y), _Y = [a|_Y]", "X = g(_S1),\n_S1 = [a|_S1]"),
        ("undefined", "undefined"),
    ],
)
def test_an_answer_prints_as_at_the_toplevel(pl, goal, printed):
    answer = pl.once(goal)
    assert answer
    assert str(answer) == printed


def test_a_list_of_answers_shows_where_each_ends(pl):
    assert repr(list(pl.query("X = 1, Y = 2 ; X = 3"))) == "[{X = 1, Y = 2}, {X = 3, Y = _}]"


def test_the_programs_operators_are_used_to_read_and_print(pl):
    pl.load(":- op(200, xfx, likes).")
    assert str(pl.once("X = ann likes tea")) == "X = ann likes tea"
    with pytest.raises(ProgramError, match="Syntax error"):
        pylogic.Prolog().query("X = ann likes tea")


def test_a_constraint_store_shows_even_when_every_value_is_ground(python):
    printed = python("""
        import pylogic
        pl = pylogic.Prolog()
        pl.load(":- residual_goals(store).  store --> [kept(1)].")
        print(pl.once("X = 1").residual_goals)
    """)
    assert printed == "[Term('kept', (1,))]\n"


def test_a_ground_binding_is_in_the_answer_but_not_printed(pl):
    answer = pl.once("length(L, N)", L=(1, 2))
    assert list(answer.items()) == [("L", [1, 2]), ("N", 2)]
    assert str(answer) == "N = 2"


def test_a_variable_has_its_domain_and_the_answer_its_goals(pl):
    answer = pl.once("X in 1..9, X #> 6")
    assert list(answer["X"].domain) == [7, 8, 9]
    assert len(answer["X"].domain) == 3
    assert answer.residual_goals == [Term("in", (answer["X"], Term("..", (7, 9))))]


def test_a_domain_may_have_holes_and_no_bounds(pl):
    answer = pl.once("X #> 0, X #\\= 2, Y #< Z")
    domain = answer["X"].domain
    assert str(domain) == "1\\/3..sup"
    assert list(islice(domain, 3)) == [1, 3, 4]
    assert [value in domain for value in (0, 2, 10**30)] == [False, False, True]
    with pytest.raises(OverflowError, match="infinite"):
        len(domain)
    with pytest.raises(ValueError, match="no least value"):
        next(iter(answer["Y"].domain))


def test_variables_take_their_constraints_into_the_next_query(pl):
    pair = pl.once("L = [A, B], L ins 1..3, A #< B")["L"]
    found = [answer["L"] for answer in pylogic.Prolog().query("label(L)", L=pair)]
    assert found == [[1, 2], [1, 3], [2, 3]]


@pytest.mark.parametrize(
    ("goal", "shown"),
    [
        ("fail", "false."),
        ("member(X, [a, b])", "X = a ;\nX = b."),
        ("between(1, inf, X)", "".join(f"X = {n} ;\n" for n in range(1, 11)) + "..."),
    ],
)
def test_a_preview_does_not_use_answers_up(pl, goal, shown):
    stream = pl.query(goal)
    assert repr(stream) == repr(stream) == shown
    assert list(islice(stream, 20)) == list(islice(pl.query(goal), 20))


def test_a_preview_leaves_a_long_search_able_to_go_on(pl, monkeypatch):
    monkeypatch.setattr(answers, "PREVIEW_SECONDS", 0.2)
    pl.load(":- dynamic go/0.")
    stream = pl.query("X = 1 ; repeat, go, X = 2")
    assert bool(stream)
    assert repr(stream) == "X = 1 ;\n... (still searching)"
    pl.once("assertz(go)")
    assert list(islice(stream, 2)) == [{"X": 1}, {"X": 2}]


def test_an_error_in_a_preview_is_shown_and_raised_in_its_turn(pl):
    stream = pl.query("X = 1 ; throw(oops)")
    assert repr(stream) == "X = 1 ;\nProgramError: Unhandled exception: oops"
    assert next(stream) == {"X": 1}
    with pytest.raises(ProgramError, match="oops"):
        next(stream)


def test_a_stream_is_true_while_it_has_an_answer(pl):
    stream = pl.query("X = 1")
    assert stream
    assert list(stream) == [{"X": 1}]
    assert not stream
    assert pl.once("fail") is None
