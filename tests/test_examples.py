import subprocess
import sys
from pathlib import Path

import pytest

import pylogic

EXAMPLES = Path(__file__).parents[1] / "examples"


@pytest.mark.parametrize("script", sorted(EXAMPLES.glob("*.py")), ids=lambda path: path.name)
def test_an_example_runs_from_any_folder(script, tmp_path):
    result = subprocess.run([sys.executable, script], cwd=tmp_path, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("puzzles/*.lp")), ids=lambda path: path.name)
def test_plain_clingo_and_the_package_agree_on_an_instance_file(path):
    encoding = {"grid": "header_grid"}.get(kind := path.name.partition("-")[0], kind)
    clingo = [sys.executable, "-m", "clingo", EXAMPLES.parent / "asp" / f"{encoding}.lp", path]
    result = subprocess.run([*clingo, "--warn=all", "--verbose=0"], capture_output=True, text=True)
    assert result.stderr == ""
    solvable = pylogic.solve(pylogic.load(path)) is not None
    assert result.stdout.split()[-1] == ("SATISFIABLE" if solvable else "UNSATISFIABLE")
