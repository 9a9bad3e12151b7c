"""A user's file, an added constraint or other options, wherever an engine is taken."""

import pickle

import pytest

import pylogic
from pylogic import Engine, HeaderGrid, IcoSoKu, InvalidPuzzle, ProgramError, SolveTimeout, Xoxo
from tests.cases import XOXO
from tests.clues.samples import SIXES, TOY
from tests.tools.mutants import GRID, write_mutant

TETRAHEDRON = pylogic.load("examples/puzzles/icosoku-tetrahedron.txt")
BOARD = Xoxo(XOXO["booklet"][2]["rows"])
ASCENDING = {
    "prolog": "Rows = [_,[_,A,B|_]|_], A #< B",
    "asp": ":- digit(1,1,A), digit(1,2,B), A >= B.",
}


@pytest.fixture
def saved(tmp_path):
    def save(name, text):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return save


def listed(puzzle, engine=None):
    return sorted(map(repr, pylogic.solutions(puzzle, engine=engine)))


@pytest.mark.parametrize("ending", ["pl", "lp"])
@pytest.mark.parametrize("puzzle", [SIXES, TETRAHEDRON, BOARD], ids=["grid", "icosoku", "xoxo"])
def test_a_copy_of_a_plain_model_is_an_engine(puzzle, ending, tmp_path):
    kind = {HeaderGrid: "grid", IcoSoKu: "icosoku", Xoxo: "xoxo"}[type(puzzle)]
    assert listed(puzzle, write_mutant(tmp_path, kind, f"mine.{ending}")) == listed(puzzle)


def test_a_file_without_a_header_repeats_itself_and_generates():
    engine = "examples/plain_grid_solver.pl"
    assert listed(SIXES, engine) == listed(SIXES)
    assert pylogic.generate("grid", size=2, engine=engine) == pylogic.generate("grid", size=2)


def test_the_toys_short_predicate_is_enough_for_the_toy(saved, tmp_path):
    write_mutant(tmp_path, "icosoku", "model.pl")
    mine = saved("toy.pl", ":- use_module(model, [icosoku_solution/2]).")
    assert pylogic.check(TOY, pylogic.solve(TOY, mine)) == []


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("empty.pl", "", "does not define puzzle_solution/1"),
        ("hidden.pl", ":- module(m, []). puzzle_solution(_).", "does not export"),
        ("bare.pl", "puzzle_solution(_) :- _ #= 1.", "Syntax error"),
        ("borrows.pl", "puzzle_solution(R) :- puzzle_constraints(R).", "puzzle_constraints/1"),
        ("open.pl", "puzzle_solution(_).", "row 1, column 1 is blank"),
        ("ones.pl", "puzzle_solution(R) :- term_variables(R, V), maplist(=(2), V).", "2 more than"),
        ("word.pl", "puzzle_solution([_,[_,x|_]|_]).", "not a whole number"),
        ("cyclic.pl", "puzzle_solution([_,[_,X|_]|_]) :- X = f(X).", "wrong answer"),
        ("halts.pl", "puzzle_solution(_) :- halt.", "halt"),
        ("empty.lp", "", "does not show digit/3"),
        ("broken.lp", "digit(1,1", "syntax error"),
        ("open.lp", "digit(1,1,1).", "row 1, column 2 is blank"),
        ("double.lp", "digit(1,1,1..2).", "fill the same place"),
        ("outside.lp", "digit(4,1,1).", "names no place"),
    ],
)
def test_a_faulty_program_is_named_with_its_fault(name, text, cause, saved):
    with pytest.raises(ProgramError, match=rf"(?s){name}.*{cause}"):
        pylogic.solve(SIXES, Engine(saved(name, text), name="mine"))


def test_an_edited_file_is_read_again(saved):
    assert pylogic.solve(SIXES, saved("mine.pl", "puzzle_solution(_) :- fail.")) is None
    with pytest.raises(ProgramError, match="blank"):
        pylogic.solve(SIXES, saved("mine.pl", "puzzle_solution(_)."))


def test_endless_repeats_run_out_of_time(saved):
    mine = saved("mine.pl", "puzzle_solution([_,[_,5]]) :- repeat.")
    with pytest.raises(SolveTimeout):
        pylogic.count(HeaderGrid([[0, 5], [5, None]]), engine=mine, timeout=0.3)


@pytest.mark.parametrize("name", ["prolog", "asp", "plain-prolog", "plain-asp", "a.pl", "a.lp"])
def test_where_keeps_just_the_solutions_that_meet_it(name, tmp_path):
    program = write_mutant(tmp_path, "grid", name) if "." in name else name
    engine = Engine(program, where=ASCENDING[Engine(program).language])
    wanted = {each for each in pylogic.solutions(SIXES) if each.rows[1][1] < each.rows[1][2]}
    assert set(pylogic.solutions(SIXES, engine=engine)) == wanted != set()


def test_where_prunes_the_search(engine):
    """Filtering the toy's billions of solutions would not end."""
    where = {"prolog": "Tiles = [[3,3,3]|_]", "asp": ":- not dots(a,b,c,3,3,3)."}[engine]
    assert pylogic.solve(IcoSoKu(range(1, 13)), Engine(engine, where), timeout=30) is None


def test_where_holds_on_both_sides_of_the_mirror_shortcut(engine):
    where = {"prolog": "Rows = [[u|_]|_]", "asp": ":- not cell(0,0,u)."}[engine]
    wanted = {each for each in pylogic.solutions(Xoxo()) if each.rows[0][0] == "U"}
    assert set(pylogic.solutions(Xoxo(), engine=Engine(engine, where))) == wanted != set()


def test_a_where_that_misses_the_puzzle_is_refused():
    with pytest.raises(InvalidPuzzle, match="must name the puzzle's variable, Rows"):
        pylogic.solve(SIXES, Engine("prolog", "Puzzle = [_,[_,1|_]|_]"))


def test_the_exact_count_refuses_a_constraint():
    with pytest.raises(InvalidPuzzle, match="cannot add a constraint"):
        pylogic.count(TOY, engine=Engine("prolog", "true"), exact=True)


@pytest.mark.parametrize("program", ["prolog", "plain-prolog"])
def test_options_are_labelings(program):
    def corner(*options, where=None):
        return pylogic.solve(SIXES, Engine(program, where, options)).rows[1][1]

    assert (corner("up"), corner("ffc", "down")) == (1, 3)
    assert corner("max(A)", where="Rows = [_,[_,A|_]|_]") == 3
    with pytest.raises(ProgramError, match="labeling_option"):
        corner("sideways")


def test_options_are_clingos_and_replace_ours():
    with pytest.warns(UserWarning, match="#heuristic has no effect"):
        assert pylogic.solve(TOY, Engine("asp", options=["--heuristic=Vsids", "--seed=1"]))
    with pytest.raises(ProgramError, match="bad options"):
        pylogic.solve(TOY, Engine("asp", options=["--sideways"]))


def test_what_is_no_engine_is_refused():
    with pytest.raises(ProgramError, match=r"nowhere\.pl: no such file"):
        Engine("nowhere.pl")
    with pytest.raises(TypeError, match="where is text"):
        Engine("asp", where=["a."])


def test_a_pickled_engine_carries_its_file(tmp_path):
    file = write_mutant(tmp_path, "grid", "mine.lp")
    sent = pickle.dumps(Engine(file))
    file.unlink()
    assert listed(SIXES, pickle.loads(sent)) == listed(SIXES)


def test_compare_takes_two_engines_of_one_language(tmp_path):
    mine = Engine(write_mutant(tmp_path, "grid", "a.lp", *GRID["no_diagonal.lp"][1:]), name="mine")
    comparison = pylogic.compare(SIXES, engines=("asp", mine))
    assert (comparison.verdict, comparison.only_in) == ("different", "mine")
    assert [(side.name, side.answers) for side in comparison.sides] == [("asp", 6), ("mine", 12)]
    assert "the diagonal holds" in comparison.reason
    assert str(comparison.witness) in str(comparison)
    assert not hasattr(comparison, "prolog")


def test_compare_tells_two_of_a_name_apart_and_finds_each_language():
    twice = pylogic.compare(SIXES, engines=("asp", "asp"))
    assert [side.name for side in twice.sides] == ["asp", "asp (2)"]
    mixed = pylogic.compare(SIXES, engines=(Engine("asp", ASCENDING["asp"]), "prolog"))
    assert (mixed.asp.answers, mixed.prolog.answers, mixed.only_in) == (3, 6, "prolog")
    with pytest.raises(ValueError, match="two engines, not 1"):
        pylogic.compare(SIXES, engines=["asp"])


def test_streams_count_their_work():
    answers = pylogic.Prolog().query("between(1, 3, N), numlist(1, 1000, _L), sum_list(_L, _)")
    next(answers)
    early = answers.statistics["inferences"]
    list(answers)
    assert 1000 < early < answers.statistics["inferences"] / 2
    asp = pylogic.Asp()
    asp.load("{ a(1..4) }.")
    models = asp.models()
    assert len(list(models)) == 16
    assert models.statistics.keys() == {"seconds", "choices", "conflicts", "grounding"}
    assert models.statistics["choices"] >= 15
