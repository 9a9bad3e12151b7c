from xml.etree import ElementTree

import pytest

import pylogic
from pylogic import HeaderGrid, IcoSoKu, SolveTimeout
from pylogic.clues import explain, explaining, oracle
from tests.cases import GRIDS, ICOSOKU
from tests.clues.samples import GRID, SIXES, TOY, WALLED, clues_of, grid, stating, without

SEARCHED = [HeaderGrid(case["rows"]) for case in GRIDS["counted"] if case["count"] == 0]
TOO_MANY = ICOSOKU["one_dot_too_many"][0]
PLAIN = [
    (
        IcoSoKu(TOO_MANY["pegs"], pinned=TOO_MANY["pinned"]),
        "the pegs add up to 79, the tiles to 78",
    ),
    (
        IcoSoKu(range(1, 13), placed={"abc": (2, 2, 2), "jlk": (1, 2, 3)}),
        "peg a (1) already has two dots around it",
    ),
    (
        IcoSoKu(range(1, 13), pinned={"abc": (1, 2, 3), "ade": (1, 1, 1)}),
        "peg a (1) needs one more dot, but its five empty faces, with the tiles pinned there, "
        "will give at least 2",
    ),
    (
        grid("14 10 83 / 14 _ _ _ / 15 _ _ _ / 28 _ 1 _"),
        "no three distinct digits have sum or product 83",
    ),
    (
        grid("14 10 35 / 14 7 _ _ / 15 _ 2 _ / 28 _ 1 _"),
        "the diagonal must be one digit, but has 7 and 2",
    ),
    (
        grid("14 10 35 / 14 _ _ _ / 15 _ _ 2 / 28 _ 1 _"),
        "column 3 cannot reach sum or product 35 with its 2",
    ),
    (
        WALLED,
        "the I and the T wall off three cells at row 1, column 1, and every piece covers five",
    ),
]


@pytest.mark.parametrize(("puzzle", "reason"), PLAIN, ids=range(len(PLAIN)))
def test_the_plain_reason_comes_first(puzzle, reason):
    assert str(explain(puzzle)).startswith(f"No solution: {reason}.\n")


@pytest.mark.parametrize("puzzle", [*SEARCHED[:4], *(puzzle for puzzle, _ in PLAIN)], ids=range(11))
def test_the_other_engine_confirms_a_minimal_conflict(puzzle, engine, other_engine):
    found = explain(puzzle, engine=engine)
    assert (found.verdict, found.minimal) == ("no solution", True)
    assert set(found.conflict) <= set(clues_of(puzzle))
    assert found.marked == {place for clue in found.conflict for place in clue.places}
    assert all(str(clue) in str(found) for clue in found.conflict)
    core = stating(puzzle, found.conflict)
    assert pylogic.solve(core, engine=other_engine) is None
    assert all(pylogic.solve(without(core, clue), engine=other_engine) for clue in found.conflict)


def test_a_few_forced_steps_are_followed_to_the_fault():
    reason = explain(grid("14 10 35 / 14 _ _ 5 / 15 _ _ _ / 28 _ 1 _")).reason
    assert reason.startswith("after three forced steps (the 7 in row 3, column 3; the 7 in row 1")
    assert "no digit suits row 2, column 3" in reason


def test_a_conflict_is_marked_in_the_terminal():
    assert "| 14 | 10 |[83]|" in str(explain(PLAIN[3][0]))


@pytest.mark.parametrize("puzzle", [PLAIN[1][0], PLAIN[3][0], WALLED], ids=range(3))
def test_a_conflict_is_marked_and_worded_in_the_picture(puzzle):
    found = explain(puzzle)
    assert puzzle._kind.picture(puzzle, found.marked) in found.svg()
    assert puzzle.svg() not in found.svg()
    assert "No solution" in "".join(ElementTree.fromstring(found.svg()).itertext())


def test_a_vertex_name_stays_text_in_the_picture():
    faces = [("<a&", "b", "c"), ("<a&", "c", "d"), ("<a&", "d", "b"), ("b", "d", "c")]
    found = explain(IcoSoKu([12, 3, 3, 3], faces, [(1, 1, 1)] * 4))
    assert '"<a&"' in "".join(ElementTree.fromstring(found.svg()).itertext())


def test_several_solutions_are_shown_with_where_they_differ(engine):
    found = explain(SIXES, engine=engine)
    first, second = (solution.rows for solution in found.solutions)
    assert found.verdict == "several solutions"
    assert found.marked == {
        (i, j) for i in range(4) for j in range(4) if first[i][j] != second[i][j]
    }
    assert str(found).count("[") == 2 * len(found.marked) > 0


@pytest.mark.parametrize("puzzle", [TOY, pylogic.Xoxo()])
def test_two_of_very_many_solutions_are_enough(puzzle):
    found = explain(puzzle)
    assert len(set(found.solutions)) == 2
    assert found.marked


def test_one_solution_is_reported_without_showing_it():
    found = explain(GRID)
    assert (found.verdict, found.solutions) == ("one solution", (pylogic.solve(GRID),))
    assert str(found).endswith(str(GRID))


def stall(monkeypatch, when):
    """Make the engine run out of time on the calls for which `when(number, timeout)` holds."""
    calls = []

    def solutions(puzzle, limit, engine, timeout, seed):
        calls.append(engine.name)
        if when(len(calls), timeout):
            raise SolveTimeout
        return pylogic.solutions(puzzle, limit, engine, timeout, seed)

    monkeypatch.setattr(oracle, "solutions", solutions)
    return calls


def test_a_conflict_cut_short_is_true_but_not_called_minimal(monkeypatch):
    monkeypatch.setattr(explaining, "FIRST_ALLOWANCE", 1000)
    stall(monkeypatch, lambda number, _: number > 3)
    found = explain(SEARCHED[2], timeout=600)
    assert not found.minimal
    assert "the time ran out" in str(found)
    assert pylogic.solve(stating(found.puzzle, found.conflict)) is None


def test_a_hard_question_is_put_off_and_then_settled(monkeypatch):
    expected = explain(SEARCHED[2])
    stall(monkeypatch, lambda _, timeout: timeout == explaining.FIRST_ALLOWANCE)
    assert explain(SEARCHED[2]) == expected


@pytest.mark.parametrize(("engine", "last"), [(None, "asp"), ("prolog", "prolog")])
def test_clingo_takes_over_a_hard_question_unless_an_engine_was_named(monkeypatch, engine, last):
    asked = stall(monkeypatch, lambda number, _: number == 2)
    assert explain(SEARCHED[0], engine=engine).minimal
    assert (asked[0], asked[-1]) == ("prolog", last)


def test_out_of_time_before_the_verdict_claims_nothing():
    with pytest.raises(SolveTimeout):
        explain(GRID, timeout=0)
