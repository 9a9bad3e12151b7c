"""Streams, stops, callbacks, previews and finalizers, all at once on one object."""

import gc
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from pylogic import SolveTimeout
from pylogic.core.workers import interrupts


def values(answers):
    return [answer["X"] for answer in answers]


def loop_with_queries(pl, random):
    for answer in pl.query("n(X)"):
        assert pl.once("Y is X + 1, nb_setval(k, Y)", **answer)["Y"] == answer["X"] + 1


def two_streams(pl, random):
    pairs = zip(pl.query("n(X)"), pl.query("doubled(X)"), strict=True)
    assert [values(pair) for pair in pairs] == [[1, 2], [2, 4], [3, 6]]


def stopped(pl, random):
    goal = random.choice(["p", "repeat, doubled(_), fail"])
    with pytest.raises(SolveTimeout):
        pl.once(goal, timeout=random.uniform(0.0001, 0.01))


def paused(pl, random):
    with pl.query("p") as stream:
        assert not stream._source.ready(0.002)


def dropped_in_a_cycle(pl, random):
    cycle = [pl.query("n(X)")]
    cycle.append(cycle)
    assert next(cycle[0]) == {"X": 1}


def opaque(pl, random):
    thing = object()
    assert pl.once("X = Y", Y=thing)["X"] is thing
    gc.collect(0)


def test_threads_that_mix_every_use_keep_the_database(pl):
    pl.load("p :- p. n(X) :- between(1, 3, X), X > 0. doubled(X) :- n(Y), twice(Y, X).")

    @pl.predicate
    def twice(x):
        yield pl.once("Y is 2*X", X=x)["Y"]

    def mix(seed):
        random = Random(seed)
        uses = [loop_with_queries, two_streams, stopped, paused, dropped_in_a_cycle, opaque]
        for use in random.choices(uses, k=100):
            use(pl, random)

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(mix, range(4)))
    assert values(pl.query("doubled(X)")) == [2, 4, 6]


def test_ctrl_c_is_not_lost_in_a_finalizer():
    class Dropped:
        def __del__(self):
            interrupts.between_messages(lambda: signal.raise_signal(signal.SIGINT))

    def drop_and_wait():
        Dropped()
        for _ in range(500):
            time.sleep(0.01)

    with pytest.raises(KeyboardInterrupt):
        drop_and_wait()
