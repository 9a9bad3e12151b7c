"""py_call/2 runs in the worker, and reaches the caller's objects and modules through proxies."""

import enum
import sys
from dataclasses import dataclass, field
from datetime import date
from types import ModuleType

import pytest

from pylogic import Handle, ProgramError, SolveTimeout, Term


@dataclass
class Basket:
    items: list = field(default_factory=lambda: [1, 2])
    prices: dict = field(default_factory=lambda: {"egg": [3, 4.5]})
    colour: enum.Enum = enum.Enum("Colour", "RED").RED

    def scaled(self, by=1):
        return (item * by for item in self.items)

    def itself(self):
        return self


@pytest.mark.parametrize(
    ("goal", "value"),
    [
        ("py_call(B:items, X)", [1, 2]),
        ("py_call(B:prices, X)", {"egg": [3, 4.5]}),
        ("py_call(B:colour, X)", "RED"),
        ("py_call(B:colour:value, X)", 1),
        ("py_call(B:scaled(by=3), X)", [3, 6]),
        ("findall(_I, py_iter(B:scaled(2), _I), X)", [2, 4]),
        ("py_call(len(eval(B:items)), X)", 2),
        ("py_type(B, X)", "Basket"),
        ("py_call(B:itself(), _Same), _Same == B, X = same", "same"),
        ("catch(py_call(B:missing), error(python_error(X, _), _), true)", "AttributeError"),
    ],
)
def test_an_object_answers_as_if_it_were_there(pl, goal, value):
    assert pl.once(goal, B=Basket())["X"] == value


def test_changes_reach_the_object(pl):
    basket = Basket()
    pl.once("py_call(B:items:append(B)), py_setattr(B, prices, 7)", B=basket)
    assert (basket.items[-1] is basket, basket.prices) == (True, 7)


@pytest.mark.parametrize("name", ["__main__", "imported_here"])
def test_a_module_that_the_caller_has_imported_is_the_callers(pl, name, monkeypatch):
    monkeypatch.setitem(sys.modules, name, module := ModuleType(name))
    module.log, module.make = [], Basket
    answer = pl.once("py_call(M:log:append(a-1)), py_call(M:make(), B)", M=name)
    assert (module.log, type(answer["B"])) == ([("a", 1)], Basket)


def test_an_exception_of_the_callers_is_the_cause(pl):
    with pytest.raises(ProgramError, match="unexpected keyword") as raised:
        pl.once("py_call(B:scaled(bye=1))", B=Basket())
    assert type(raised.value.__cause__) is TypeError


def test_a_value_made_in_the_worker_is_copied_and_anything_else_is_a_handle(pl):
    answer = pl.once(
        "py_call(datetime:date(2026, 1, 2), D), py_call(io:'StringIO'(), S, [py_object(true)])"
    )
    assert (answer["D"], type(answer["S"])) == (date(2026, 1, 2), Handle)
    pl.once("py_call(S:write(a))", S=answer["S"])
    assert pl.once("py_call(S:getvalue(), X), Y = f(X)", S=answer["S"])["Y"] == Term("f", ("a",))


def test_pythons_output_and_prologs_stay_in_order(pl, capsys):
    pl.once("write(a), py_call(print(b)), py_call(Print:'__call__'(c)), write(d)", Print=print)
    assert capsys.readouterr().out == "ab\nc\nd"


def test_a_timeout_is_not_the_programs_to_catch(pl, monkeypatch):
    monkeypatch.setattr(sys.modules["__main__"], "ask", lambda: pl.once("repeat, fail"), False)
    with pytest.raises(SolveTimeout):
        pl.once("catch(py_call('__main__':ask()), _, true), assertz(went_on)", timeout=0.05)
    assert not pl.once("current_predicate(went_on/0)")
