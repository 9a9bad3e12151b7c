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
from tests.puzzles.icosoku.samples import (
    AWKWARD_NAMES,
    PEGS,
    TETRAHEDRON,
    TOY,
    from_case,
    renamed,
    solved,
)

ROOT = Path(__file__).parents[3]
FORMS = ["text", "json", "prolog", "asp", "dzn", "3cosoku-dzn"]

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


# Two stand-ins with the interface of the 3coSoKu authors' solvers. Like those, they keep equal
# tiles in order, which rules out any solution if a pin takes the wrong one of them.
THEIR_ENCODING = """
rotation(0..2).
{ on(T,F,R) : tile(T), rotation(R) } = 1 :- face(F).
:- tile(T), not on(T,_,_).
at(F,I,V,D) :- on(T,F,R), vrtx(V,F,I), weight(T,(I+3-R)\\3,D).
:- cap(V,C), #sum { D,F : at(F,_,V,D) } != C.
:- on(T,F,_), on(T+1,G,_), G < F, weight(T+1,I,D) : weight(T,I,D).
put(A,B,C,U,V,W,0,0,0) :- at(F,0,U,A), at(F,1,V,B), at(F,2,W,C).
#show put/9.
"""
THEIR_MODEL = r"""
int: m; int: n; enum VERTEX; enum FACE; array[FACE, 0..2] of VERTEX: vrtx;
array[VERTEX] of int: cap; array[1..n, 0..2] of int: weight;
array[FACE] of var 1..n: tile; array[1..n] of var 0..2: rot;
array[FACE, 0..2] of var int: at =
  array2d(FACE, 0..2, [weight[tile[f], (i + 3 - rot[tile[f]]) mod 3] | f in FACE, i in 0..2]);
constraint forall(f, g in FACE where f < g)(tile[f] != tile[g] /\
  (tile[f] < tile[g] \/ exists(i in 0..2)(weight[tile[f], i] != weight[tile[g], i])));
constraint forall(v in VERTEX)(cap[v] = sum(f in FACE, i in 0..2 where vrtx[f, i] = v)(at[f, i]));
output ["\(at[f, 0]) \(at[f, 1]) \(at[f, 2])\n" | f in FACE];
"""
TWINS = ["012", "012", "012", "111"]
PINNED = [
    IcoSoKu([3, 3, 3, 3], TETRAHEDRON, TWINS, pinned, placed)
    for pinned, placed in [({}, {}), ({"bdc": "120"}, {}), ({"adb": "111"}, {"bdc": "201"})]
]


@pytest.mark.parametrize("puzzle", PINNED)
@pytest.mark.parametrize("solid", ["", "#const n = 4. vrtx(V,F,I) :- given(V,F,I)."])
def test_the_facts_run_in_an_encoding_like_the_authors(puzzle, solid):
    given = (f"given({v},{''.join(f)},{i})." for f in puzzle.faces for i, v in enumerate(f))
    program = THEIR_ENCODING + solid + "".join(given) + pylogic.convert(puzzle, "asp")
    output = run(sys.executable, "-m", "clingo", "0", input=program).stdout
    found = {read_solution(puzzle, answer) for answer in output.split("Answer:")[1:]}
    assert found == set(pylogic.solutions(puzzle)) != set()


@pytest.mark.system
@pytest.mark.parametrize("puzzle", PINNED)
def test_the_data_run_in_a_model_like_the_authors(puzzle, tmp_path):
    pylogic.convert(puzzle, "3cosoku-dzn", tmp_path / "data.dzn")
    (tmp_path / "model.mzn").write_text(THEIR_MODEL)
    output = run(
        "minizinc", "--solver", "gecode", "-a", "model.mzn", "data.dzn", cwd=tmp_path
    ).stdout
    found = {read_solution(puzzle, answer) for answer in output.split("----------")[:-1]}
    assert found == set(pylogic.solutions(puzzle)) != set()
