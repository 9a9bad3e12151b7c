"""Each program in asp/ must give here what it gives in clingo's application."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from pylogic import Asp
from pylogic.asp.models import asp_text

FOLDER = Path(__file__).with_name("asp")


def options_of(path):
    first_line = path.read_text(encoding="utf-8").partition("\n")[0]
    return first_line.split()[2:] if first_line.startswith("% options:") else []


def application(report, *arguments):
    """The last solve call's models, each with its cost, and what the scripts printed."""
    command = [sys.executable, FOLDER / "application.py", report, "0", *arguments]
    output = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=60).stdout
    result = json.loads(report.read_text(encoding="utf-8"))
    assert (result["Result"] != "UNKNOWN", result["Models"]["More"]) == (True, "no")
    models = result["Call"][-1]["Witnesses"]
    return [(sorted(model["Value"]), tuple(model.get("Costs", ()))) for model in models], output


def texts(models):
    return sorted(sorted(map(asp_text, model)) for model in models)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.lp")), ids=lambda path: path.stem)
def test_as_in_clingo(path, tmp_path, capsys):
    """`models` passes over costs, as clingo does with --opt-mode=enum."""
    arguments = path, *options_of(path)
    asp = Asp(options=options_of(path))
    asp.consult(path)
    expected, output = application(tmp_path / "report", *arguments, "--opt-mode=enum")
    assert texts(asp.models()) == sorted(atoms for atoms, _ in expected)
    assert capsys.readouterr().out == output

    if ":~" in path.read_text(encoding="utf-8"):
        improving, _ = application(tmp_path / "report", *arguments, "--opt-mode=optN")
        least = improving[-1][1]
        optimal = sorted({tuple(atoms) for atoms, cost in improving if cost == least})
        assert list(map(tuple, texts(asp.models(optimal=True)))) == optimal
        assert asp.optimum()[1:] == (least, True)
