import pylogic
from pylogic import HeaderGrid, Variable

GRID = [[0, 11, 10, 18], [12, ..., ..., ...], [14, ..., ..., ...], [13, ..., ..., ...]]


def test_propagation_narrows_each_cell_and_keeps_every_solution():
    rows = next(pylogic.query("puzzle_constraints(P)", P=GRID))["P"]
    solved = [answer["P"] for answer in pylogic.query("puzzle_solution(P)", P=GRID)]
    open_cells = [(r, c) for r in (1, 2, 3) for c in (1, 2, 3) if isinstance(rows[r][c], Variable)]
    assert solved
    assert any(len(rows[r][c].domain) < 9 for r, c in open_cells)
    assert all(solution[r][c] in rows[r][c].domain for solution in solved for r, c in open_cells)
    labeled = pylogic.query("term_variables(P, _Vs), label(_Vs)", P=rows)
    assert sorted(answer["P"] for answer in labeled) == sorted(solved)


def test_a_puzzles_rows_can_be_passed_as_they_are(capsys):
    grid = HeaderGrid([[0, 5], [5, None]])
    assert list(pylogic.query("puzzle_solution(P)", P=grid.rows)) == [{"P": [[0, 5], [5, 5]]}]
    assert capsys.readouterr().out == ""


def test_icosoku_constraints_carry_into_the_next_query(pl):
    pegs = range(1, 13)
    tiles = pl.once("icosoku_constraints(Pegs, Tiles)", Pegs=pegs)["Tiles"]
    solution = pl.once("icosoku_solution(Pegs, Tiles)", Pegs=pegs)["Tiles"]
    assert pl.once("A = B", A=tiles, B=solution)
    assert not pl.once("Tiles = [_, _, _, _, _, _, _, [3, 3, 3], [3, 3, 3]|_]", Tiles=tiles)


def test_xoxo_constraints_carry_into_the_next_query(pl):
    posted = pl.once("xoxo_constraints(Rows, Vars)", Rows=[[...] * 10] * 5)
    rows = pl.once("labeling([ff], Vars), ground(Rows)", **posted)["Rows"]
    assert pl.once("xoxo_solution(Rows)", Rows=rows)
