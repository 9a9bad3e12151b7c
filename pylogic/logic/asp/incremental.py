"""Multi-shot solving: one solver, in a worker that is kept for it."""

from __future__ import annotations

import threading
import time
import weakref
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, Self

from pylogic.logic.asp.asking import Asking
from pylogic.logic.asp.functions import Functions
from pylogic.logic.asp.jobs import CHILD, POOL
from pylogic.logic.asp.values import as_atom, asp_text
from pylogic.logic.errors import ProgramError
from pylogic.logic.records.writing import written
from pylogic.logic.terms import Term
from pylogic.logic.workers.job import Job
from pylogic.logic.workers.process import Worker

STEPS = f"{CHILD}.steps"
KILLED = (
    "this run is over: its clingo was killed by a timeout, Ctrl-C or an error, or it crashed."
    " Start again with incremental()"
)
CLOSED = "this run is closed"
OVERTAKEN = "the run has moved on since these models were asked for; read them before the next call"
SECONDS_TO_STOP = 0.5


class _Reserved:
    """One worker that serves job after job. Once it is gone, jobs raise `loss`."""

    def __init__(self, worker: Worker) -> None:
        self.worker: Worker | None = worker
        self.loss = KILLED

    def take(self, job: Job | None = None) -> Worker:
        if not (self.worker and self.worker.is_usable()):
            raise ProgramError(self.loss)
        return self.worker

    def give_back(self, worker: Worker, seconds: float) -> None:
        pass


class Incremental(Asking):
    """What `Asp.incremental` gives. Its questions are about the parts grounded so far.

    Each call ends the stream that the one before it left open.
    """

    def __init__(self, program: dict[str, Any], functions: Functions) -> None:
        self._has_scripts = bool(program["program"].script_folders)
        self._pool = _Reserved((POOL.for_one_job() if self._has_scripts else POOL).take())
        self._functions = functions
        self._jobs: weakref.WeakSet[Job] = weakref.WeakSet()
        self._lock = threading.RLock()
        self._started = time.monotonic()
        next(Job(self._pool, f"{STEPS}.begin", program, None), None)

    def ground(self, part: str, *arguments: object, timeout: float | None = None) -> None:
        """Ground `#program part(...)` with these values for its parameters."""
        if not isinstance(part, str):
            raise TypeError(f'a part is given by name, as in ground("step", 1), not {part!r:.40}')
        texts = [asp_text(written(argument)) for argument in arguments]
        self._change("ground", timeout, part=part, arguments=texts)

    def assign(self, atom: Term | str, truth: bool | None, *, timeout: float | None = None) -> None:
        """Set an external atom until it is set again. None leaves it to the solver."""
        if truth not in (True, False, None):
            raise TypeError(f"an external atom is True, False or None, not {truth!r:.40}")
        truth = None if truth is None else bool(truth)
        self._change("assign", timeout, atom=asp_text(as_atom(atom)), truth=truth)

    def release(self, atom: Term | str, *, timeout: float | None = None) -> None:
        """Make an external atom false for good, so that the solver can drop its rules."""
        self._change("release", timeout, atom=asp_text(as_atom(atom)))

    def close(self) -> None:
        """Free the solver now, rather than when the run is dropped."""
        with self._lock:
            self._end_jobs(CLOSED)
            with suppress(ProgramError):
                worker = self._pool.take()
                if self._has_scripts:  # A script can leave anything behind.
                    worker.end()
                else:
                    next(Job(self._pool, f"{STEPS}.end", {}, None), None)
                    POOL.give_back(worker, time.monotonic() - self._started)
            self._pool.worker, self._pool.loss = None, CLOSED

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _job(self, question: dict[str, Any], timeout: float | None, counters: Iterable[str]) -> Job:
        return self._step("answer", question, timeout, counters=counters, grace=SECONDS_TO_STOP)

    def _change(self, method: str, timeout: float | None, **arguments: object) -> None:
        """If it is stopped, it may or may not have been made, so the worker is killed."""
        with self._lock:
            next(self._step(method, arguments, timeout), None)

    def _step(
        self, method: str, arguments: dict[str, Any], timeout: float | None, **more: Any
    ) -> Job:
        arguments = {"method": method, **arguments}
        job = Job(self._pool, f"{STEPS}.step", arguments, timeout, callee=self._functions, **more)
        with self._lock:
            self._end_jobs(OVERTAKEN)
            self._pool.take()  # Raises if the run is over.
            self._jobs.add(job)
        return job

    def _end_jobs(self, reason: str) -> None:
        for job in list(self._jobs):
            job.close(ProgramError(reason))
        self._jobs.clear()
