import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
SESSIONS = [page for page in PAGES if ">>> " in page.read_text(encoding="utf-8")]


def blocks(page, language):
    text = page.read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("page", SESSIONS, ids=lambda page: page.name)
def test_a_session_prints_what_it_shows(page):
    result = doctest.testfile(
        str(page), module_relative=False, encoding="utf-8", optionflags=doctest.ELLIPSIS
    )
    assert result.attempted > 0
    assert result.failed == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    "page", [it for it in PAGES if blocks(it, "console")], ids=lambda page: page.name
)
def test_a_command_prints_what_it_shows(page, tmp_path):
    """Each block starts in a copy of the clone. `...` stands for any text."""
    for folder in "examples", "prolog", "asp":
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("web"))
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    for block in blocks(page, "console"):
        folder = tmp_path
        for entry in re.split(r"(?m)^\$ ", block.replace("\n> ", "\0"))[1:]:
            command, _, shown = entry.partition("\n")
            if command.startswith("cd "):
                folder /= command.removeprefix("cd ")
                continue
            printed = subprocess.run(
                ["bash", "-c", command.replace("\0", "\n")],
                cwd=folder,
                env=os.environ | {"PATH": path},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
            ).stdout
            pattern = ".*".join(map(re.escape, re.split(r"\n?\.\.\.\n?", shown.strip())))
            assert re.fullmatch(pattern, printed.strip(), re.DOTALL), f"{command}\n{printed}"
            assert not re.search(r"Traceback|^Error|^pylogic: ", printed, re.MULTILINE), printed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_no_python_example_is_left_unrun(page):
    assert blocks(page, "python") == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`.*?`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    broken = []
    for file, anchor in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"#]*)#?([^)"]*)', prose):
        target = page.parent / file if file else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(f"{file}#{anchor}")
    assert broken == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
