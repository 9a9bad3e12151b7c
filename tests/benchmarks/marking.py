"""How many right submissions `mark` gets through in a minute."""

import tempfile
import time
from pathlib import Path

import pylogic
from pylogic.core.shipped import asp_program

SUBMISSIONS = 100
SOLVERS = {
    "Prolog": Path(__file__).parents[2] / "examples" / "plain_grid_solver.pl",
    "ASP": asp_program("plain/header_grid"),
}


def measure():
    return {f"seconds for {SUBMISSIONS} grids": {n: _seconds(s) for n, s in SOLVERS.items()}}


def _seconds(solver):
    with tempfile.TemporaryDirectory() as folder:
        for number in range(SUBMISSIONS):
            text = f"% submission {number}\n{solver.read_text()}"
            Path(folder, f"{number}{solver.suffix}").write_text(text)
        started = time.perf_counter()
        marks = pylogic.mark("grid", folder)
    assert [mark.verdict for mark in marks] == ["right"] * SUBMISSIONS
    return time.perf_counter() - started
