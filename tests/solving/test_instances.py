"""Puzzles as values in a query, and as facts."""

import warnings

import pytest

import pylogic
from pylogic import HeaderGrid, IcoSoKu, InvalidPuzzle, ProgramError, Term, Xoxo
from pylogic.puzzles.kind import kind_of
from tests.solving.samples import BOARD, GRID, PINNED, PLACED, SMALL, STARTED, TOY, TWINS


@pytest.fixture(params=["prolog", "plain-prolog"])
def consulted(request):
    def prolog(puzzle):
        pl = pylogic.Prolog()
        pl.consult(pylogic.program_path(puzzle, engine=request.param))
        return pl

    return prolog


@pytest.mark.parametrize(
    ("puzzle", "goal"),
    [
        (GRID, "puzzle_solution(P), A = P"),
        (TWINS, "puzzle_solution(P), A = P"),
        (BOARD, "xoxo_solution(P), A = P"),
        *((each, "icosoku_solution(P, A)") for each in (SMALL, PINNED, PLACED, STARTED)),
    ],
)
def test_a_query_lists_an_instances_solutions_and_accepts_each(consulted, puzzle, goal):
    pl, expected = consulted(puzzle), set(pylogic.solutions(puzzle, engine="asp"))
    found = [kind_of(puzzle).as_solution(puzzle, a["A"]) for a in pl.query(goal, P=puzzle)]
    assert set(found) == expected != set()
    assert all(pl.once(goal, P=puzzle, A=solution) for solution in expected)


def test_the_bare_toy_is_its_pegs_and_given_tiles_are_kept(consulted):
    pl = consulted(TOY)
    assert pl.once("X = P", P=TOY)["X"] == list(range(1, 13))
    assert pylogic.check(TOY, pl.once("icosoku_solution(P, T)", P=TOY)["T"]) == []
    for given in ("pinned", "placed"):
        assert not pl.once(
            "icosoku_constraints(P, _)", P=IcoSoKu(TOY.pegs, **{given: {"abc": "333"}})
        )


def test_the_toy_in_the_wrong_argument_is_an_error_and_no_refutation():
    with pytest.raises(ProgramError, match="pair"):
        pylogic.Prolog().once("icosoku_solution(P, [], [], [], _)", P=TOY)


def test_instances_nest_and_each_has_variables_of_its_own():
    goal = "Ps = [A, f(B)], puzzle_solution(A), \\+ ground(B)"
    assert pylogic.Prolog().once(goal, Ps=[GRID, Term("f", (GRID,))])["A"][1] == [14, 7, 2, 1]
    assert str(Term("f", (HeaderGrid([[0, 5], [5, None]]),))) == "f([[0,5],[5,_]])"


@pytest.mark.parametrize("engine", ["asp", "plain-asp"])
@pytest.mark.parametrize("puzzle", [TWINS, BOARD, PINNED, PLACED])
def test_an_instance_is_the_facts_of_its_encoding(puzzle, engine):
    asp = pylogic.Asp(options=["--heuristic=Domain"])
    asp.consult(pylogic.program_path(puzzle, engine))
    asp.add_facts(puzzle)
    found = {kind_of(puzzle).from_asp(puzzle, model) for model in asp.models()}
    assert found == set(pylogic.solutions(puzzle))


def test_loading_under_a_name_replaces_the_instance_and_a_solution_is_all_given():
    asp = pylogic.Asp()
    asp.load("n(N) :- size(_), N = #count { I,J : given(I,J,_) }. #show n/1.")
    for value, givens in ((GRID, 1), (TWINS, 0), (pylogic.solve(GRID), 9)):
        asp.load(value, name="instance")
        with warnings.catch_warnings(action="error"):  # about given/3, where there is none
            assert list(asp.models()) == [{Term("n", (givens,))}]


@pytest.mark.parametrize("arguments", [("p",), (GRID, [1]), ("p", GRID), ([GRID],)])
def test_facts_take_a_name_and_rows_or_a_puzzle(arguments):
    with pytest.raises(TypeError, match="alone"):
        pylogic.Asp().add_facts(*arguments)


def test_every_public_program_has_a_path():
    def tail(*arguments):
        return "/".join(pylogic.program_path(*arguments).parts[-2:])

    assert tail("grid") == tail("header_grid") == tail(GRID) == "prolog/header_grid.pl"
    assert tail("search_tree") == "prolog/search_tree.pl"
    assert tail(Xoxo, "plain-prolog") == "plain/xoxo.pl"
    assert tail("icosoku", "asp") == "asp/icosoku.lp"
    assert tail("icosoku", "plain-asp") == "plain/icosoku.lp"
    assert tail("solve") == "prolog/solve.pl"
    with pytest.raises(ValueError, match="only for"):
        pylogic.program_path("solve", "asp")
    with pytest.raises(InvalidPuzzle, match="no puzzle 'sudoku'"):
        pylogic.program_path("sudoku")
