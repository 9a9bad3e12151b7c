import itertools
import traceback
from datetime import date, timedelta
from enum import Enum

import pytest

from pylogic import Asp, ProgramError, SolveTimeout, String, Term
from tests.asp.programs import ENDLESS, program, texts

Day = Enum("Day", "MON TUE")


def twice(number):
    return 2 * number


def test_a_closure_runs_in_this_process_for_this_program_only():
    asp, seen = program('p(@note(1, a, "a", f(b), (1,2))).'), []

    @asp.function
    def note(*arguments):
        seen.append(arguments)
        return len(seen)

    assert texts(asp.models()) == ["{p(1)}"]
    assert seen == [(1, "a", String("a"), Term("f", ("b",)), Term("", (1, 2)))]
    assert note() == 2
    with pytest.warns(UserWarning, match="'note' not found"):
        assert texts(program("p(@note(1)).").models()) == ["{}"]


@pytest.mark.parametrize(
    ("result", "model"),
    [
        ([1, 2], "{p(1), p(2)}"),
        (iter("ab"), "{p(a), p(b)}"),
        (range(0), "{}"),
        ((1, "b"), "{p((1,b))}"),
        ('é"). x. p("', '{p("é\\"). x. p(\\"")}'),
        (-(2**31), "{p(-2147483648)}"),
        (Term("-", ("a",)), "{p(-a)}"),
        (True, "{p(true)}"),
    ],
)
def test_results(result, model):
    asp = program("p(@value()).")

    @asp.function
    def value():
        return result

    assert texts(asp.models()) == [model]


def test_records_values_go_both_ways():
    asp = program("due(@later(D,T)) :- start(D,T). #show due/1.")
    asp.add_facts("start", [(Day.TUE, date(2024, 2, 28))])

    @asp.function
    def later(day: Day, start):
        return start + timedelta(day.value)

    assert next(asp.models()).rows("due") == [(date(2024, 3, 1),)]


def test_every_kind_of_question_has_them():
    asp = program("{ p(@twice(1..2)) }. :- not p(_). :- p(2), p(4). #minimize { X : p(X) }.")
    asp.function(twice)
    both = {Term("p", (2,)): True, Term("p", (4,)): True}
    assert texts([asp.optimum().model, asp.brave(), asp.cautious()]) == [
        "{p(2), p(4)}",
        "{p(2)}",
        "{}",
    ]
    assert asp.core(both) == both


@pytest.mark.parametrize(
    "main",
    [
        "",
        "def main(c): c.ground(); c.solve()",
        "import sys\ndef main(c): c.ground(context=sys.modules[__name__]); c.solve()",
    ],
)
def test_beside_a_script_whose_namesake_it_overrides(main):
    script = f"def same(x): return x\ndef twice(x): return x\n{main}"
    asp = program(f"#script (python)\n{script}\n#end. p(@same(@twice(2))).")
    asp.function(twice)
    assert texts(asp.models()) == ["{p(4)}"]


@pytest.mark.parametrize("error", [KeyError("k"), StopIteration(), SolveTimeout("inner")])
def test_an_exception_is_the_cause(error):
    asp = program("p(@fail(1)).")

    @asp.function
    def fail(_):
        raise error

    with pytest.raises(ProgramError, match=rf"@fail\(1\): {type(error).__name__}") as caught:
        asp.optimum()
    assert caught.value.__cause__ is error
    assert traceback.extract_tb(error.__traceback__)[-1].name == "fail"


@pytest.mark.parametrize("result", [None, 1.5, 2**31, {"a": 1}, [object()]])
def test_a_result_that_asp_cannot_hold(result):
    asp = program("p(@value()).")

    @asp.function
    def value():
        return result

    with pytest.raises(ProgramError, match=r"@value\(\)"):
        asp.brave()


def test_time_runs_out_in_endless_calls_and_endless_values():
    def count():
        return itertools.count()

    for text in ENDLESS + "p(@twice(X)) :- n(X).", "p(@count()).":
        asp = program(text)
        asp.function(twice)
        asp.function(count)
        with pytest.raises(SolveTimeout):
            asp.brave(timeout=0.1)


def test_ctrl_c_in_a_function_stays_ctrl_c():
    asp = program("p(@stop()).")

    @asp.function
    def stop():
        raise KeyboardInterrupt

    models = asp.models()
    with pytest.raises(KeyboardInterrupt):
        next(models)
    with pytest.raises(ProgramError, match="interrupted"):
        next(models)


def test_a_function_may_ask_another_search_but_not_its_own():
    asp = program("p(@subsets(3)).")

    @asp.function
    def subsets(size):
        return len(list(program("{ x(1..n) }.", n=size).models()))

    kept = asp.models()

    @asp.function
    def subsets(_):  # noqa: F811
        return next(own)

    own = asp.models()
    assert texts(kept) == ["{p(8)}"]
    with pytest.raises(ProgramError, match="very search"):
        next(own)


def test_what_cannot_be_called_by_name_is_refused():
    async def later():
        return 1

    for wrong in lambda: 1, 3, later:
        with pytest.raises(TypeError):
            Asp().function(wrong)
    with pytest.raises(ProgramError, match="lower case"):
        Asp().function(Term)
