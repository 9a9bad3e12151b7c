"""No verdict rests on how a value is spelt, on pending constraints, or on a user's word."""

import pytest

import pylogic
from pylogic import Asp, HeaderGrid, ProgramError, Prolog
from pylogic.core.shipped import asp_program, prolog_program
from pylogic.puzzles.kind import kind_of

PIGEONS = "[_A,_B,_C] ins 1..2, all_different([_A,_B,_C])"
SIXES = HeaderGrid.parse("6 6 6/6 _ _ _/6 _ _ _/6 _ _ _")
PLAIN = prolog_program("plain/header_grid").read_text()


def compare(goal, mapping, rows=("Paris", "york"), **options):
    pl, asp = Prolog(), Asp()
    for program in pl, asp:
        program.add_facts("city", [(row,) for row in rows])
    asp.load("{ pick(C) : city(C) } = 1.")
    return pylogic.compare_programs(pl, goal, asp, mapping, **options)


@pytest.mark.parametrize("rows", [["Paris", "york", ""], [(1, "A b"), (2,), ()], [True, 3]])
@pytest.mark.parametrize("mapping", [{"pick(X)": "X = C"}, {"pick(C)": "true"}])
def test_the_same_facts_are_the_same_in_both_languages(rows, mapping):
    assert compare("city(C)", mapping, rows).verdict == "same"
    backwards = "findall(_C, city(_C), _Cs), reverse(_Cs, _R), member(C, _R)"
    assert compare(backwards, mapping, [*rows, 7, 8, 9], limit=2).verdict == "consistent"


def test_an_answer_whose_hidden_constraints_cannot_be_met_does_not_count():
    result = compare(f"city(C), (C = york -> {PIGEONS} ; true)", {"pick(X)": "X = C"})
    assert (result.only_in, result.witness) == ("asp", {"pick(york)"})
    assert compare("city(C), _A #> _B", {"pick(X)": "X = C"}).verdict == "same"


@pytest.mark.parametrize(
    ("mapping", "name"),
    [
        ({"pick(C)": "member(C, Cities)"}, "C in pick"),
        ({"pick(X)": "member(X, Citys)"}, "Citys .* Cities"),
        ({"pick(X)": "is_list(Citys), member(X, Citys)"}, "Citys .* Cities"),
        ({"pick(X)": "member(Y, Cities)"}, "X in the mapping"),
    ],
)
def test_a_slip_in_the_mapping_is_named(mapping, name):
    with pytest.raises(ProgramError, match=name):
        compare("city(C), Cities = [C]", mapping)


def test_an_optimum_holds_for_the_variables_that_are_not_labeled():
    colours = "[A,B,C,K] ins 1..5, all_different([A,B,C]), A #=< K, B #=< K, C #=< K"
    best = Prolog().optimum(f"{colours}, Spare #> K", "[K]", minimize="K")
    assert (best.cost, best.proven) == ((3,), True)
    assert Prolog().optimum(f"K in 1..2, {PIGEONS}", "[K]", minimize="K") is None
    with pytest.raises(ProgramError, match="infinite domains"):
        Prolog().optimum("K in 1..2, X #> Y, Y #> X", "[K]", minimize="K")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1 {a;b}. #show a/0. #show a : b.", {"a"}),
        ("{a;b}. #show a/0. #show a : b.", set()),
        ("1 {a;b}. #show. #show a : b.", set()),
        ("1 {a;b}. #show. #show c : a. #show c : b.", {"c"}),
        ("1 {a;b;c}. #show a/0. #show a : b. #show a : c. #show b/0.", {"a"}),
    ],
)
def test_cautious_is_what_all_models_show(text, expected):
    asp = Asp()
    asp.load(text)
    assert asp.cautious() == expected


@pytest.mark.parametrize("ending", ["labeling([ff], Vars), !.", "nonvar(Vars), fail."])
def test_our_engine_confirms_unique_and_none(ending, tmp_path):
    (engine := tmp_path / "cut.pl").write_text(PLAIN.replace("labeling([ff], Vars).", ending))
    assert pylogic.explain(SIXES, engine=engine).verdict == "several solutions"
    assert "several solutions" in pylogic.hint(SIXES, engine=engine).reason
    assert pylogic.count(pylogic.generate("grid", size=3, level="master", engine=engine)) == 1


def verdict(path, **options):
    [mark] = pylogic.mark("grid", path, [SIXES], **options)
    return mark.verdict


def test_a_submission_includes_its_own_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bob").mkdir()
    (tmp_path / "grid.lp").write_text(asp_program("plain/header_grid").read_text())
    (tmp_path / "bob/grid.lp").write_text("digit(1..3,1..3,1). #show digit/3.")
    (tmp_path / "bob/main.lp").write_text('#include "grid.lp".')
    assert verdict("bob/main.lp") == "wrong"


def test_time_in_which_a_submission_does_not_run_is_not_counted(tmp_path):
    waiting = PLAIN.replace("append(Rows, [_Corner", "sleep(1), append(Rows, [_Corner")
    (tmp_path / "waits.pl").write_text(waiting)
    assert verdict(tmp_path, timeout=0.8) == "right"


@pytest.mark.parametrize("test", ["fail", "assertion(fail)", "atom_length(_, _)"])
@pytest.mark.parametrize("running", [":- run_tests.", ":- initialization(run_tests)."])
def test_a_solver_is_right_although_its_own_test_fails(test, running, tmp_path):
    tests = f":- begin_tests(own).\ntest(t) :- {test}.\n:- end_tests(own).\n{running}"
    (tmp_path / "tested.pl").write_text(PLAIN + tests)
    assert verdict(tmp_path) == "right"


@pytest.mark.parametrize("is_asp_wrong_too", [False, True])
def test_an_incomplete_reference_is_an_error(is_asp_wrong_too, tmp_path, monkeypatch):
    kind = kind_of(SIXES)
    (tmp_path / "none.pl").write_text("puzzle_body(_, _) :- fail.")
    (tmp_path / "none.lp").write_text(":- #true.")
    plug_in = {"tuned_prolog": None, "tuned_asp": None, "prolog_model": tmp_path / "none.pl"}
    plug_in |= {"asp_model": tmp_path / "none.lp"} if is_asp_wrong_too else {}
    for name, value in plug_in.items():
        monkeypatch.setitem(vars(kind), name, value)
    with pytest.raises(ProgramError, match="the reference model of grid is incomplete"):
        verdict(asp_program("plain/header_grid") if is_asp_wrong_too else tmp_path / "none.lp")
