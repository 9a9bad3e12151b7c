from pylogic import HeaderGrid, IcoSoKu, Xoxo
from pylogic.puzzles.kind import kind_of
from tests.cases import XOXO


def grid(text):
    """Rows apart by "/", without the corner."""
    rows = [[None if x == "_" else int(x) for x in row.split()] for row in text.split("/")]
    return HeaderGrid([[0, *rows[0]], *rows[1:]])


def clues_of(puzzle):
    return kind_of(puzzle).hints.clues(puzzle)


def moves_in(puzzle):
    return [clue for clue in clues_of(puzzle) if clue.is_move]


def moves_of(solution):
    return kind_of(solution).hints.moves(solution)


def stating(puzzle, clues):
    return kind_of(puzzle).hints.with_clues(puzzle, clues)


def without(puzzle, dropped):
    return stating(puzzle, [clue for clue in clues_of(puzzle) if clue != dropped])


GRID = grid("14 10 35 / 14 _ _ _ / 15 _ _ _ / 28 _ 1 _")
SIXES = grid("6 6 6 / 6 _ _ _ / 6 _ _ _ / 6 _ _ _")
TOY = IcoSoKu(range(1, 13))
BOOKLET = {case["number"]: Xoxo(case["rows"]) for case in XOXO["booklet"]}
WALLED = Xoxo([".IIIII....", ".T........", ".T........", "TTT.......", ".........."])
