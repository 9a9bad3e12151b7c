"""An engine in processes of its own, so that whatever its program does costs nobody else."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event

from pylogic.logic.workers.process import Confinement
from pylogic.solving.engine import Engine

MEGABYTES = 2048


@contextmanager
def confined(engine: Engine, stop: Event | None = None) -> Iterator[Engine]:
    """It works in an empty folder, under a memory cap, and what it prints is dropped."""
    with (
        TemporaryDirectory(prefix="pylogic-", ignore_cleanup_errors=True) as folder,
        closing(engine.runs.new_pool(Confinement(Path(folder), MEGABYTES, stop))) as pool,
    ):
        yield engine.altered(pool=pool)
