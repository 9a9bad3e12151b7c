import time
from itertools import product
from math import prod

import pytest

import pylogic
from pylogic import HeaderGrid, InvalidPuzzle, SolveTimeout, Xoxo
from pylogic.clues import (
    NoMorePuzzles,
    generate,
    generate_many,
    generating,
    one_piece_challenges,
    rate,
)
from pylogic.clues.oracle import rating
from pylogic.puzzles.grid.hints import fingerprint
from pylogic.puzzles.interfaces import LEVELS
from pylogic.puzzles.xoxo import hints as drafts
from pylogic.puzzles.xoxo.hints import placements
from tests.cases import XOXO
from tests.clues.samples import BOOKLET, SIXES, moves_in, stating, without

REQUESTS = [
    *(("grid", {"size": 3, "level": level}) for level in LEVELS),
    ("grid", {"size": 2}),
    ("grid", {"size": 6, "level": "junior"}),
    ("xoxo", {"level": "expert"}),
    ("icosoku", {"level": "junior"}),
    ("icosoku", {"solid": "octahedron"}),
]


def mirrored(board):
    return Xoxo([row[::-1] for row in board.rows])


@pytest.mark.parametrize(("kind", "options"), REQUESTS, ids=str)
def test_the_other_engine_confirms_one_solution_and_the_level(kind, options, engine, other_engine):
    puzzle = generate(kind, seed=1, engine=engine, **options)
    assert pylogic.count(puzzle, limit=2, engine=other_engine) == 1
    assert options.get("level") in (None, rate(puzzle).level)
    assert type(puzzle).parse(pylogic.convert(puzzle, "json")) == puzzle


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        *(("grid", {"size": 5, "level": level}) for level in LEVELS),
        ("grid", {"size": 9}),
        ("icosoku", {}),
        ("icosoku", {"level": "master"}),
    ],
    ids=str,
)
def test_no_given_move_can_go(kind, options):
    puzzle = generate(kind, seed=2, **options)
    ceiling = LEVELS.index(options.get("level", "wizard"))
    assert moves_in(puzzle)
    for move in moves_in(puzzle):
        rest = without(puzzle, move)
        assert pylogic.count(rest, limit=2) == 2 or LEVELS.index(rate(rest).level) > ceiling


@pytest.mark.parametrize("kind", ["grid", "xoxo", "icosoku"])
def test_a_seed_gives_one_puzzle_and_starts_its_batch(kind, engine):
    first, other, again = (
        generate(kind, level="junior", seed=s, engine=engine) for s in (1, -1, 1)
    )
    assert first == again == next(generate_many(kind, 5, level="junior", seed=1, engine=engine))
    assert first != other


@pytest.mark.parametrize("kind", ["grid", "xoxo"])
def test_grids_and_boards_do_not_depend_on_the_engine(kind):
    assert len({generate(kind, level="master", engine=name) for name in ("prolog", "asp")}) == 1


@pytest.mark.parametrize("level", LEVELS)
def test_an_xoxo_batch_is_of_its_level_and_has_no_repeats_or_mirror_images(level):
    boards = list(generate_many("xoxo", 3, level=level))
    assert len({*boards, *map(mirrored, boards)}) == 6
    assert {rate(board).level for board in boards} == {level}
    assert len({pylogic.solve(board) for board in boards}) == 3


def test_a_grid_batch_has_no_repeats_or_mirror_images():
    grids = [puzzle.rows for puzzle in generate_many("grid", 60, size=2, level="junior")]
    assert len({frozenset([rows, tuple(zip(*rows, strict=True))]) for rows in grids}) == 60


def test_the_one_piece_challenges_are_all_there():
    one_piece = one_piece_challenges()
    boards = [stating(Xoxo(), [move]) for move in placements("Z").values()]
    unique = {board for board in boards if pylogic.count(board, limit=2) == 1}
    assert unique == {board for board in one_piece if moves_in(board)[0].letter == "Z"}
    assert BOOKLET[101] in unique
    assert set(one_piece) == set(map(mirrored, one_piece))
    assert all(pylogic.count(board) == 1 for board in one_piece)


def test_a_level_that_runs_out_gives_all_it_has_and_says_so(monkeypatch):
    monkeypatch.setitem(drafts._PIECES_GIVEN, None, range(1, 2))
    boards = []
    with pytest.raises(NoMorePuzzles, match="there are no more") as shortage:
        boards.extend(generate_many("xoxo", 1000))
    assert sorted(b.rows for b in [*boards, *map(mirrored, boards)]) == sorted(
        b.rows for b in one_piece_challenges()
    )
    assert f"only {len(boards)} XOXO challenges exist" in str(shortage.value)


def test_giving_up_does_not_claim_that_there_are_no_more(monkeypatch):
    monkeypatch.setattr(generating, "PATIENCE", 3)
    with pytest.raises(NoMorePuzzles, match="gave up after 3 tries"):
        list(generate_many("grid", 10_000, size=2, level="expert"))


def test_plain_pegs_are_an_order_of_1_to_12(engine):
    toys = list(generate_many("icosoku", 3, unique=False, engine=engine))
    assert len(set(toys)) == 3
    assert all(toy == pylogic.IcoSoKu(toy.pegs) for toy in toys)
    assert all(sorted(toy.pegs.values()) == list(range(1, 13)) for toy in toys)


def test_a_plain_instance_on_another_solid_is_solvable(engine, other_engine):
    puzzle = generate("icosoku", solid="bipyramid-7", unique=False, engine=engine)
    assert (len(puzzle.faces), dict(puzzle.placed)) == (14, {})
    assert pylogic.solve(puzzle, engine=other_engine)


@pytest.mark.parametrize("case", XOXO["booklet"], ids=lambda case: case["number"])
def test_a_booklet_challenge_has_its_printed_level_and_so_has_its_mirror_image(case):
    board = Xoxo(case["rows"])
    assert rate(board).level == case["level"]
    assert rate(mirrored(board)) == rate(board)


def test_no_2_by_2_grid_is_a_wizard():
    # A given digit leaves two unknowns, and the last unknown is never a guess: so give none.
    grids = {}
    for d, b, c in (t for t in product(range(1, 10), repeat=3) if t[0] not in t[1:]):
        lines = [(d, c), (b, d), (d, b), (c, d)]
        for w, x, y, z in product(*({sum(line), prod(line)} for line in lines)):
            filled = HeaderGrid([[0, w, x], [y, d, b], [z, c, d]])
            blank = HeaderGrid([[0, w, x], [y, None, None], [z, None, None]])
            grids.setdefault(blank, []).append(filled)
    unique = {fingerprint(g): (g, found[0]) for g, found in grids.items() if len(found) == 1}
    assert max(rating(g, moves_in(filled)).guesses for g, filled in unique.values()) == 1


@pytest.mark.parametrize(
    ("kind", "options", "said"),
    [
        ("grid", {"size": 2, "level": "wizard"}, "2 x 2 grids have no wizard level"),
        ("grid", {"size": 10}, "from 2 to 9"),
        ("grid", {"size": 4.0}, "from 2 to 9"),
        ("grid", {"level": "hard"}, "starter, junior, expert, master or wizard"),
        ("grid", {"seed": "x"}, "seed"),
        ("xoxo", {"size": 4}, "no option 'size'"),
        ("sudoku", {}, "no puzzle 'sudoku'"),
        ("icosoku", {"unique": False, "level": "junior"}, "one solution has a level"),
        ("icosoku", {"solid": "geodesic-2", "level": "master"}, "levels end at expert"),
        ("icosoku", {"solid": "geodesic-4"}, "unique=False"),
        ("icosoku", {"solid": "cube"}, "tetrahedron"),
    ],
)
def test_a_bad_request_is_refused_before_any_work(kind, options, said):
    with pytest.raises(InvalidPuzzle, match=said):
        generate_many(kind, 1, **options)


def test_only_a_puzzle_with_one_solution_has_a_level():
    with pytest.raises(InvalidPuzzle, match="several solutions"):
        rate(SIXES)


@pytest.mark.parametrize("kind", ["grid", "xoxo", "icosoku"])
def test_out_of_time_gives_no_puzzle(kind):
    with pytest.raises(SolveTimeout, match="after 0 s"):
        generate(kind, timeout=0)


def test_the_time_spent_using_a_puzzle_is_not_counted(monkeypatch):
    puzzles = generate_many("grid", 2, size=2, timeout=600)
    first, clock = next(puzzles), time.monotonic
    monkeypatch.setattr(time, "monotonic", lambda: clock() + 3600)
    assert next(puzzles) != first
