import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

NOTEBOOKS = sorted((Path(__file__).parents[1] / "examples/notebooks").glob("*.ipynb"))
pytestmark = pytest.mark.slow
each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def complaints(notebook):
    outputs = (output for cell in code_cells(notebook) for output in cell.outputs)
    return [each for each in outputs if each.output_type == "error" or each.get("name") == "stderr"]


def shown(cell):
    """The tag "varies" is for times, an engine's counters, and the order of models."""
    if "varies" in cell.metadata.get("tags", ()):
        return len(cell.outputs)
    return [output.get("text") or output.data["text/plain"] for output in cell.outputs]


@each_notebook
def test_a_notebook_runs_anywhere_and_shows_what_was_saved(path, tmp_path):
    saved, fresh = nbformat.read(path, 4), nbformat.read(path, 4)
    NotebookClient(fresh, timeout=120, coalesce_streams=True).execute(cwd=tmp_path)
    assert complaints(fresh) == []
    assert list(map(shown, code_cells(fresh))) == list(map(shown, code_cells(saved)))
    assert list(tmp_path.iterdir()) == []


@each_notebook
def test_a_notebook_was_saved_after_one_clean_run(path):
    saved = nbformat.read(path, 4)
    cells = code_cells(saved)
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    assert any("image/svg+xml" in each.get("data", ()) for cell in cells for each in cell.outputs)
    assert complaints(saved) == []
    assert re.findall(r"/(?:home|Users|tmp)/|site-packages", path.read_text("utf-8")) == []
