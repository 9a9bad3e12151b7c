import pytest

import pylogic
from pylogic import IcoSoKu, InvalidPuzzle, ProgramError, SolveTimeout, Xoxo
from pylogic.clues import generate, hint
from pylogic.puzzles.grid.hints import HINTS, Number
from pylogic.puzzles.interfaces import Step
from tests.clues.samples import BOOKLET, GRID, SIXES, TOY, WALLED, clues_of, grid, moves_in, stating

PINNED = IcoSoKu(range(1, 13), pinned={"abc": (0, 1, 2), "jlk": (3, 3, 3)})


@pytest.mark.parametrize(
    "position", [GRID, SIXES, grid("7 / 7 _"), BOOKLET[69], TOY, PINNED], ids=range(6)
)
def test_following_hints_ends_in_a_solution(position, engine):
    start = position
    while (step := hint(position, engine=engine)).action != "solved":
        (move,) = set(clues_of(step.puzzle)) - set(clues_of(position))
        assert step.marked == set(move.places)
        position = step.puzzle
    assert step.puzzle == position
    assert pylogic.check(start, pylogic.convert(position, "text")) == []


def test_hints_fill_the_empty_board():
    board = Xoxo()
    for _ in range(10):
        board = hint(board).puzzle
    assert pylogic.check(Xoxo(), board.rows) == []


@pytest.mark.parametrize(
    ("position", "action", "reason"),
    [
        (
            grid("14 10 35 / 14 7 _ 1 / 15 _ 7 _ / 28 _ 1 7"),
            "forced",
            "the product 28 needs 1, 4 and 7, and row 3 already has 1 and 7, "
            "so 4 goes in row 3, column 1",
        ),
        (
            grid("14 10 35 / 14 7 2 1 / 15 _ 7 _ / 28 4 1 7"),
            "forced",
            "column 1 already has 4 and 7, and only 3 completes the sum 14, "
            "so 3 goes in row 2, column 1",
        ),
        (BOOKLET[1], "forced", "only the P can cover row 1, column 7"),
        (BOOKLET[101], "search", "search shows that the only solution has the "),
        (SIXES, "search", "search finds several solutions"),
    ],
)
def test_the_words_of_a_hint(position, action, reason):
    step = hint(position)
    assert step.action == action
    assert reason in step.reason


def test_a_dead_position_gives_back_the_wrong_move_and_no_other(engine):
    step = hint(grid("14 10 35 / 14 7 7 _ / 15 3 _ _ / 28 _ 1 _"), engine=engine)
    assert step.reason == "row 1 has 7 more than once; take back the 7 in row 1, column 2"
    assert step.puzzle == grid("14 10 35 / 14 7 _ _ / 15 3 _ _ / 28 _ 1 _")
    assert (step.action, step.marked) == ("take back", {(1, 2)})


def test_a_full_but_wrong_position_is_not_solved():
    step = hint(grid("14 10 35 / 14 7 2 1 / 15 5 7 3 / 28 4 1 7"))
    assert (step.action, step.marked) == ("take back", {(2, 1), (2, 3)})


def test_with_the_original_only_the_players_own_moves_go(engine):
    original = grid("6 6 6 / 6 1 _ _ / 6 _ _ _ / 6 _ _ _")
    position = grid("6 6 6 / 6 1 _ _ / 6 _ 2 _ / 6 _ _ 2")
    assert hint(position, engine=engine).marked == {(1, 1)}
    assert hint(position, original, engine=engine).puzzle == original


def test_every_mistake_in_a_large_grid_is_found():
    original = generate("grid", size=7, level="junior", seed=3)
    solution = pylogic.solve(original).rows
    empty = [(i, j) for i, row in enumerate(original.rows) for j, x in enumerate(row) if x is None]
    right = [Number((i, j), solution[i][j]) for i, j in empty[::2]]
    wrong = [Number((i, j), solution[i][j] % 9 + 1) for i, j in empty[1::8]]
    step = hint(stating(original, clues_of(original) + right + wrong), original)
    assert step.puzzle == stating(original, clues_of(original) + right)


@pytest.mark.parametrize("position", [WALLED, IcoSoKu(range(1, 13), placed={"abc": (3, 3, 3)})])
def test_taking_back_revives_a_board_or_a_toy(position, engine, other_engine):
    step = hint(position, engine=engine)
    assert len(moves_in(step.puzzle)) == len(moves_in(position)) - 1
    assert pylogic.solve(step.puzzle, engine=other_engine)


def test_a_puzzle_that_never_had_a_solution_blames_no_move():
    position = grid("14 10 83 / 14 7 _ _ / 15 _ _ _ / 28 _ 1 _")
    step = hint(position)
    assert (step.action, step.puzzle) == ("unsolvable", position)
    assert step.reason.endswith("no three distinct digits have sum or product 83")
    assert hint(WALLED, WALLED).action == "unsolvable"


@pytest.mark.parametrize(
    ("position", "original", "said"),
    [
        (grid("14 10 35 / 14 _ _ _ / 15 _ _ _ / 28 _ _ _"), GRID, "has the 1 in row 3, column 2"),
        (SIXES, grid("6 6 / 6 _ _ / 6 _ _"), "differs from the original"),
        (PINNED, TOY, "differs from the original"),
        (GRID, TOY, "must be a HeaderGrid"),
    ],
)
def test_an_original_that_is_another_puzzle_is_refused(position, original, said):
    with pytest.raises(InvalidPuzzle, match=said):
        hint(position, original)


def test_a_step_that_the_engine_contradicts_is_never_shown(monkeypatch):
    def false_rule(notes):
        yield Step(Number((1, 1), 9), lambda: "nines are nice")

    monkeypatch.setattr(HINTS, "rules", [false_rule])
    with pytest.raises(ProgramError, match="nines are nice"):
        hint(GRID)


def test_out_of_time_gives_no_hint():
    with pytest.raises(SolveTimeout):
        hint(GRID, timeout=0)


def test_a_face_is_named_by_its_pegs_too_where_they_are_distinct():
    position = IcoSoKu([9, 4, 12, 7, 1, 10, 5, 2, 11, 8, 3, 6])
    while (step := hint(position)).action != "solved":
        (face,) = step.marked
        pegs = "/".join(str(position.pegs[vertex]) for vertex in face)
        assert f"{''.join(face)} (pegs {pegs})" in step.reason
        position = step.puzzle
    dead = IcoSoKu(range(1, 13), placed={"abc": (2, 2, 2)})
    assert hint(dead).reason.endswith("take back the tile 222 on face abc (pegs 1/2/3)")
    assert "the tile 222 on face abc (pegs 1/2/3)\n" in str(pylogic.explain(dead))
    assert "(pegs" not in hint(IcoSoKu([2, 2, *range(3, 12), 11])).reason
