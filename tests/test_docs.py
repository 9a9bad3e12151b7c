import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import pylogic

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


def test_the_notebook_cells_answer():
    script = (
        "import sys, IPython; shell = IPython.InteractiveShell.instance()\n"
        "for cell in ['%load_ext pylogic', *sys.argv[1:]]: shell.run_cell(cell).raise_error()"
    )
    cells = blocks(ROOT / "docs/prolog.md", "ipython")
    printed = subprocess.check_output([sys.executable, "-c", script, *cells], encoding="utf-8")
    assert [text for text in ("X = bob", "{tea}", "{coffee}") if text not in printed] == []


def test_the_samples_of_formats_are_read(tmp_path):
    page = ROOT / "docs/formats.md"
    (tmp_path / "a.json").write_text(*blocks(page, "json"))
    solution = pylogic.load(tmp_path / "a.json")
    assert pylogic.check(solution.puzzle, solution) == []
    sections, board = blocks(page, "text")
    assert pylogic.IcoSoKu.parse(sections).pegs == {"a": 3, "b": 6, "c": 20, "d": 9}
    assert pylogic.count(pylogic.Xoxo.parse(board)) == 1


@pytest.mark.parametrize(
    ("page", "language", "example"),
    [("marking.md", "prolog", "lists/queries.pl"), ("api.md", "toml", "futoshiki/pyproject.toml")],
)
def test_an_example_is_quoted_as_it_is(page, language, example):
    [quoted] = blocks(ROOT / "docs" / page, language)
    assert quoted in (ROOT / "examples" / example).read_text(encoding="utf-8")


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
