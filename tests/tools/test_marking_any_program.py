"""Marking against a reference: by queries, by plunit and by instances; and who handed in what."""

import csv
import json
import shutil
import zipfile
from pathlib import Path

import pytest

import pylogic
from pylogic import Facts, HeaderGrid, ProgramError
from tests.cli.test_subcommands import run

EXAMPLES = Path(__file__).parents[2] / "examples"
RIGHT = (EXAMPLES / "lists/reference.pl").read_text()
COLOUR = (EXAMPLES / "colouring/colour.lp").read_text()
MARK = ["mark", "reference.pl", "--tests", "queries.pl"]

pytestmark = pytest.mark.filterwarnings("ignore:.*gets no row")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "reference.pl", "queries.pl", "tests.plt":
        shutil.copy(EXAMPLES / "lists" / name, name)


def write(files, folder="class"):
    for name, text in files.items():
        (path := Path(folder, name)).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def zipped(files, name="class.zip"):
    with zipfile.ZipFile(name, "w") as archive:
        for path, text in files.items():
            archive.writestr(path, text)
    return name


def marks(files, tests="queries.pl", reference="reference.pl", **options):
    found = pylogic.mark(reference, write(files), tests=tests, **options)
    return {mark.student: mark for mark in found}


def on_query(query, reference, *programs, **options):
    write({"r.pl": reference, "q.pl": query}, ".")
    files = {f"{number}.pl": text for number, text in enumerate(programs)}
    return list(marks(files, "q.pl", "r.pl", **options).values())


@pytest.mark.parametrize(
    ("tests", "scores"), [("queries.pl", [9, 7, 10]), ("tests.plt", [6, 4, 7])]
)
def test_the_example_class(tests, scores):
    found = pylogic.mark("reference.pl", EXAMPLES / "lists/submissions", tests=tests)
    assert [(mark.student, mark.score) for mark in found] == [
        *zip(["forgetful", "misspelt", "right"], scores, strict=True)
    ]
    assert found[1].verdict == "error"
    assert found[1].reason.startswith("lists.pl.txt:9:41: Syntax error")


def test_tests_keep_their_order_names_and_points():
    queries = "% z [0.5 pts]\n?- p(a).\n?- p(X). % y\n\n% points: 3\n?-\n  p(_).\n?- p(_)"
    [mark] = on_query(queries, "p(a).", "p(a).")
    found = [(test.name, test.points) for test in mark.tests]
    assert found == [("z", 0.5), ("y", 1), ("p(_)", 3), ("p(_) (2)", 1)]


def test_answers_are_sets_up_to_the_names_of_variables():
    found = on_query(
        "?- p(X, Y).",
        "p(f(A), A). p(1, _). p(2, 1). p(2, 2).",
        ":- use_module(library(clpfd)). p(2, Y) :- Y in 1..2. p(1, _). p(f(B), B).",
        "p(f(A), A). p(1, _). p(1, _). p(2, 1). p(2, 2). p(_, _) :- fail.",
        "p(f(_), _). p(1, _). p(2, 1). p(2, 2).",
        "p(f(A), A). p(1, a). p(2, 1). p(2, 2).",
    )
    assert [(m.verdict, m.tests[0].repeats, m.tests[0].choice_point) for m in found] == [
        ("right", False, False),
        ("right", True, True),
        ("wrong", False, False),
        ("wrong", False, False),
    ]


def test_endless_answers_may_come_in_any_order():
    found = on_query(
        "?- int(N).",
        "int(N) :- between(0, inf, M), (N = M ; M > 0, N is -M).",
        "int(N) :- between(0,inf,B), between(0,49,I), M is B*50+49-I, (N = M ; M > 0, N is -M).",
        "int(N) :- between(0, inf, N).",
        "int(N) :- between(-5, 5, N).",
        "int(half). int(N) :- between(0, inf, M), (N = M ; N is -M).",
        "int(0) :- repeat.",
        timeout=1,
    )
    assert [m.verdict for m in found] == ["right", "incomplete", "incomplete", "wrong", "too slow"]


def test_an_endless_answer_with_variables_holds_for_every_value():
    lists = "l([]). l([_|T]) :- l(T)."
    found = on_query("?- l(L).", lists, "l(L) :- length(L, _).", lists.replace("_|", "a|"))
    assert [mark.verdict for mark in found] == ["right", "incomplete"]


def test_a_query_sees_what_earlier_ones_asserted_even_after_a_timeout():
    queries = "?- add(1).\n?- slow.\n?- has(X).\n"
    reference = ":- dynamic has/1. add(X) :- assertz(has(X)). slow."
    [mark] = on_query(queries, reference, reference.replace("slow.", "slow :- slow."), timeout=0.3)
    assert [test.verdict for test in mark.tests] == ["right", "too slow", "right"]


@pytest.mark.parametrize("tests", ["queries.pl", "tests.plt"])
def test_failing_everywhere_earns_nothing(tests):
    stubs = "element(_,_) :- fail. joined(_,_,_) :- fail. reversed(_,_) :- fail."
    partly = RIGHT.replace("element(X, [X|_]).", "")
    found = marks({"stubs.pl": stubs, "partly.pl": partly, "empty.pl": ""}, tests)
    assert [found[name].score for name in ("stubs", "empty")] == [0, 0]
    assert found["partly"].tests[1].verdict == "not earned"


def test_a_submission_is_loaded_bare_and_with_its_own_unit_tests():
    own = f"{RIGHT}\n:- begin_tests(lists).\ntest(a) :- fail.\n:- end_tests(lists)."
    found = marks({"own.pl": own, "fd.pl": f"{RIGHT}\np(X) :- X #= 1."}, "tests.plt")
    assert (found["own"].verdict, found["fd"].verdict, found["fd"].passed) == ("right", "error", 4)


@pytest.mark.parametrize(
    ("name", "tests"),
    [
        ("q.pl", "?- missing(X)."),
        ("q.pl", "?- element(X, [a]), atom_length(_, _)."),
        ("q.pl", "?- element(X [a])."),
        ("q.plt", ":- begin_tests(a).\ntest(b) :- element(a, []).\n:- end_tests(a)."),
    ],
)
def test_the_reference_must_pass_first(name, tests):
    write({name: tests}, ".")
    with pytest.raises(ProgramError, match="the reference does not pass its own test"):
        marks({"a.pl": RIGHT}, name)


def test_instances_in_either_language():
    found = marks(
        {
            "asp.lp": COLOUR,
            "prolog.pl": (EXAMPLES / "colouring/colour.pl").read_text(),
            "lax.lp": COLOUR.replace("edge(A,B),", "edge(A,B), A < B,"),
            "strict.lp": COLOUR + ":- coloured(1,1).",
            "nothing.lp": ":- #true.",
        },
        EXAMPLES / "colouring/graphs",
        EXAMPLES / "colouring/colour.lp",
    )
    assert {name: (mark.verdict, mark.score) for name, mark in found.items()} == {
        "asp": ("right", 5),
        "prolog": ("right", 5),
        "lax": ("wrong", 1),
        "strict": ("incomplete", 1),
        "nothing": ("incomplete", 0),
    }
    assert "node(1). node(2). node(3)." in found["strict"].reason
    assert not any(test.repeats for test in found["prolog"].tests)


@pytest.mark.parametrize("ending", ["lp", "pl"])
def test_an_instance_with_very_many_answers(ending):
    files = {"right.lp": COLOUR, "right.pl": (EXAMPLES / "colouring/colour.pl").read_text()}
    files["lax.lp"] = COLOUR.replace(":- edge", "% ")
    ring = Facts(
        "node(1..14). colour(1..3). " + "".join(f"edge({n},{n + 1})." for n in range(1, 14))
    )
    found = marks(files, [ring], EXAMPLES / f"colouring/colour.{ending}", limit=10)
    assert [mark.verdict for mark in found.values()] == ["wrong", "right", "right"]


def test_an_optimisation_is_marked_by_its_optimal_answers():
    text = (EXAMPLES / "jobshop/shop.lp").read_text()
    files = {"a.pl": (EXAMPLES / "jobshop/shop.pl").read_text(), "b.lp": text}
    files["c.lp"] = text.replace("#minimize { 1", "#minimize { 2")
    found = marks(files, EXAMPLES / "jobshop/shops/two.lp", EXAMPLES / "jobshop/shop.lp")
    assert [(mark.verdict, mark.tests[0].repeats) for mark in found.values()] == [
        ("right", False),
        ("right", False),
        ("wrong", False),
    ]
    assert "Its optimal cost is 10, and not 5." in found["c"].reason


def test_a_puzzles_tests_keep_their_order_and_have_names_and_points():
    tests = {
        "big (4 points)": HeaderGrid.parse("3 3/3 _ _/3 _ _"),
        "one": HeaderGrid([[0, 5], [5, None]]),
    }
    solver = (EXAMPLES / "plain_grid_solver.pl").read_text()
    found = pylogic.mark("grid", write({"ann/proj2.pro": f"{solver}\noops(."}), tests=tests)
    assert [(test.name, test.score) for test in found[0].tests] == [("big", 4), ("one", 1)]


# Who handed in what

MAIN, HELPERS = RIGHT.split("% reversed(+")[0] + ":- [helpers].", RIGHT.split("Reversed)\n", 1)[1]
MOODLE = {
    "Ann Lee_11_assignsubmission_file_/proj2.pl": MAIN,
    "Ann Lee_11_assignsubmission_file_/helpers.pl": HELPERS,
    "Ann Lee_11_assignsubmission_onlinetext_/onlinetext.html": "",
    "Zoë_12_assignsubmission_file/proj2.PL.txt": RIGHT,
    "Cy_13_assignsubmission_file_/report.pdf": "%PDF",
}
CANVAS = {
    "leeann_11_501_proj2-1.pl": MAIN,
    "leeann_11_502_helpers-2.pl": HELPERS,
    "zoe_LATE_12_503_proj2.pro": RIGHT,
    "cy_13_504_report.pdf": "%PDF",
}
FLAT = {name.replace("_/", "/").replace("/", "_"): text for name, text in MOODLE.items()}
FOLDERS = {
    "ann/src/proj2.pl": MAIN,
    "ann/src/helpers.pl": HELPERS,
    "cy.docx": "PK",
    "zoe.pl.txt": RIGHT,
    "README.md": "For the teacher",
    "__MACOSX/._zoe.pl": "",
}


@pytest.mark.parametrize("files", [MOODLE, CANVAS, FLAT, FOLDERS])
@pytest.mark.parametrize("form", ["folder", "zip", "wrapped"])
def test_one_row_for_each_student(files, form):
    files = {f"Week 3/{name}" if form == "wrapped" else name: text for name, text in files.items()}
    found = pylogic.mark(
        "reference.pl", (write if form == "folder" else zipped)(files), tests="queries.pl"
    )
    assert sorted(mark.verdict for mark in found) == ["error", "right", "right"]
    [missing] = [mark for mark in found if mark.verdict == "error"]
    assert (missing.student.lower(), missing.score, missing.max_score) == ("cy", 0, 10)
    assert missing.reason.startswith("There is no program")


def test_what_a_student_may_hand_in():
    first, second = RIGHT.split("% joined(?Front, ?Back, ?List)")
    found = marks(
        {
            "zipper/work.zip": Path(
                zipped({"work/a.pl": MAIN, "work/helpers.pl": HELPERS})
            ).read_bytes(),
            "broken/work.zip": "no zip",
            "parts/q1.pl": first,
            "parts/q2.pl": f"%{second}",
            "twice/a.pl": RIGHT,
            "twice/old.pl": RIGHT,
            "text/answer.txt": RIGHT,
            "text/notes.txt": "Hello",
            "utf16.pl": RIGHT.encode("utf-16"),
            "loose.pl": RIGHT + ":- [common].",
            "common.pl": "common.",
            "empty/.keep": "",
        }
    )
    assert {name for name, mark in found.items() if mark.verdict == "right"} == {
        *("zipper", "parts", "text", "utf16", "loose")
    }
    assert {name: mark.reason[:31] for name, mark in found.items() if mark.verdict != "right"} == {
        "broken": "There is no program: a .pl file",
        "empty": "There is no program: a .pl file",
        "twice": "It is not clear which is the pr",
    }
    assert "cannot be unzipped" in found["broken"].reason


# What the command writes


def test_the_sheet_and_the_notes():
    write({"=ann.pl": RIGHT.replace("[X|_]).", "[X|_]) :- !."), "bob.pl": RIGHT, "cy/a.pdf": "x"})
    for _ in range(2):
        result = run(*MARK, "class", "--csv", "class/marks.csv", "--feedback", "class/notes")
        assert result.exit_code == 1
    with Path("class/marks.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert [(row["student"], row["score"], row["finds each element"]) for row in rows] == [
        ("'=ann", "9", "incomplete"),
        ("bob", "10", "right"),
        ("cy", "0", "not run"),
    ]
    assert (rows[1]["repeats"], rows[1]["choice_points"] > "0") == ("0", True)
    note = Path("class/notes/_ann.txt").read_text()
    assert "?- element(X, [a, b, c]).\n    Expected:\n    X = a ;\n    X = b ;" in note
    assert "Got:\n    X = a.\n" in note
    Path("class/notes/bob.txt").write_text("My own words")
    assert run(*MARK, "class", "--feedback", "class/notes").exit_code == 2
    assert Path("class/notes/bob.txt").read_text() == "My own words"


def test_gradescope():
    write({"proj2.pl": MAIN, "helpers.pl": HELPERS.replace("[X|Done]", "Done")})
    run(*MARK, "class", "--gradescope", "results.json")
    results = json.loads(Path("results.json").read_text())
    assert (results["score"], results["output_format"]) == (7, "text")
    assert [(test["name"], test["max_score"], test["status"]) for test in results["tests"]][
        -2:
    ] == [
        ("has endless answers", 2, "passed"),
        ("reverses", 3, "failed"),
    ]


@pytest.mark.parametrize(
    ("header", "participant", "most", "grade"),
    [
        (
            "Identifier,Full name,Status,Grade,Maximum Grade,Feedback comments",
            "Participant ",
            "20.00",
            "20.00",
        ),
        (
            "ID;Vollständiger Name;Status;Bewertung;Bestwertung;Feedback",
            "Teilnehmer/in",
            "20,00",
            "20,00",
        ),
    ],
)
def test_a_copy_of_moodles_worksheet_is_filled_in(header, participant, most, grade):
    separator = header[2] if header[2] == ";" else ","
    rows = [[f"{participant}{id}", f"N{id}", "Done", "", most, ""] for id in (14, 13, 12, 11)]
    text = "\ufeff" + "\r\n".join([header, *map(separator.join, rows)])
    write({"Grades.csv": text}, ".")
    assert run(*MARK, zipped(MOODLE), "--worksheet", "Grades.csv").exit_code == 1
    assert Path("Grades.csv").read_bytes() == text.encode()
    with Path("Grades-marked.csv").open(encoding="utf-8-sig") as file:
        first, *filled = csv.reader(file, delimiter=separator)
    assert separator.join(first) == header
    assert [row[3] for row in filled] == ["", grade[1:], grade, grade]


def test_the_tests_never_bring_the_solution_with_them():
    tests = Path("tests.plt").read_text().replace(":- ensure_loaded(reference).", "")
    write({"both.pl": RIGHT + tests, "copy.pl": RIGHT + tests}, ".")
    found = marks({"a.pl": "", "b.pl": RIGHT}, "both.pl", "both.pl")
    assert [mark.score for mark in found.values()] == [0, 7]
    with pytest.raises(pylogic.InvalidPuzzle, match="has rules for element"):
        marks({}, "copy.pl")


def test_a_library_does_not_answer_for_a_student():
    own = "last([X], X). last([_|T], X) :- last(T, X)."
    found = on_query("?- last([a,b], X).", own, own, "", ":- use_module(library(lists)).")
    assert [mark.score for mark in found] == [1, 0, 0]
    assert found[1].reason.endswith("it does not define last/2 itself")
