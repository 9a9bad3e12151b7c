"""Timing several solvers on the same instances, in one process and one run."""

import time
from dataclasses import dataclass
from itertools import product
from statistics import mean

import pylogic

# Solvers take turns of this many instances, so that a drift in the machine's speed hits all alike.
TURN = 10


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
    """Each solver first meets `warm_up`, other puzzles, so that loading is not timed."""
    result = Race(title, {name: [] for name in solvers}, dict.fromkeys(solvers, 0))
    limits = limits or {}
    for name, puzzle in product(solvers, warm_up):
        _attempt(solvers[name], puzzle, limits.get(name))
    for start in range(0, len(puzzles), TURN):
        for name, puzzle in product(solvers, puzzles[start : start + TURN]):
            seconds, answer = _attempt(solvers[name], puzzle, limits.get(name))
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
