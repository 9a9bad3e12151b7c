"""Instances that clause learning alone takes many thousands of conflicts to decide."""

import random
from contextlib import closing

import pytest

import pylogic
from pylogic import IcoSoKu
from pylogic.asp.runner import run
from pylogic.puzzles.base import unchecked_copy
from pylogic.puzzles.icosoku.engines import asp_task, facts
from pylogic.puzzles.icosoku.solids import bipyramid, geodesic
from tests.brute_force import dots_around

EXTREME_PEGS = [
    ([12, 6, 5, 3, 0, 4, 13, 3, 9, 9, 13, 1], False),
    ([3, 0, 8, 14, 1, 1, 11, 7, 5, 11, 4, 13], False),
    ([2, 3, 11, 6, 1, 1, 12, 14, 14, 5, 2, 7], False),
    ([13, 12, 3, 8, 5, 10, 3, 3, 14, 1, 4, 2], True),
    ([7, 8, 0, 3, 1, 12, 3, 3, 14, 11, 12, 4], True),
]
EVEN_TILES = "046 266 622 442 602 606 644 442 066 440 462 026 206 000 464 460 402 466 024 442"
TWO_ODD_PEGS = [13, 10, 18, 16, 16, 26, 20, 18, 22, 18, 8, 13]


def decide(task):
    """Whether there is a model, and the conflicts that it took."""
    statistics = {}
    with closing(run(task, seed=0, timeout=60, statistics=statistics)) as models:
        is_solvable = next(models, None) is not None
    return is_solvable, statistics["conflicts"]


def planted(faces, weights):
    draw = random.Random(0)
    tiles = [draw.choices(weights, k=3) for _ in faces]
    return IcoSoKu(dots_around(faces, tiles), faces, draw.sample(tiles, len(tiles)))


def in_one_try(puzzle):
    """As clingo alone runs it."""
    return asp_task(puzzle)._replace(facts=facts(puzzle), externals=(), reuse=False)


@pytest.mark.parametrize("task_of", [asp_task, in_one_try])
@pytest.mark.parametrize(("pegs", "is_solvable"), EXTREME_PEGS)
def test_extreme_pegs(pegs, is_solvable, task_of):
    verdict, conflicts = decide(task_of(IcoSoKu(pegs)))
    assert verdict == is_solvable
    assert conflicts < 2000


def test_extreme_pegs_with_two_dropped():
    toy = IcoSoKu(EXTREME_PEGS[2][0])
    verdict, conflicts = decide(asp_task(unchecked_copy(toy, pegs=toy.pegs | dict.fromkeys("dl"))))
    assert not verdict
    assert conflicts < 2000


def test_the_conflicts_of_both_tries_count():
    assert decide(asp_task(IcoSoKu(EXTREME_PEGS[0][0])))[1] > 200


@pytest.mark.parametrize(("factor", "offset"), [(2, 0), (2, 1), (3, 2), (1000, 7)])
def test_a_peg_between_the_multiples_needs_no_search(factor, offset):
    tiles = [[int(dots) // 2 * factor + offset for dots in tile] for tile in EVEN_TILES.split()]
    pegs = [peg * factor // 2 + 5 * offset for peg in TWO_ODD_PEGS]
    pegs[0] += sum(map(sum, tiles)) - sum(pegs)
    verdict, conflicts = decide(asp_task(IcoSoKu(pegs, tiles=tiles)))
    assert not verdict
    assert conflicts <= 1


@pytest.mark.parametrize("weights", [(4, 10, 19), (1, 7, 11), (3, 9, 15), (0, 6, 10, 15)])
def test_the_redundant_rules_lose_no_solution(weights):
    puzzle = planted(bipyramid(3), weights)
    counts = {pylogic.count(puzzle, engine=engine) for engine in ("asp", "plain-asp")}
    assert len(counts) == 1
    assert counts != {0}


def test_a_large_solid_is_laid_without_long_retreats():
    statistics = {}
    task = asp_task(planted(geodesic(6), range(4)))
    with closing(run(task, seed=0, timeout=60, statistics=statistics)) as models:
        assert len(next(models)) == 720
    assert statistics["choices"] < 100_000


@pytest.mark.parametrize("weights", [(0, 1, 2, 3), (2, 5, 499), (7,), (0, 1, 20_000_000)])
def test_a_large_solid_keeps_its_solution(weights):
    assert pylogic.solve(planted(geodesic(2), weights), engine="asp")


def test_the_second_try_repeats_no_solution():
    puzzle = planted(bipyramid(4), range(4))
    statistics = {}
    found = list(map(frozenset, run(asp_task(puzzle), seed=0, timeout=60, statistics=statistics)))
    assert statistics["conflicts"] > 400
    assert len(found) == len(set(found)) == pylogic.count(puzzle, exact=True)
