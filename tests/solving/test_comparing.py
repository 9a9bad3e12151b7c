import pytest

import pylogic
from pylogic import HeaderGrid, IcoSoKu, ProgramError, Term
from pylogic.puzzles.grid import KIND

SIXES = HeaderGrid([[0, 6, 6, 6]] + [[6, None, None, None]] * 3)


def break_prolog(monkeypatch, goal):
    """Put `goal` in the place of the real one, which stands for {} in it."""
    monkeypatch.setattr(KIND, "prolog_goal", goal.format(KIND.prolog_goal))


@pytest.mark.parametrize(
    ("limit", "verdict", "listed"), [(None, "same", 6), (6, "same", 6), (2, "consistent", 2)]
)
def test_verdict_under_a_limit(limit, verdict, listed):
    comparison = pylogic.compare(SIXES, limit)
    assert (comparison.verdict, comparison.witness) == (verdict, None)
    assert comparison.prolog.answers == comparison.asp.answers == listed


def test_no_solution_on_both_is_the_same():
    assert pylogic.compare(HeaderGrid([[0, 5], [6, None]])).verdict == "same"


def test_no_time_is_unknown():
    assert pylogic.compare(SIXES, timeout=0).verdict == "unknown"


def test_a_stopped_search_is_never_the_same():
    comparison = pylogic.compare(IcoSoKu(range(1, 13)), limit=None, timeout=0.5)
    assert comparison.verdict in ("consistent", "unknown")
    assert not comparison.prolog.finished


@pytest.mark.parametrize("limit", [None, 5])
def test_a_program_that_loses_solutions_differs(limit, monkeypatch):
    break_prolog(monkeypatch, r"{}, Answer \= [[1|_]|_]")
    comparison = pylogic.compare(SIXES, limit)
    assert (comparison.verdict, comparison.only_in) == ("different", "asp")
    assert comparison.witness.rows[1][1] == 1
    assert str(comparison.witness) in str(comparison)


def test_a_program_with_a_wrong_answer_differs_and_the_checker_says_why(monkeypatch):
    break_prolog(monkeypatch, "({} ; Answer = [[2,2,2], [2,2,2], [2,2,2]])")
    comparison = pylogic.compare(SIXES)
    assert (comparison.verdict, comparison.only_in) == ("different", "prolog")
    assert "it is wrong: " in comparison.reason


def test_a_program_that_repeats_a_solution_is_an_error(monkeypatch):
    break_prolog(monkeypatch, "between(1, 2, _), {}")
    with pytest.raises(ProgramError, match="twice"):
        pylogic.compare(SIXES)


def compare_bits(goal, encoding, **options):
    asp = pylogic.Asp()
    asp.load(encoding)
    atoms = {"on(I)": "nth1(I, Bits, 1)"}
    return pylogic.compare_programs(pylogic.Prolog(), goal, asp, atoms, **options)


ANY_BITS = "length(Bits, N), Bits ins 0..1, label(Bits)."


def test_hidden_atoms_and_repeated_answers_do_not_count():
    comparison = compare_bits(f"member(_, [a, b]), {ANY_BITS}", "{on(1..3); hidden}.", N=3)
    assert (comparison.verdict, comparison.prolog.answers, comparison.asp.answers) == ("same", 8, 8)


def test_the_witness_is_a_set_of_atoms():
    comparison = compare_bits(ANY_BITS, "{on(1..2)}. :- on(1), not on(2).", N=2)
    assert (comparison.only_in, comparison.witness) == ("prolog", {Term("on", (1,))})


def test_an_empty_witness_is_shown():
    comparison = compare_bits(ANY_BITS, "1 {on(1..2)}.", N=2)
    assert (comparison.verdict, str(comparison).splitlines()[-1]) == ("different", "{}")


def test_stopped_programs_are_asked_about_each_others_answers():
    assert compare_bits(ANY_BITS, "{on(1..6)}.", N=6, limit=3).verdict == "consistent"
    assert compare_bits(ANY_BITS, "{on(1..6)}. on(1).", N=6, limit=3).verdict == "different"


def test_a_model_is_tested_in_prolog_rather_than_searched_for():
    asp = pylogic.Asp()
    asp.load("{ digit(I, 1..9) } = 1 :- I = 1..30.")
    goal, atoms = "length(Ds, 30), Ds ins 1..9, label(Ds)", {"digit(I, D)": "nth1(I, Ds, D)"}
    comparison = pylogic.compare_programs(pylogic.Prolog(), goal, asp, atoms, 2, timeout=60)
    assert comparison.reason == "stopped early; both engines accept 4 of the solutions"


def compare_values(goal, encoding, limit):
    asp = pylogic.Asp()
    asp.load(encoding)
    return pylogic.compare_programs(pylogic.Prolog(), goal, asp, {"v(X)": "true"}, limit)


@pytest.mark.parametrize(
    ("in_prolog", "in_asp", "only_in"), [(4, 3, "prolog"), (3, 4, "asp"), (4, 4, None)]
)
def test_the_answer_past_the_limit_is_evidence(in_prolog, in_asp, only_in):
    comparison = compare_values(f"between(1,{in_prolog},X)", f"1 {{v(1..{in_asp})}} 1.", 3)
    assert comparison.verdict == ("different" if only_in else "consistent")
    assert (comparison.only_in, comparison.prolog.answers) == (only_in, 3)


def test_a_puzzles_solution_past_the_limit_is_evidence(monkeypatch):
    break_prolog(monkeypatch, "({} ; Answer = [[2,2,2], [2,2,2], [2,2,2]])")
    assert pylogic.compare(SIXES, limit=6).only_in == "prolog"


@pytest.mark.parametrize("limit", [1, None])
@pytest.mark.parametrize(
    "value", ["1.5", "1.0", "10000000000", "[1,2]", "[]", "'Odd name'", "'F'(1)", "a+b", "1r3"]
)
def test_an_answer_that_asp_cannot_hold_is_a_witness(value, limit):
    comparison = compare_values(f"member(X, [{value}, 1, 2, 3])", "1 {v(1..3)} 1.", limit)
    assert (comparison.verdict, comparison.only_in) == ("different", "prolog")
    (atom,) = comparison.witness
    assert str(comparison).endswith(f"{{{atom}}}")


def test_an_unlabelled_goal_is_an_error():
    with pytest.raises(ProgramError, match="label"):
        compare_bits("length(Bits, 2), Bits ins 0..1", "{on(1..2)}.")
