"""A puzzle from outside the package: examples/futoshiki, registered by hand or as a plug-in."""

import dataclasses
import json
import pickle
import sys
import tomllib
from itertools import permutations
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

import pylogic
from pylogic import InvalidPuzzle, Kind, ProgramError
from pylogic.cli import main
from pylogic.puzzles import registry
from pylogic.solving.engine import ENGINES

EXAMPLE = Path(__file__).parents[2] / "examples" / "futoshiki"
FILE = EXAMPLE / "puzzle.txt"
ANSWER = ((1, 2, 3, 4), (3, 4, 1, 2), (4, 1, 2, 3), (2, 3, 4, 1))
GRID = "[[0,5],[5,_]]"


def run(*words, stdin=None):
    return CliRunner().invoke(main, list(map(str, words)), input=stdin, catch_exceptions=False)


@pytest.fixture(autouse=True)
def futoshiki(monkeypatch):
    """The example's module, and a register that holds only our own puzzles."""
    monkeypatch.syspath_prepend(EXAMPLE)
    monkeypatch.setattr(registry, "_registered", {})
    for cached in (registry._plug_ins, registry._load_plug_ins):
        cached.cache_clear()
    import futoshiki

    yield futoshiki
    del sys.modules["futoshiki"]
    for cached in (registry._plug_ins, registry._load_plug_ins):
        cached.cache_clear()


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Leaves on the path what pip would: a distribution's list of entry points."""

    def installed(distribution, entry_points):
        folder = tmp_path / f"{distribution}-1.dist-info"
        folder.mkdir()
        (folder / "METADATA").write_text(f"Name: {distribution}\nVersion: 1\n")
        lines = (f"{name} = {target}\n" for name, target in entry_points.items())
        (folder / "entry_points.txt").write_text("[pylogic.puzzles]\n" + "".join(lines))
        monkeypatch.syspath_prepend(tmp_path)

    return installed


@pytest.fixture
def plugged_in(install):
    project = tomllib.loads((EXAMPLE / "pyproject.toml").read_text())["project"]
    install("example", project["entry-points"]["pylogic.puzzles"])


@pytest.mark.parametrize("engine", ENGINES)
def test_each_engine_lists_what_brute_force_does(futoshiki, engine):
    puzzle = futoshiki.Futoshiki.parse("_ < _   _\n        v\n_   _   _\n\n_   _   _")
    expected = {
        rows
        for rows in permutations(permutations((1, 2, 3)), 3)
        if all(len(set(column)) == 3 for column in zip(*rows, strict=True))
        and rows[0][0] < rows[0][1]
        and rows[0][2] > rows[1][2]
    }
    assert expected
    assert sorted(s.rows for s in pylogic.solutions(puzzle, engine=engine)) == sorted(expected)


def test_a_registered_puzzle_is_loaded_solved_checked_compared_and_stored(futoshiki, tmp_path):
    pylogic.register(futoshiki.KIND)
    puzzle = pylogic.load(FILE, "futoshiki")
    solution = pylogic.solve(puzzle)
    assert (solution.rows, pylogic.count(puzzle)) == (ANSWER, 1)
    assert pylogic.check(puzzle, str(solution)) == []
    mirrored = [row[::-1] for row in ANSWER]
    assert "row 1, column 1 must be less than row 1, column 2" in pylogic.check(puzzle, mirrored)
    assert pylogic.compare(puzzle).verdict == "same"
    assert pylogic.compare(futoshiki.Futoshiki([[None] * 4] * 4), 3).verdict == "consistent"
    pylogic.convert(solution, "json", tmp_path / "saved.json")
    assert pylogic.load(tmp_path / "saved.json").puzzle == puzzle
    assert pickle.loads(pickle.dumps(futoshiki.KIND)) is futoshiki.KIND
    assert solution._repr_svg_() is None


@pytest.mark.usefixtures("plugged_in")
@pytest.mark.parametrize(
    ("words", "status", "said"),
    [
        (["solve", "futoshiki", FILE], 0, "3   4 > 1   2"),
        (["solve", "futoshiki", "1 > _\n_   _"], 1, "No solution.\n"),
        (["solve", "futoshiki", "My title\n\n1 _\n_ _"], 0, "2   1"),
        (["solve", "futoshiki", "1 _\n_ 3"], 2, "a digit from 1 to 2"),
        (["solve", "futoshiki", "1 _\n ^\n_ _"], 2, "between two neighbouring cells"),
        (["count", "futoshiki", FILE, "--engine", "asp"], 0, "1"),
        (["check", "futoshiki", FILE, FILE], 1, "row 1 does not hold each of 1 to 4"),
        (["check", "futoshiki", "1 < _\n_ _", "1 2\n2 1"], 0, "Right"),
        (["compare", "futoshiki", FILE], 0, "same"),
        (["solve", "futoshiki", FILE, "--svg", "a.svg"], 2, "futoshiki has no SVG picture"),
        (["convert", "futoshiki", FILE, "--to", "asp"], 2, "its formats are json, text"),
        (["count", "futoshiki", FILE, "--exact"], 2, "futoshiki has no exact method"),
        (["hint", "futoshiki", FILE], 2, "futoshiki has no hints"),
        (["explain", "futoshiki", FILE], 2, "futoshiki has no hints, explanations"),
        (["generate", "futoshiki"], 2, "or generator"),
        (["solve", "--help"], 0, "xoxo or futoshiki"),
        (["solve", "sudoku", "1"], 2, "the puzzles are grid, icosoku, xoxo, futoshiki"),
    ],
)
def test_the_subcommands_take_a_plug_in(words, status, said):
    result = run(*words)
    assert (result.exit_code, said in result.output) == (status, True), result.output


def test_workers_take_a_puzzle_that_only_this_process_registered(futoshiki):
    pylogic.register(futoshiki.KIND)
    result = run("count", "futoshiki", FILE, FILE, "--workers", 1)
    assert [json.loads(line)["count"] for line in result.stdout.splitlines()] == [1, 1]


def test_a_puzzle_can_bring_a_subcommand(futoshiki):
    subcommand = click.Command("greet", callback=lambda: click.echo("Hello"))
    pylogic.register(
        dataclasses.replace(futoshiki.KIND, load_subcommands={"greet": lambda: subcommand})
    )
    assert run("greet").stdout == "Hello\n"


@pytest.mark.usefixtures("plugged_in")
@pytest.mark.parametrize(
    ("name", "target", "cause"),
    [
        ("lost", "no_such_module:KIND", "No module named 'no_such_module'"),
        ("odd", "json:dumps", "expected a pylogic.Kind"),
        ("alias", "futoshiki:KIND", "its Kind is called futoshiki"),
        ("futoshiki", "json:dumps", "clashes with"),
    ],
)
def test_a_broken_plug_in_is_named_and_harms_no_other(install, name, target, cause):
    install("broken", {name: target})
    for words, status in ((["solve", name, "1"], 2), (["--help"], 0)):
        result = run(*words)
        assert (result.exit_code, f"the plug-in {name} (" in result.stderr) == (status, True)
        assert cause in result.stderr
    assert run("count", "grid", GRID).output == "1\n"


def test_a_plug_in_cannot_take_a_built_in_name(install):
    install("usurper", {"grid": "pylogic.puzzles.grid:KIND"})
    assert run("count", "grid", GRID).output == "1\n"
    assert "already a puzzle called grid" in run("--help").stderr


def test_clashes_are_refused(futoshiki):
    class Other(pylogic.Puzzle): ...

    class Answer(pylogic.Solution): ...

    with pytest.raises(ValueError, match="HeaderGrid already belongs to the puzzle grid"):
        dataclasses.replace(futoshiki.KIND, puzzle=pylogic.HeaderGrid)
    with pytest.raises(ValueError, match="HeaderGrid already belongs to the puzzle grid"):
        dataclasses.replace(futoshiki.KIND, name="grid", puzzle=pylogic.HeaderGrid, solution=Answer)
    with pytest.raises(ValueError, match="census already belongs to icosoku"):
        pylogic.register(
            dataclasses.replace(futoshiki.KIND, load_subcommands={"census": click.Command})
        )
    pylogic.register(futoshiki.KIND)
    with pytest.raises(ValueError, match="already a puzzle called futoshiki"):
        pylogic.register(dataclasses.replace(futoshiki.KIND, puzzle=Other, solution=Answer))


def test_a_missing_reader_or_model_is_named(futoshiki, engine, monkeypatch, tmp_path):
    puzzle = futoshiki.Futoshiki([[None]])
    for member in ("read", "as_solution"):
        monkeypatch.setattr(futoshiki.KIND, member, None)
    monkeypatch.setattr(futoshiki.KIND, f"{engine}_model", tmp_path / "gone.txt")
    with pytest.raises(InvalidPuzzle, match="futoshiki has no reader of text"):
        futoshiki.Futoshiki.parse("1")
    with pytest.raises(InvalidPuzzle, match="futoshiki has no reader of answers"):
        pylogic.check(puzzle, [[1]])
    with pytest.raises(ProgramError, match=r"gone\.txt"):
        pylogic.solve(puzzle, engine)


def test_a_prolog_model_needs_no_module_header(futoshiki, monkeypatch, tmp_path):
    (tmp_path / "bare.pl").write_text("futoshiki_solution([[1]], _).\n")
    monkeypatch.setattr(futoshiki.KIND, "prolog_model", tmp_path / "bare.pl")
    assert pylogic.solve(futoshiki.Futoshiki([[None]]), "prolog").rows == ((1,),)


@pytest.mark.usefixtures("plugged_in")
def test_a_listing_of_a_plug_ins_solutions_reads_back():
    printed = run("solve", "futoshiki", "_ _\n_ _", "--all").stdout
    result = run("count", "futoshiki", "-", "--workers", 1, stdin=printed)
    assert [json.loads(line)["count"] for line in result.stdout.splitlines()] == [1, 1]


def test_a_plug_in_goes_into_asp_and_its_answers_are_drawn(futoshiki):
    puzzle, asp, pl = futoshiki.Futoshiki.parse(FILE.read_text()), pylogic.Asp(), pylogic.Prolog()
    asp.consult(pylogic.program_path(puzzle, "asp"))
    asp.add_facts(puzzle)
    [model] = asp.models()
    assert str(pylogic.draw(puzzle, model)) == str(pylogic.solve(puzzle))
    assert pylogic.check(puzzle, model | set(futoshiki.facts(puzzle))) == []
    doubled = pylogic.check(puzzle, model | {pylogic.Term("digit", (1, 1, 2))})
    assert doubled[0] == "several atoms fill the same place"
    pl.consult(pylogic.program_path(puzzle))
    rows = pl.once("length(R, 4), futoshiki_constraints(R, [])")["R"]
    assert str(pylogic.draw(puzzle, rows)).startswith("_")
    assert pylogic.draw(puzzle, rows)._repr_svg_() is None
    for refused, cause in [
        (lambda: pl.once("X = P", P=puzzle), "its goal takes Answer, Less"),
        (lambda: pylogic.propagate(puzzle), "has no pencil marks"),
        (lambda: pylogic.check(puzzle, {pylogic.Term("other")}), "only the atoms"),
    ]:
        with pytest.raises(InvalidPuzzle, match=cause):
            refused()


def test_a_users_program_for_a_plug_in_gets_the_given_cells(futoshiki):
    puzzle = futoshiki.Futoshiki.parse("2   _\n\n_   _")
    assert pylogic.count(puzzle, engine=pylogic.Engine("prolog", where="true")) == 1


@pytest.mark.usefixtures("plugged_in")
def test_a_kind_may_have_one_model(futoshiki, engine, monkeypatch):
    members = {"prolog": ["prolog_model", "prolog_goal", "prolog_bindings", "from_prolog"]}
    members["asp"] = ["asp_model", "asp_facts", "from_asp"]
    given = {field.name: getattr(futoshiki.KIND, field.name) for field in dataclasses.fields(Kind)}
    model = given[f"{'asp' if engine == 'prolog' else 'prolog'}_model"]
    for cls in given["puzzle"], given["solution"]:
        monkeypatch.setattr(cls, "_kind", futoshiki.KIND)
    kind = Kind(**{name: value for name, value in given.items() if name not in members[engine]})
    puzzle = kind.puzzle.parse(FILE.read_text())
    assert pylogic.count(puzzle) == pylogic.count(puzzle, engine=model) == 1
    with pytest.raises(InvalidPuzzle, match=f"(?i)futoshiki has no {engine} model"):
        pylogic.solve(puzzle, engine)
    with pytest.raises(TypeError, match=f"needs {members[engine][2]}"):
        Kind(**{name: value for name, value in given.items() if name != members[engine][2]})
