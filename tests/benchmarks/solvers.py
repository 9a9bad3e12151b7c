"""Our two engines beside their peers, on the stored cases and on fresh instances."""

from functools import partial

import pylogic
from pylogic import HeaderGrid, IcoSoKu, Xoxo
from pylogic.puzzles.icosoku.solids import geodesic
from tests.benchmarks import peers
from tests.benchmarks.instances import random_grid, random_solid, random_toy
from tests.benchmarks.races import ENGINES, Race, race, seconds_for
from tests.cases import GRIDS, ICOSOKU

ON_SOLIDS = ENGINES | {"CP-SAT": peers.cpsat_icosoku}
# On small puzzles CP-SAT's presolve may cost more than it saves, so both settings are shown.
NO_PRESOLVE = "CP-SAT, no presolve"
ON_TOYS = ON_SOLIDS | {NO_PRESOLVE: partial(peers.cpsat_icosoku, presolve=False)}
ON_GRIDS = ENGINES | {
    "CP-SAT": peers.cpsat_grid,
    NO_PRESOLVE: partial(peers.cpsat_grid, presolve=False),
}
GECODE = {
    "Gecode": partial(peers.gecode_icosoku, restarts=False),
    "Gecode, restarts": partial(peers.gecode_icosoku, restarts=True),
}
GRID_SIZES = range(4, 10)
GECODE_SECONDS = 1
SOLID_SECONDS = 30


def toys(rng):
    fresh = [random_toy(rng) for _ in range(100)]
    yield race("100 fresh IcoSoKu", fresh, ON_TOYS, warm_up=[random_toy(rng)])


def authors(rng):
    """The two batches of Rizzo and Dovier's experiments."""
    solvable = [IcoSoKu(pegs) for pegs in ICOSOKU["standard"]]
    unsolvable = [IcoSoKu(**case) for case in ICOSOKU["one_dot_too_many"]]
    options = {"warm_up": [random_toy(rng)], "limits": dict.fromkeys(GECODE, GECODE_SECONDS)}
    yield race("100 stored IcoSoKu", solvable, ON_SOLIDS | GECODE, **options)
    yield race(
        "100 with one dot too many", unsolvable, ON_SOLIDS | GECODE, solvable=False, **options
    )


def tail(rng):
    fresh = [random_toy(rng) for _ in range(10_000)]
    yield race("10,000 fresh IcoSoKu", fresh, ENGINES, warm_up=[random_toy(rng)])


def grids(rng):
    warm_up = [random_grid(rng, size) for size in GRID_SIZES]
    stored = [HeaderGrid(rows) for rows in GRIDS["large"]]
    fresh = [random_grid(rng, size) for size in GRID_SIZES for _ in range(30)]
    yield race("60 stored grids", stored, ON_GRIDS, warm_up=warm_up)
    yield race("180 fresh grids", fresh, ON_GRIDS, warm_up=warm_up)


def xoxo(_rng):
    def listing(count):
        assert count() == 68

    counters = {
        "Prolog": lambda: pylogic.count(Xoxo(), engine="prolog"),
        "ASP": lambda: pylogic.count(Xoxo(), engine="asp"),
        "xcover": lambda: len(peers.xcover_xoxo()),
    }
    times = {name: [] for name in counters}
    for count in counters.values():
        listing(count)  # loads it
    for _ in range(15):
        for name, count in counters.items():
            times[name].append(seconds_for(partial(listing, count)))
    yield Race("All 68 XOXO solutions, 15 times", times, dict.fromkeys(times, 0))


def solids(rng):
    stored = [IcoSoKu(**case) for case in ICOSOKU["large"]]
    options = {"warm_up": [random_toy(rng)], "limits": dict.fromkeys(ON_SOLIDS, SOLID_SECONDS)}
    for faces, fresh in ((geodesic(2), 7), (geodesic(4), 2)):
        puzzles = [puzzle for puzzle in stored if len(puzzle.faces) == len(faces)]
        title = f"{len(faces)} faces, {len(puzzles)} stored and {fresh} fresh"
        puzzles += [random_solid(rng, faces) for _ in range(fresh)]
        yield race(title, puzzles, ON_SOLIDS, **options)


RACES = {run.__name__: run for run in (toys, authors, tail, grids, xoxo, solids)}
