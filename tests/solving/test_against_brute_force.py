from math import prod

from hypothesis import given
from hypothesis import strategies as st

import pylogic
from pylogic import HeaderGrid, IcoSoKu, Xoxo
from tests import brute_force
from tests.cases import XOXO

TETRAHEDRON = [tuple(face) for face in ("abc", "acd", "adb", "bdc")]


@st.composite
def grid_rows(draw):
    """Headers taken from a filling that may or may not keep the other rules."""
    size = draw(st.integers(1, 3))
    diagonal = draw(st.integers(1, 9))
    others = st.permutations([digit for digit in brute_force.DIGITS if digit != diagonal])
    body = [draw(others)[:size] for _ in range(size)]
    for i in range(size):
        body[i][i] = diagonal
    header = st.sampled_from([sum, prod])
    return [
        [0, *(draw(header)(column) for column in zip(*body, strict=True))],
        *(
            [draw(header)(row), *(draw(st.sampled_from([None] * 5 + [cell])) for cell in row)]
            for row in body
        ),
    ]


@st.composite
def tetrahedra(draw):
    tiles = draw(st.lists(st.tuples(*[st.integers(0, 3)] * 3), min_size=4, max_size=4))
    dots = brute_force.dots_around(TETRAHEDRON, tiles)
    return dict(zip("abcd", draw(st.permutations(list(dots.values()))), strict=True)), tiles


@st.composite
def xoxo_rows(draw):
    """A booklet solution less some pieces, perhaps with one put back somewhere else."""
    solution = draw(st.sampled_from(XOXO["booklet"]))["solution"]
    removed = draw(st.sets(st.sampled_from(list(brute_force.PIECES)), min_size=3, max_size=6))
    board = [["." if letter in removed else letter for letter in row] for row in solution]
    free = [
        placement
        for placement in brute_force.xoxo_placements()
        if placement[0] in removed and all(board[r][c] == "." for r, c in placement[1:])
    ]
    if draw(st.booleans()):
        piece, *places = draw(st.sampled_from(free))
        for r, c in places:
            board[r][c] = piece
    return ["".join(row) for row in board]


def assert_both_engines_list(expected, puzzle, as_plain):
    for engine in ("prolog", "asp"):
        found = [as_plain(solution) for solution in pylogic.solutions(puzzle, engine=engine)]
        assert sorted(found) == sorted(expected), engine


@given(grid_rows())
def test_grids(rows):
    assert_both_engines_list(brute_force.grid_solutions(rows), HeaderGrid(rows), lambda s: s.rows)


@given(tetrahedra())
def test_tetrahedra(instance):
    pegs, tiles = instance
    assert_both_engines_list(
        brute_force.icosoku_solutions(pegs, TETRAHEDRON, tiles),
        IcoSoKu(pegs, faces=TETRAHEDRON, tiles=tiles),
        lambda solution: tuple(solution.tiles[face] for face in TETRAHEDRON),
    )


@given(xoxo_rows())
def test_xoxo_boards(rows):
    assert_both_engines_list(brute_force.xoxo_solutions(rows), Xoxo(rows), lambda s: s.rows)
