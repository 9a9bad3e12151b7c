import numpy as np
import pytest

import pylogic
from pylogic import HeaderGrid, IcoSoKu, InvalidPuzzle, Xoxo

GRID = HeaderGrid([[0, 3, 3], [3, None, None], [3, None, None]])
PUZZLES = [GRID, IcoSoKu(range(1, 13)), Xoxo()]
WRONG = [None, {1, 2}, b"ab", np.array(3), np.ones((2, 2, 2), int), np.ones((12, 2), int), 10**5000]


@pytest.mark.parametrize("puzzle", PUZZLES, ids=["grid", "icosoku", "xoxo"])
def test_a_wrong_argument_is_an_invalid_puzzle(puzzle):
    for wrong in WRONG:
        with pytest.raises(InvalidPuzzle):
            type(puzzle)(wrong)
        with pytest.raises(InvalidPuzzle):
            pylogic.check(puzzle, wrong)


@pytest.mark.parametrize("puzzle", PUZZLES, ids=["grid", "icosoku", "xoxo"])
def test_a_filled_in_puzzle_is_an_answer(puzzle):
    filled = type(puzzle).parse(pylogic.convert(pylogic.solve(puzzle), "text"))
    assert pylogic.check(puzzle, filled) == []
    assert pylogic.check(puzzle, puzzle) != []


def test_numpy_integers_are_whole_numbers(engine):
    assert pylogic.count(GRID, limit=np.int64(1), engine=engine, seed=np.int32(5)) == 1
