"""An engine in processes of its own, so that whatever its program does costs nobody else."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from time import monotonic, thread_time

from pylogic.core.errors import ProgramError, out_of_time
from pylogic.core.workers.job import stopping_when
from pylogic.core.workers.process import Confinement
from pylogic.solving.engine import Engine

MEGABYTES = 2048
WALL_FACTOR, WALL_MARGIN = 10, 5.0


class CpuLimit:
    """Stops a confined engine after so much CPU time, so that a busy machine changes no verdict.

    `wall_seconds` is the timeout to give it, in case it sleeps or blocks.
    """

    def __init__(self, engine: Engine, seconds: float | None) -> None:
        assert engine.runs.pool
        self._pids = engine.runs.pool.confinement.pids  # type: ignore[union-attr]
        self._limit = inf if seconds is None else seconds
        self.wall_seconds = seconds and max(WALL_FACTOR * seconds, seconds + WALL_MARGIN)
        self._by_pid: dict[int, float] = {}
        self._before = self._total()
        self._next_look = monotonic() + self._limit

    @property
    def used(self) -> float:
        return self._total() - self._before

    def is_passed(self) -> bool:
        if monotonic() < self._next_look:
            return False
        left = self._limit - self.used
        self._next_look = monotonic() + left
        return left <= 0

    @contextmanager
    def enforced(self) -> Iterator[None]:
        try:
            with stopping_when(self.is_passed):
                yield
        except ProgramError:
            if self.is_passed():
                raise out_of_time(self._limit) from None
            raise

    def _total(self) -> float:
        """With this thread's, which checks the answers."""
        import psutil

        for pid in self._pids or ():
            with suppress(psutil.Error):
                self._by_pid[pid] = sum(psutil.Process(pid).cpu_times()[:4])
        return sum(self._by_pid.values()) + thread_time()


@contextmanager
def confined(
    engine: Engine, stop: Event | None = None, *, hides_cwd: bool = False
) -> Iterator[Engine]:
    """It works in an empty folder, under a memory cap, and what it prints is dropped."""
    with (
        TemporaryDirectory(prefix="pylogic-", ignore_cleanup_errors=True) as folder,
        closing(
            engine.runs.new_pool(Confinement(Path(folder), MEGABYTES, stop, [], hides_cwd))
        ) as pool,
    ):
        yield engine.altered(pool=pool)
