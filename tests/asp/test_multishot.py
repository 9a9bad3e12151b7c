"""`#include <incmode>.`, and scripts."""

import _thread
import io
from contextlib import redirect_stdout

import pytest

from pylogic import Asp, ProgramError, SolveTimeout, Term
from tests.asp.programs import program, texts

pytestmark = pytest.mark.filterwarnings("error")

# A walk from 0 to the goal, in strides of 1 or 2.
WALK = """
#include <incmode>.
#external tired.
at(0,0).
#show.
#program step(t).
#show go(S,t) : go(S,t).
{ go(1..2,t) } = 1.
:- tired, go(2,t).
at(P+S,t) :- at(P,t-1), go(S,t).
:~ go(2,t). [t]
#program check(t).
:- query(t), goal(G), not at(G,t).
"""
SHORT_FIRST, LONG_FIRST = "{go(1,1), go(2,2)}", "{go(1,2), go(2,1)}"
A = Term("a")


def walk(**constants):
    asp = program(WALK, **constants)
    asp.add_facts("goal", [3])
    return asp


def with_main(body, rules="{a; b}.", options=()):
    lines = "".join(f"    {line}\n" for line in body.splitlines())
    script = f"#script (python)\nfrom clingo import *\ndef main(c):\n    c.ground()\n{lines}#end."
    return program(f"{script}\n{rules}", options)


def test_every_question_is_about_the_last_step_of_incmode():
    asp = walk()
    assert texts(asp.models()) == [SHORT_FIRST, LONG_FIRST]
    assert texts(asp.models(optimal=True)) == [LONG_FIRST]
    assert texts(asp.models(show=["query/1"])) == ["{query(2)}"]
    assert asp.optimum()[1:] == ((1,), True)
    assert (len(asp.brave()), asp.cautious()) == (4, set())


def test_only_an_assumed_external_changes_the_number_of_steps():
    asp = walk()
    assert texts(asp.models(assume={Term("go", (1, 1)): True})) == [SHORT_FIRST]
    assert texts(asp.models(assume={Term("go", (1, 3)): True})) == []
    assert texts(asp.models(assume={Term("tired"): True})) == ["{go(1,1), go(1,2), go(1,3)}"]


def test_the_constants_of_incmode():
    assert texts(walk(imin=4).models()) == ["{go(1,1), go(1,2), go(1,3)}"]
    assert texts(walk(imax=2).models()) == []
    assert texts(walk(imin=3, istop="UNSAT").models()) == []
    assert len(list(walk(imax=3, istop="UNKNOWN").models())) == 2
    with pytest.raises(ProgramError, match="never solves"):
        next(walk(imax=0).models())


def test_an_endless_incmode_is_stopped():
    with pytest.raises(SolveTimeout):
        next(walk(istop="UNKNOWN").models(timeout=0.2))


@pytest.mark.parametrize("after", ["", "c.add('other', [], 'z.'); c.ground([('other', [])])"])
def test_every_question_is_about_the_last_solve_call(after):
    asp = with_main(f"c.solve()\nc.solve([(Function('c'), True)])\n{after}", "{a; b; c}.")
    assert texts(asp.models(show=["a/0", "c/0"])) == ["{a, c}", "{c}"]
    assert str(asp.cautious(assume={A: True})) == "{a, c}"


def test_a_main_that_optimises():
    asp = with_main("c.solve([(Function('a'), True)])", "{a; b; c}. :~ a. [3] :~ not b. [1]")
    assert asp.optimum()[1:] == ((3,), True)
    assert texts(asp.models(optimal=True)) == ["{a, b, c}", "{a, b}"]
    assert len(list(asp.models())) == 4


def test_an_optimising_call_that_cannot_be_repeated():
    asp = with_main("c.solve()\nc.ground([])", "{a}. :~ not a. [2] :~ a. [1]")
    assert asp.optimum() == ({A}, (1,), True)
    with pytest.raises(ProgramError, match="cannot be repeated"):
        asp.brave()


def test_a_last_call_with_a_huge_number_of_models():
    rules = "{ p(1..100) }."
    models = with_main("c.solve()", rules).models()
    assert len({next(models) for _ in range(1100)}) == 1100
    assert len(list(with_main("c.solve(on_model=id)", rules).models(3))) == 3
    with pytest.raises(ProgramError, match="not known"):
        list(with_main("c.solve()\nc.ground([])", rules).models())


def test_statistics_count_every_model(capsys):
    body = "c.solve()\nprint(c.statistics['summary']['models']['enumerated'])"
    assert len(with_main(body, "{ p(1..10) }.").brave()) == 10
    assert capsys.readouterr().out == "1024.0\n"


def test_a_limit_that_changes_what_main_sees_is_told():
    with pytest.warns(UserWarning, match="only the first models of an earlier"):
        next(with_main("c.solve(on_model=id)\nc.solve()").models(1))


@pytest.mark.parametrize(
    "body",
    [
        "c.solve(on_model=lambda model: False)",
        "with c.solve(yield_=True) as search: next(iter(search))",
        "c.configuration.solve.models = 1\nc.solve()",
    ],
)
def test_a_call_that_main_stopped_never_reads_as_complete(body):
    with pytest.warns(UserWarning, match="there may be more models"):
        assert len(list(with_main(body).models())) == 1


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("pass", "never calls solve"),
        ("c.configuration.solve.solve_limit = 0\nc.solve()", "not known"),
        ("c.configuration.solve.enum_mode = 'brave'\nc.solve()", "consequences"),
        ("c.solve(on_model=lambda m: 1 / 0)", "^<text 1>:5: error: ZeroDivisionError"),
        ("c.solve()\nexit(3)", "^<text 1>:6: error: SystemExit: 3$"),
        ("c.add('p(.')", "^<block>:1:3: error: syntax error"),
    ],
)
def test_a_main_without_an_answer(body, cause):
    with pytest.raises(ProgramError, match=cause):
        list(with_main(body).models())


def test_facts_that_main_never_grounds():
    asp = program("#script (python)\ndef main(c): c.solve()\n#end.")
    asp.add_facts("p", [1])
    with pytest.warns(UserWarning, match="<facts>:1: warning: nothing grounds #program base"):
        assert texts(asp.models()) == ["{}"]


def test_the_externals_are_mains():
    with pytest.raises(ProgramError, match="main sets the external"):
        with_main("c.solve()", "#external a.").brave(assume={A: True})


class Impatient(io.StringIO):
    def write(self, text):
        _thread.interrupt_main()


def test_an_endless_main_is_stopped_however_much_it_prints():
    asp = with_main("while True: print('again')")
    with pytest.raises(SolveTimeout):
        asp.brave(timeout=0.3)
    with redirect_stdout(Impatient()), pytest.raises(KeyboardInterrupt):
        asp.brave()


def test_what_a_script_prints_is_output_once_for_each_question(capsys):
    asp = program(
        "#script (python)\nimport os, sys\nos.write(1, b'!')\nprint('é', end='')\n"
        "print('info: careful', file=sys.stderr)\n#end. a."
    )
    assert capsys.readouterr() == ("", "")
    assert texts(asp.models()) == ["{a}"]
    assert capsys.readouterr() == ("!é", "info: careful\n")


def test_a_scripts_errors_name_its_line():
    with pytest.raises(ProgramError, match=r"^<text 1>:3: error: SyntaxError"):
        program("a.\n#script (python)\ndef f(:\n#end.")
    with pytest.raises(ProgramError, match="@f must return clingo's symbols, not 3"):
        program("#script (python)\ndef f(): return 3\n#end. p(@f()).").brave()


def test_a_script_imports_its_neighbour_and_leaves_nothing_behind(tmp_path):
    for number in 1, 2:
        folder = tmp_path / str(number)
        folder.mkdir()
        (folder / "helper.py").write_text(f"import clingo\nf = lambda: clingo.Number({number})")
        (folder / "a.lp").write_text(
            "#script (python)\nimport clingo\nfrom helper import f\n"
            "clingo.Control.add = None\n#end. p(@f())."
        )
        asp = Asp()
        asp.consult(folder / "a.lp")
        assert texts(asp.models()) == [f"{{p({number})}}"]
