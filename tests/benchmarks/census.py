"""The census's rate on one core, beside CP-SAT's on instances from the same stretches."""

from functools import partial

from pylogic import IcoSoKu
from pylogic.puzzles.icosoku.census import ALL, cut
from pylogic.puzzles.icosoku.census.actions import solve_range
from pylogic.puzzles.icosoku.census.numbering import peg_orders
from pylogic.puzzles.icosoku.census.storage import MOST_INSTANCES
from tests.benchmarks.peers import cpsat_icosoku
from tests.benchmarks.races import seconds_for

STRETCHES = list(cut(ALL, MOST_INSTANCES))[3::13]


def measure():
    solve_range(range(1))
    ours = sum(seconds_for(partial(solve_range, numbers)) for numbers in STRETCHES)
    sample = [
        IcoSoKu(pegs) for numbers in STRETCHES for pegs in peg_orders(numbers)[::4500].tolist()
    ]
    theirs = sum(seconds_for(partial(cpsat_icosoku, puzzle)) for puzzle in sample)
    our_rate, their_rate = sum(map(len, STRETCHES)) / ours, len(sample) / theirs
    return {
        "instances a second": our_rate,
        "CP-SAT's instances a second": their_rate,
        "times CP-SAT's rate": our_rate / their_rate,
    }
