import pickle
from collections import Counter

import pytest

import pylogic
from pylogic import InvalidPuzzle, Xoxo
from pylogic.core.tasks import PrologTask
from pylogic.prolog.runner import run as run_prolog
from pylogic.puzzles.base import unchecked_copy
from pylogic.puzzles.xoxo.pieces import EMPTY, PIECES, PLACES, piece_fault, well_laid
from tests.cases import XOXO

WIZARD, SOLVED = XOXO["booklet"][-1]["rows"], XOXO["booklet"][-1]["solution"]
BLANK = [EMPTY * 10] * 5


def rows_with(cells):
    return tuple("".join(cells.get((r, c), EMPTY) for c in range(10)) for r in range(5))


def pentominoes():
    """Every connected set of five places on the board."""
    grown = {frozenset([place]) for place in PLACES}
    for _ in range(4):
        grown = {
            places | {beside}
            for places in grown
            for r, c in places
            for beside in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1))
            if beside in PLACES and beside not in places
        }
    return [tuple(sorted(places)) for places in grown]


@pytest.fixture(scope="module")
def accepted():
    return {
        (letter, places)
        for places in pentominoes()
        for letter in PIECES
        if piece_fault(letter, places) is None
    }


def test_the_checker_accepts_888_placements(accepted):
    counts = {"I": 40, "L": 92, "Y": 92, "N": 92, "V": 96, "Z": 48, "T": 96, "P": 118, "W": 96}
    assert Counter(letter for letter, _ in accepted) == counts | {"U": 118}


def test_the_quick_check_accepts_the_same_placements(accepted):
    quick = {
        (letter, places)
        for places in pentominoes()
        for letter in PIECES
        if well_laid(rows_with(dict.fromkeys(places, letter)))
    }
    assert quick == accepted


def test_prolog_derives_the_same_placements(accepted):
    goal = "xoxo_placement(_, P, Ps), findall([R,C], member(R-C, Ps), L), Answer = [P,L]"
    derived = list(run_prolog(PrologTask("xoxo", goal, {}), seed=0, timeout=None))
    assert sorted((p.upper(), tuple(sorted(map(tuple, ps)))) for p, ps in derived) == sorted(
        accepted
    )


def test_a_piece_does_not_wrap_round_the_edge():
    with pytest.raises(InvalidPuzzle, match="wrong shape"):
        Xoxo([".......III", "II........", *BLANK[2:]])


def test_rows_may_be_lists_in_either_case_with_any_blank():
    rows = [[None if cell == EMPTY else cell.lower() for cell in row] for row in WIZARD]
    board = Xoxo(rows)
    assert board.rows == tuple(WIZARD)
    assert {board, pickle.loads(pickle.dumps(board))} == {Xoxo(WIZARD)}


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("/".join(WIZARD), "Xoxo.parse"),
        (5, "list of rows, not 5"),
        (WIZARD[1:], "5 rows, not 4"),
        ([*WIZARD[:4], "..."], "row 5 has 3 cells"),
        ([*WIZARD[:4], None], "row 5 must be"),
        (["Q.........", *BLANK[1:]], "row 1, column 1 is 'Q'"),
        (["IIII......", *BLANK[1:]], r"piece I \(from row 1, column 1\) covers 4 cells"),
        (["LLLLL.....", *BLANK[1:]], "wrong shape: that of piece I"),
        (
            [".PP.......", ".PP.......", ".P........", *BLANK[3:]],
            "shows X there, on a cell marked O",
        ),
    ],
)
def test_a_bad_board_is_refused_with_its_cause(rows, cause):
    with pytest.raises(InvalidPuzzle, match=cause):
        Xoxo(rows)


def test_the_checker_accepts_a_right_answer():
    assert pylogic.check(Xoxo(WIZARD), SOLVED) == []


def test_the_checker_sees_a_moved_piece():
    mirrored = [row[::-1] for row in SOLVED]
    assert pylogic.check(Xoxo(), mirrored) == []
    assert pylogic.check(Xoxo(WIZARD), mirrored) == [
        "piece Z is not on row 2, column 4, where it is given"
    ]


def test_the_checker_sees_marks_on_a_tiling_that_fits():
    faults = pylogic.check(Xoxo(), SOLVED[::-1])
    assert [fault.split()[:5] for fault in faults] == [
        ["the", "marks", "of", "piece", letter] for letter in "LYNZP"
    ]


def test_the_checker_sees_a_missing_piece():
    assert pylogic.check(Xoxo(), [row.replace("I", EMPTY) for row in SOLVED]) == [
        "piece I is missing",
        "row 1, column 1 is empty, with 4 more",
    ]


@pytest.fixture(scope="module")
def every_solution():
    return [solution.rows for solution in pylogic.solutions(Xoxo())]


@pytest.mark.parametrize(
    "cells",
    [
        {(1, 3): "Z"},
        {(0, 9): "I", (4, 0): "U"},
        {(0, 0): "I", (1, 1): "L", (2, 3): "Z", (4, 9): "U"},
        {(0, 0): "I", (4, 9): "I"},
    ],
)
def test_both_programs_take_some_cells_of_a_piece(cells, engine, every_solution):
    board = unchecked_copy(Xoxo(), rows=rows_with(cells))
    found = [solution.rows for solution in pylogic.solutions(board, engine=engine)]
    matching = [s for s in every_solution if all(s[r][c] == x for (r, c), x in cells.items())]
    assert sorted(found) == sorted(matching)
