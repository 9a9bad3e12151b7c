from pathlib import Path

import pytest

import pylogic
from pylogic import HeaderGrid, InvalidPuzzle
from pylogic.puzzles.registry import kind_named
from pylogic.puzzles.xoxo.pieces import places_by_letter
from tests.clues.samples import SIXES, TOY
from tests.tools.mutants import GRID, MUTANTS, write_mutant

SOLVER = Path("examples/plain_grid_solver.pl").read_text()


def marked(folder, programs, **options):
    for name, text in programs.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    return {Path(mark.source).name: mark for mark in pylogic.mark("grid", folder, **options)}


@pytest.mark.slow
@pytest.mark.parametrize("kind", MUTANTS)
def test_the_default_tests_catch_every_mutant_of_the_plain_models(kind, tmp_path):
    programs = MUTANTS[kind] | {"right.pl": ("right",), "right.lp": ("right",)}
    for name, (_, *changes) in programs.items():
        write_mutant(tmp_path, kind, name, *changes)
    marks = pylogic.mark(kind, tmp_path, timeout=60)
    verdicts = {Path(mark.source).name: mark.verdict for mark in marks}
    assert verdicts == {name: verdict for name, (verdict, *_) in programs.items()}
    assert [mark.reason for mark in marks if mark.verdict == "right"] == ["", ""]


def test_the_default_boards_need_every_pose_that_a_solution_has():
    def poses(board, rows):
        for letter, places in places_by_letter(rows).items():
            top, left = map(min, zip(*places, strict=True))
            if letter not in "".join(board.rows):
                yield letter, frozenset((row - top, column - left) for row, column in places)

    def needed(boards):
        return {p for b in boards for each in pylogic.solutions(b) for p in poses(b, each.rows)}

    *boards, empty = kind_named("xoxo").load_tests()
    assert needed(boards) == needed([empty])


def test_the_reason_has_the_smallest_query_the_picture_and_the_rule(tmp_path):
    file = write_mutant(
        tmp_path, "grid", "a.pl", *GRID["no_diagonal.pl"][1:], ("plain_header_grid", "mine")
    )
    fours = HeaderGrid([[0, 3, 3], [3, None, None], [4, None, None]])
    [mark] = pylogic.mark("grid", file, [SIXES, fours])
    assert (mark.verdict, mark.puzzle, mark.passed) == ("wrong", fours, 0)
    query, finding = mark.reason.split("It gives a wrong answer:\n")
    assert " 4 | 1 | 3 |" in finding
    assert finding.endswith("the diagonal holds 2, 3, not one digit throughout")
    prolog = pylogic.Prolog()
    prolog.consult(file)
    assert [[0, 3, 3], [3, 2, 1], [4, 1, 3]] in [answer["Rows"] for answer in prolog.query(query)]


def test_submissions_are_kept_apart(tmp_path):
    header = ":- module(proj2, [puzzle_solution/1]).\n"
    alone = ":- directory_files('.', [_,_]) -> open(note, write, S), close(S) ; halt."
    marks = marked(
        tmp_path,
        {
            "a.pl": header + SOLVER,
            "b/b.pl": header + 'puzzle_solution(_) :- writeln("b.pl: right"), fail.',
            "c.pl": SOLVER + alone,
            "empty.pl": "",
            "halts.pl": ":- halt.",
            "notes.txt": "",
            ".hidden/d.pl": "",
        },
        puzzles=[SIXES],
    )
    assert {name: mark.verdict for name, mark in marks.items()} == {
        "a.pl": "right",
        "b.pl": "incomplete",
        "c.pl": "right",
        "empty.pl": "error",
        "halts.pl": "error",
    }
    assert "repeats a solution" in marks["a.pl"].reason
    assert "misses this one" in marks["b.pl"].reason
    assert not list(tmp_path.rglob("note"))


def test_hidden_atoms_are_repeats_and_cost_no_time(tmp_path):
    file = write_mutant(tmp_path, "grid", "a.lp", ("% Show", "{ hidden(1..60) }."))
    [mark] = pylogic.mark("grid", file, SIXES)
    assert (mark.verdict, mark.tests[0].repeats) == ("right", True)


def test_marking_stops_after_two_timeouts(tmp_path):
    programs = {"a.pl": "puzzle_solution(X) :- puzzle_solution(X).", "b.pl": ":- repeat, fail."}
    for mark in marked(tmp_path, programs, timeout=0.3).values():
        assert mark.verdict == "too slow"
        assert [test.verdict for test in mark.tests][:3] == ["too slow", "too slow", "not run"]


def test_a_missing_file_is_its_own_error():
    marks = pylogic.mark("grid", ["nowhere.pl", "README.md"], [SIXES])
    assert [mark.verdict for mark in marks] == ["error", "error"]


@pytest.mark.parametrize(
    ("kind", "puzzles", "cause"),
    [
        ("icosoku", [TOY], "test 1 has over 1,000 solutions"),
        ("grid", [SIXES, TOY], "test 2 is no grid"),
        ("grid", [], "no puzzle"),
    ],
)
def test_tests_that_cannot_serve_are_refused(kind, puzzles, cause):
    with pytest.raises(InvalidPuzzle, match=cause):
        pylogic.mark(kind, "examples/plain_grid_solver.pl", puzzles)
