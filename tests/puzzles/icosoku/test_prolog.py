"""The Prolog program at sizes that the contract suite leaves out. `solve` checks each answer."""

import random
from collections import Counter

import pytest

import pylogic
from pylogic import IcoSoKu, InvalidPuzzle
from pylogic.puzzles.base import unchecked_copy
from pylogic.puzzles.icosoku import KIND, why_endless
from pylogic.puzzles.icosoku.solids import FACES, TILES, geodesic

TOY = IcoSoKu(range(1, 13))


def planted(faces, heaviest, seed):
    chance = random.Random(seed)
    tiles = [[chance.randint(0, heaviest) for _ in face] for face in faces]
    pegs = Counter()
    for face, tile in zip(faces, tiles, strict=True):
        pegs.update(dict(zip(face, tile, strict=True)))
    return IcoSoKu(pegs, faces, chance.sample(tiles, len(tiles)))


@pytest.mark.parametrize(("frequency", "heaviest"), [(1, 9), (2, 3), (2, 6), (4, 3)])
def test_fresh_large_solids(frequency, heaviest):
    puzzle = planted(geodesic(frequency), heaviest, seed=frequency)
    assert pylogic.check(puzzle, pylogic.solve(puzzle, "prolog")) == []


def test_listing_goes_on_without_repeats_after_restarts():
    # Weights up to 9 leave so few solutions that the first runs give up.
    puzzle = planted(FACES, 9, seed=0)
    assert len(set(pylogic.solutions(puzzle, 30, "prolog"))) == 30


def test_two_unknown_pegs_leave_the_solutions_of_every_split():
    placed = dict(list(pylogic.solve(TOY, "prolog").tiles.items())[:14])
    splits = [IcoSoKu([*range(1, 11), k, 23 - k], placed=placed) for k in range(24)]
    loose = unchecked_copy(splits[0], pegs={**splits[0].pegs, "k": None, "l": None})
    expected = sum(pylogic.count(split, engine="prolog") for split in splits)
    assert pylogic.count(loose, engine="prolog") == expected > 1


def test_a_filled_puzzle_has_just_its_solution():
    solution = pylogic.solve(TOY, "prolog")
    assert list(pylogic.solutions(KIND.filled(TOY, solution), engine="prolog")) == [solution]


def test_only_the_bare_toy_is_known_to_be_endless():
    turned = [tile[1:] + tile[:1] for tile in reversed(TILES)]
    with pytest.raises(InvalidPuzzle, match="exact=True"):
        pylogic.count(IcoSoKu(range(12, 0, -1), FACES[::-1], turned))
    assert why_endless(IcoSoKu([2, *range(2, 13)])) is None
    assert why_endless(IcoSoKu(range(1, 13), pinned={"abc": (3, 3, 3)})) is None
    assert "too many" in why_endless(IcoSoKu(range(1, 13), pinned={"jlk": (3, 3, 3)}))
