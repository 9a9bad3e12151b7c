"""Letting go of Python's objects inside Prolog. prolog/bridge/objects.pl is the far side.

Prolog holds one as an atom of janus's, and lets go only when it collects its atoms. It would wait
for ten thousand, however large they are. So it also collects when Python does, and as more come.
"""

from __future__ import annotations

import gc
import sys
from functools import cache
from time import monotonic

from pylogic.logic.prolog.engines import Engines
from pylogic.logic.prolog.runtime import call, load_program
from pylogic.logic.prolog.tokens import Encoder

# Between two collections goes so many times the time that the first one took.
_PAUSE = 20
_FULL_COLLECTION = "start", 2


def lent(encoder: Encoder) -> list[object]:
    """Its tokens, for Prolog."""
    if encoder.has_objects:
        _collector().collect_if_due()
    return encoder.tokens


class _Collector:
    """Made when the first object is passed."""

    def __init__(self) -> None:
        load_program("bridge/objects")
        self._due = 0.0
        self._is_finalizing = sys.is_finalizing  # By then this module's names may be gone.
        gc.callbacks.append(self._with_python)

    def collect_if_due(self) -> None:
        if monotonic() >= self._due:
            self._collect()

    def _with_python(self, phase: str, details: dict[str, int]) -> None:
        if not self._is_finalizing() and (phase, details["generation"]) == _FULL_COLLECTION:
            self._collect()

    def _collect(self) -> None:
        started = monotonic()
        for engines in list(Engines.living):
            engines.clear_last_jobs()
        call("bridge_objects:collect_objects")
        call("py_call(int(), _)")  # Janus drops its references when it next calls Python.
        self._due = monotonic() + _PAUSE * (monotonic() - started)


_collector = cache(_Collector)
