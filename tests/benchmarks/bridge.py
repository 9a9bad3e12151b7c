"""What the interfaces to Prolog and clingo cost: `python -m tests.benchmarks.bridge`.

Each figure comes from a process of its own, since memory freed by one measurement would hide growth
in the next. The janus that we compare with runs in that process.
"""

import json
import multiprocessing
import subprocess
import sys
import time
from collections import deque
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count, islice

import psutil

import pylogic
from pylogic.prolog.swipl import import_janus

QUESTIONS = 5_000
ANSWERS = 50_000
ROWS = 100_000
ATOMS = 14
ROUNDS = 5
RULE = f"positive(X) :- between(1, {ANSWERS}, X), X > 0."
CHOICES = f"{{x(1..{ATOMS})}}."


def best_times(expected, *works):
    """By the wall clock. The works take turns, so that a busy machine slows them alike."""
    times = [[] for _ in works]
    for _ in range(ROUNDS):
        for work, taken in zip(works, times, strict=True):
            started = time.perf_counter()
            result = work()
            taken.append(time.perf_counter() - started)
            assert result == expected
    return list(map(min, times))


def time_once():
    janus, pl = import_janus(), pylogic.Prolog()
    return best_times(
        sum(range(1, QUESTIONS + 1)),
        lambda: sum(pl.once("Y is X+1", X=i)["Y"] for i in range(QUESTIONS)),
        lambda: sum(janus.query_once("Y is X+1", {"X": i})["Y"] for i in range(QUESTIONS)),
    )


def time_answers(fetch):
    """`fetch` gets the numbers from a `Prolog`."""
    janus, pl = import_janus(), pylogic.Prolog()
    janus.consult("rule", RULE)
    pl.load(RULE)
    return best_times(
        sum(range(ANSWERS + 1)),
        lambda: sum(fetch(pl)),
        lambda: sum(answer["X"] for answer in janus.query("positive(X)")),
    )


def time_lock_step():
    return time_answers(lambda pl: (answer["X"] for answer in pl.query("positive(X)")))


def time_all():
    return time_answers(lambda pl: (answer["X"] for answer in pl.query("positive(X)").all()))


def time_rows():
    return time_answers(lambda pl: (row[0] for row in pl.rows("positive")))


def time_new_prolog():
    def ours():
        with pylogic.Prolog() as pl:
            return pl.once("X #= 1 - 1")["X"]

    command = [sys.executable, "-c", "import janus_swi"]
    return best_times(0, ours, lambda: subprocess.run(command).returncode)


def time_adding_facts():
    janus, pl = import_janus(), pylogic.Prolog()
    rows = [(i, i + 1, f"name{i % 1000}") for i in range(ROWS)]
    names = (f"edge{number}" for number in count())

    def ours():
        pl.add_facts(name := next(names), rows)
        return pl.once(f"{name}({ROWS - 1}, Last, _)")["Last"]

    def raw():
        name = next(names)
        adding = f"forall(member(-(_A, _B, _C), Rows), assertz({name}(_A, _B, _C)))"
        janus.query_once(adding, {"Rows": rows})
        return janus.query_once(f"{name}({ROWS - 1}, Last, _)")["Last"]

    return best_times(ROWS, ours, raw)


def time_tabled_goal():
    """The second time and the first."""
    pl = pylogic.Prolog()
    pl.load(""":- table steps/2.
        steps(0, 0).
        steps(N, S) :- N > 0, M is N - 1, steps(M, R), S is R + 1.""")

    def ask(goal):
        return pl.once(goal)["S"]

    first = partial(ask, "abolish_all_tables, steps(20000, S)")
    return best_times(20_000, first, partial(ask, "steps(20000, S)"))[::-1]


def time_listing_models():
    import clingo

    def ours():
        asp = pylogic.Asp()
        asp.load(CHOICES)
        return sum(map(len, asp.models()))

    def raw():
        control = clingo.Control(["0"])
        control.add(CHOICES)
        control.ground()
        with control.solve(yield_=True) as models:
            return sum(len(list(model.symbols(shown=True))) for model in models)

    return best_times(ATOMS * 2 ** (ATOMS - 1), ours, raw)


def megabytes():
    # Not ru_maxrss: a new process inherits its parent's peak, which would hide any growth.
    family = [psutil.Process(), *psutil.Process().children(recursive=True)]
    return sum(process.memory_info().rss for process in family) / 1e6


def growth(work, warm_up, times):
    work(warm_up)
    before = megabytes()
    work(times)
    return megabytes() - before


def growth_over_a_million_answers():
    answers = pylogic.query("between(1, inf, X)")
    return growth(lambda n: deque(islice(answers, n), maxlen=0), 10_000, 1_000_000)


def growth_over_dropped_streams():
    def drop(times):
        for _ in range(times):
            next(pylogic.query("between(1, inf, X)"))

    return growth(drop, 2_000, 30_000)


def in_new_process(function):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(function).result()


def measure() -> dict:
    """Seconds, the best of five, beside those of janus or clingo, and memory growth in MB."""
    figures = {}
    for name, peer, timing in [
        ("once", "janus", time_once),
        ("lock_step", "janus", time_lock_step),
        ("all", "janus", time_all),
        ("rows", "janus", time_rows),
        ("new_prolog", "importing_janus", time_new_prolog),
        ("adding_facts", "janus", time_adding_facts),
        ("listing_models", "clingo", time_listing_models),
        ("tabled_goal_again", "first", time_tabled_goal),
    ]:
        ours, theirs = in_new_process(timing)
        figures[name] = {"seconds": ours, f"{peer}_seconds": theirs, f"times_{peer}": ours / theirs}
    return figures | {
        "million_answers_growth_mb": in_new_process(growth_over_a_million_answers),
        "dropped_streams_growth_mb": in_new_process(growth_over_dropped_streams),
    }


if __name__ == "__main__":
    print(json.dumps(measure(), indent=2))
