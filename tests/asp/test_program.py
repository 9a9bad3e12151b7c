import pickle
import warnings
from contextlib import suppress
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pylogic import Asp, ProgramError, SolveTimeout, String, Term
from tests.asp.programs import program, texts

X, Y = Term("x"), Term("y")
QUEENS = """
#const n = 4.
1 { queen(R,1..n) } 1 :- R = 1..n.
:- queen(R,C), queen(S,C), R < S.
:- queen(R,C), queen(S,D), R < S, S-R = |C-D|.
"""
# With `all`, 13 pigeons need 12 holes: easy to do without, and far too hard to refute.
PIGEONS = """
{ all }.
1 { in(P,1..12) } 1 :- P = 1..13, all.
:- in(P,H), in(Q,H), P < Q.
#show all/0.
"""


def test_models_are_sets_of_terms_that_outlive_the_search():
    models = list(program("{x; y}.").models())
    assert len(models) == 4
    assert set(models) == {frozenset(), frozenset({X}), frozenset({Y}), frozenset({X, Y})}
    assert pickle.loads(pickle.dumps(models)) == models


def test_a_model_prints_in_order_as_asp_writes_it():
    (model,) = program('p(10; 9; a; "B"). -q(-1). r((1,), (), #sup). #show 3.').models()
    assert str(model) == '{3, -q(-1), p(9), p(10), p("B"), p(a), r((1,),(),#sup)}'


def test_terms_map_to_python():
    (model,) = program('p(1, a, "a", f(b), (1,2), -g(c)).').models()
    nested = Term("f", ("b",)), Term("", (1, 2)), Term("-", (Term("g", ("c",)),))
    assert model == {Term("p", (1, "a", String("a"), *nested))}


def test_models_are_lazy_and_stop_at_the_limit():
    asp = program("{ p(1..100) }.")
    assert [len(list(asp.models(limit))) for limit in (0, 1, 7)] == [0, 1, 7]
    first, second = asp.models(), asp.models()
    assert [next(first) for _ in range(3)] == [next(second) for _ in range(3)]


def test_a_stream_keeps_the_program_it_was_asked_of():
    asp = program("{x}.")
    models = asp.models()
    asp.load(":- x.")
    assert (len(list(models)), len(list(asp.models()))) == (2, 1)


def test_typing_a_stream_shows_its_models_and_keeps_them():
    models = program("1 {x; y} 1.").models()
    assert sorted(repr(models).splitlines()) == ["{x}", "{y}"]
    assert len(list(models)) == 2
    assert repr(program(":- not x. {y}. x :- y, not y.").models()) == "no models"
    assert repr(program("{ p(1..100) }.").models()).endswith("\n...")


def test_typing_an_endless_grounding_does_not_hang(monkeypatch):
    monkeypatch.setattr("pylogic.core.streams.PREVIEW_SECONDS", 0.05)
    models = program("n(0). n(X+1) :- n(X).").models(timeout=0.4)
    assert "still searching" in repr(models)
    with pytest.raises(SolveTimeout):
        next(models)


def test_a_search_that_a_preview_paused_goes_on(monkeypatch):
    monkeypatch.setattr("pylogic.core.streams.PREVIEW_SECONDS", 0)
    models = program("n(1..30000). last :- n(30000). #show last/0.").models()
    assert "still searching" in repr(models)
    assert texts(models) == ["{last}"]


def test_a_timeout_stops_the_grounding_and_never_reads_as_the_end():
    models = program("n(0). n(X+1) :- n(X).").models(timeout=0.2)
    for _ in range(2):
        with pytest.raises(SolveTimeout):
            next(models)
    assert texts(program("x.").models()) == ["{x}"]


def test_consulting_again_replaces(tmp_path):
    path = tmp_path / "a.lp"
    asp = program("z.")
    for text in ("x.", "y."):
        path.write_text(text)
        asp.consult(path)
    asp.load("old.", name="cell")
    asp.load("new.", name="cell")
    assert texts(asp.models()) == ["{new, y, z}"]


def test_a_file_includes_its_neighbours(tmp_path):
    (tmp_path / "a.lp").write_text('#include "b.lp". x.')
    (tmp_path / "b.lp").write_text("y.")
    asp = Asp()
    asp.consult(tmp_path / "a.lp")
    assert texts(asp.models()) == ["{x, y}"]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_file_as_editors_save_it(tmp_path, line_end):
    path = tmp_path / "é a.lp"
    lines = ["\ufeff% “quoted” 99999999999", '%* é %* é *% é *% p("é%").', "q(-2147483648)."]
    path.write_bytes(line_end.join(lines).encode())
    asp = Asp()
    asp.consult(path)
    assert texts(asp.models()) == ['{p("é%"), q(-2147483648)}']


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        (b"p(1).\np(.", 2, "syntax error"),
        (b"p(1).\np(2)\n\n", 2, "syntax error"),
        (b"\n\np(X) :- not q(X).", 3, "'X' is unsafe"),
        ("p.\np(“a”).".encode(), 2, "'“' can only stand in"),
        ("p.\np(é).".encode(), 2, "'é' can only stand in"),
        ('p.\np("é\\q").'.encode(), 2, "lexer error"),
        (b"p.\n\0:- p.", 2, "unexpected character"),
        (b"p.\np(2147483648).", 2, "32-bit"),
        (b"p.\np(0xFFFFFFFF).", 2, "32-bit"),
        (b'\n#include "missing.lp".', 2, "could not be opened"),
    ],
)
def test_an_error_names_file_and_line_and_changes_nothing(tmp_path, content, line, cause):
    path = tmp_path / "bad.lp"
    path.write_bytes(content)
    asp = program("x.\n\n\n")
    with pytest.raises(ProgramError, match=cause) as error:
        asp.consult(path)
    assert str(error.value).startswith(f"{path}:{line}:")
    assert texts(asp.models()) == ["{x}"]


def test_a_missing_file(tmp_path):
    with pytest.raises(ProgramError, match=r"cannot read .*missing\.lp"):
        Asp().consult(tmp_path / "missing.lp")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("p(a,0). p(f(X),N+1) :- p(X,N), N < 2000. #show. #show X : p(X,2000).", "too deeply"),
        ("{x; y}. :- #sum { 2000000000 : x; 1999999999 : y } > 2100000000.", "32-bit"),
        ("#script (python)\nimport os\nos._exit(3)\n#end.", "ended unexpectedly, with status 3"),
    ],
)
def test_python_outlives_clingo(text, cause):
    with pytest.raises(ProgramError, match=cause):
        list(program(text).models())
    assert texts(program("x.").models()) == ["{x}"]


def test_python_outlives_the_division_that_traps_on_some_processors():
    with suppress(ProgramError):
        list(program("p(-2147483648/-1).").models())
    assert texts(program("x.").models()) == ["{x}"]


def test_clingos_warnings_are_python_warnings_at_the_callers_line():
    asp = program("y.\nx :- typo.")
    with pytest.warns(UserWarning, match=r"(?s)<text 1>:2:6: info: .*typo") as caught:
        assert list(asp.models()) == [{Y}]
    assert caught[0].filename == __file__
    asp.add_facts("typo", [()])
    with warnings.catch_warnings(action="error"):
        assert texts(asp.models()) == ["{typo, x, y}"]


def test_a_script_serves_its_own_program_only():
    script = "#script (python)\ndef twice(x):\n    return [x, x]\n#end.\n"
    assert texts(program(script + "p(@twice(1)).").models()) == ["{p(1)}"]
    with pytest.warns(UserWarning, match="'twice' not found"):
        assert texts(program("p(@twice(1)).").models()) == ["{}"]


def test_facts_from_python_data():
    asp = program('#defined row/2. found :- row("New York", _).')
    asp.add_facts("n", range(2))
    asp.add_facts("row", [("New York", True), ["paris", (1, Term("f", (String("a"),)))]])
    assert texts(asp.models()) == [
        '{found, n(0), n(1), row("New York",true), row(paris,(1,f("a")))}'
    ]


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0")) | st.just('"). x. p("'))
def test_text_in_a_fact_stays_that_text(text):
    asp = Asp()
    asp.add_facts("p", [text])
    ((atom,),) = asp.models()
    assert (atom.name, atom.args) == ("p", (text,))


@pytest.mark.parametrize(
    ("name", "rows", "error"),
    [
        ("p", [2**31], ProgramError),
        ("p", ["a\0b"], ProgramError),
        ("p", [Term("x. y")], ProgramError),
        ("P", [1], ProgramError),
        ("not", [1], ProgramError),
        ("p", [1.5], TypeError),
        ("p", [None], TypeError),
        ("p", "abc", TypeError),
        ("p", {"a": 1}, TypeError),
        ("p", [(1, 2), (3,)], ValueError),
    ],
)
def test_facts_that_asp_cannot_hold_are_refused(name, rows, error):
    with pytest.raises(error):
        Asp().add_facts(name, rows)


def test_constants_override_the_program():
    asp = program(QUEENS, n=6)
    assert len(list(asp.models())) == 4
    asp.constants["n"] = 5
    assert len(list(asp.models())) == 10
    assert len(list(program(QUEENS).models())) == 2


def test_show_gives_each_projection_once():
    asp = program("{x; y; hidden(1..5)}. fact. -z :- x. #show hidden/1.")
    assert texts(asp.models(show=["x/0", "fact/0", "-z/0"])) == ["{-z, fact, x}", "{fact}"]
    assert texts(asp.models(show=["fact/0"])) == ["{fact}"]
    with pytest.raises(ProgramError, match=r"no predicate hidden/2; it has .*hidden/1"):
        next(asp.models(show=["hidden/2"]))
    with pytest.raises(ValueError, match="queen/2"):
        asp.models(show=["hidden"])


def test_assumptions():
    asp = program("{x; y}. p(1). #external e. #show x/0. #show y/0. #show e/0.")
    underivable = Term("p", (2,))
    assert texts(asp.models(assume={X: True, Y: False, underivable: False})) == ["{x}"]
    assert texts(asp.models(assume={X: True, Y: True, Term("e"): True})) == ["{e, x, y}"]
    assert texts(asp.models(assume={underivable: True})) == []
    assert texts(asp.models(assume={Term("p", (1,)): False})) == []
    with pytest.raises(ProgramError, match="no predicate typo/0"):
        next(asp.models(assume={Term("typo"): False}))


def test_the_optimum_and_all_optimal_models():
    asp = program("2 { p(1..4) }. { x }. #maximize { 5@2 : x }. #minimize { 1,N : p(N) }.")
    pairs = {frozenset({X, *(Term("p", (n,)) for n in c)}) for c in combinations(range(1, 5), 2)}
    model, cost, proven = asp.optimum()
    assert (model in pairs, cost, proven) == (True, (-5, 2), True)
    assert texts(asp.models(optimal=True, show=["x/0"])) == ["{x}"]
    assert set(asp.models(optimal=True)) == pairs
    assert len(list(asp.models())) == 22
    assert asp.optimum(assume={X: False}).cost == (0, 2)
    assert (asp.cautious(), asp.cautious(optimal=True)) == (set(), {X})


def test_an_optimum_cut_short_is_not_proven():
    asp = program(PIGEONS + "#minimize { 1 : not all }.")
    assert asp.optimum(timeout=1) == (set(), (1,), False)
    with pytest.raises(SolveTimeout):
        asp.optimum(timeout=0.1, assume={Term("all"): True})


def test_without_costs_any_model_is_optimal():
    assert program("{ p(1..100) }.").optimum()[1:] == ((), True)


def test_consequences():
    asp = program("1 {x; y} 1. z :- x. z :- y. {never}. :- never.")
    assert texts([asp.brave(), asp.cautious()]) == ["{x, y, z}", "{z}"]
    assert str(asp.cautious(assume={X: False})) == "{y, z}"


def test_consequences_cut_short_are_not_given():
    with pytest.raises(SolveTimeout):
        program(PIGEONS).brave(timeout=0.2)


def test_no_model_is_none():
    asp = program("x. :- x.")
    assert (asp.optimum(), asp.brave(), asp.cautious()) == (None, None, None)


def test_a_new_text_is_checked_only_with_those_that_it_can_clash_with(monkeypatch):
    asp, checked = program("#const n = 1."), []
    asp.load("p.")
    with pytest.raises(ProgramError, match="redefinition"):
        asp.load("#const n = 2.")
    monkeypatch.setattr(asp, "_check", lambda parts, _: checked.extend(part.text for part in parts))
    asp.load("q.")
    assert checked == ["#const n = 1.", "q."]
