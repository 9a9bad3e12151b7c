"""The plain models as a reader meets them: copied elsewhere, and quoted in the docs."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = {"header_grid": "header-grid.md", "icosoku": "icosoku.md", "xoxo": "xoxo.md"}


def read(path):
    return (ROOT / path).read_text(encoding="utf-8")


@pytest.mark.parametrize("name", PAGES)
def test_the_example_queries_give_what_they_show(name, tmp_path):
    copy = Path(shutil.copy(ROOT / f"prolog/plain/{name}.pl", tmp_path))
    session = copy.read_text(encoding="utf-8").split("\n==\n")[1]
    examples = re.findall(r"^\?- (.*?)\.$(?:\n(\w.*?)\.$)?", session, re.DOTALL | re.MULTILINE)
    assert len(examples) == session.count("?-") > 1
    goals = [f"once(({goal})), {shown.replace('=', '==') or 'true'}" for goal, shown in examples]
    command = ["swipl", "-f", "none", "--on-warning=status", "--on-error=status"]
    command += [word for goal in goals for word in ("-g", goal.replace("\n", " "))]
    result = subprocess.run(
        [*command, "-t", "halt", copy], capture_output=True, text=True, stdin=subprocess.DEVNULL
    )
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.parametrize(("name", "models"), [("header_grid", 1), ("icosoku", 5), ("xoxo", 1)])
def test_the_example_command_runs(name, models, tmp_path):
    copy = Path(shutil.copy(ROOT / f"asp/plain/{name}.lp", tmp_path))
    comments = re.sub(r"^%", "", copy.read_text(encoding="utf-8"), flags=re.MULTILINE)
    facts, arguments = re.search(r"echo '([^']*)' \|\s+clingo (.*)", comments).groups()
    command = [sys.executable, "-m", "clingo", "--warn=all", *shlex.split(arguments)]
    result = subprocess.run(command, input=facts, cwd=tmp_path, capture_output=True, text=True)
    assert result.stderr == ""
    assert re.search(rf"^Models +: {models}$", result.stdout, re.MULTILINE)


def code_blocks(page, heading):
    section = read(page).split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return re.findall(r"```prolog\n(.*?)```", section, re.DOTALL)


@pytest.mark.parametrize("name", PAGES)
def test_a_puzzles_page_quotes_its_models_as_they_are(name):
    models = read(f"prolog/plain/{name}.pl") + read(f"asp/plain/{name}.lp")
    blocks = code_blocks(f"docs/{PAGES[name]}", "The plain models")
    assert blocks
    assert [part for block in blocks for part in block.split("\n\n") if part not in models] == []
