"""`check` and `draw`, on Prolog's terms and ASP's models."""

import re
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

import pylogic
from pylogic import InvalidPuzzle, String, Term, check, draw
from pylogic.cli import main
from pylogic.puzzles.kind import kind_of
from tests.solving.samples import BOARD, GRID, PINNED, SMALL, STARTED, TOY, TWINS

RED = re.compile("#dc2626|#e03131")


def encoding(puzzle):
    asp = pylogic.Asp()
    asp.consult(pylogic.program_path(puzzle, "plain-asp"))
    asp.add_facts(puzzle)
    return asp


@pytest.fixture(scope="module", params=[GRID, BOARD, STARTED], ids=["grid", "xoxo", "icosoku"])
def solved(request):
    return request.param, next(iter(encoding(request.param).models(limit=1)))


def digits(*rows):
    cells = ((i, j, d) for i, row in enumerate(rows, 1) for j, d in enumerate(row, 1))
    return {Term("digit", cell) for cell in cells if cell[2]}


def texts(drawing):
    elements = ElementTree.fromstring(drawing._repr_svg_()).iter()
    return [element.text for element in elements if element.tag.endswith("text")]


def test_a_right_answer_is_drawn_as_its_solution_is(solved):
    puzzle, model = solved
    solution = kind_of(puzzle).from_asp(puzzle, model)
    term = pylogic.Prolog().once("A = S", S=solution)["A"]
    for value in (solution, term, model, list(model), model | {Term("size", (3,)), 7}):
        assert check(puzzle, value) == []
        assert repr(draw(puzzle, value)) == str(solution)
        assert draw(puzzle, value).svg() == solution.svg()


@given(st.data())
def test_any_part_of_a_solution_is_unfinished_and_breaks_no_rule(solved, data):
    puzzle, model = solved
    part = model - data.draw(st.sets(st.sampled_from(sorted(model, key=str)), min_size=1))
    assert check(puzzle, part)
    assert draw(puzzle, part).broken == []


def test_a_doubled_atom_is_marked_and_both_values_are_shown():
    model = digits([7, 2, 1], [3, 7, 5], [4, 1, 7]) | digits([8])
    assert check(GRID, model) == ["digit(1,1,7) and digit(1,1,8) fill the same place"]
    assert "[{78}]" in str(draw(GRID, model))
    assert len(RED.findall(draw(GRID, model).svg())) == 1


@pytest.mark.parametrize("puzzle", [TWINS, SMALL])
def test_brave_consequences_are_pencil_marks_and_no_fault(puzzle):
    asp = encoding(puzzle)
    for atoms in (asp.brave(), asp.cautious()):
        assert check(puzzle, atoms)
        assert draw(puzzle, atoms).broken == []
    assert str(pylogic.propagate(puzzle, "asp")).startswith(str(draw(puzzle, asp.brave())))


def test_stray_atoms_are_named_and_stay_text():
    strays = {Term("digit", (9, 9, 1)), Term("digit", (1, 1, String("<b>&\x01")))}
    drawing = draw(TWINS, digits([0, 4], [4, 1]) | strays)
    assert drawing.broken == [
        r'digit(1,1,"<b>&\x1\") holds what no place can',
        "digit(9,9,1) names no place in the puzzle",
    ]
    assert f"- {drawing.broken[0]}" in texts(drawing)


@pytest.mark.parametrize(
    ("body", "marked", "broken"),
    [
        ([[7, 2, 1], [3, 7, 5], [4, 1, None]], [], 0),
        ([[2, 2, None], [None] * 3, [None] * 3], ["2", "2"], 1),
        ([[9, 8, None], [None] * 3, [None] * 3], ["14"], 1),
        ([[2, None, None], [None, 5, None], [None] * 3], ["2", "5"], 1),
        ([[None] * 3, [None] * 3, [None, 2, None]], ["2"], 1),
    ],
)
def test_a_rule_that_is_broken_already_is_marked(body, marked, broken):
    drawing = draw(GRID, body)
    assert re.findall(r"\[(\d+)\]", str(drawing)) == marked
    assert len(RED.findall(drawing.svg())) == len(marked)
    assert len(drawing.broken) == broken
    assert set(drawing.broken) < set(check(GRID, body))


def test_a_solid_in_part_shows_its_broken_pegs_and_tiles():
    drawing = draw(TOY, [[3, 3, 3], [None, None, 7], *[None] * 17, [3, 3, 3]])
    assert drawing.broken == [
        "nothing fits face acd",
        "the dots around a add up to 3, not 1",
        "the dots around b add up to 3, not 2",
        "tile 333 is on 2 faces, but the set has 1",
    ]
    starred = re.findall(r"(?m)(\w)=\d+\*|^(\w+) .*\*$", str(drawing))
    assert list(map("".join, starred)) == ["a", "b", "abc", "acd", "jlk"]
    assert RED.search(drawing.svg())


def test_a_piece_that_cannot_be_completed_is_marked():
    drawing = draw(BOARD, {Term("cell", (0, 0, "w")), Term("cell", (0, 9, "w"))})
    assert drawing.broken == ["piece W (from row 1, column 1) covers 2 cells, not 5"]
    assert re.findall(r"\[(..)\]", str(drawing)) == ["Wx", "Wo"]
    assert RED.search(drawing.svg())


def test_domains_are_pencil_marks_and_open_lists_are_blank():
    goal = "P = [[f(x),5|_], [5,A,B], _], A in 2\\/4..sup, B in 10..20"
    rows = pylogic.Prolog().once(goal)["P"]
    drawing = draw(TWINS, rows)
    assert "{2456789}" in str(drawing)
    assert set("2456789") <= set(texts(drawing))
    assert drawing.broken == ["nothing fits row 1, column 2"]
    for puzzle in (GRID, BOARD, TOY):
        for term in pylogic.Prolog().once("A = _, B = [_|_]").values():
            assert check(puzzle, term)
            assert draw(puzzle, term).broken == []


def test_a_long_domain_at_a_corner_is_abridged_and_not_left_out():
    solid = pylogic.IcoSoKu.on("tetrahedron", [3, 6, 20, 9], [(0, 1, 10), "047", "115", "234"])
    term = pylogic.Prolog().once("T = [[_, _, C]|_], C in 1\\/4..5\\/7\\/10")["T"]
    assert "\N{SUBSET OF OR EQUAL TO}1..10" in texts(draw(solid, term))


def test_whole_answers_and_optima_are_opened():
    pl = pylogic.Prolog()
    assert check(GRID, pl.once("puzzle_solution(P)", P=GRID)) == []
    assert check(TOY, pl.once("icosoku_solution(P, T)", P=TOY)) == []
    assert check(PINNED, pl.once("icosoku_solution(P, _)", P=PINNED)["P"]) == []
    assert check(GRID, encoding(GRID).optimum()) == []
    with pytest.raises(InvalidPuzzle, match=r'answer\["A"\] or answer\["B"\]'):
        check(GRID, pl.once("A = [[1]], B = [[2]]"))
    with pytest.raises(InvalidPuzzle, match="stream"):
        draw(GRID, pl.query("repeat"))


@pytest.mark.parametrize("puzzle", [GRID, BOARD, TOY])
@pytest.mark.parametrize("value", [None, 7, [], [1, 2], [[]], Term("f", (1,)), {"a": 1}, {1, 2}])
def test_what_is_no_answer_is_refused(puzzle, value):
    with pytest.raises(InvalidPuzzle):
        draw(puzzle, value)


def test_the_check_subcommand_saves_the_marked_picture(tmp_path):
    words = ["check", "grid", "5 5 / 5 _ _ / 5 _ _", "1 4 / 4 2", "--svg", str(tmp_path / "a.svg")]
    assert CliRunner().invoke(main, words).exit_code == 1
    assert (tmp_path / "a.svg").read_text().strip() == draw(TWINS, [[1, 4], [4, 2]]).svg()
