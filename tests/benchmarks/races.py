"""Peers as engines, so that `pylogic.race` times and checks them beside ours."""

import time

import pylogic
from pylogic.core.errors import out_of_time
from pylogic.core.workers.process import Pool
from pylogic.puzzles.kind import kind_of
from pylogic.tools.race import Race

TIMEOUT = 30
OURS = (pylogic.Engine("prolog", name="Prolog"), pylogic.Engine("asp", name="ASP"))


class _InProcess:
    """Runs `solve(puzzle, timeout)` here, which spares a peer the pipe that ours pay for."""

    is_as_shipped, file = True, None

    def __init__(self, solve):
        self.solve = solve

    def answers(self, puzzle, _seed, timeout, _statistics):
        try:
            answer = self.solve(puzzle, timeout)
        except TimeoutError:
            raise out_of_time(timeout) from None
        if answer is not None:
            yield answer

    def solution(self, puzzle, answer):
        kind = kind_of(puzzle)
        read = kind.formats.read_solution if isinstance(answer, str) else kind.as_solution
        return read(puzzle, answer)

    def new_pool(self, _confinement):
        return Pool(None)

    def prepare(self, _puzzle, _timeout):
        pass


def peer(name, solve):
    engine = pylogic.Engine("asp", name=name)
    engine.runs = _InProcess(solve)
    return engine


def race(title, puzzles, engines, *, warm_up, statuses=("solved",)):
    """Each engine first meets `warm_up`, other puzzles, whose rows are dropped."""
    rows = pylogic.race([*warm_up, *puzzles], engines, TIMEOUT).rows[len(warm_up) * len(engines) :]
    for row in rows:
        assert row["status"] in (*statuses, "out of time"), row
        assert not row["disagreement"], row
    return title, Race(rows, TIMEOUT)


def seconds_for(call):
    started = time.perf_counter()
    call()
    return time.perf_counter() - started
