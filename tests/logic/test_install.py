"""What happens where Prolog is missing. .ci/wheel runs the real installation."""

import subprocess
import sys

import pytest

import pylogic
from pylogic import EngineUnavailable
from pylogic.logic import install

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
    install.install_prolog(said.append)
    assert said == ["The Prolog engine already works."]


def test_a_missing_compiler_is_named_before_anything_is_fetched(monkeypatch, tmp_path):
    monkeypatch.setattr(install, "PROBE", "raise ImportError")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(EngineUnavailable, match="apt install gcc"):
        install.install_prolog(print)


@pytest.mark.parametrize(("version", "used"), [(90004, False), (90112, True), (100100, True)])
def test_the_users_swipl_serves_when_it_is_new_enough(version, used, monkeypatch, tmp_path):
    swipl = tmp_path / "swipl"
    swipl.write_text(f"#!/bin/sh\necho 'PLBASE=\"/a home\";'\necho 'PLVERSION=\"{version}\";'\n")
    swipl.chmod(0o755)
    monkeypatch.setenv("SWIPL", str(swipl))
    found = install._users_swipl(print)
    assert (found and found.home) == ("/a home" if used else None)


def test_every_public_name_exists():
    assert [name for name in pylogic.__all__ if not hasattr(pylogic, name)] == []
