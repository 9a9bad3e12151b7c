"""Clusters that fail, all on loopback."""

import json
import signal
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest
from click.testing import CliRunner

from pylogic.cli import main
from pylogic.core import executors

pytestmark = pytest.mark.slow

LOCAL = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
DASK = "from dask.__main__ import main; main()"
WITHOUT_US = f"import sys; sys.modules['pylogic'] = None; {DASK}"
TOY = "1 2 3 4 5 6 7 8 9 10 11 12\n"


@pytest.fixture
def start(tmp_path, monkeypatch):
    monkeypatch.setenv("DASK_TEMPORARY_DIRECTORY", str(tmp_path))

    def started(*words, output=subprocess.DEVNULL):
        command = [sys.executable, *map(str, words)]
        process = subprocess.Popen(command, stdout=output, stderr=output, text=True, cwd=tmp_path)
        stack.enter_context(process)
        stack.callback(process.kill)
        return process

    with ExitStack() as stack:
        yield started


@pytest.fixture
def scheduler(start, tmp_path):
    """It cannot import pylogic."""
    card = tmp_path / "scheduler.json"
    process = start("-c", WITHOUT_US, "scheduler", *LOCAL, "--port", 0, "--scheduler-file", card)
    while not (card.exists() and card.read_text().endswith("}")):
        assert process.poll() is None
        time.sleep(0.02)
    process.address = json.loads(card.read_text())["address"]
    return process


def worker(start, scheduler, code=DASK):
    return start("-c", code, "worker", scheduler.address, *LOCAL, "--no-nanny", "--nthreads", 1)


def solve_two(scheduler):
    words = ["solve", "icosoku", "-", "--many", "--scheduler", scheduler.address]
    return CliRunner().invoke(main, words, input=TOY * 2)


@pytest.mark.parametrize("subcommand", ["batch", "census"])
def test_a_dead_scheduler_ends_the_work_with_one_line(subcommand, start, scheduler, tmp_path):
    worker(start, scheduler)
    (tmp_path / "toys.txt").write_text(TOY * 20_000)
    words = {"batch": "solve icosoku toys.txt", "census": "census --out kept --range 0:40320"}[
        subcommand
    ]
    command = ["-m", "pylogic", *words.split(), "--scheduler", scheduler.address]
    run = start(*command, output=subprocess.PIPE)
    if subcommand == "batch":
        assert json.loads(run.stdout.readline())["status"] == "solved"
    else:
        assert any(".chunk" in line for line in run.stderr)
    scheduler.send_signal(signal.SIGKILL)
    complaints = run.communicate(timeout=45)[1].splitlines()
    assert run.returncode == 2
    assert [line for line in complaints if "waiting" not in line and ".chunk" not in line] == [
        f"pylogic: the Dask scheduler at {scheduler.address} no longer answers"
    ]
    assert subcommand == "batch" or list(tmp_path.glob("kept/*.chunk"))


def test_a_cluster_without_workers_or_without_pylogic_says_so(start, scheduler, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(executors, "WORKERLESS_SECONDS", 0.3)
        patch.setattr(executors, "POLL_SECONDS", 0.05)
        result = solve_two(scheduler)
    assert result.exit_code == 2
    assert "has no workers: start one" in result.stderr
    worker(start, scheduler, WITHOUT_US)
    result = solve_two(scheduler)
    assert result.exit_code == 2
    assert "the cluster's workers need pylogic" in result.stderr


def batch(scheduler, *more):
    return ["-m", "pylogic", "solve", "grid", *more, "--many", "--scheduler", scheduler.address]


def test_ctrl_c_frees_the_workers_for_the_next_batch(start, scheduler, tmp_path):
    worker(start, scheduler)
    started = tmp_path / "started"
    (tmp_path / "loops.pl").write_text(f"puzzle_solution(_) :- tell('{started}'), repeat, fail.")
    run = start(*batch(scheduler, "[[0,5],[5,_]]", "--engine", "loops.pl"))
    while not started.exists():
        assert run.poll() is None
        time.sleep(0.02)
    run.send_signal(signal.SIGINT)
    assert run.wait(30) == -signal.SIGINT
    assert start(*batch(scheduler, "[[0,5],[5,_]]")).wait(60) == 0


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ("pylogic.__version__ = '9.9'", "has pylogic 9.9, and this is"),
        (
            "pylogic.__version__ = '0.1'; del pylogic.core.executors._run",
            "has pylogic 0.1, and this is",
        ),
        ("sys.modules['janus_swi'] = None", "the Prolog engine is not installed"),
    ],
)
def test_a_worker_that_differs_is_named(change, complaint, start, scheduler):
    worker(start, scheduler, f"import sys, pylogic.core.executors; {change}; {DASK}")
    result = solve_two(scheduler)
    assert result.exit_code == 2
    assert "the cluster's worker tcp://127.0.0.1:" in result.stderr
    assert complaint in result.stderr
