import pickle

import numpy as np
import pytest

from pylogic import HeaderGrid, InvalidPuzzle

_ = None


def test_equal_grids_whatever_the_corner_and_the_containers():
    grid = HeaderGrid([[0, 5, 5], [6, 2, _], [5, _, _]])
    other = HeaderGrid(iter([(None, 5, 5), (np.int64(6), 2, ...), iter([5, _, _])]))
    assert grid.rows == ((0, 5, 5), (6, 2, None), (5, None, None))
    assert {grid, other, pickle.loads(pickle.dumps(grid))} == {grid}
    assert type(other.rows[1][0]) is int


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([], "needs a header row"),
        ([[0]], "needs a header row"),
        ("0 5 5", "must be a list of rows"),
        ([[0, 5], 5], "row 1 must be a list"),
        ([[0, 5], {5, 4}], "row 1 must be a list"),
        ([[0, 5, 5], [6, _, _], [5, _]], "ragged: row 2"),
        ([[0, 5, 5], [6, _, _]], "not square: it is 1 high and 2 wide"),
        ([[45] * 11] * 11, "10 x 10"),
        ([[0, 5], [5, 0]], "row 1, column 1 is 0"),
        ([[0, 5], [5, 10]], "row 1, column 1 is 10"),
        ([[0, 5], [5, True]], "True, not a whole number"),
        ([[0, 5.5], [5, _]], "header of column 1 is 5.5"),
        ([[0, 5], [_, _]], "header of row 1 is blank"),
        ([[0, -5], [5, _]], "header of column 1 is -5"),
        ([[0, 10**5000], [5, _]], "over 1000 digits"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_rows_say_what_and_where(rows, message):
    with pytest.raises(InvalidPuzzle, match=message):
        HeaderGrid(rows)
