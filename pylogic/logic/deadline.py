"""One time budget, shared by all the steps of a call."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import contextmanager

from pylogic.logic.errors import SolveTimeout


class Deadline:
    """Starts counting when made. A timeout of None never runs out."""

    def __init__(self, timeout: float | None) -> None:
        if timeout is not None and not timeout >= 0:
            raise ValueError(f"timeout must be a number of seconds, 0 or more, not {timeout!r}")
        self.timeout = timeout
        self._started = time.monotonic()

    def remaining(self) -> float | None:
        """The seconds left, to hand to the next step. Raises SolveTimeout when there are none."""
        if self.timeout is None:
            return None
        seconds = self.timeout - (time.monotonic() - self._started)
        if seconds <= 0:
            raise out_of_time(self.timeout)
        return seconds

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Stop the clock, as while a caller uses an answer."""
        since = time.monotonic()
        yield
        self._started += time.monotonic() - since


def out_of_time(timeout: float) -> SolveTimeout:
    return SolveTimeout(f"out of time after {timeout:g} s")
