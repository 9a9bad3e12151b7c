"""What the Prolog interface costs: `python -m tests.benchmarks.bridge`.

Each figure comes from a process of its own: pyswip and janus cannot share one, and memory freed
by one measurement would hide growth in the next.
"""

import json
import multiprocessing
import time
from collections import deque
from concurrent.futures import ProcessPoolExecutor
from itertools import islice

import psutil

import pylogic
from pylogic.logic.swipl import import_janus

ANSWERS = 100_000
GOAL = f"between(1, {ANSWERS}, X)"
ROUNDS = 3


def seconds_to_stream(query):
    started = time.process_time()
    total = sum(answer["X"] for answer in query(GOAL))
    seconds = time.process_time() - started
    assert total == ANSWERS * (ANSWERS + 1) // 2
    return seconds


def time_janus_and_pylogic():
    queries = import_janus().query, pylogic.Prolog().query
    rounds = [[seconds_to_stream(query) for query in queries] for _ in range(ROUNDS)]
    return [min(times) for times in zip(*rounds, strict=True)]


def time_pyswip():
    from pyswip import Prolog

    return min(seconds_to_stream(Prolog.query) for _ in range(ROUNDS))


def megabytes():
    # Not ru_maxrss: a new process inherits its parent's peak, which would hide any growth.
    return psutil.Process().memory_info().rss / 1e6


def growth(work, warm_up, count):
    work(warm_up)
    before = megabytes()
    work(count)
    return megabytes() - before


def growth_over_a_million_answers():
    answers = pylogic.query("between(1, inf, X)")
    return growth(lambda count: deque(islice(answers, count), maxlen=0), 10_000, 1_000_000)


def growth_over_dropped_streams():
    def drop(count):
        for _ in range(count):
            next(pylogic.query("between(1, inf, X)"))

    return growth(drop, 5_000, 100_000)


def in_new_process(function):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(function).result()


def measure() -> dict:
    """CPU seconds for 100,000 answers, the best of three, and growth of memory in MB."""
    janus, ours = in_new_process(time_janus_and_pylogic)
    pyswip = in_new_process(time_pyswip)
    return {
        "pylogic_seconds": ours,
        "janus_seconds": janus,
        "pyswip_seconds": pyswip,
        "times_janus": ours / janus,
        "times_pyswip": ours / pyswip,
        "million_answers_growth_mb": in_new_process(growth_over_a_million_answers),
        "dropped_streams_growth_mb": in_new_process(growth_over_dropped_streams),
    }


if __name__ == "__main__":
    print(json.dumps(measure(), indent=2))
