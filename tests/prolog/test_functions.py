import enum
import gc
import itertools
import pickle
import signal
import traceback
import weakref
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import date, timedelta

import pytest

import pylogic
from pylogic import ProgramError, SolveTimeout, Term

Colour = enum.Enum("Colour", "RED GREEN")


@dataclass
class Thing:
    size: int = 0


def column(pl, goal, **bindings):
    return [answer["X"] for answer in pl.query(goal, **bindings)]


@pytest.fixture
def closed(pl):
    """Gives `pl` an endless generator, and lists those that were closed."""
    closed = []

    @pl.predicate
    def upwards(start):
        try:
            yield from itertools.count(start)
        finally:
            closed.append(start)

    return closed


def test_the_last_argument_is_the_result(pl):
    @pl.predicate
    def scaled(number, factor=2):
        return number * factor

    @pl.predicate
    def parts(term):
        yield from term.args
        yield None

    assert scaled(1) == 2
    assert column(pl, "scaled(4, X) ; scaled(4, 3, X) ; scaled(4, 9), X = no") == [8, 12]
    assert column(pl, "parts(f([1], g(b)), X)") == [[1], Term("g", ("b",)), "none"]
    assert pl.once("thread_create(scaled(1, 2), _T), thread_join(_T, X)") == {"X": "true"}
    with pytest.raises(ProgramError, match="Unknown procedure: scaled/2"):
        pylogic.Prolog().once("scaled(1, _)")


def test_annotations_and_dates(pl):
    @pl.predicate
    def later(day, colour: Colour, twice: bool):
        return day + timedelta(colour.value * (1 + twice))

    assert pl.once("later(date(2025,2,27), green, false, date(2025,3,1))")


@pytest.mark.parametrize("goal", ["broken(0, _)", "halting(X), X > 1"])
def test_an_exception_is_the_cause(pl, goal):
    @pl.predicate
    def broken(number):
        return 1 / number

    @pl.predicate
    def halting():
        yield 1
        yield broken(0)

    stream = pl.query(goal)
    for _ in range(2):
        with pytest.raises(ProgramError, match=r"(?s)/\d.*ZeroDivisionError.*by zero") as raised:
            next(stream)
        assert traceback.extract_tb(raised.value.__cause__.__traceback__)[-1].name == "broken"
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)
    caught = pl.once(f"catch(({goal}), error(python_error(Type, E), _), true)")
    assert (caught["Type"], type(caught["E"])) == ("ZeroDivisionError", ZeroDivisionError)


def test_a_generator_is_closed_with_its_choice_point(pl, closed):
    assert pl.once("upwards(1, X), X > 2, !") == {"X": 3}
    with pytest.raises(ProgramError, match="oops"):
        pl.once("upwards(2, _), throw(oops)")
    next(pl.query("upwards(3, _)"))
    with pytest.raises(SolveTimeout):
        pl.once("catch(upwards(4, never), _, true)", timeout=0.03)
    assert closed == [1, 2, 3, 4]


def test_ctrl_c_is_not_the_programs_to_catch(pl, closed):
    @pl.predicate
    def waiting():
        signal.raise_signal(signal.SIGINT)

    with pytest.raises(KeyboardInterrupt):
        pl.once("upwards(1, _), catch(waiting(_), _, true)")
    assert closed == [1]


def test_nor_is_an_exit(pl):
    @pl.predicate
    def leaving():
        raise SystemExit(3)

    with pytest.raises(SystemExit, match="3"):
        pl.once("catch(leaving(_), _, true)")


def test_a_function_may_ask_queries(pl):
    other = pylogic.Prolog()
    other.load("base(1).")
    pl.once("set_prolog_flag(occurs_check, error)")

    @pl.predicate
    def factorial(n):
        if n == 0:
            with ThreadPoolExecutor(1) as thread:
                return thread.submit(other.once, "base(X)").result()["X"]
        assert pylogic.Prolog().once("_X = f(_X)")
        return pl.once("factorial(M, F), X is N * F", M=n - 1, N=n)["X"]

    assert column(pl, "factorial(4, X)") == [24]


def test_a_timeout_stops_the_queries_of_a_function(pl):
    @pl.predicate
    def asking():
        return pl.once("repeat, fail")

    with pytest.raises(SolveTimeout):
        pl.once("catch(asking(_), _, true)", timeout=0.03)


def test_defining_again_replaces_every_arity_and_table(pl):
    pl.load(":- table t/1.  t(X) :- f(X).")
    for value in (1, 2):

        @pl.predicate
        def f(result=value):
            return result

        assert column(pl, "t(X)") == [value]

    @pl.predicate
    def f(a, b):  # noqa: F811
        return a + b

    assert column(pl, "f(1, 2, X)") == [3]
    with pytest.raises(ProgramError, match="Unknown procedure"):
        pl.once("f(_)")


def test_what_cannot_be_a_predicate(pl):
    def many(*values): ...
    async def awaited(): ...
    def atom_length(text): ...

    for function in (many, awaited, lambda: 1, 3):
        with pytest.raises(TypeError):
            pl.predicate(function)
    with pytest.raises(ProgramError, match="No permission"):
        pl.predicate(atom_length)


@pytest.mark.parametrize(
    "value",
    [object(), Thing(), b"x", iter([1]), len, Thing, 1j, date(2025, 3, 1), Colour.RED],
    ids=lambda value: type(value).__name__,
)
def test_any_object_comes_back_as_itself(pl, value):
    @pl.predicate
    def same(it):
        return it

    answer = pl.once("same(X, Y), X == Y, X == Z, T = f([Y])", X=value, Z=value)
    assert answer["X"] is answer["Y"] is answer["T"].args[0][0] is value
    assert str(answer).startswith("Y = ")


def test_an_object_is_held_for_as_long_as_prolog_needs_it(pl):
    things = [Thing(1), Thing(2)]
    passing, stored = map(weakref.ref, things)
    pl.once("assertz(kept(X))", X=things[1])
    pl.once("Y = X", X=things[0])
    del things
    gc.collect()
    assert passing() is None
    assert pl.once("retract(kept(X))")["X"] is stored() is not None
    gc.collect()
    assert stored() is None


def test_a_function_that_refers_to_its_prolog_does_not_keep_it():
    def make():
        prolog = pylogic.Prolog()

        @prolog.predicate
        def f():
            yield prolog.once("true") and 1

        prolog.stream = prolog.query("f(_)")
        next(prolog.stream)
        return weakref.ref(prolog._database)

    session = make()
    gc.collect()
    assert session() is None
