import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given

import pylogic
from pylogic import IcoSoKu
from pylogic.puzzles.icosoku.formats import read_solution, recognises
from pylogic.puzzles.icosoku.instance import IcoSoKuSolution
from pylogic.puzzles.storage import read_solution as read_any_solution
from tests.cases import ICOSOKU
from tests.puzzles.icosoku.samples import AWKWARD_NAMES, PEGS, TOY, from_case, renamed, solved

ROOT = Path(__file__).parents[3]
FORMS = ["text", "json", "prolog", "asp", "dzn"]

STARTED = IcoSoKu(PEGS, pinned={"abc": "123"}, placed={"acd": "333", "eij": "120"})
AWKWARD = renamed(["X", "not", "a).", '\\("é'], pinned={("X", "not", "a)."): (1, 10, 0)})


def run(*command, **options):
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=60, **options)


@given(solved())
def test_every_form_reads_back(solution):
    puzzle = solution.puzzle
    for form in FORMS:
        assert IcoSoKu.parse(pylogic.convert(puzzle, form)) == puzzle
        assert read_any_solution(pylogic.convert(solution, form), puzzle) == solution
    assert IcoSoKu.parse(str(puzzle)) == puzzle
    assert read_solution(puzzle, str(solution)) == solution


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_an_awkward_name_stays_a_name(name):
    puzzle = renamed([name, "b", "c", "d"], placed={(name, "b", "c"): (0, 1, 10)})
    for form in FORMS:
        assert IcoSoKu.parse(pylogic.convert(puzzle, form)) == puzzle
    assert recognises(pylogic.convert(puzzle, "text"))
    solution = IcoSoKuSolution(puzzle, dict(zip(puzzle.faces, puzzle.tiles, strict=True)))
    assert read_solution(puzzle, str(solution)) == solution


def test_the_toy_is_written_as_twelve_numbers():
    assert pylogic.convert(TOY, "text") == "9 4 12 7 1 10 5 2 11 8 3 6\n"


@pytest.mark.parametrize("puzzle", [STARTED, AWKWARD])
def test_plain_clingo_solves_the_facts(puzzle):
    encoding = ROOT / "asp" / "icosoku.lp"
    facts = pylogic.convert(puzzle, "asp")
    result = run(sys.executable, "-m", "clingo", encoding, "-", input=facts)
    assert pylogic.check(puzzle, read_solution(puzzle, result.stdout)) == []


@pytest.mark.parametrize("puzzle", [TOY, STARTED, AWKWARD, renamed(["mod", "dynamic", "-", "[]"])])
def test_plain_swipl_solves_the_query(puzzle):
    goal = (
        "set_stream(user_input, encoding(utf8)), read_term(Query, [variable_names(['Tiles'=T])]),"
        "once(Query), print(T)"
    )
    program = ROOT / "prolog" / "icosoku.pl"
    result = run(
        "swipl", "-g", goal, "-t", "halt", program, input=pylogic.convert(puzzle, "prolog")
    )
    assert pylogic.check(puzzle, read_solution(puzzle, result.stdout.removeprefix("|: "))) == []


def minizinc(puzzle, tmp_path, *options):
    pylogic.convert(puzzle, "mzn", tmp_path / "model.mzn")
    return run(
        "minizinc", "--solver", "gecode", *options, tmp_path / "model.mzn", check=True
    ).stdout


@pytest.mark.system
@pytest.mark.parametrize("options", [[], ["-D", "restarts=true"]])
@pytest.mark.parametrize("puzzle", [TOY, STARTED, AWKWARD])
def test_minizinc_solves_the_model(puzzle, options, tmp_path):
    output = minizinc(puzzle, tmp_path, *options)
    assert pylogic.check(puzzle, read_solution(puzzle, output)) == []


@pytest.mark.system
@pytest.mark.parametrize("case", [*ICOSOKU["pinned"][3:6], *ICOSOKU["solids"]])
def test_minizinc_lists_each_solution_once(case, tmp_path):
    output = minizinc(from_case(case), tmp_path, "--all-solutions", "--non-unique")
    assert output.count("----------") == case["count"]


@pytest.mark.system
@pytest.mark.parametrize("puzzle", [AWKWARD, renamed("abcd", placed={"abc": (0, 1, 10)})])
def test_minizinc_accepts_the_data(puzzle, tmp_path):
    data = pylogic.convert(puzzle, "dzn", tmp_path / "data.dzn")
    extras = {
        "name": "[int] of string",
        "pinned": "[int,1..4] of int",
        "placed": "[int,1..4] of int",
    }
    (tmp_path / "model.mzn").write_text(
        "int: m; int: n; enum VERTEX; enum FACE; array[FACE, 0..2] of VERTEX: vrtx;"
        "array[VERTEX] of int: cap; array[1..n, 0..2] of int: weight; output [show(sum(cap))];"
        + "".join(f"array{shape}: {name};" for name, shape in extras.items() if name in data)
    )
    result = run("minizinc", "--solver", "gecode", "model.mzn", "data.dzn", cwd=tmp_path)
    assert result.stdout.split()[0] == "38"
