import gc
import io
import pickle
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest

import pylogic
from pylogic import Handle, ProgramError, SolveTimeout, String, Term


def numbers(stream, count):
    return [answer["X"] for answer in islice(stream, count)]


def test_nothing_runs_before_it_is_asked_for(pl, capsys):
    pl.query("writeln(never)").close()
    stream = pl.query("between(1, inf, X), write(X)")
    assert capsys.readouterr().out == ""
    assert numbers(stream, 2) == [1, 2]
    stream.close()
    assert capsys.readouterr().out == "12"
    assert list(stream) == []


def test_streams_nest_and_interleave(pl):
    pairs = [
        (a["X"], b["Y"])
        for a in pl.query("between(1, 2, X)")
        for b in pl.query("between(X, 2, Y)", X=a["X"])
    ]
    assert pairs == [(1, 1), (1, 2), (2, 2)]
    low, high = pl.query("between(1, inf, X)"), pl.query("between(7, inf, X)")
    assert [numbers(stream, 1)[0] for stream in (low, high, low, high)] == [1, 7, 2, 8]


def test_threads_share_a_stream_and_any_of_them_may_close_it(pl):
    stream = pl.query("between(1, inf, X)")
    with ThreadPoolExecutor(4) as threads:
        shares = list(threads.map(numbers, [stream] * 4, [50] * 4))
        threads.submit(stream.close).result()
    assert sorted(number for share in shares for number in share) == list(range(1, 201))
    assert list(stream) == []


def test_closing_stops_a_search_in_another_thread(pl):
    pl.load(":- dynamic searching/0.")
    stream = pl.query("assertz(searching), repeat, fail")
    with ThreadPoolExecutor(1) as thread:
        searching = thread.submit(next, stream)
        pl.once("repeat, searching", timeout=60)
        stream.close()
        with pytest.raises(ProgramError, match="closed by another thread"):
            searching.result()


def test_dropped_streams_free_their_thread_and_run_their_cleanup(pl, capsys):
    for _ in range(20):
        pl.query("true")
        next(pl.query("setup_call_cleanup(true, between(1, inf, X), write(.))"))
    assert next(pl.query("thread_self(T)")) == {"T": "main"}
    assert capsys.readouterr().out == "." * 20


def test_the_collector_may_free_a_stream_in_the_middle_of_another(python):
    python("""
        import gc, pylogic
        pl = pylogic.Prolog()
        gc.set_threshold(1)
        for _ in range(50):
            cycle = [pl.query("between(1, 9, X)")]
            cycle.append(cycle)
            next(cycle[0])
            assert len(pl.once("findall([_N, f(_N)], between(1, 50, _N), L)")["L"]) == 50
    """)


def test_a_stream_keeps_its_program_alive():
    prolog = pylogic.Prolog()
    prolog.load("p(1). q(X) :- p(X).")
    stream = prolog.query("q(X)")
    del prolog
    assert list(stream) == [{"X": 1}]


def test_a_stream_that_timed_out_never_looks_complete(pl):
    stream = pl.query("between(1, inf, X)", timeout=0.02)
    for _ in range(2):
        with pytest.raises(SolveTimeout):
            list(stream)


def test_time_that_the_caller_spends_does_not_count(pl):
    stream = pl.query("member(X, [1, 2])", timeout=0.4)
    next(stream)
    time.sleep(0.45)
    assert list(stream) == [{"X": 2}]


def test_a_negative_timeout_is_refused(pl):
    with pytest.raises(ValueError, match="timeout"):
        pl.query("true", timeout=-1)


@pytest.mark.parametrize(
    ("goal", "message"),
    [
        ("missing(1)", r"^Unknown procedure: missing/1"),
        ("X is foo + 1", "is not a function"),
        ("atom_length(f(x), _)", "Type error"),
        ("throw(oops)", "Unhandled exception: oops"),
        ("set_prolog_flag(stack_limit, 2_000_000), numlist(1, 999_999, L)", "Stack limit"),
        ("halt", r"called halt\(0\)"),
        ("catch(halt(3), _, true)", r"called halt\(3\)"),
        ("abort", "Aborted"),
        ("atom_codes(X, [0xD800])", "UnicodeDecodeError|Cannot represent|Type error"),
        ("p(", "Syntax error"),
        ("", "empty"),
        ("X = 1. Y = 2", "join goals with a comma"),
    ],
)
def test_an_error_has_prologs_message_and_the_next_query_works(pl, goal, message):
    with pytest.raises(ProgramError, match=message) as caught:
        pl.once(goal)
    assert caught.value.__context__ is None
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)
    assert pl.once("X = 1") == {"X": 1}


@pytest.mark.parametrize(
    ("goal", "term"),
    [
        ("throw(oops(3))", Term("oops", (3,))),
        ('throw(["text", 1.5])', [String("text"), 1.5]),
        ("halt(4)", Term("unwind", (Term("halt", (4,)),))),
    ],
)
def test_an_error_has_what_was_thrown(pl, goal, term):
    stream = pl.query(goal)
    for _ in range(2):
        with pytest.raises(ProgramError) as caught:
            next(stream)
        assert caught.value.term == pickle.loads(pickle.dumps(caught.value)).term == term


def test_a_load_error_has_what_was_thrown(pl):
    with pytest.raises(ProgramError) as caught:
        pl.load(":- initialization(missing).")
    assert str(caught.value.term.args[0]) == "existence_error(procedure,missing/0)"


def test_an_error_that_holds_a_stream_still_pickles(pl):
    with pytest.raises(ProgramError) as caught:
        pl.once("current_output(S), X in 1..3, throw(at(S, X))")
    assert isinstance(caught.value.term.args[0], Handle)
    assert pickle.loads(pickle.dumps(caught.value)).term is None


@pytest.mark.parametrize("goal", ["X = 1.", "?- X = 1.\n", "X = 1 % note", "X = 1. % note"])
def test_a_goal_may_be_typed_as_at_the_toplevel(pl, goal):
    assert pl.once(goal) == {"X": 1}


def test_a_misspelt_binding_is_refused(pl):
    with pytest.raises(ProgramError, match="no variable Nmae"):
        pl.query("atom(Name)", Nmae="a")


def test_goal_texts_are_not_kept(pl):
    def kept():
        return pl.once(
            "predicate_property(janus:py_call_cache(_,_,_,_,_,_,_,_), number_of_clauses(N))"
        )

    pl.once("X = 0")
    kept()
    before = kept()
    for number in range(20):
        pl.once(f"X = {number}")
    assert kept() == before


def test_output_goes_to_pythons_streams(pl, capsys):
    pl.once("writeln(hi), format(user_output, 'é~n', []), format(user_error, 'oh', [])")
    assert capsys.readouterr() == ("hi\né\n", "oh")


def test_output_survives_being_closed(pl, capsys):
    pl.once("close(user_output)")
    pl.once("write(hi)")
    assert capsys.readouterr().out == "hi"


def test_an_error_from_sys_stdout_reaches_the_caller(pl, monkeypatch):
    closed = io.StringIO()
    closed.close()
    monkeypatch.setattr(sys, "stdout", closed)
    with pytest.raises(ValueError, match="closed file"):
        pl.once("repeat, writeln(x), fail")


def test_answers_leave_nothing_behind_in_python(pl):
    def ask():
        return [pl.once('X = f(N, [a|_]), Y = "text"', N=number) for number in range(500)][-1]

    ask()
    gc.collect()
    before = sys.getallocatedblocks()
    ask()
    gc.collect()
    assert sys.getallocatedblocks() - before < 250


def test_facts_that_are_fetched_ahead_are_the_same(pl):
    expected = list(range(1, 1000))
    pl.add_facts("fact", expected)
    stream = pl.query("fact(X)")
    first = numbers(stream, 500)
    pl.once("retractall(fact(_)), assertz(fact(0))")
    assert first + numbers(stream, 999) == expected


@pytest.mark.parametrize("goal", ["rule(X)", "member(X, [])", "between(1, inf, X), write(.)"])
def test_nothing_with_an_effect_is_fetched_ahead(pl, goal, capsys):
    pl.load("rule(X) :- between(1, inf, X), write(.).  member(X, _) :- rule(X).")
    assert len(numbers(pl.query(goal), 500)) == len(capsys.readouterr().out) == 500


@pytest.mark.parametrize("count", [0, 1, 2, 2000])
def test_all_gives_the_remaining_answers(pl, count):
    goal, expected = f"between(1, {count}, X), X > 0", [{"X": n} for n in range(1, count + 1)]
    assert pl.query(goal).all() == expected
    stream = pl.query(goal)
    first = list(islice(stream, 1))
    repr(stream)
    assert (first + stream.all(), stream.all(), list(stream)) == (expected, [], [])


@pytest.mark.parametrize(
    ("goal", "error"), [("repeat", SolveTimeout), ("true ; foo", ProgramError)]
)
def test_all_never_gives_only_some(pl, goal, error):
    stream = pl.query(goal, timeout=0.05 if error is SolveTimeout else None)
    for _ in range(2):
        with pytest.raises(error):
            stream.all()


def test_a_subprocess_writes_in_order_with_the_program(pl, capsys):
    pl.once("writeln(a), shell('echo b'), writeln(c)")
    pl.once("shell('echo d')")
    assert capsys.readouterr().out == "a\nb\nc\nd\n"


def test_output_and_errors_stay_in_order(pl, monkeypatch):
    monkeypatch.setattr(sys, "stdout", both := io.StringIO())
    monkeypatch.setattr(sys, "stderr", both)
    pl.once("forall(between(1, 200, _), (write(a), write(user_error, b)))")
    assert both.getvalue() == "ab" * 200


def test_closing_the_current_streams_brings_back_the_callers(pl, monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.StringIO("a.\nb.\n"))
    pl.once("open_string(x, _I), set_input(_I), close(_I), read(_A), seen, read(_B), write(_A-_B)")
    pl.once("open_null_stream(_O), set_output(_O), close(_O), write(c)")
    pl.once("close(user_error), write(user_error, d)")
    assert capsys.readouterr() == ("a-bc", "d")
