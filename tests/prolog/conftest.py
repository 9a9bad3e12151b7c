import os
import signal
import subprocess
import sys
import textwrap
import threading

import pytest

import pylogic


@pytest.fixture
def pl():
    return pylogic.Prolog()


@pytest.fixture
def python():
    """Run a script in a new process, which must end well, and return what it printed."""

    def run(script, **environment):
        result = subprocess.run(
            [sys.executable, "-c", textwrap.dedent(script)],
            capture_output=True,
            text=True,
            env=os.environ | {name: str(value) for name, value in environment.items()},
            timeout=120,
        )
        assert (result.returncode, result.stderr) == (0, "")
        return result.stdout

    return run


@pytest.fixture
def press_ctrl_c_soon():
    timer = threading.Timer(0.1, signal.raise_signal, [signal.SIGINT])
    yield timer.start
    timer.cancel()
