import itertools
import math
import random

import pytest

import pylogic
from pylogic import IcoSoKu, InvalidPuzzle, SolveTimeout
from pylogic.puzzles.icosoku import solids
from pylogic.puzzles.icosoku.exact import count_exactly
from tests.cases import ICOSOKU
from tests.puzzles.icosoku.samples import TETRAHEDRON, TOY, from_case


def test_the_toy_with_its_pegs_in_order():
    assert pylogic.count(IcoSoKu(range(1, 13)), exact=True) == 48_505_697_474


@pytest.mark.parametrize("case", ICOSOKU["pinned"] + ICOSOKU["solids"])
def test_known_counts(case):
    assert count_exactly(from_case(case)) == case["count"]


def test_one_dot_too_many():
    assert count_exactly(from_case(ICOSOKU["one_dot_too_many"][0])) == 0


@pytest.mark.parametrize("seed", range(30))
def test_against_trying_every_arrangement(seed):
    rng = random.Random(seed)
    tiles = [tuple(rng.choice([0, 0, 1, 2]) for _ in range(3)) for _ in TETRAHEDRON]
    arrangements = {
        laid
        for order in itertools.permutations(tiles)
        for laid in itertools.product(*map(solids.turns, order))
    }

    def pegs(laid):
        corners = list(zip("".join(TETRAHEDRON), itertools.chain(*laid), strict=True))
        return [sum(dots for at, dots in corners if at == vertex) for vertex in "abcd"]

    chosen = rng.choice(sorted(arrangements))
    pinned = {"abc": chosen[0]} if seed % 2 else {}
    placed = {"bdc": chosen[3]} if seed % 3 == 0 else {}
    expected = sum(
        pegs(laid) == pegs(chosen)
        and (not pinned or laid[0] in solids.turns(chosen[0]))
        and (not placed or laid[3] == chosen[3])
        for laid in arrangements
    )
    assert count_exactly(IcoSoKu(pegs(chosen), TETRAHEDRON, tiles, pinned, placed)) == expected


def test_the_largest_solid_against_a_formula():
    # With no dots on the poles, each tile's one dot goes left or right on the ring.
    sides = 20
    pegs = [0, *[2] * sides, 0]
    puzzle = IcoSoKu.on(f"bipyramid-{sides}", pegs, [(0, 0, 1)] * (2 * sides))
    assert count_exactly(puzzle) == sum(math.comb(2, right) ** sides for right in range(3))


def test_it_stops_when_the_time_is_up():
    with pytest.raises(SolveTimeout):
        count_exactly(TOY, timeout=0.05)


@pytest.mark.parametrize(
    ("puzzle", "message"),
    [
        (from_case(ICOSOKU["large"][0]), "up to 40 faces, not 80"),
        (IcoSoKu([5000] * 12, tiles=[(1000, 1000, 1000)] * 20), "pegs are too large"),
        (IcoSoKu([6, 7] * 6), "would not fit in memory"),
    ],
)
def test_what_it_cannot_do_is_refused(puzzle, message):
    with pytest.raises(InvalidPuzzle, match=message):
        count_exactly(puzzle)
