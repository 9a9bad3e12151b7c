"""clingo's options, its messages, and costs."""

import pytest

from pylogic import Asp, ProgramError, Term
from tests.asp.programs import program, texts
from tests.asp.test_program import PIGEONS

pytestmark = pytest.mark.filterwarnings("error")
COSTLY = "1 { p(1..3) }. #minimize { X : p(X) }."


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--heuristc=Domain", "unknown option: 'heuristc'"),
        ("--heuristic=Domian", "Domian"),
        ("--opt", "ambiguous"),
        ("file.lp", "`consult` adds a file"),
        ("-c n=", "syntax error"),
        ("-c é=1", "can only stand in"),
        ("--const=n=4000000000", "32-bit"),
        *((each, "application") for each in ["--outf=2", "--text", "-q", "-V", "--help", "--"]),
        *((each, "application") for each in ["--output=text", "--mode=gringo"]),
        ("--single-shot", "solve twice"),
        ("--rewrite-minimize", "costs"),
        ("--time-limit=5", "timeout"),
        *((each, "--solve-limit") for each in ["--solve-limit=9", "--solve-l=0,1"]),
        *((each, "a limit") for each in ["--models=2", "--mod=1", "-n 3", "-n1", "5"]),
        ("--opt-stop=3", "--opt-stop"),
        ("--opt-mode=opt,0", "a bound"),
        *((each, "`brave`") for each in ["--enum-mode=brave", "-e cautious"]),
    ],
)
def test_options_that_cannot_be_honoured_are_refused_at_once(options, cause, capfd):
    with pytest.raises(ProgramError, match=cause):
        Asp(options=options.split())
    assert capfd.readouterr() == ("", "")


def test_an_option_is_text():
    with pytest.raises(TypeError, match="not 0"):
        Asp(options=[0])


@pytest.mark.parametrize(
    "options",
    ["0", "-n 0", "-t 2,split", "-e record", "--opt-strategy=usc", "--configuration=trendy", "-s"],
)
def test_options_of_the_search_leave_the_answers_alone(options):
    asp = program(COSTLY, [*options.split(), "-Wnone"])
    assert len(list(asp.models())) == 7
    assert asp.optimum()[1:] == ((1,), True)
    assert texts([*asp.models(optimal=True), asp.brave()]) == ["{p(1), p(2), p(3)}", "{p(1)}"]


def test_the_modes_of_optimisation():
    assert texts(program(COSTLY, ["--opt-mode=optN"]).models()) == ["{p(1)}"]
    bounded = program(COSTLY, ["--opt-mode=enum,2"])
    assert texts(bounded.models()) == ["{p(1)}", "{p(2)}"]
    assert str(bounded.brave()) == "{p(1), p(2)}"
    for asp in bounded, program(COSTLY, ["--opt-mode=ignore"]):
        with pytest.raises(ProgramError, match="no optimum"):
            asp.optimum()


def test_projection_hides_no_optimum_and_no_consequence():
    asp = program("{a; b(1..3)}. #project a. #maximize { X : b(X) }.", ["--project"])
    assert len(list(asp.models())) == len(list(asp.models(optimal=True))) == 2
    assert asp.optimum().cost == (-6,)
    assert texts([asp.brave(), asp.cautious()]) == ["{a, b(1), b(2), b(3)}", "{}"]


def test_consequences_are_not_taken_over_other_models_than_domrecs():
    with pytest.raises(ProgramError, match="domRec"):
        program("{a}.", ["--heuristic=Domain", "--enum-mode=domRec"]).brave()


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("a. #show b/1.", "<text 1>:1:4: info: no atoms over signature"),
        ("a.\n#program later(t).\nb(t).", r"<text 1>:2: .*nothing grounds #program later\(t\)"),
        ("a. #program base(t). b.", r"nothing grounds #program base\(t\)"),
        ("#include <incmode>. #program step. b.", "nothing grounds #program step"),
        ("{a}. #heuristic a. [1,true]", "--heuristic=Domain"),
        ("{a}. #project a.", "--project"),
        ("#theory t { &d/0 : e, head; e {} }. &d {}.", "no theory solver"),
    ],
)
def test_what_is_ignored_is_a_warning_and_never_raw_text(text, warning, capfd):
    with pytest.warns(UserWarning, match=warning):
        assert list(program(text).models())
    assert list(program(text, ["--warn=none"]).models())
    assert capfd.readouterr() == ("", "")


def test_the_solvers_own_warnings():
    with pytest.warns(UserWarning, match="Domain options require heuristic"):
        next(program("{a}.", ["--dom-mod=true"]).models())


def test_a_heuristic_is_followed():
    for sign, first in ("true", "{a}"), ("false", "{}"):
        asp = program(f"{{a}}. #heuristic a. [1,{sign}]", ["--heur=domain"])
        assert str(next(asp.models())) == first


def test_lua_is_refused():
    with pytest.raises(ProgramError, match=r"<text 1>:1:1: error: lua support not available"):
        program("#script (lua) x = 1 #end.")


@pytest.mark.parametrize("sign", [1, -1])
def test_costs_beyond_32_bits(sign):
    asp = program(f"{{x(1..3)}}=3. :~ x(I). [{sign}*1000000000,I]")
    assert asp.optimum()[1:] == ((sign * 3_000_000_000,), True)
    assert texts(asp.models(optimal=True)) == ["{x(1), x(2), x(3)}"]


def test_large_costs_at_several_priorities():
    asp = program("3 {x(1..5)}. :~ x(I). [2000000000+I/4@2,I] :~ x(I). [I@1] :~ x(1). [-7@0]")
    best = {Term("x", (n,)) for n in (1, 2, 3)}
    assert asp.optimum() == (best, (6_000_000_000, 6, -7), True)
    assert asp.brave(optimal=True) == asp.cautious(optimal=True) == best


def test_a_large_cost_that_is_not_proven():
    asp = program(PIGEONS + "{x(1..3)} = 2. :~ x(I). [2000000000,I] :~ not all. [1]")
    assert asp.optimum(timeout=0.5) == (set(), (4_000_000_001,), False)


def test_costs_that_clingo_cannot_add():
    with pytest.raises(ProgramError, match="one condition"):
        program("{a}. :~ a. [2000000000,(1;2)]").optimum()
