import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pylogic
from pylogic import HeaderGrid
from pylogic.puzzles.base import unchecked_copy
from tests.cases import GRIDS

_ = None


def bodies(grid, **options):
    return sorted(solution.rows for solution in pylogic.solutions(grid, **options))


@pytest.mark.parametrize("header", [2**31 + 14, 2**32 + 14, 2**64 + 14, 10**100])
@pytest.mark.parametrize("size", [3, 4])
def test_a_huge_header_never_wraps(engine, header, size):
    rows = [[0, 14, 10, 35], [14, _, _, _], [15, _, _, _], [28, _, 1, _]]
    headers, *lines = rows if size == 3 else GRIDS["large"][0]
    assert headers[1] == 14
    assert pylogic.solve(HeaderGrid([[0, header, *headers[2:]], *lines]), engine=engine) is None


def test_a_header_that_no_digits_meet(engine):
    headers, *lines = GRIDS["large"][-1]
    assert pylogic.solve(HeaderGrid([[0, 44, *headers[2:]], *lines]), engine=engine) is None


def test_lines_without_a_header_give_each_body_once(engine):
    grid = HeaderGrid([[0, 5, 5], [5, _, _], [5, _, _]])
    free = unchecked_copy(grid, rows=((0, _, _), (_, _, _), (_, _, _)))
    assert pylogic.count(free, engine=engine) == 9 * 8 * 8


@pytest.mark.parametrize("size", [4, 5, 6, 7])
def test_sums_that_disagree_are_refuted_without_trying_cells(engine, size):
    middle = 5 * size
    rows = [[0, middle + 1, *[middle] * (size - 1)], *[[middle, *[_] * size]] * size]
    assert pylogic.solve(HeaderGrid(rows), engine=engine, timeout=60) is None


def test_restarts_lose_and_repeat_no_solution():
    # With seed 3 the search restarts before its first solution.
    grid = HeaderGrid.parse("""
             31 34 3024 32 30 5040
          28  _  _    _  2  _    _
        7560  _  _    _  5  _    _
        1008  _  _    _  _  3    _
          35  2  _    _  _  _    _
          36  9  _    _  _  _    _
          32  _  _    _  _  _    7
    """)
    expected = bodies(grid, engine="asp")
    assert len(expected) == 31
    for seed in range(4):
        assert bodies(grid, engine="prolog", seed=seed) == expected


@settings(max_examples=15)
@given(st.sampled_from(GRIDS["large"]), st.randoms(use_true_random=True))
def test_engines_agree_on_large_grids_with_clues_missing_or_wrong(rows, random):
    solved = pylogic.solve(HeaderGrid(rows), engine="asp").rows
    size = len(solved) - 1
    given = math.sqrt((size - 3) / 16)
    clues = [
        [x if random.random() < (given if i and j else 0.95) else _ for j, x in enumerate(row)]
        for i, row in enumerate(solved)
    ]
    if random.random() < 0.3:
        clues[random.randint(1, size)][random.randint(1, size)] = random.randint(1, 9)
    grid = unchecked_copy(HeaderGrid(rows), rows=tuple(map(tuple, clues)))
    assert pylogic.compare(grid, limit=200).verdict in ("same", "consistent")
