import json
import random
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

import pylogic
from pylogic import Engine, HeaderGrid, IcoSoKu, ProgramError, SolveTimeout, Xoxo
from pylogic.cli import main
from tests.solving.samples import BOARD, GRID, PINNED, PLACED, SMALL, STARTED, TOY, TWINS

ENGINES = ["plain-prolog", "prolog", "plain-asp", "asp"]
IMPOSSIBLE = HeaderGrid.parse("5 5 / 5 _ _ / 99 _ _")
DIGITS = set(range(1, 10))


def by_place(solution):
    if hasattr(solution, "tiles"):
        return solution.tiles
    first = 1 if isinstance(solution.puzzle, Xoxo) else 0  # A grid starts with its headers.
    rows = enumerate(solution.rows, first)
    return {(i, j): x for i, row in rows for j, x in enumerate(row, first) if i and j}


def union(puzzle, engine="prolog"):
    found = {}
    for solution in pylogic.solutions(puzzle, engine=engine):
        for place, value in by_place(solution).items():
            found.setdefault(place, set()).add(value)
    return found


def summed_grid(seed):
    rng, size = random.Random(seed), 3 + seed % 2
    digits = rng.sample(range(1, 10), size)
    headers = [sum(digits)] * size
    return HeaderGrid([[0, *headers], *([header] + [None] * size for header in headers)])


@pytest.mark.parametrize(
    "puzzle", [GRID, TWINS, *map(summed_grid, range(2)), BOARD, SMALL, PINNED, PLACED, STARTED]
)
def test_asp_leaves_the_union_of_the_solutions_and_prolog_no_less(puzzle):
    possible = union(puzzle)
    for engine in ENGINES:
        left = pylogic.propagate(puzzle, engine)
        assert (left.refuted, left.broken) == (False, [])
        assert left.candidates.keys() == possible.keys()
        assert all(possible[place] <= left.candidates[place] for place in possible)
        assert "prolog" in engine or left.candidates == possible


def test_the_empty_boards_mirror_images_count():
    possible = union(Xoxo())
    assert pylogic.propagate(Xoxo(), "asp").candidates == possible
    assert all(possible[at] <= left for at, left in pylogic.propagate(Xoxo()).candidates.items())


@pytest.mark.parametrize("engine", ENGINES[:2])
def test_prolog_leaves_the_domains_that_a_query_shows(engine):
    pl, grid = pylogic.Prolog(), summed_grid(0)
    pl.consult(pylogic.program_path(grid, engine))
    rows = pl.once("puzzle_constraints(P)", P=grid)["P"]
    left = pylogic.propagate(grid, engine)
    assert left.candidates == {(i, j): set(rows[i][j].domain) for i, j in left.candidates}
    for puzzle in (PINNED, STARTED):
        pl.consult(pylogic.program_path(puzzle, engine))
        drawn = pylogic.draw(puzzle, pl.once("icosoku_constraints(P, T)", P=puzzle)["T"])
        assert str(pylogic.propagate(puzzle, engine)).startswith(f"{drawn}\n")


def test_a_pinned_or_placed_tile_fits_no_other_face():
    toy = IcoSoKu(TOY.pegs, pinned={"ilj": "123"}, placed={"jlk": "333"})
    left = pylogic.propagate(toy, "plain-prolog").candidates
    assert left.pop(("i", "l", "j")) == {(1, 2, 3), (2, 3, 1), (3, 1, 2)}
    assert left.pop(("j", "l", "k")) == {(3, 3, 3)}
    assert not any((3, 3, 3) in turns for turns in left.values())


@pytest.mark.parametrize("engine", ENGINES)
def test_a_refuted_puzzle_says_so(engine):
    for puzzle in (IMPOSSIBLE, IcoSoKu([2, *range(2, 13)])):
        left = pylogic.propagate(puzzle, engine)
        assert left.refuted
        assert set(left.candidates.values()) == {frozenset()}
        assert str(left).endswith("Refuted. No solution.")
        assert "Refuted" in left.svg()


@pytest.mark.parametrize(
    "engine",
    [
        Engine("prolog", where="Rows = [_,[_,A|_]|_], A #< 3"),
        Engine("plain-prolog", where="Rows = [_,[_,A|_]|_], ( A = 1 ; A = 2 )", options=["ff"]),
        Engine("asp", where=":- digit(1,1,D), D >= 3."),
    ],
)
def test_an_added_constraint_counts_with_all_its_choices(engine):
    assert pylogic.propagate(TWINS, engine).candidates[2, 2] == {1, 2}


def test_a_users_program_is_read_as_it_stands(tmp_path):
    def left(text, puzzle=TWINS, name="mine.pl"):
        (tmp_path / name).write_text(text)
        return pylogic.propagate(puzzle, tmp_path / name)

    clpfd = ":- use_module(library(clpfd)). "
    weak = left(clpfd + "puzzle_constraints([_,[_,A,_],[_,7,7]]) :- A #> 6.")
    assert weak.candidates == {(1, 1): {7, 8, 9}, (1, 2): DIGITS, (2, 1): {7}, (2, 2): {7}}
    assert "row 2 holds 7 more than once" in weak.broken
    assert "mine.pl claims that there is no solution" in str(left("puzzle_constraints([])."))
    assert left("{ digit(1,1,1..2) }.", name="mine.lp").broken[0] == "nothing fits row 1, column 2"
    for text, puzzle, name, cause in [
        ("puzzle_solution(_).", TWINS, "mine.pl", "does not define puzzle_constraints/1"),
        ("puzzle_constraints([_,[_,x|_]|_]).", TWINS, "mine.pl", r"digit\(1,1,x\)"),
        ("xoxo_constraints(_, V) :- length(V, 10).", BOARD, "mine.pl", "xoxo_placement/3"),
        ("a.", TWINS, "mine.lp", "does not show digit/3"),
        ("digit(3,3,1).", TWINS, "mine.lp", "names no place"),
    ]:
        with pytest.raises(ProgramError, match=f"(?s)mine.*{cause}"):
            left(text, puzzle, name)


@pytest.mark.parametrize("engine", [Engine("prolog", where="repeat"), "plain-asp"])
def test_a_stopped_search_raises(engine):
    with pytest.raises(SolveTimeout):
        pylogic.propagate(Xoxo(), engine, timeout=0.2)


def test_the_subcommand_prints_saves_and_gives_json(tmp_path):
    def run(*words):
        return CliRunner().invoke(main, ["propagate", "grid", *words], catch_exceptions=False)

    picture = tmp_path / "left.svg"
    result = run("5 5 / 5 _ _ / 5 _ _", "--engine", "asp", "--svg", str(picture))
    assert (result.exit_code, result.output) == (0, f"{pylogic.propagate(TWINS, 'asp')}\n")
    assert ElementTree.parse(picture).getroot().tag.endswith("svg")
    result = run("5 5 / 5 _ _ / 5 _ _", "--where", "Rows = [_,[_,2|_]|_]", "--json")
    assert json.loads(result.output)["candidates"][1] == {"place": [1, 2], "values": [3]}
    assert run("5 5 / 5 _ _ / 99 _ _").exit_code == 1
    assert run("5 5 / 5 _ _ / 5 _ _", "--where", "repeat", "--timeout", "0.1").exit_code == 3
