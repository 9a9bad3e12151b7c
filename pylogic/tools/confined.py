"""An engine in processes of its own, so that whatever its program does costs nobody else."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing, contextmanager
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from time import monotonic, thread_time

from pylogic.core.errors import ProgramError, out_of_time
from pylogic.core.workers.job import stopping_when
from pylogic.core.workers.process import Confinement, CpuClock
from pylogic.solving.engine import Engine

MEGABYTES = 2048
WALL_FACTOR, WALL_MARGIN = 10, 5.0


class CpuLimit:
    """Stops a confined engine after so much CPU time, so that a busy machine changes no verdict.

    `wall_seconds` is the timeout to give it, in case it sleeps or blocks.
    """

    def __init__(self, engine: Engine, seconds: float | None) -> None:
        self._clock: CpuClock = engine.runs.pool.confinement.clock  # type: ignore[assignment, union-attr]
        self._limit = inf if seconds is None else seconds
        self.wall_seconds = seconds and max(WALL_FACTOR * seconds, seconds + WALL_MARGIN)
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
        return self._clock.seconds() + thread_time()


@contextmanager
def confined(
    engine: Engine,
    stop: Event | None = None,
    warnings: list[str] | None = None,
    load_errors: list[str] | None = None,
) -> Iterator[Engine]:
    """It works in an empty folder, under a memory cap, and what it prints is dropped."""
    with TemporaryDirectory(prefix="pylogic-", ignore_cleanup_errors=True) as folder:
        limits = Confinement(Path(folder), MEGABYTES, stop, CpuClock(), warnings, load_errors)
        with closing(engine.runs.new_pool(limits)) as pool:
            yield engine.altered(pool=pool)
