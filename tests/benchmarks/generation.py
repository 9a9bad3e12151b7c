"""The seconds that `generate` takes, at every level: `python -m tests.benchmarks.generation`."""

import json
from functools import partial
from statistics import mean

import pylogic
from pylogic.puzzles.interfaces import LEVELS
from tests.benchmarks.races import seconds_for

# Name: kind, options, seeds for each level, and the target in seconds.
WORK = {
    **{f"{n} x {n} grid": ("grid", {"size": n}, 5, 1) for n in (3, 4, 5, 6)},
    "XOXO": ("xoxo", {}, 5, 1),
    "9 x 9 grid": ("grid", {"size": 9}, 2, 20),
    "unique IcoSoKu": ("icosoku", {}, 2, 20),
}


def measure():
    return {
        f"{name}, {engine}": figures(engine, *work)
        for name, work in WORK.items()
        for engine in ("prolog", "asp")
    }


def figures(engine, kind, options, seeds, target):
    generate = partial(pylogic.generate, kind, engine=engine, **options)
    generate(level="starter", seed=-1)  # loads the engine and the program
    times = [
        seconds_for(partial(generate, level=level, seed=seed))
        for level in LEVELS
        for seed in range(seeds)
    ]
    within = sum(seconds < target for seconds in times)
    return (
        f"mean {mean(times):.2f} s, slowest {max(times):.2f} s; "
        f"{within} of {len(times)} under {target} s"
    )


if __name__ == "__main__":
    print(json.dumps(measure(), indent=2))
