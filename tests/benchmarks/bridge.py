"""What the interfaces to Prolog and clingo cost: `python -m tests.benchmarks.bridge`.

Each figure comes from a process of its own: pyswip and janus cannot share one, and memory freed
by one measurement would hide growth in the next.
"""

import json
import multiprocessing
import time
from collections import deque
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count, islice

import psutil

import pylogic
from pylogic.logic.swipl import import_janus

QUESTIONS = 5_000
ANSWERS = 50_000
ROWS = 100_000
ATOMS = 14
ROUNDS = 5
NUMBERS = f"between(1, {ANSWERS}, X)"
CHOICES = f"{{x(1..{ATOMS})}}."


def cpu_seconds():
    """With those of the children, in which clingo runs. Linux counts theirs in steps of 0.01."""
    children = psutil.Process().children(recursive=True)
    return time.process_time() + sum(sum(child.cpu_times()[:2]) for child in children)


def best_times(expected, *works, clock=time.process_time):
    """The works take turns, so that a busy machine slows them alike."""
    times = [[] for _ in works]
    for _ in range(ROUNDS):
        for work, taken in zip(works, times, strict=True):
            started = clock()
            result = work()
            taken.append(clock() - started)
            assert result == expected
    return list(map(min, times))


def time_once():
    janus, pl = import_janus(), pylogic.Prolog()
    return best_times(
        sum(range(1, QUESTIONS + 1)),
        lambda: sum(pl.once("Y is X+1", X=i)["Y"] for i in range(QUESTIONS)),
        lambda: sum(janus.query_once("Y is X+1", {"X": i})["Y"] for i in range(QUESTIONS)),
    )


def time_streaming(*queries, goal=NUMBERS):
    def stream(query):
        return sum(answer["X"] for answer in query(goal))

    queries = queries or (pylogic.Prolog().query, import_janus().query)
    return best_times(sum(range(ANSWERS + 1)), *(partial(stream, query) for query in queries))


def time_streaming_singly():
    """Answers are fetched ahead only for a goal that is a single listing."""
    return time_streaming(goal=f"{NUMBERS}, X > 0")


def time_pyswip():
    from pyswip import Prolog

    return time_streaming(Prolog.query)[0]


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

    return best_times(ATOMS * 2 ** (ATOMS - 1), ours, raw, clock=cpu_seconds)


def megabytes():
    # Not ru_maxrss: a new process inherits its parent's peak, which would hide any growth.
    return psutil.Process().memory_info().rss / 1e6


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

    return growth(drop, 5_000, 100_000)


def in_new_process(function):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(function).result()


def measure() -> dict:
    """CPU seconds, the best of five, beside those of janus or clingo, and memory growth in MB."""
    figures = {}
    for name, peer, timing in [
        ("once", "janus", time_once),
        ("streaming", "janus", time_streaming),
        ("streaming_singly", "janus", time_streaming_singly),
        ("adding_facts", "janus", time_adding_facts),
        ("listing_models", "clingo", time_listing_models),
        ("tabled_goal_again", "first", time_tabled_goal),
    ]:
        ours, theirs = in_new_process(timing)
        figures[name] = {"seconds": ours, f"{peer}_seconds": theirs, f"times_{peer}": ours / theirs}
    streaming = figures["streaming"]
    streaming["times_pyswip"] = streaming["seconds"] / in_new_process(time_pyswip)
    return figures | {
        "million_answers_growth_mb": in_new_process(growth_over_a_million_answers),
        "dropped_streams_growth_mb": in_new_process(growth_over_dropped_streams),
    }


if __name__ == "__main__":
    print(json.dumps(measure(), indent=2))
