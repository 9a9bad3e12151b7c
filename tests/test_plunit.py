import subprocess
from pathlib import Path

import pytest

SUITES = sorted(Path(__file__).parent.glob("plunit/*.plt"))


@pytest.mark.parametrize("suite", SUITES, ids=lambda path: path.name)
def test_plunit_suite(suite):
    strictly = ["--on-warning=status", "--on-error=status"]
    command = ["swipl", "-f", "none", *strictly, "-g", "run_tests", "-t", "halt", "-l", suite]
    result = subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL)
    assert result.returncode == 0, result.stdout + result.stderr
    assert "passed" in result.stdout + result.stderr
