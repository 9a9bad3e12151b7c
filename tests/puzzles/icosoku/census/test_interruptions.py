"""Real processes, stopped part-way. The cluster listens on loopback only."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest

from pylogic.puzzles.icosoku.census.storage import verify

STOP = 2880  # four chunks
LOCAL_DASK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def start(tmp_path):
    """Starts a Python module in a process group of its own, which ends with the test."""

    def end(process):
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)

    def started(*words, stderr=subprocess.DEVNULL):
        process = subprocess.Popen(
            [sys.executable, "-m", *map(str, words)],
            env=os.environ | {"DASK_TEMPORARY_DIRECTORY": str(tmp_path)},
            stdout=subprocess.PIPE,
            stderr=stderr,
            text=True,
            start_new_session=True,
        )
        stack.enter_context(process)
        stack.callback(end, process)
        return process

    with ExitStack() as stack:
        yield started


def census(start, folder, *options):
    words = ["pylogic", "census", "--out", folder, "--range", f"0:{STOP}", *options]
    return start(*words, stderr=subprocess.PIPE)


def wait_for(condition):
    give_up = time.monotonic() + 120
    while not (result := condition()):
        assert time.monotonic() < give_up
        time.sleep(0.01)
    return result


def chunk_files(folder):
    return {file.name: file.stat().st_mtime_ns for file in folder.glob("*.chunk")}


def test_resuming_after_ctrl_c_and_kill_9(start, tmp_path):
    folder, kept = tmp_path / "census", {}
    for stop, status in ((signal.SIGINT, -signal.SIGINT), (signal.SIGKILL, -signal.SIGKILL)):
        run = census(start, folder, "--workers", 1)
        assert f"of {STOP:,}" in run.stderr.readline()
        os.killpg(run.pid, stop)
        assert "Traceback" not in run.communicate()[1]
        assert run.returncode == status
        report = verify(folder)
        assert report.missing
        assert not report.damaged
        assert chunk_files(folder).items() > kept.items()
        kept = chunk_files(folder)
    run = census(start, folder, "--workers", 2)
    assert f"{report.verified:,} were already there" in run.communicate()[0]
    assert chunk_files(folder).items() > kept.items()
    assert verify(folder).verified == STOP


def test_a_cluster_that_loses_a_worker(start, tmp_path):
    from distributed import Client

    folder, card = tmp_path / "census", tmp_path / "scheduler.json"
    start("dask", "scheduler", *LOCAL_DASK, "--port", 0, "--scheduler-file", card)
    wait_for(lambda: card.exists() and card.read_text().endswith("}"))
    address = json.loads(card.read_text())["address"]
    options = [address, *LOCAL_DASK, "--no-nanny", "--nthreads", 1]
    workers = [start("dask", "worker", *options) for _ in range(2)]
    with Client(address) as client:
        client.wait_for_workers(2, timeout=120)
        pids = client.run(os.getpid)
        [victim] = [name for name, pid in pids.items() if pid == workers[0].pid]
        run = census(start, folder, "--scheduler", address)
        wait_for(lambda: client.processing()[victim])
        workers[0].kill()
        assert f"Solved {STOP:,}" in run.communicate(timeout=120)[0]
    assert verify(folder).verified == STOP
