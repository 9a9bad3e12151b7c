"""Timing several solvers on the same instances, in one process and one run."""

import time
from dataclasses import dataclass
from statistics import mean

import pylogic


@dataclass
class Race:
    """Seconds per instance for each solver. A stopped search counts as the time limit."""

    title: str
    times: dict
    stopped: dict

    def mean(self, solver):
        return mean(self.times[solver])


def engine(name):
    return lambda puzzle, timeout: pylogic.solve(puzzle, name, timeout)


ENGINES = {"Prolog": engine("prolog"), "ASP": engine("asp")}


def race(title, puzzles, solvers, *, warm_up, solvable=True, limits=None):
    """Each solver first meets `warm_up`, another puzzle, so that loading is not timed."""
    result = Race(title, {name: [] for name in solvers}, dict.fromkeys(solvers, 0))
    for name, solver in solvers.items():
        limit = (limits or {}).get(name)
        for puzzle in warm_up:
            _attempt(solver, puzzle, limit)
        for puzzle in puzzles:
            seconds, answer = _attempt(solver, puzzle, limit)
            if answer is TimeoutError:
                result.stopped[name] += 1
            elif solvable:
                assert pylogic.check(puzzle, answer) == [], f"{name} is wrong on {puzzle!r}"
            else:
                assert answer is None, f"{name} solved the unsolvable {puzzle!r}"
            result.times[name].append(seconds)
    return result


def _attempt(solver, puzzle, limit):
    started = time.perf_counter()
    try:
        answer = solver(puzzle, limit)
    except TimeoutError:
        return limit, TimeoutError
    return time.perf_counter() - started, answer


def seconds_for(call):
    started = time.perf_counter()
    call()
    return time.perf_counter() - started
