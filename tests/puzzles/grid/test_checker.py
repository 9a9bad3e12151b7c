import pytest

import pylogic
from pylogic import HeaderGrid

GRID = HeaderGrid.parse("14 10 35 / 14 _ _ _ / 15 _ _ _ / 28 _ 1 _")
FIVES = HeaderGrid.parse("5 5 / 5 _ _ / 5 _ _")


@pytest.mark.parametrize(
    ("grid", "answer", "violations"),
    [
        (GRID, "7 2 1 / 3 7 5 / 4 1 7", []),
        (GRID, "7 2 1 / 3 7 5 / _ 1 7", ["row 3, column 1 is blank"]),
        (GRID, "1 4 / 4 1", ["the answer is 1 x 1, but the puzzle is 3 x 3"]),
        (
            GRID,
            "7 2 1 / 3 7 5 / 4 3 7",
            [
                "row 3, column 2 is 3, but the puzzle gives 1",
                "row 3 has sum 14 and product 84, but its header is 28",
                "column 2 has sum 12 and product 42, but its header is 10",
            ],
        ),
        (
            FIVES,
            "5 0 / 0 5",
            [
                "row 1, column 2 is 0, not a digit from 1 to 9",
                "row 2, column 1 is 0, not a digit from 1 to 9",
            ],
        ),
        (
            FIVES,
            "0 5 6 / 5 2 3 / 5 3 2",
            ["the header of column 2 is 6, but the puzzle gives 5"],
        ),
        (
            HeaderGrid.parse("4 6 / 3 _ _ / 7 _ _"),
            "1 2 / 3 4",
            ["the diagonal holds 1, 4, not one digit throughout"],
        ),
        (
            HeaderGrid.parse("3 2 / 2 _ _ / 3 _ _"),
            "1 1 / 2 1",
            ["row 1 holds 1 more than once", "column 2 holds 1 more than once"],
        ),
    ],
)
def test_each_broken_rule_is_named(grid, answer, violations):
    assert pylogic.check(grid, answer) == violations
