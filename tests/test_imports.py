"""import-linter holds the layers. These hold what it does not see."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

import pylogic

ROOT = Path(__file__).parents[1]
FILES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in ROOT.glob("pylogic/**/*.py")
}


def imported_by(path):
    """Wherever the statement stands: in a function, or under TYPE_CHECKING."""
    package = ".".join(path.parent.relative_to(ROOT).parts)
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            for alias in node.names:
                yield f"{module}.{alias.name}" if f"{module}.{alias.name}" in FILES else module


def test_no_module_imports_itself_by_any_route():
    graph = {name: FILES.keys() & set(imported_by(path)) for name, path in FILES.items()}
    order = list(TopologicalSorter(graph).static_order())  # A CycleError names the route.
    assert order.index("pylogic.puzzles.kind") < order.index("pylogic.puzzles.registry")


def test_every_public_name_is_there():
    assert {"Kind", "Puzzle", "Solution", "register"} < set(dir(pylogic)) == set(pylogic.__all__)
    assert all(getattr(pylogic, name) for name in pylogic.__all__)


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("import pylogic", ["pylogic.", "lazy_loader"]),
        (
            "from pylogic.cli import main; "
            "main(['solve', 'grid', '[[0,5],[5,_]]'], standalone_mode=False)",
            ["pylogic.puzzles.xoxo", "pylogic.clues", "importlib.metadata", "numpy", "rich", "svg"],
        ),
    ],
    ids=["import", "solve"],
)
def test_start_up_imports_nothing_needless(code, unwanted):
    report = "import atexit, sys; atexit.register(lambda: print(*sys.modules)); "
    modules = subprocess.check_output([sys.executable, "-c", report + code], text=True).split()
    assert "pylogic" in modules
    assert [name for name in modules if name.startswith(tuple(unwanted))] == []
