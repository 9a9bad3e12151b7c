"""What happens where Prolog is missing. .ci/installs runs the real installation."""

import subprocess
import sys
from importlib.metadata import version

import pylogic
from pylogic.prolog import installing

WITHOUT_JANUS = """
import sys
sys.modules["janus_swi"] = None
import pylogic
grid = pylogic.HeaderGrid([[0, 5], [5, None]])
print(pylogic.solve(grid).rows, pylogic.count(grid))
try:
    pylogic.solve(grid, engine="prolog")
except pylogic.EngineUnavailable as error:
    print(error)
"""


def python(program):
    return subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)


def test_without_prolog_the_default_is_asp_with_one_notice():
    result = python(WITHOUT_JANUS)
    answers, refusal = result.stdout.splitlines()
    assert answers == "((0, 5), (5, 5)) 1"
    assert "pylogic install-prolog" in refusal
    assert ["using ASP" in line for line in result.stderr.splitlines()] == [True]


def test_importing_starts_no_engine():
    program = "import sys; from pylogic import *; print({'janus_swi', 'clingo'} & set(sys.modules))"
    assert python(program).stdout == "set()\n"


def test_another_prologs_home_does_no_harm(monkeypatch, tmp_path):
    monkeypatch.setenv("SWI_HOME_DIR", str(tmp_path))
    program = "import os, pylogic; print(*pylogic.query('X = 1'), os.environ['SWI_HOME_DIR'])"
    assert python(program).stdout.split()[-1] == str(tmp_path)


def test_installing_again_changes_nothing():
    said = []
    installing.install_prolog(said.append)
    assert said == ["The Prolog engine already works."]


def test_the_versions_say_what_is_missing():
    program = "import sys; sys.modules['janus_swi'] = None; from pylogic.cli import main"
    last = python(f"{program}; main(['--version'])").stdout.splitlines()[-1]
    assert last.startswith("SWI-Prolog: the Prolog engine is not installed")


def test_the_versions_name_prolog_and_janus():
    last = python("from pylogic.cli import main; main(['--version'])").stdout.splitlines()[-1]
    _, *numbers = pylogic.Prolog().once("current_prolog_flag(version_data, V), V =.. L")["L"][:4]
    assert last == "SWI-Prolog {}.{}.{}, with janus-swi {}".format(*numbers, version("janus-swi"))
