from concurrent.futures import ThreadPoolExecutor

import pytest

from pylogic import ProgramError, SolveTimeout
from pylogic.core.tasks import PrologTask
from pylogic.core.workers.process import MAX_IDLE
from pylogic.prolog import runner
from pylogic.prolog.runner import run


def answers(goal, seed=0, timeout=None, **bindings):
    return run(PrologTask("header_grid", goal, bindings), seed=seed, timeout=timeout)


def test_bindings_go_in_with_none_as_a_blank_and_stay_unchanged():
    task = PrologTask("header_grid", "puzzle_solution(Answer)", {"Answer": [[0, 5], [5, None]]})
    assert list(run(task, seed=0, timeout=None)) == [[[0, 5], [5, 5]]]
    assert task.bindings == {"Answer": [[0, 5], [5, None]]}


def test_an_answer_is_never_taken_for_a_signal():
    signals = ["tick", "done", "error", []]
    assert list(answers("member(Answer, L)", L=signals)) == signals


def test_the_seed_alone_decides_the_random_numbers():
    draws = [next(answers("Answer is random(10**9)", seed)) for seed in (1, 1, 2, 1, 2)]
    assert draws[0] == draws[1] == draws[3] != draws[2] == draws[4]


def test_streams_interleave_and_dropped_ones_do_not_pile_up():
    streams = [answers("between(Low, inf, Answer)", Low=low) for low in range(10)]
    assert [next(stream) for stream in streams * 2] == [*range(10), *range(1, 11)]
    del streams
    assert len(runner._POOL.idle) == MAX_IDLE
    assert list(answers("Answer = fresh")) == ["fresh"]


def test_threads_run_tasks_at_once():
    with ThreadPoolExecutor(4) as threads:
        found = threads.map(lambda n: list(answers("between(1, N, Answer)", N=n)), range(20))
        assert list(found) == [list(range(1, n + 1)) for n in range(20)]


@pytest.mark.parametrize(
    ("goal", "error"),
    [
        ("repeat, Answer = 1, fail", SolveTimeout),
        ("Answer is foo", ProgramError),
        ("Answer = not_plain(_)", ProgramError),
    ],
)
def test_the_next_task_works_after_a_failure(goal, error):
    with pytest.raises(error):
        list(answers(goal, timeout=0.1 if error is SolveTimeout else None))
    assert list(answers("Answer = 1")) == [1]


def test_ctrl_c_stops_a_task(press_ctrl_c_soon):
    assert list(answers("Answer = 1")) == [1]
    press_ctrl_c_soon()
    with pytest.raises(KeyboardInterrupt):
        list(answers("repeat, Answer = 1, fail"))
    assert list(answers("Answer = 1")) == [1]
