import json

import pytest
from click.testing import CliRunner

import pylogic
from pylogic import HeaderGrid, IcoSoKu, Xoxo
from pylogic.cli import main
from tests.cases import XOXO
from tests.released import FOLDER

GRID = HeaderGrid([[0, 14, 16, 18], *([header, None, None, None] for header in (189, 17, 60))])
BOARD = Xoxo(XOXO["booklet"][0]["rows"])
TOY = IcoSoKu([9, 4, 12, 7, 1, 10, 5, 2, 11, 8, 3, 6], placed={"abc": (0, 1, 2)})
FACES = [("top", "v2", "a b"), ("top", "a b", "d"), ("top", "d", "v2"), ("v2", "d", "a b")]
SOLID = IcoSoKu(
    {"top": 3, "v2": 6, "a b": 20, "d": 9},
    FACES,
    [(0, 1, 10), (2, 3, 4), (1, 1, 5), (0, 4, 7)],
    pinned={FACES[1]: (2, 3, 4)},
    placed={FACES[3]: (0, 4, 7)},
)


@pytest.mark.parametrize(("name", "puzzle"), [("grid", GRID), ("icosoku", SOLID), ("xoxo", BOARD)])
def test_json(name, puzzle):
    assert pylogic.load(FOLDER / f"{name}.json") == puzzle
    solution = pylogic.load(FOLDER / f"{name}-solved.json")
    assert (solution.puzzle, pylogic.check(puzzle, solution)) == (puzzle, [])


@pytest.mark.parametrize(("name", "puzzle"), [("icosoku", SOLID), ("icosoku-toy", TOY)])
def test_icosoku_text(name, puzzle):
    assert pylogic.load(FOLDER / f"{name}.txt") == puzzle


def test_a_census_folder():
    def census(*words):
        return CliRunner().invoke(main, ["census", *map(str, words)], catch_exceptions=False).stdout

    assert census("--verify", FOLDER / "census").startswith("4 of the 4 solutions")
    pegs = [*range(1, 11), 12, 11]
    found = census("--json", "--lookup", FOLDER / "census", *pegs)
    assert (json.loads(found)["instance"], pylogic.check(IcoSoKu(pegs), found)) == (1, [])
