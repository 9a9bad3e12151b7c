import pickle
import warnings

import numpy
import pytest

import pylogic
from pylogic import ProgramError, SolveTimeout, String, Term


def column(prolog, goal):
    return [answer["X"] for answer in prolog.query(goal)]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "my $HOME [é] *.pl"


def test_two_objects_do_not_see_each_others_clauses(pl):
    other = pylogic.Prolog()
    pl.load("p(1).")
    pl.once("assertz(q(1))")
    other.load("p(2).")
    assert (column(pl, "p(X)"), column(other, "p(X)")) == ([1], [2])
    with pytest.raises(ProgramError, match="Unknown procedure: q/1"):
        other.once("q(_)")


def test_consulting_again_replaces_the_clauses_in_that_object_only(pl, file):
    other = pylogic.Prolog()
    file.write_text("p(1). gone. :- dynamic d/1. d(1).")
    pl.consult(file)
    other.consult(file)
    assert column(pl, "gone, p(X)") == [1]
    file.write_text("p(2). :- dynamic d/1. d(2).")
    pl.consult(file)
    assert column(pl, "p(X) ; d(X)") == [2, 2]
    assert column(other, "p(X) ; d(X)") == [1, 1]
    with pytest.raises(ProgramError, match="Unknown procedure: gone/0"):
        pl.once("gone")


def test_a_file_finds_its_neighbours_in_every_object(tmp_path):
    (tmp_path / "main.pl").write_text(
        ":- ensure_loaded(plain). :- include(part). :- use_module(neighbour).\n"
        "p(X) :- plain(X) ; part(X) ; neighbour(X)."
    )
    (tmp_path / "plain.pl").write_text("plain(1).")
    (tmp_path / "part.pl").write_text("part(2).")
    (tmp_path / "neighbour.pl").write_text(":- module(neighbour, [neighbour/1]). neighbour(3).")
    for prolog in (pylogic.Prolog(), pylogic.Prolog()):
        prolog.consult(tmp_path / "main.pl")
        assert column(prolog, "p(X)") == [1, 2, 3]


def test_an_edited_module_file_is_loaded_again(pl, file):
    for number in (1, 2):
        file.write_text(f"% A module.\n:- module(edited, [p/1]).\np({number}).")
        pl.consult(file)
        assert column(pl, "p(X)") == [number]


@pytest.mark.parametrize(
    "saved",
    [
        "p('é').".encode(),
        "p('é').\r\n".encode("utf-8-sig"),
        "p('é').".encode("utf-16"),
        "#!/usr/bin/env swipl\np('é').".encode(),
        ":- encoding(iso_latin_1).\np('é').".encode("latin-1"),
    ],
)
def test_a_file_is_read_as_it_was_saved(pl, file, saved):
    file.write_bytes(saved)
    pl.consult(file)
    assert column(pl, "p(X)") == ["é"]


def test_a_file_in_an_undeclared_encoding_is_not_misread_in_silence(pl, file):
    file.write_bytes("p('é').".encode("latin-1"))
    with pytest.warns(UserWarning, match="UTF-8"):
        pl.consult(file)


def test_a_missing_file_is_an_error(pl, tmp_path):
    with pytest.raises(ProgramError, match=r"nowhere\.pl.*does not exist"):
        pl.consult(tmp_path / "nowhere.pl")


def test_every_syntax_error_is_raised_with_its_file_and_line(pl, file, capfd):
    file.write_text("p(1). p(.\n\nq(.\n")
    with pytest.raises(ProgramError) as caught:
        pl.consult(file)
    first, second = str(caught.value).splitlines()
    assert first.startswith(f"{file}:1:")
    assert second.startswith(f"{file}:3:")
    assert "Syntax error" in first
    assert capfd.readouterr() == ("", "")


def test_a_warning_becomes_a_python_warning_at_the_callers_line(pl):
    with pytest.warns(UserWarning, match=r"rules:2: Singleton variables: \[X\]") as caught:
        pl.load("\np(X).", name="rules")
    assert caught[0].filename == __file__


def test_a_directive_that_raises_is_an_error(pl):
    with pytest.raises(ProgramError, match=r"(?s)<text 1>:2: .*missing/0"):
        pl.load("\n:- initialization(missing).")


def test_halt_in_a_file_does_not_end_python(pl, file):
    file.write_text("p(1). :- initialization(halt).")
    with pytest.raises(ProgramError, match="halt"):
        pl.consult(file)
    assert column(pl, "p(X)") == [1]


@pytest.mark.parametrize("header", ["", ":- module(endless, [p/1]).\n"])
def test_loading_can_time_out_and_be_tried_again(pl, file, header):
    file.write_text(header + ":- repeat, fail.")
    with pytest.raises(SolveTimeout):
        pl.consult(file, timeout=0.05)
    file.write_text(header + "p(1).")
    pl.consult(file)
    assert column(pl, "p(X)") == [1]


def test_text_under_one_name_replaces_itself(pl):
    pl.load("p(1). p(2).", name="facts")
    pl.load("p(3).", name="facts")
    assert column(pl, "p(X)") == [3]


def test_redefining_a_predicate_from_other_text_warns(pl):
    pl.load("p(1).")
    with pytest.warns(UserWarning, match="Redefined static procedure p/1"):
        pl.load("p(2).")


def test_a_program_may_use_the_names_that_come_ready(pl):
    assert pl.once("puzzle_solution([[0, 5], [5, X]]), transpose([], _)") == {"X": 5}
    with warnings.catch_warnings(action="error"):
        pl.load("puzzle_solution(mine). transpose(a, b).")
    assert column(pl, "puzzle_solution(X) ; transpose(a, X)") == ["mine", "b"]
    assert column(pylogic.Prolog(), "puzzle_solution([[0, 5], [5, X]])") == [5]


def test_globals_and_flags_last_from_query_to_query_in_one_object(pl):
    pl.load(":- nb_setval(counter, 1). :- set_prolog_flag(occurs_check, true).")
    pl.once("nb_getval(counter, _N), _M is _N + 1, nb_setval(counter, _M), b_setval(brief, 1)")
    assert pl.once("nb_getval(counter, X)") == {"X": 2}
    assert not pl.once("nb_current(brief, 1) ; X = f(X)")
    assert pylogic.Prolog().once("\\+ nb_current(counter, _), X = f(X)")


def test_tabling_sees_facts_that_were_added_later(pl):
    pl.load(":- table path/2.  path(A, B) :- edge(A, B) ; path(A, C), edge(C, B).")
    pl.add_facts("edge", [(1, 2), (2, 1)])
    assert sorted(column(pl, "path(1, X)")) == [1, 2]
    pl.add_facts("edge", [(2, 3)])
    assert sorted(column(pl, "path(1, X)")) == [1, 2, 3]


@pytest.mark.parametrize(
    "change",
    [
        lambda pl, _: pl.load("p(2).", name="more"),
        lambda pl, file: pl.consult(file),
        lambda pl, _: pl.add_facts("p", [2]),
        lambda pl, _: pl.once("assertz(p(2))"),
    ],
    ids=["load", "consult", "add_facts", "assertz"],
)
def test_a_table_lasts_until_the_program_changes(pl, change, tmp_path, capsys):
    (tmp_path / "more.pl").write_text("p(2).")
    pl.load(":- table t/1.  :- dynamic p/1.  :- multifile p/1.  p(1).  t(X) :- write(.), p(X).")
    assert [column(pl, "t(X)") for _ in range(3)] == [[1]] * 3
    assert capsys.readouterr().out == "."
    change(pl, tmp_path / "more.pl")
    assert sorted(column(pl, "t(X)")) == [1, 2]


def test_a_goal_is_expanded_by_the_program_as_it_is_now(pl):
    pl.load("p(old).  q(new).")
    assert column(pl, "p(X)") == column(pl, "p(X)") == ["old"]
    pl.load("goal_expansion(p(X), q(X)).")
    assert column(pl, "p(X)") == ["new"]


def test_facts_come_from_python_data(pl):
    pl.load("item(first).")
    pl.add_facts("item", iter(["A b", String("s"), Term("f", (1,)), [[1, 2]]]))
    pl.add_facts("item", [])
    pl.add_facts("pair", numpy.array([[1, 2]]))
    assert column(pl, "item(X)") == ["first", "A b", "s", Term("f", (1,)), [1, 2]]
    assert column(pl, "pair(1, X)") == [2]


@pytest.mark.parametrize(
    ("name", "rows", "error"),
    [
        ("p", [(1, 2), (3,)], ValueError),
        ("p", [(1, 2), (3, object())], TypeError),
        ("p", {1: 2}, TypeError),
        ("p", "ab", TypeError),
        ("atom_length", [(1, 2)], ProgramError),
        (":-", [(Term("p", (1, 2)), "true")], ProgramError),
        (":", [("user", Term("p", (1, 2)))], ProgramError),
    ],
)
def test_bad_facts_add_nothing(pl, name, rows, error):
    with pytest.raises(error):
        pl.add_facts(name, rows)
    assert not pl.once("catch(p(_, _), _, fail)")


def test_an_object_refuses_to_be_pickled(pl):
    with pytest.raises(TypeError, match="one in each process"):
        pickle.dumps(pl)
