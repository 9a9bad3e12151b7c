import re

import pytest

import pylogic
from pylogic import HeaderGrid, IcoSoKu, ProgramError, Xoxo
from pylogic.puzzles.kind import kind_of
from pylogic.solving.seeing import search_tree

GRID = HeaderGrid.parse("[[0,14,10,35],[14,_,_,_],[15,_,_,_],[28,_,_,_]]")
BOARD = Xoxo(["." * 10, "." * 10, "....PP....", "....PPL...", "IIIIIPLLLL"])


def tetrahedron(a, b, c, d):
    faces = [[a, b, c], [a, c, d], [a, d, b], [b, d, c]]
    return IcoSoKu({a: 1, b: 6, c: 4, d: 8}, faces, [[0, 1, 3], [0, 2, 2], [0, 3, 1], [1, 3, 3]])


@pytest.mark.parametrize(
    ("puzzle", "first"),
    [
        (GRID, r"R\dC\d = \d"),
        (tetrahedron(*"abcd"), "[A-D]_[a-d]{3} = "),
        (tetrahedron("top", "x), halt, (", "'", "1"), r"F\d_\d = "),
        (BOARD, r"[A-Z] = \d+"),
    ],
    ids=["grid", "letters", "other names", "xoxo"],
)
def test_a_tree_has_the_puzzles_solutions_and_speaks_of_its_places(puzzle, first):
    tree = search_tree(puzzle, ["ff"])
    assert tree.complete
    assert re.match(first, str(tree))
    assert len(tree.solutions) == pylogic.count(puzzle) > 0
    assert [pylogic.check(puzzle, answer) for answer in tree.solutions] == [[]] * len(
        tree.solutions
    )


def test_an_option_can_name_a_cell():
    assert [rows[1][1] for rows in search_tree(GRID, ["max(R1C1)"]).solutions] == [7, 1]


def test_a_refuted_puzzle_is_one_failure():
    tree = search_tree(HeaderGrid([[0, 50], [50, None]]))
    assert (tree.nodes, tree.failures, tree.solutions, tree.complete) == (1, 1, [], True)


def test_a_wrong_solution_is_not_shown(monkeypatch):
    monkeypatch.setattr(kind_of(GRID), "violations", lambda *_: ["a planted fault"])
    with pytest.raises(ProgramError, match="a planted fault"):
        search_tree(GRID)
