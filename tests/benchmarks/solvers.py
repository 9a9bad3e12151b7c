"""Our two engines beside their peers, on the stored cases and on fresh instances."""

from functools import partial
from statistics import mean, median

import pylogic
from pylogic import HeaderGrid, IcoSoKu, Xoxo
from pylogic.puzzles.icosoku.solids import geodesic
from pylogic.tools.tables import duration
from tests.benchmarks import peers
from tests.benchmarks.instances import (
    even_tiles_odd_pegs,
    hard_toy,
    random_grid,
    random_solid,
    random_toy,
)
from tests.benchmarks.races import OURS, peer, race, seconds_for
from tests.benchmarks.report import markdown
from tests.cases import GRIDS, ICOSOKU, LARGEST_SOLID

ON_SOLIDS = (*OURS, peer("CP-SAT", peers.cpsat_icosoku))
ON_GRIDS = (*OURS, peer("CP-SAT", peers.cpsat_grid))
GECODE = (
    peer("Gecode", partial(peers.gecode_icosoku, restarts=False)),
    peer("Gecode, restarts", partial(peers.gecode_icosoku, restarts=True)),
)
GRID_SIZES = range(4, 10)


def toys(rng):
    fresh = [random_toy(rng) for _ in range(100)]
    yield race("100 fresh IcoSoKu", fresh, ON_SOLIDS, warm_up=[random_toy(rng)])


def hard(rng):
    options = {"warm_up": [random_toy(rng)], "statuses": ["solved", "no solution"]}
    stored = [IcoSoKu(case["pegs"]) for case in ICOSOKU["hard"]]
    yield race("100 stored hard toys", stored, ON_SOLIDS, **options)
    yield race("200 fresh hard toys", [hard_toy(rng) for _ in range(200)], ON_SOLIDS, **options)
    warm_up, *odd = (even_tiles_odd_pegs(rng) for _ in range(21))
    yield race(
        "20 with even tiles and odd pegs",
        odd,
        ON_SOLIDS,
        warm_up=[warm_up],
        statuses=["no solution"],
    )


def authors(rng):
    """The two batches of Rizzo and Dovier's experiments."""
    solvable = [IcoSoKu(pegs) for pegs in ICOSOKU["standard"]]
    unsolvable = [IcoSoKu(**case) for case in ICOSOKU["one_dot_too_many"]]
    options = {"engines": ON_SOLIDS + GECODE, "warm_up": [random_toy(rng)]}
    yield race("100 stored IcoSoKu", solvable, **options)
    yield race("100 with one dot too many", unsolvable, statuses=["no solution"], **options)


def tail(rng):
    fresh = [random_toy(rng) for _ in range(10_000)]
    yield race("10,000 fresh IcoSoKu", fresh, OURS, warm_up=[random_toy(rng)])


def grids(rng):
    warm_up = [random_grid(rng, size) for size in GRID_SIZES]
    stored = [HeaderGrid(rows) for rows in GRIDS["large"]]
    fresh = [random_grid(rng, size) for size in GRID_SIZES for _ in range(30)]
    yield race("60 stored grids", stored, ON_GRIDS, warm_up=warm_up)
    yield race("180 fresh grids", fresh, ON_GRIDS, warm_up=warm_up)


def xoxo(_rng):
    """A race ends at the first solution, and this lists them all."""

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
    means = {name: mean(series) for name, series in times.items()}
    rows = [[name, duration(s), f"{means['xcover'] / s:.2g}x"] for name, s in means.items()]
    return markdown(["All 68 XOXO solutions", "Mean of 15", "Times xcover's speed"], rows)


def solids(rng):
    stored = [IcoSoKu(**case) for case in ICOSOKU["large"]]
    warm_up = [random_toy(rng)]
    for faces, fresh in ((geodesic(2), 7), (geodesic(4), 2)):
        puzzles = [puzzle for puzzle in stored if len(puzzle.faces) == len(faces)]
        title = f"{len(faces)} faces, {len(puzzles)} stored and {fresh} fresh"
        puzzles += [random_solid(rng, faces) for _ in range(fresh)]
        yield race(title, puzzles, ON_SOLIDS, warm_up=warm_up)


def seeds(_rng):
    """On the largest solids, an unlucky search can take many times as long as the others."""
    solid = pylogic.load(LARGEST_SOLID, "icosoku")
    times = [seconds_for(partial(pylogic.solve, solid, "asp", 120, seed)) for seed in range(20)]
    middle, slowest = median(times), max(times)
    return markdown(
        ["5,120 faces, 20 seeds", "Median", "Slowest", "Slowest against the median"],
        [["ASP", duration(middle), duration(slowest), f"{slowest / middle:.2g}x"]],
    )


def propagation(rng):
    """Every turn that is in some solution, beside CP-SAT's mean time for just one solution."""
    ours, theirs = [], []
    for toy in (random_toy(rng) for _ in range(101)):
        ours.append(seconds_for(partial(pylogic.propagate, toy, "asp")))
        theirs.append(seconds_for(partial(peers.cpsat_icosoku, toy)))
    del ours[0], theirs[0]  # These loaded the engines.
    figures = {"Median": median(ours), "Slowest": max(ours)}
    rows = [[name, duration(s), f"{s / mean(theirs):.3g}x"] for name, s in figures.items()]
    return markdown(["`propagate` on 100 fresh IcoSoKu", "ASP", "Against one by CP-SAT"], rows)


RACES = {run.__name__: run for run in (toys, hard, authors, tail, grids, solids)}
