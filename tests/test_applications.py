"""Rules inside an application, in both languages."""

import asyncio
import importlib.resources
import json
import runpy
import sqlite3
import subprocess
import sys
import threading
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, nullcontext
from datetime import date, datetime
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from pathlib import Path
from typing import Annotated
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener
from uuid import UUID

import pandas as pd
import psutil
import pytest
from pydantic import BaseModel, ConfigDict, Field, HttpUrl

from pylogic import Asp, ProgramError, Prolog, SolveTimeout

POLICY = Path(__file__).parents[1] / "examples/policy"
PIGEONS = "1 { in(P,1..29) } 1 :- P = 1..30. :- in(P,H), in(Q,H), P < Q."


@pytest.fixture(params=[Prolog, Asp], ids=["prolog", "asp"])
def engine(request):
    with request.param() as made:
        yield made


@pytest.fixture
def pl():
    with Prolog() as made:
        yield made


def rows(engine, name, into=None, **facts):
    if isinstance(engine, Prolog):
        return engine.rows(name, into, facts=facts or None)
    return next(engine.models(facts=facts)).rows(name, into)


@contextmanager
def meanwhile(work, threads=3):
    """Calls `work` over and over, and gives the set of its results."""
    results, stop = set(), threading.Event()

    def repeat():
        while not stop.is_set():
            results.add(work())

    with ThreadPoolExecutor(threads) as pool:
        running = [pool.submit(repeat) for _ in range(threads)]
        try:
            yield results
        finally:
            stop.set()
    for each in running:
        each.result()


# Replacing facts


def test_replacing_keeps_rules_and_other_arities(engine):
    engine.load(":- dynamic p/1. " * isinstance(engine, Prolog) + "p(X) :- q(X).")
    engine.add_facts("q", [9])
    engine.add_facts("p", [1, 2])
    engine.add_facts("p", [(1, 2)])
    engine.add_facts("p", [3], replace=True)
    assert sorted(rows(engine, "p")) == [(1, 2), (3,), (9,)]
    with pytest.raises(ValueError, match="row 2"):
        engine.add_facts("p", [4, None], replace=True)
    assert sorted(rows(engine, "p")) == [(1, 2), (3,), (9,)]
    engine.add_facts("p", [], replace=True)
    assert rows(engine, "p") == [(9,)]


def test_a_reader_sees_all_the_old_rows_or_all_the_new(engine):
    def replace(n):
        engine.add_facts("price", [(item, n % 2) for item in range(100)], replace=True)

    replace(0)
    engine.load("pair(A,B) :- price(0,A), price(_,B).")
    with meanwhile(lambda: frozenset(rows(engine, "pair"))) as seen:
        n = 0
        while (n := n + 1) < 150 or len(seen) < 2:
            replace(n)
            time.sleep(0.001)
    assert seen == {frozenset({(0, 0)}), frozenset({(1, 1)})}


def test_rows_are_not_doubled_by_an_index_that_another_thread_builds(pl):
    pl.add_facts("log", [], arity=2)
    count = "aggregate_all(count, ( between(0, 399, _I), ( log(_I, _) ; log(_, _I) ) ), N)"
    counts = set()
    with meanwhile(lambda: bool(pl.once("ignore(log(5, _)), ignore(log(_, 5))"))):
        for _ in range(150):
            pl.add_facts("log", [(n, n) for n in range(400)])
            counts.add(pl.once(count)["N"])
            pl.add_facts("log", [], replace=True)
    assert counts == {800}


def test_the_first_queries_may_come_from_several_threads():
    with ThreadPoolExecutor(4) as pool:
        for _ in range(20):
            with Prolog() as pl:
                asked = [pool.submit(pl.once, "p(X)", 10, facts={"p": [n]}) for n in range(4)]
                assert [each.result()["X"] for each in asked] == [0, 1, 2, 3]


def test_a_questions_facts_are_not_doubled_by_another_questions(pl):
    facts = {"role": [(n, "mine") for n in range(60)]}
    goal = "aggregate_all(count, role(_, mine), N), role(3, _)"
    with meanwhile(lambda: pl.once(goal, facts=facts)["N"]) as counts:
        counts.update(pl.once(goal, facts=facts)["N"] for _ in range(500))
    assert counts == {60}


def test_an_open_stream_keeps_the_old_rows_and_leaves_no_trace(pl):
    pl.load(":- table total/1. total(T) :- aggregate_all(sum(X), p(X), T).")
    pl.add_facts("p", [1, 2])
    seen = []
    for n, answer in enumerate(pl.query("between(1, 3, _), findall(_X, p(_X), L)"), 10):
        pl.add_facts("p", [n], replace=True)
        seen.append((answer["L"], pl.once("total(T)")["T"]))
    assert seen == [([1, 2], 10), ([1, 2], 11), ([1, 2], 12)]
    assert pl.query("clause(p(X), Body)").all() == [{"X": 12, "Body": "true"}]


# Facts for one question


def test_facts_hold_for_one_question_alone(engine):
    engine.add_facts("role", [("root", "admin")])
    engine.load(":- table admin/1. " * isinstance(engine, Prolog) + "admin(U) :- role(U, admin).")

    def admins():
        me = f"u{threading.get_ident()}"
        return sorted(rows(engine, "admin", role=[(me, "admin")])) == [("root",), (me,)]

    with meanwhile(admins) as right:
        assert {tuple(rows(engine, "admin")) for _ in range(60)} == {(("root",),)}
    assert right == {True}


def test_an_open_stream_keeps_its_facts_to_itself(pl):
    pl.load(":- dynamic role/1, log/1.")
    seen = []
    for answer in pl.query("role(X), assertz(log(X))", facts={"role": ["a", "b"]}):
        seen.append((answer["X"], pl.once("role(_)"), pl.once("role(Y)", facts={"role": ["c"]})))
    assert seen == [("a", None, {"Y": "c"}), ("b", None, {"Y": "c"})]
    with pytest.raises(SolveTimeout):
        pl.once("assertz(log(c)), repeat, fail", timeout=0.1, facts={"role": ["d"]})
    assert (pl.rows("role"), pl.rows("log")) == ([], [("a",), ("b",), ("c",)])


@pytest.mark.parametrize(
    "goal",
    [
        "concurrent_forall(member(_X, [eve, eve]), banned(_X), [threads(2)])",
        "thread_create(banned(eve), _T), thread_join(_T)",
        "engine_create(yes, banned(eve), _E), engine_next(_E, yes)",
        "retractall(banned(_)), banned(eve)",
    ],
)
def test_all_of_a_question_sees_its_facts(pl, goal):
    assert pl.once(goal, facts={"banned": ["eve"]}) == {}
    assert pl.once("clause(banned(_), _)") is None


def test_another_query_cannot_retract_a_questions_facts(pl):
    pl.add_facts("banned", ["bob"])
    stream = pl.query("repeat, findall(_X, banned(_X), L)", facts={"banned": ["eve"]})
    assert next(stream) == {"L": ["bob", "eve"]}
    pl.add_facts("banned", ["cy"])
    assert pl.once("retractall(banned(_))") == {}
    assert next(stream) == {"L": ["eve"]}


def test_a_question_with_facts_outlasts_replacements(pl):
    pl.add_facts("p", [(key, 0) for key in range(1000)])
    stream = pl.query("repeat, p(999, A), p(own, B)", facts={"p": [("own", 0)]})
    for n in range(1, 4):
        assert next(stream) == {"A": 0, "B": 0}
        pl.add_facts("p", [(key, n) for key in range(1000)], replace=True)


def test_every_question_of_prolog_takes_facts(pl):
    goal, facts = "top(N), X in 1..N", {"top": [2], "banned": []}
    assert pl.once(r"\+ banned(eve, _)", facts=facts) == {}
    assert len(pl.label(goal, "[X]", facts=facts).all()) == 2
    assert pl.optimum(goal, "[X]", maximize="X", facts=facts).cost == (-2,)
    assert len(pl.search_tree(goal, "[X]", facts=facts).solutions) == 2
    assert pl.trace("top(N)", facts=facts).answer == {"N": 2}
    assert str(pl.why("top(N)", facts=facts)).endswith("top(2)  % asserted")
    assert pl.why_not("top(2)", facts=facts) is None
    assert "2" in str(pl.propagate(goal, "[X]", facts=facts))
    assert pl.once("top(_)") is None


def test_every_question_of_asp_takes_facts():
    asp, facts = Asp(), {"top": [2]}
    asp.load("#defined top/1. { a }. b :- top(2). :- a, b. #show a/0. #show b/0.")
    assert asp.brave(facts=facts) == asp.cautious(facts=facts) == {"b"}
    assert asp.optimum(facts=facts).model == {"b"}
    assert asp.core({"a": True}, facts=facts) == {"a": True}
    assert all([asp.why("b", facts=facts), asp.why_not("a", facts=facts)])
    assert asp.why_unsat({"a": True}, facts=facts)
    assert "top(2)" in asp.ground_program(facts=facts)
    with asp.incremental(facts=facts) as run:
        assert run.brave() == {"b"}
        with pytest.raises(ProgramError, match="#external"):
            run.brave(facts=facts)
    assert asp.brave() == {"a"}


# asyncio


def test_async_for(engine):
    engine.add_facts("p", [1, 2, 3])
    if isinstance(engine, Asp):
        engine.load("{ q(X) : p(X) } = 1.")

    async def main():
        async with engine.models() if isinstance(engine, Asp) else engine.query("p(X)") as stream:
            return [await anext(stream), *[each async for each in stream]], await anext(stream, 0)

    answers, after = asyncio.run(main())
    assert (len(set(map(str, answers))), after) == (3, 0)


def test_cancelling_stops_the_search_and_the_loop_runs_meanwhile(engine):
    if isinstance(engine, Asp):
        engine.load(PIGEONS)
    stream = engine.models() if isinstance(engine, Asp) else engine.query("repeat, fail")

    async def main():
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(anext(stream), 0.3)
        with pytest.raises(ProgramError, match="interrupted"):
            await anext(stream)

    def seconds():
        children = psutil.Process().children(recursive=True)
        return sum(sum(it.cpu_times()[:2]) for it in children)

    asyncio.run(main())
    before = seconds()
    time.sleep(0.3)
    assert seconds() - before < 0.15


# Tables in and out


class Size(Enum):
    SMALL = "s"


class Order(BaseModel):
    model_config = ConfigDict(use_enum_values=True)

    key: UUID = Field(alias="orderId")
    total: Decimal
    count: Annotated[int, Field(gt=0)] | None
    page: HttpUrl
    size: Size
    due: date


def test_pydantic_models_come_back_equal(engine):
    total = "19.90" if isinstance(engine, Prolog) else "1E+3"
    given = {"page": "https://example.org/a", "size": "s", "due": "2030-01-02"}
    order = Order(orderId=UUID(int=7), total=total, count=None, **given)
    engine.add_facts("order", [order])
    assert rows(engine, "order", Order) == [order]
    engine.load("bad(A,B,0,D,E,F) :- order(A,B,_,D,E,F).")
    with pytest.raises(ValueError, match=r"(?s)row 1.*greater than 0"):
        rows(engine, "bad", Order)


def test_decimals_are_exact_and_bindings_match_facts(pl):
    pl.add_facts("cost", [(UUID(int=1), Decimal("0.1")), (UUID(int=2), Decimal("0.20"))])
    assert pl.once("aggregate_all(sum(_C), cost(_, _C), S)") == {"S": Fraction(3, 10)}
    assert pl.once("cost(K, C)", K=UUID(int=2), C=Decimal("0.2"))["K"] == UUID(int=2)
    with pytest.raises(TypeError, match="smaller unit"):
        Asp().add_facts("cost", [Decimal("0.1")])
    with pytest.raises(ValueError, match="4,000 digits"):
        pl.add_facts("cost", [Decimal("1e999999999")])


def test_missing_values(engine):
    frame = pd.DataFrame({"who": ["a", None], "age": [None, 3]})
    with pytest.raises(ValueError, match="missing="):
        engine.add_facts("p", frame, missing={"who": "x"})
    with pytest.raises(ValueError, match="'Age', which is not a column"):
        engine.add_facts("p", frame, missing={"Age": 0})
    engine.add_facts("p", frame, missing={"who": "x", "age": -1})
    assert repr(rows(engine, "p")) == "[('a', -1), ('x', 3)]"
    with closing(sqlite3.connect(":memory:")) as database:
        cursor = database.execute("SELECT 1, NULL")
        assert rows(engine, "q", q={"rows": cursor, "missing": None}) == [(1, "none")]


def test_prolog_answers_as_a_frame(pl):
    pl.add_facts("p", [(date(2030, 1, 2), datetime(2030, 1, 2, 3), True, 2**53 + 1)])
    frame = pl.query("p(Day, At, Flag, Big) ; Big = 0.5, p(Day, At, Flag, _)").frame()
    assert frame.iloc[0].tolist() == [date(2030, 1, 2), datetime(2030, 1, 2, 3), True, 2**53 + 1]
    assert (frame.At.dtype.kind, frame.Flag.dtype.kind) == ("M", "b")
    assert list(pl.query("p(B, A, _C, N)", N=0).frame().columns) == ["B", "A", "N"]
    assert str(pl.query("dif(X, a)").frame()["where"][0][0]) == "dif(X,a)"


def test_models_as_a_frame():
    asp = Asp()
    asp.add_facts("day", [date(2030, 1, 2)])
    asp.load("{ -on(D,1) } :- day(D). #show -on/2.")
    assert asp.models().frame().values.tolist() == [
        [1, None, None, None],
        [2, "-on", date(2030, 1, 2), 1],
    ]
    asp.load(":- day(_).")
    assert list(asp.models(show="day/1").frame().columns) == ["model", "predicate", "arg1"]


def test_a_repr_shows_every_variable(pl):
    assert repr(pl.once("P is N * 2, _ = Free", N=5)) == "{P = 10, N = 5, Free = _}"
    assert str(pl.once("P is N * 2", N=5)) == "P = 10"


# Rules in a package


def test_rules_in_a_zipped_package(engine, tmp_path, monkeypatch):
    is_asp, name = isinstance(engine, Asp), f"rules_{type(engine).__name__}"
    with zipfile.ZipFile(tmp_path / "rules.zip", "w") as archive:
        archive.writestr(f"{name}/__init__.py", "")
        archive.writestr(f"{name}/more/p.pl", "p(1).")
        archive.writestr(f"{name}/main", '#include "more/p.pl".' if is_asp else ":- [more/p].")
    monkeypatch.syspath_prepend(tmp_path / "rules.zip")
    for _ in range(2):
        engine.consult(importlib.resources.files(name) / "main")
    assert rows(engine, "p") == [(1,)]
    with pytest.raises(ProgramError, match="absent"):
        engine.consult(importlib.resources.files(name) / "absent")


@pytest.mark.parametrize("how", ["use_module", "ensure_loaded", "consult", "include"])
def test_consulting_again_picks_up_what_it_loads(pl, tmp_path, how):
    def write(clauses):
        (tmp_path / "inner.pl").write_text(
            ":- module(inner, [p/1]). " * (how == "use_module") + clauses
        )

    (tmp_path / "main.pl").write_text(":- use_module(middle).")
    (tmp_path / "middle.pl").write_text(f":- module(middle, [q/1]). :- {how}(inner). q(X) :- p(X).")
    for n in range(3):
        write(f"p({n}).")
        pl.consult(tmp_path / "main.pl")
        assert pl.rows("q") == [(n,)]
    write("p(7). p(8.")
    with pytest.raises(ProgramError, match="inner"):
        pl.consult(tmp_path / "main.pl")
    assert pl.rows("q") == [(2,)]


# plunit under pytest

SUITE = """:- begin_tests(sums).
test(inc, X == 2) :- inc(1, X).
test(inc, X == 4) :- inc(2, X).
test(later, blocked(soon)) :- fail.
test(never, condition(fail)) :- fail.
test(raises) :- throw(oops).
test(each, forall(member(X, [1, 2]))) :- X < 2.
test(no_start, setup(fail)) :- true.
:- end_tests(sums).
"""


def test_pytest_runs_each_plunit_test(tmp_path):
    (tmp_path / "sums.pl").write_text("inc(X, Y) :- Y is X + 1.")
    (tmp_path / "sums.plt").write_text(SUITE)
    (tmp_path / "broken.plt").write_text(":- begin_tests(a).\ntest(a :- .")
    (tmp_path / "graph.plt").write_text("plot sin(x)")
    command = [sys.executable, "-m", "pytest", "-rA", "--continue-on-collection-errors"]
    output = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert "4 failed, 1 passed, 2 skipped, 1 error" in output
    for part in "PASSED sums.plt::sums:inc@2", "sums.plt:3", "Expected: 4", "broken.plt:2", "oops":
        assert part in output


def test_the_plugin_loads_no_more_of_pylogic():
    code = "import sys, pylogic.pytest_plugin; print([m for m in sys.modules if 'pylogic.' in m])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == (
        "['pylogic.pytest_plugin']"
    )


# The example


def test_no_request_gets_a_wrong_answer_while_facts_and_rules_are_replaced(tmp_path):
    """Every version gives the same verdicts, but a mixture of two, or half of one, does not."""
    service, rules = runpy.run_path(str(POLICY / "service.py")), tmp_path / "policy.pl"
    text = (POLICY / "policy.pl").read_text()
    renamed = text.replace("permits", "grants").replace("is_published", "is_out")
    broken = text.replace("    \\+ role(User, suspended).", "    true.\noops(.")
    rules.write_text(text)
    database = sqlite3.connect(tmp_path / "db")
    database.executescript(service["SAMPLE"])
    server = service["server"](service["Policy"](tmp_path / "db", rules), 0)
    server.RequestHandlerClass.log_message = lambda *_: None
    threading.Thread(target=server.serve_forever, args=[0.01]).start()
    url, opener = f"http://127.0.0.1:{server.server_port}", build_opener(ProxyHandler({}))

    def verdicts():
        asked = "root write diary", "eve read diary", "bob read plan", "bob write plan"
        query = "{}/allowed?user={}&action={}&document={}"
        replies = (opener.open(query.format(url, *each.split())) for each in asked)
        return tuple(json.load(reply)["allowed"] for reply in replies)

    with closing(database), server:
        try:
            with meanwhile(verdicts) as seen:
                for n in range(45):
                    rules.write_text([renamed, broken, text][n % 3])
                    with database:
                        database.execute("INSERT INTO document VALUES (?, 'zoe', NULL)", [f"d{n}"])
                    with pytest.raises(HTTPError) if n % 3 == 1 else nullcontext():
                        opener.open(f"{url}/reload", b"").close()
            assert seen == {(True, False, True, False)}
            assert json.load(opener.open(f"{url}/allowed?user=zoe&action=x&document=d44"))[
                "allowed"
            ]
        finally:
            server.shutdown()
