"""The command as a process: streams that are closed or full, and an early Ctrl-C."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

GRID = "[[0,5],[5,_]]"
MODULE = [sys.executable, "-m", "pylogic"]
SCRIPT = [shutil.which("pylogic", path=Path(sys.executable).parent)]


def run(command, redirection, *words, **options):
    shell = ["sh", "-c", f'exec "$@" {redirection}', "sh"]
    return subprocess.run([*shell, *command, *words], capture_output=True, text=True, **options)


@pytest.mark.parametrize(
    ("command", "redirection", "words"),
    [
        (SCRIPT, ">&-", ["solve", "grid", GRID]),
        (MODULE, ">&- <&-", ["solve", "grid", GRID, "--many", "--workers", "1"]),
        (MODULE, ">&- 2>&-", ["--version"]),
    ],
)
def test_closed_output_is_a_reader_that_has_left(command, redirection, words):
    result = run(command, redirection, *words)
    assert (result.returncode, result.stderr) == (141, "")


def test_a_file_is_saved_though_output_is_closed(tmp_path):
    result = run(MODULE, ">&-", "convert", "grid", GRID, "--to", "prolog", "-o", tmp_path / "a.pl")
    assert (result.returncode, result.stderr) == (0, "")
    assert "puzzle_solution" in (tmp_path / "a.pl").read_text()


def test_a_full_disk_is_said_once():
    result = run(MODULE, ">/dev/full", "convert", "grid", GRID, "--to", "json")
    assert result.returncode == 2
    assert result.stderr.splitlines() == ["pylogic: [Errno 28] No space left on device"]


@pytest.mark.parametrize(
    ("command", "module", "more"),
    [
        (SCRIPT, "click", []),
        (MODULE, "pylogic.cli.options", []),
        (MODULE, "pylogic.puzzles.grid", []),
        (MODULE, "multiprocessing.popen_spawn_posix", ["--many", "--workers", "1"]),
    ],
)
def test_ctrl_c_during_an_import_is_quiet(command, module, more, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import os, signal, sys\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "def interrupt(event, arguments):\n"
        f"    if event == 'import' and arguments[0] == {module!r}:\n"
        "        os.kill(os.getpid(), signal.SIGINT)\n"
        "sys.addaudithook(interrupt)\n"
    )
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    result = run(command, "", "solve", "grid", GRID, *more, env=environment)
    assert (result.returncode, result.stdout) == (-signal.SIGINT, "")
    assert result.stderr in ("", "pylogic: interrupted\n")
