"""What only a whole process shows: the time to start, and the peak of memory."""

import subprocess
import sys
import sysconfig
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median

import psutil

import pylogic
from pylogic.puzzles.icosoku.solids import geodesic
from pylogic.tools.tables import duration
from tests.benchmarks.instances import random_solid
from tests.benchmarks.races import seconds_for
from tests.benchmarks.report import markdown

PYLOGIC = Path(sysconfig.get_path("scripts"), "pylogic")
GRID = "[[0,14,10,35],[14,_,_,_],[15,_,_,_],[28,_,1,_]]"
SOLVE_GRID = [PYLOGIC, "solve", "grid", GRID, "--engine"]


def startup(_rng):
    commands = {
        '`python -c "import janus_swi"`': [sys.executable, "-c", "import janus_swi"],
        '`python -c "import pylogic"`': [sys.executable, "-c", "import pylogic"],
        "`pylogic solve grid`, 3 x 3, Prolog": [*SOLVE_GRID, "prolog"],
        "`pylogic solve grid`, 3 x 3, ASP": [*SOLVE_GRID, "asp"],
    }
    run = partial(subprocess.run, check=True, stdout=subprocess.DEVNULL)
    rounds = [[seconds_for(partial(run, c)) for c in commands.values()] for _ in range(15)]
    medians = [median(times) for times in zip(*rounds, strict=True)]
    rows = [
        [name, duration(seconds), f"{seconds / medians[0]:.2f}x"]
        for name, seconds in zip(commands, medians, strict=True)
    ]
    return markdown(["Whole process", "Median of 15", "Against janus"], rows)


def growth(rng):
    rows, at_320 = [], {}
    for frequency in (4, 1, 8, 16):
        puzzles = [random_solid(rng, geodesic(frequency)) for _ in range(3)]
        row = [len(puzzles[0].faces)]
        for engine in ("prolog", "asp"):
            seconds, megabytes = zip(*(_solving(each, engine) for each in puzzles), strict=True)
            ratio = median(seconds) / at_320.setdefault(engine, median(seconds))
            row += [f"{duration(median(seconds))}, {ratio:.2g}x", f"{max(megabytes):.0f} MB"]
        rows.append(row)
    header = ["Faces", "Prolog time", "Prolog memory", "ASP time", "ASP memory"]
    seconds, megabytes = _watch([PYLOGIC, "generate", "icosoku", "--plain", "--solid=geodesic-16"])
    generating = f"`generate --plain` at 5,120 faces: {duration(seconds)}, {megabytes:.0f} MB"
    return f"{markdown(header, sorted(rows))}\n\n{generating}"


def _solving(puzzle, engine):
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "solid.txt")
        file.write_text(pylogic.convert(puzzle, "text"))
        return _watch([PYLOGIC, "solve", "icosoku", file, "--engine", engine])


def exact(rng):
    rows = []
    for pegs in (range(1, 13), rng.sample(range(1, 13), 12), rng.sample(range(1, 13), 12)):
        words = [str(peg) for peg in pegs]
        seconds, megabytes = _watch([PYLOGIC, "count", "icosoku", *words, "--exact"])
        rows.append([" ".join(words), duration(seconds), f"{megabytes:.0f} MB"])
    return markdown(["Exact count of", "Time", "Memory"], rows)


def _watch(command):
    """The seconds that a command takes, and the most that it and its children hold at once."""
    started, peak = time.perf_counter(), 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            try:
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            except psutil.NoSuchProcess:
                pass
            time.sleep(0.005)
    assert process.returncode == 0, command
    return time.perf_counter() - started, peak / 1e6
