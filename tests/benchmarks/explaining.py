"""A conflict in a graph of 1,000 nodes, beside a plain solve that only says there is no model."""

import random
from itertools import combinations
from pathlib import Path

import pylogic
from tests.benchmarks.races import seconds_for

COLOUR = Path(__file__).parents[2] / "examples/colouring/colour.lp"
NODES = range(1, 1001)


def measure():
    rng, ratios = random.Random(0), []
    for _ in range(5):  # Each graph is sparse, but for four nodes that are all neighbours.
        edges = [sorted(rng.sample(NODES, 2)) for _ in range(1800)]
        asp = pylogic.Asp()
        asp.consult(COLOUR)
        asp.load("node(1..1000). colour(1..3).")
        asp.add_facts("edge", [*edges, *combinations(rng.sample(NODES, 4), 2)])
        assert asp.why_unsat().is_minimal
        solving = min(seconds_for(asp.models().all) for _ in range(3))
        ratios.append(min(seconds_for(asp.why_unsat) for _ in range(3)) / solving)
    return {"times a plain solve": {"mean of 5": sum(ratios) / 5, "slowest": max(ratios)}}
