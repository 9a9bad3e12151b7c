import csv
import io
from xml.etree import ElementTree

import pytest

import pylogic
from pylogic import Engine, HeaderGrid
from pylogic.tools import confined
from pylogic.tools.race import COLUMNS, Race
from tests.clues.samples import GRID, SIXES

NONE = HeaderGrid([[0, 5], [6, None]])


def test_rows_come_by_puzzle_and_engine_with_their_counters():
    rows = pylogic.race([SIXES, NONE], ["prolog", "plain-asp"]).rows
    assert [(row["puzzle"], row["engine"], row["status"]) for row in rows] == [
        (1, "prolog", "solved"),
        (1, "plain-asp", "solved"),
        (2, "prolog", "no solution"),
        (2, "plain-asp", "no solution"),
    ]
    assert {tuple(row) for row in rows} == {COLUMNS}
    assert (rows[0]["inferences"] > 100, rows[0]["choices"]) == (True, None)
    assert (rows[1]["choices"] > 0, rows[1]["grounding"] > 0) == (True, True)


def test_a_bad_engine_costs_only_its_own_row(tmp_path):
    programs = {
        "loops.pl": "puzzle_solution([[_,6|_]|_]) :- repeat, fail.",
        "dies.pl": "puzzle_solution(_) :- current_prolog_flag(pid, P), process_kill(P, kill).",
        "wrong.lp": "digit(1..3,1..3,2).",
    }
    for name, text in programs.items():
        (tmp_path / name).write_text(text)
    engines = [*(tmp_path / name for name in programs), "asp"]
    race = pylogic.race({"sixes": SIXES, "other": GRID}, engines, timeout=1)
    assert [row["status"] for row in race.rows] == [
        *("out of time", "error", "error", "solved"),
        *("no solution", "error", "error", "solved"),
    ]
    assert race.disagreements == ["other"]
    assert "loops.pl claims that there is no solution" in str(race)


def test_memory_is_capped(tmp_path, monkeypatch):
    monkeypatch.setattr(confined, "MEGABYTES", 450)
    (tmp_path / "a.pl").write_text("puzzle_solution(_) :- length(L, 20000000), L == [].")
    assert pylogic.solve(SIXES, tmp_path / "a.pl") is None
    rows = pylogic.race([SIXES], [tmp_path / "a.pl", "prolog"]).rows
    assert [row["status"] for row in rows] == ["error", "solved"]


def made_up(name):
    results = [("solved", 1.0), ("no solution", 2.0), ("solved", 6.0), ("out of time", 10.1)]
    blank = dict.fromkeys(COLUMNS) | {"engine": name}
    return Race([blank | {"status": status, "seconds": s} for status, s in results], timeout=10)


def test_the_table_counts_a_timeout_twice_in_par2_and_nowhere_else():
    assert str(made_up("e")).splitlines()[1].split()[1:] == [
        "3/4",
        "1",
        "0",
        *"3s2s6s",
        "7.25",
        "s",
    ]


def test_an_engines_name_stays_text():
    name = "=<script>&\x1b"
    race = made_up(name)
    assert "=<script>&\\x1b (3)" in ElementTree.fromstring(race.svg()).itertext()
    assert next(csv.DictReader(io.StringIO(race.csv())))["engine"] == "'=<script>&\\x1b"
    assert "<script>" not in race._repr_html_()


def test_a_race_in_which_nothing_is_solved_is_still_drawn():
    race = pylogic.race(SIXES, [Engine("asp", name="late")], timeout=0)
    assert [row["status"] for row in race.rows] == ["out of time"]
    assert "late (0)" in race.svg()


@pytest.mark.parametrize(
    ("puzzles", "engines", "cause"),
    [([], ["asp"], "at least one"), ([SIXES], "asp", "is a list"), (["6"], ["asp"], "is a str")],
)
def test_a_senseless_race_is_refused(puzzles, engines, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        pylogic.race(puzzles, engines)
