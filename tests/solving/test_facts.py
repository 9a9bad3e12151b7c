"""Any program, in either language, on an instance that is a set of facts."""

import pickle
import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pylogic
from pylogic import Engine, Facts, InvalidPuzzle, ProgramError, SolveTimeout, String, Term
from pylogic.puzzles import facts

EXAMPLES = Path(__file__).parents[2] / "examples"
COLOUR = {ending: EXAMPLES / f"colouring/colour.{ending}" for ending in ("lp", "pl")}
SHOP = {ending: EXAMPLES / f"jobshop/shop.{ending}" for ending in ("lp", "pl")}
CLPFD = ":- use_module(library(clpfd)).\n"
PATH = Facts("node(1..3). edge(1,2; 2,3). colour(1..2).")
PICK = {"lp": "{ pick(X) : item(X) } = 1. #show pick/1.", "pl": "solution([pick(X)]) :- item(X)."}


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(name, text):
        (tmp_path / name).parent.mkdir(exist_ok=True, parents=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
        return name

    return write


@pytest.mark.parametrize(
    ("text", "atoms"),
    [
        ("p(1..2; a). q.", ["p(1)", "p(2)", "p(a)", "q"]),
        ("#const n = 2. p(1..n*1).", ["p(1)", "p(2)"]),
        ("\ufeff% a :- b.\r\n/* c :- d. */ %* {e} *% -p(-1).\r\n", ["'-'(p(-1))"]),
        (":- dynamic p/3.\np('it''s', [1,[]], 0.5).", ["p('it\\'s',[1,[]],0.5)"]),
        ('p("a :- b; [c]", (1,2)).', ['p("a :- b; [c]",(1,2))']),
        ("", []),
    ],
)
def test_an_instance_is_read_as_either_language_writes_it(text, atoms):
    instance = Facts(text)
    assert sorted(map(str, instance.atoms)) == sorted(atoms)
    assert Facts(str(instance)) == pickle.loads(pickle.dumps(instance)) == instance


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("p.\nq :- p.", "line 2: an instance has only facts, not 'q :- p.'"),
        ("a; b.", "only facts"),
        ("{a}.", "only facts"),
        ('#include "other.lp".', "only facts"),
        ("#script (python)\nraise SystemExit\n#end.", "only facts"),
        ("p(1).\n\np(2) p(3).", "line 3: syntax error"),
        ("p(1).\np(X).", "line 2: unsafe"),
        ("p(1..n).", "line 1: interval undefined"),
        ("p(a-b).", "line 1: operation undefined"),
        ("p(100000*100000).", "32-bit"),
        ("p(1..2000000000).", "over 100 facts"),
    ],
)
def test_anything_else_is_refused(text, cause, monkeypatch):
    monkeypatch.setattr(facts, "MOST_FACTS", 100)
    with pytest.raises(InvalidPuzzle, match=cause):
        Facts(text)


@pytest.mark.parametrize("program", COLOUR.values(), ids=COLOUR)
def test_solving_listing_and_counting(program):
    answers = list(pylogic.solutions(PATH, engine=program))
    assert sorted(map(str, answers)) == [
        "{coloured(1,1), coloured(2,2), coloured(3,1)}",
        "{coloured(1,2), coloured(2,1), coloured(3,2)}",
    ]
    assert pylogic.solve(PATH, program) in answers
    assert pylogic.count(Facts("node(1..3). colour(1..2)."), engine=program) == 8
    assert pylogic.solve(Facts("node(1..2). edge(1,2). colour(1)."), program) is None


@pytest.mark.parametrize("ending", PICK)
def test_values_are_the_same_in_both_languages(ending, write):
    instance = Facts("item('Paris'; \"rome\"; rome; (1,2,3); [a]; f(-1)).")
    found = pylogic.solutions(instance, engine=write(f"a.{ending}", PICK[ending]))
    assert {atom.args[0] for (atom,) in found} == {
        *(String("Paris"), String("rome"), "rome"),
        *(Term("", (1, 2, 3)), Term("", ("a",)), Term("f", (-1,))),
    }


@pytest.mark.parametrize("header", ["", ":- module(m, [solution/1]).", ":- dynamic item/1."])
def test_an_input_without_facts_is_false_and_no_instance_leaks(header, write):
    program = write("a.pl", f"{header}\nsolution(A) :- findall(has(X), (item(X) ; more(X)), A).")
    with pytest.warns(UserWarning, match="(more|item)/1 has no facts"):
        found = [pylogic.solve(Facts(text), program) for text in ("item(1).", "item(2).", "")]
    assert found == [{"has(1)"}, {"has(2)"}, set()]


@pytest.mark.parametrize(
    "text",
    [
        ":- module(m, [solution/1]). :- dynamic item/1. got(0). got(X) :- item(X).",
        ":- module(m, [solution/1]). item(0). got(X) :- item(X).",
        "item(0). got(X) :- item(X).",
        ":- forall((X = 0 ; item(X)), assertz(got(X))).",
    ],
)
def test_a_program_sees_the_facts_beside_its_own(text, write):
    program = write("a.pl", f"{text}\nsolution(A) :- findall(has(X), got(X), A).")
    assert pylogic.solve(Facts("item(1)."), program) == {"has(0)", "has(1)"}


def test_the_constants_of_an_instance_reach_an_encoding(write):
    program = write("a.lp", "#const n = 1. p(1..n). #show p/1.")
    assert pylogic.solve(Facts("#const n = 2."), program) == {"p(1)", "p(2)"}


OPTIMISERS = {
    "a.lp": "{ x(1..9) } = 1. #minimize { |X-5|/2+1 : x(X) }.",
    "open.pl": "solution([x(X)], abs(X-5)//2+1) :- X in 1..9.",
    "labels.pl": "solution([x(X)], C) :- X in 1..9, C #= abs(X-5)//2+1, label([X]).",
    "plain.pl": "solution([x(X)], C) :- between(1,9,X), C is abs(X-5)//2+1.",
    "both.pl": "solution([x(X)], abs(X-5)//2+1) :- X in 1..9. solution(A) :- solution(A,_).",
}


@pytest.mark.parametrize("name", OPTIMISERS)
def test_the_answers_of_an_optimisation_are_the_optimal_ones(name, write):
    program = write(name, CLPFD * name.endswith(".pl") + OPTIMISERS[name])
    answers = list(pylogic.solutions(Facts(), engine=program))
    assert sorted(map(str, answers)) == [f"{{x({x})}}\ncost 1" for x in (4, 5, 6)]


def test_solution_2_as_a_helper_is_no_cost(write):
    program = write("a.pl", "solution(A) :- solution(1, A). solution(N, [p(N)]).")
    assert pylogic.solve(Facts(), program) == {"p(1)"}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.pl", "solution([p(X)], C) :- between(1, inf, X), C is max(0, 3 - X)."),
        ("a.lp", "{p(1..14,1..13)}. :- p(A,H), p(B,H), A<B. :~ X=1..14, not p(X,_). [1,X]"),
    ],
)
def test_an_unproven_answer_is_never_given_as_optimal(name, text, write):
    with pytest.raises(SolveTimeout) as stopped:
        pylogic.solve(Facts(), write(name, text), timeout=0.7)
    assert stopped.value.best.cost <= (14,)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.lp", "node(1..3). % facts", "has only facts, so it is an instance"),
        ("a.pl", "node(1).", "has only facts, so it is an instance"),
        ("a.pl", "p :- true.", "does not define solution/1"),
        ("a.pl", "solution([p(_)]).", r"finite domain, but it gives \[p\(_\)\]"),
        ("a.pl", "solution(p).", "a list of atoms"),
        ("a.lp", "p(X*X) :- X = 100000.", "32-bit"),
    ],
)
def test_a_program_that_breaks_the_contract(name, text, cause, write):
    with pytest.raises((InvalidPuzzle, ProgramError), match=cause):
        pylogic.solve(Facts(), write(name, text))


def test_other_refusals():
    with pytest.raises(InvalidPuzzle, match="a program of your own"):
        pylogic.solve(PATH)
    with pytest.raises(ProgramError, match="length/2 is built into Prolog"):
        pylogic.solve(Facts("length(a,1)."), COLOUR["pl"])
    with pytest.raises(InvalidPuzzle, match=r"no value like 0\.5"):
        pylogic.solve(Facts("node(0.5)."), COLOUR["lp"])


def test_where_and_options():
    first = Engine(COLOUR["pl"], "memberchk(coloured(1,C), Atoms), C #> 1", ["down"])
    assert [*pylogic.solutions(PATH, engine=first)] == [
        *pylogic.solutions(PATH, engine=Engine(COLOUR["lp"], ":- coloured(1,1)."))
    ]


def test_an_answer_is_stored_as_json(tmp_path):
    answer = pylogic.solve(Facts.load(EXAMPLES / "jobshop/shops/two.lp"), SHOP["lp"])
    pylogic.convert(answer, "json", tmp_path / "a.json")
    for again in pylogic.load(tmp_path / "a.json"), pickle.loads(pickle.dumps(answer)):
        assert (again, again.cost, again.puzzle) == (answer, (5,), answer.puzzle)


@pytest.mark.parametrize(
    "files",
    [
        {
            "src/a.pl": ":- ensure_loaded('../lib/b').\n:- [c].\nsolution([p(X)]) :- b(X), c(X).",
            "lib/b.pl": ":- include(sub/d).",
            "lib/sub/d.pl": "b(1).",
            "src/c.pl": "c(1).",
        },
        {
            "src/a.lp": '#include "b.lp". #show p/1.',
            "src/b.lp": '#include "c.lp".',
            "c.lp": "p(1).",
        },
    ],
)
def test_the_files_that_a_program_loads_travel_with_it(files, write, tmp_path):
    [program, *_] = [write(name, text) for name, text in files.items()]
    sent = pickle.dumps(Engine(program))
    for path in tmp_path.iterdir():
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    assert pylogic.solve(Facts(), pickle.loads(sent)) == {"p(1)"}


# Comparing


@settings(max_examples=8)
@given(
    st.sets(st.tuples(st.integers(1, 5), st.integers(1, 5)), max_size=7), st.sampled_from([3, 999])
)
def test_the_two_colourings_agree(edges, limit):
    graph = Facts("node(1..5). colour(1..3)." + "".join(f"edge{edge}." for edge in edges))
    result = pylogic.compare(graph, limit, engines=list(COLOUR.values()))
    assert result.verdict == ("same" if result.asp.finished else "consistent")


@pytest.mark.parametrize("limit", [5, 1000])
def test_the_two_job_shops_agree(limit):
    shop = Facts.load(EXAMPLES / "jobshop/shops/three.lp")
    result = pylogic.compare(shop, limit, engines=list(SHOP.values()))
    assert result.verdict == ("same" if limit == 1000 else "consistent")
    assert result.asp.cost == result.prolog.cost == (10,)


@pytest.mark.parametrize("ending", COLOUR)
def test_a_difference_comes_with_a_small_instance(ending, write):
    text = COLOUR["lp"].read_text().replace("edge(A,B),", "edge(A,B), A < B,")
    ring = "".join(f"edge({n},{n + 1})." for n in range(101, 130)) + "edge(130,101)."
    graph = Facts(f"node(101..130). colour(1..2). colour(3). {ring}")
    result = pylogic.compare(graph, 50, engines=[COLOUR[ending], write("lax.lp", text)])
    assert (result.verdict, result.only_in, result.instance) == ("different", "lax.lp", graph)
    small = {str(atom) for atom in result.small.instance.atoms if atom.name != "colour"}
    assert small == {"node(101)", "node(130)", "edge(130,101)"}
    assert "edge(130,101)." in str(result)


@pytest.mark.parametrize(
    ("other", "verdict"),
    [
        ("{ x(4..6) } = 1. :~ . [1]", "same"),
        ("{ x(4..6) } = 1. :~ . [2]", "different"),
        ("{ x(4..6) } = 1.", "different"),
        ("{ x(4..5) } = 1. :~ . [1]", "different"),
    ],
)
def test_optimal_costs_are_compared_too(other, verdict, write):
    pair = write("a.pl", OPTIMISERS["plain.pl"]), write("b.lp", other)
    assert pylogic.compare(Facts(), engines=pair).verdict == verdict


@pytest.mark.parametrize(
    "body",
    [
        "A = B",
        "A = B, Vs = [_|_], label(Vs)",
        "label(Vs), reverse(B, A)",
    ],
)
def test_no_difference_rests_on_how_a_program_takes_a_given_answer(body, write):
    bits = write("a.lp", "{ b(I,0..1) } = 1 :- I = 1..9. #show b/2.")
    posted = "findall(b(I,_), between(1,9,I), B), term_variables(B, Vs), Vs ins 0..1"
    program = write("a.pl", f"{CLPFD}solution(A) :- {posted}, {body}.")
    assert pylogic.compare(Facts(), 20, engines=[bits, program]).verdict == "consistent"


def test_shown_terms_count_and_hidden_atoms_do_not(write):
    terms = write("a.lp", "{ h(1..3) }. { c(1..6) }. #show. #show b(X) : c(X).")
    atoms = write("b.lp", "{ b(1..6) }.")
    verdicts = [pylogic.compare(Facts(), n, engines=[terms, atoms]).verdict for n in (9, 99)]
    assert verdicts == ["consistent", "same"]


@pytest.mark.parametrize("is_file", [False, True])
def test_a_puzzles_program_is_not_judged_by_a_filled_position(is_file, write):
    twenties = pylogic.HeaderGrid([[0, *[20] * 4], *[[20, *[None] * 4]] * 4])
    even = "term_variables(Rows, [First|_]), First mod 2 #= 0"
    text = (EXAMPLES / "plain_grid_solver.pl").read_text()
    file = write("a.pl", text.replace("labeling([ff]", f"{even}, labeling([ff]"))
    odd = Engine("asp", ":- digit(1,1,D), D \\ 2 = 1.")
    pair = file if is_file else Engine("prolog", even), odd
    assert pylogic.compare(twenties, 10, 3, engines=pair).verdict in ("consistent", "unknown")


def test_a_real_difference_among_billions_is_still_found():
    toy = pylogic.IcoSoKu(range(1, 13))
    for narrow in Engine("asp", ":- dots(a,_,_,0,_,_)."), Engine("prolog", "Tiles = [[3,3,3]|_]"):
        assert pylogic.compare(toy, 20, engines=["asp", narrow]).only_in == "asp"
