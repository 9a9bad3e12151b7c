"""The plain models and the tuned ones state the same rules."""

import pytest

import pylogic
from pylogic import HeaderGrid, IcoSoKu, ProgramError, SolveTimeout, Xoxo
from pylogic.puzzles.kind import kind_of
from pylogic.puzzles.xoxo.hints import clues, with_clues
from pylogic.solving.engine import ENGINES
from tests.cases import GRIDS, ICOSOKU, XOXO
from tests.clues.samples import GRID, SIXES, TOY, grid

PLAIN = [name for name, engine in ENGINES.items() if not engine.runs.tuned]


def small(build, cases):
    return [
        (build(**{key: value for key, value in case.items() if key != "count"}), case["count"])
        for case in cases
    ]


SMALL = [
    *small(HeaderGrid, [case for case in GRIDS["counted"] if len(case["rows"]) <= 4]),
    (SIXES, 6),
    (HeaderGrid([[0, 5 + 2**32], [5, None]]), 0),
    *small(IcoSoKu, [case for case in ICOSOKU["solids"] if len(case["faces"]) <= 6]),
    *small(IcoSoKu, ICOSOKU["pinned"][:2]),
    *small(IcoSoKu, [case for case in ICOSOKU["pinned"] if case["count"]][:1]),
    *((Xoxo(case["rows"]), 1) for case in XOXO["booklet"][2:4]),
]


def listed(puzzle, engine):
    found = list(pylogic.solutions(puzzle, engine=engine))
    assert len(found) == len(set(found)), engine
    return set(found)


@pytest.mark.parametrize(("puzzle", "count"), SMALL, ids=range(len(SMALL)))
def test_all_four_engines_list_the_same_solutions(puzzle, count):
    found = {engine: listed(puzzle, engine) for engine in ENGINES}
    assert found == dict.fromkeys(ENGINES, found["prolog"])
    assert len(found["prolog"]) == count


@pytest.fixture(scope="module")
def from_the_empty_board():
    """The tuned programs search only where the Z lies on the left, and mirror what they find."""
    found = listed(Xoxo(), "prolog")
    assert found == listed(Xoxo(), "asp")
    return found


def test_the_mirror_shortcut_gives_what_the_plain_encoding_does(from_the_empty_board):
    assert listed(Xoxo(), "plain-asp") == from_the_empty_board


@pytest.mark.parametrize("half", [min, max], ids=["searched", "mirrored"])
def test_plain_prolog_agrees_with_the_mirror_shortcut(from_the_empty_board, half):
    """The whole empty board would take it too long, so it gets four pieces of a solution."""
    in_order = sorted(from_the_empty_board, key=lambda solution: solution.rows)
    chosen = half(in_order, key=lambda solution: clues(solution)[-1].places[0][1])
    given = clues(chosen)[-4:]
    assert given[-1].letter == "Z"
    expected = {each for each in from_the_empty_board if set(given) <= set(clues(each))}
    assert listed(with_clues(Xoxo(), given), "plain-prolog") == expected


@pytest.mark.parametrize("engine", PLAIN)
def test_a_plain_engine_runs_no_tuned_program(engine, monkeypatch):
    for member in ("tuned_prolog", "tuned_asp"):
        monkeypatch.setattr(kind_of(TOY), member, "no such program")
    assert pylogic.check(TOY, pylogic.solve(TOY, engine)) == []


@pytest.mark.parametrize("engine", PLAIN)
def test_a_plain_engine_is_stopped_and_checked_like_any_other(engine, monkeypatch):
    with pytest.raises(SolveTimeout, match=r"after 0\.05 s"):
        pylogic.count(TOY, engine=engine, timeout=0.05)
    monkeypatch.setattr(kind_of(GRID), "violations", lambda *_: ["a rule is broken"])
    with pytest.raises(ProgramError, match="a rule is broken"):
        pylogic.solve(GRID, engine)


@pytest.mark.parametrize("engine", PLAIN)
def test_a_plain_engine_generates_hints_and_explains(engine):
    request = {"size": 3, "level": "master"}
    assert pylogic.generate("grid", engine=engine, **request) == pylogic.generate("grid", **request)
    assert pylogic.hint(GRID, engine=engine) == pylogic.hint(GRID)
    # Both drop clues, which leaves headers and pegs open.
    for dead in (
        grid("14 10 35 / 14 _ _ 5 / 15 _ _ _ / 28 _ 1 _"),
        IcoSoKu(range(1, 13), placed={"abc": (2, 2, 2)}),
    ):
        assert pylogic.explain(dead, engine=engine) == pylogic.explain(dead)


def test_an_unknown_engine_is_refused_with_the_choices():
    with pytest.raises(ValueError, match=r'"plain-asp" or a \.pl or \.lp file, not .sat'):
        pylogic.solve(GRID, "sat")


def test_hard_toys_are_settled_with_little_search():
    race = pylogic.race([IcoSoKu(case["pegs"]) for case in ICOSOKU["hard"]], ["prolog"], timeout=60)
    expected = ["solved" if case["solvable"] else "no solution" for case in ICOSOKU["hard"]]
    assert [row["status"] for row in race.rows] == expected
    assert max(row["inferences"] for row in race.rows) < 1_000_000


def test_running_out_of_memory_is_one_line(monkeypatch):
    monkeypatch.setattr(kind_of(GRID), "prolog_goal", "length(Rows, _), length(Answer, 1000000000)")
    with pytest.raises(ProgramError, match=r"^Prolog ran out of memory on this puzzle$"):
        pylogic.solve(GRID, "prolog")
