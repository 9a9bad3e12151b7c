import _thread
import random
import signal
import threading
import warnings

import pytest

from pylogic import ProgramError, SolveTimeout, Term
from pylogic.core.workers.process import Worker
from tests.asp.programs import HARD, program, texts

A, E = Term("a"), Term("e")
STEPS = """
#external e. { a }. #minimize { 1 : not a }.
#program step(t).
{ p(t) }. { hidden(t) } :- a. #external query(t).
:- query(t), not p(t). :- e, p(t), p(t-1). :- a, not p(t).
#minimize { t-1,t : p(t) }.
#show a/0. #show p/1. #show e/0.
"""
SLOW = f"#external hard. {{ a }}. {HARD} #show a/0. #program endless. n(0). n(X+1) :- n(X)."


@pytest.mark.parametrize("options", [[], ["--project"], ["--opt-mode=optN"]])
@pytest.mark.parametrize("seed", range(4))
def test_no_question_leaves_a_trace_in_the_next(seed, options):
    """Each is checked against a new program that holds the same steps."""
    choose, options = random.Random(seed), [*options, "--warn=none"]
    base, step = (STEPS + "#project p/1." * (seed % 2)).split("#program step(t).")
    questions = [
        lambda it, **k: len(list(it.models(**k))),
        lambda it, **k: texts(it.models(show=["p/1"], **k)),
        lambda it, **k: len(list(it.models(optimal=True, **k))),
        lambda it, **k: bool(it.models(**k)),
        lambda it, **k: (best := it.optimum(**k)) and best[1:],
        lambda it, **k: it.brave(**k),
        lambda it, **k: it.cautious(**k),
        lambda it, **k: it.core(**k) is None,
    ]
    with program(f"{base} #program step(t). {step}", options).incremental() as run:
        for t in 1, 2, 3:
            run.ground("step", t)
            base += step.replace("(t", f"({t}").replace("t-1,t", f"{t}-1,{t}")
            run.assign(E, truth := choose.random() < 0.5)
            for ask in choose.choices(questions, k=8):
                atoms = choose.sample([A, E, Term("p", (t,)), Term("query", (t,))], 2)
                assume = {atom: choose.random() < 0.6 for atom in atoms[: choose.randrange(3)]}
                expected = ask(program(base, options), assume={E: truth} | assume)
                assert ask(run, assume=assume) == expected


def test_externals_are_assigned_freed_and_released():
    with program("#external e.").incremental() as run:
        for truth, models in [(True, ["{e}"]), (None, ["{e}", "{}"]), (False, ["{}"])]:
            run.assign(E, truth)
            assert texts(run.models()) == models
        run.assign(E, True)
        run.release(E)
        assert texts(run.models()) == ["{}"]
        with pytest.raises(ProgramError, match="e is not an external atom"):
            run.assign(E, True)


def test_a_slip_is_refused_and_the_run_goes_on():
    with program(STEPS).incremental() as run:
        run.ground("base")
        run.ground("step", 1)
        for slip, cause in [
            (lambda: run.ground("step"), "no part step/0; it has base/0, step/1"),
            (lambda: run.ground("base"), "grounded already"),
            (lambda: run.assign(A, True), "not an external"),
            (lambda: run.release(Term("query", (2,))), "not an external"),
            (lambda: run.brave(assume={Term("typo"): True}), "no predicate typo/0"),
        ]:
            with pytest.raises(ProgramError, match=cause):
                slip()
        assert str(run.brave()) == "{a, p(1)}"
    with pytest.raises(ProgramError, match="closed"):
        run.models()


def test_an_error_of_clingos_ends_the_run():
    with program("{a}. #program again. {a}.").incremental() as run:
        assert run.models()
        with pytest.raises(ProgramError, match="redefinition"):
            run.ground("again")
        with pytest.raises(ProgramError, match="cannot go on"):
            run.brave()


@pytest.mark.parametrize("read", [0, 1, 200])
def test_a_stream_left_open_raises_after_the_next_call(read):
    with program("#external e. { p(1..10) }.").incremental() as run:
        models = run.models()
        assert all(E not in next(models) for _ in range(read))
        run.assign(E, True)
        for _ in range(2):
            with pytest.raises(ProgramError, match="moved on"):
                next(models)
        ended = run.models()
        assert sum(E in model for model in ended) == 1024
    assert list(ended) == []


def test_a_search_that_is_stopped_leaves_the_run_fit(monkeypatch):
    monkeypatch.setattr("pylogic.core.streams.PREVIEW_SECONDS", 0.05)
    monkeypatch.setattr("pylogic.asp.questions.SECONDS_TO_STOP", 30)
    hard = {Term("hard"): True}
    with program(SLOW + "#program base. #minimize { 1 : not hard }.").incremental() as run:
        run.assign(Term("hard"), None)
        assert run.optimum(timeout=0.3)[1:] == ((1,), False)
        for ask in run.brave, run.core, lambda **k: next(run.models(**k)):
            with pytest.raises(SolveTimeout):
                ask(assume=hard, timeout=0.05)
        threading.Timer(0.1, _thread.interrupt_main).start()
        with pytest.raises(KeyboardInterrupt):
            run.optimum()
        previewed = run.models(assume=hard)
        assert "still searching" in repr(previewed)
        run.assign(Term("hard"), False)
        assert texts(run.models()) == ["{a}", "{}"]


@pytest.mark.parametrize("step", ["receive", "send"])
@pytest.mark.parametrize("is_hard", [True, False])
def test_ctrl_c_in_the_middle_of_a_message_leaves_the_run_fit(monkeypatch, step, is_hard):
    monkeypatch.setattr("pylogic.asp.questions.SECONDS_TO_STOP", 30)
    handler, usual = signal.getsignal(signal.SIGINT), getattr(Worker, step)

    def interrupted(*arguments):
        monkeypatch.setattr(Worker, step, usual)
        result = usual(*arguments)
        _thread.interrupt_main()
        return result

    with program(SLOW).incremental() as run:
        run.assign(Term("hard"), is_hard)
        models = run.models()
        monkeypatch.setattr(Worker, step, interrupted)
        with pytest.raises(KeyboardInterrupt):
            list(models)
        run.assign(Term("hard"), False)
        assert texts(run.models()) == ["{a}", "{}"]
    assert signal.getsignal(signal.SIGINT) is handler


@pytest.mark.parametrize("stop", [SolveTimeout, KeyboardInterrupt])
def test_a_grounding_that_is_stopped_ends_the_run(stop):
    with program(SLOW).incremental() as run:
        if stop is KeyboardInterrupt:
            threading.Timer(0.1, _thread.interrupt_main).start()
        with pytest.raises(stop):
            run.ground("endless", timeout=0.1 if stop is SolveTimeout else None)
        for call in run.models, run.optimum, lambda: run.release(Term("hard")):
            with pytest.raises(ProgramError, match="was killed"):
                call()


def test_functions_and_scripts_serve_every_part(capsys):
    script = "#script (python)\ndef loud(x):\n    print(x)\n    return x\n#end."
    asp = program(script + "#program step(t). p(@loud(@twice(t))).")

    @asp.function
    def twice(number):
        return 2 * number if number < 3 else run.optimum()

    with asp.incremental() as run:
        asp.load("later.")
        for t in 1, 2:
            run.ground("step", t)
            assert capsys.readouterr().out == f"{2 * t}\n"
        assert texts(run.models()) == ["{p(2), p(4)}"]
        with pytest.raises(ProgramError, match="very search"):
            run.ground("step", 3)


def test_the_parts_of_incmode_can_be_driven_by_hand():
    with program("#include <incmode>. #program check(t). a :- query(t).").incremental() as run:
        run.ground("check", 0)
        run.assign(Term("query", (0,)), True)
        assert texts(run.models()) == ["{a, query(0)}"]


def test_a_show_is_warned_of_only_when_no_part_is_left_to_define_it():
    with program("#show p/1. #show typo/1. #program step(t). p(t).").incremental() as run:
        with warnings.catch_warnings(action="error"):
            assert texts(run.models()) == ["{}"]
            run.ground("step", 1)
        with pytest.warns(UserWarning, match="typo/1") as caught:
            assert texts(run.models()) == ["{p(1)}"]
        assert len(caught) == 1
