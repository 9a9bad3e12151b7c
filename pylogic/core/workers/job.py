"""A lazy stream of values from a worker, with a time limit.

| Request          | Reply                                                                |
| ---------------- | -------------------------------------------------------------------- |
| `start`, `next`  | `values`, with counters or None; or `end`, with an error or None too |
| `close`          | `end`                                                                |
| `count`          | `values`, with none but the counters                                 |

Before its reply a worker may send a `warning`, or a `call`, which is answered by `return` or by
`abort`. While it is being stopped, `busy` asks for more time.
"""

from __future__ import annotations

import copy
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from math import inf
from time import monotonic, sleep
from typing import Any, Protocol

from pylogic.core.errors import Deadline, ProgramError, PylogicError, out_of_time, warn
from pylogic.core.workers import interrupts
from pylogic.core.workers.interrupts import hold, release

# Starting a worker never uses up the last of a timeout. Otherwise one short timeout, which kills
# its worker, would make every later call with that timeout run out too.
SECONDS_LEFT_AFTER_START = 0.1
SECONDS_BETWEEN_STOPS = 0.02
MOST_SECONDS_TO_STOP = 15.0
LEAST_SECONDS_TO_CLOSE = 1.0
SECONDS_TO_COUNT = 0.3  # for a search that is stopped to give its counters, before it is killed
BATCH = 512
INTERRUPTED = "this search was interrupted; start it again"
_REENTERED = "a function cannot use the very search that is waiting for it"

Message = tuple[str, Any]


class _Calling(threading.local):
    jobs: tuple[Job, ...] = ()  # whose callees this thread is in
    is_abandoned: Callable[[], bool] = bool


_calling = _Calling()


@contextmanager
def stopping_when(is_abandoned: Callable[[], bool]) -> Iterator[None]:
    """Stops this thread's jobs. It is for a thread that Ctrl-C does not reach."""
    _calling.is_abandoned = is_abandoned
    try:
        yield
    finally:
        del _calling.is_abandoned


class Connection(Protocol):
    """A worker, or one of its threads, for as long as a job has it."""

    def send(self, request: Any) -> None: ...

    def receive(self) -> Message | None: ...

    def pause(self) -> None: ...

    def resume(self) -> None: ...

    def stop(self) -> None:
        """Ask it to end the job. This is repeated until it has."""

    def end(self) -> None:
        """Kill the worker."""


class Source(Protocol):
    def take(self, job: Job) -> Connection: ...

    def give_back(self, connection: Any, seconds: float, /) -> None: ...


class Busy(ProgramError):
    """A connection cannot take a request just now. That does the job no harm."""

    will_pass = False  # True if the job can wait for it.


class Job:
    """The values that a worker computes on demand for the request `name`.

    `timeout` limits the time spent waiting for them, on top of what was `spent` before. To stop, a
    worker gets `grace` seconds, and is then killed. A job that was stopped keeps raising its error,
    so that it never looks finished. `callee` serves the worker's calls. `statistics` has the
    `counters` that are named, with None for one that is not to be had.
    """

    failure: PylogicError | None = None
    reads_ahead = False  # Computing a value has no effect, so batches may grow.
    stays_open = True  # between two values
    _batch = 1  # How many values the worker may compute at once.
    _connection: Connection | None = None
    _timeout = _expiry = inf
    _seconds = 0.0
    _counts: dict[str, Any] | None = None  # from the last reply
    _warnings: tuple[str, ...] = ()
    _stop_reason: PylogicError | None = None
    _is_stepping = False
    _is_working = False  # The worker owes a reply.
    _has_ended = False  # The worker has said so.
    _is_over = False  # We want nothing more of the worker.

    def __init__(
        self,
        source: Source,
        name: str,
        arguments: Any,
        timeout: float | None,
        spent: float = 0.0,
        *,
        grace: float = 0.0,
        counters: Iterable[str] = (),
        callee: Callable[..., Iterable[Any]] | None = None,
    ) -> None:
        if timeout is not None:
            Deadline(timeout)  # Refuses a senseless timeout.
            self._timeout = timeout
        self.lock = threading.RLock()
        self.seconds_left = self._timeout - spent
        self._source, self._grace, self._callee, self._counters = source, grace, callee, counters
        self._start: tuple[str, Any] | None = name, arguments
        self._values: deque[Any] = deque()

    def __iter__(self) -> Job:
        return self

    def __next__(self) -> Any:
        with self.lock:
            while not self._values:
                if self.failure is not None:
                    raise copy.copy(self.failure)
                if self._is_over:
                    raise StopIteration
                self._advance(inf)
            return self._values.popleft()

    def first(self) -> Any:
        """The first value or None, of a job that nobody else knows of. The worker then ends it."""
        self._batch, self.stays_open = 0, False
        self._advance(inf)
        return self._values[0] if self._values else None

    def all(self) -> list[Any]:
        """The remaining values, fetched in batches."""
        with self.lock:
            self._batch, self.stays_open = BATCH, False
            while not self._is_over:
                self._advance(inf)
            if self.failure is not None:
                raise copy.copy(self.failure)
            values = list(self._values)
            self._values.clear()
            return values

    def ready(self, seconds: float) -> bool:
        """Let the worker search for at most so long. True once `next` will not have to wait."""
        with self.lock:
            if not (self._values or self._is_over):
                self._advance(seconds)
            return bool(self._values) or self._is_over

    @property
    def statistics(self) -> dict[str, Any]:
        if self._counters and self._counts is None:
            with self.lock:
                if self._connection and not self._is_working:
                    self._exchange(("count",), inf, LEAST_SECONDS_TO_CLOSE)
        return {"seconds": self._seconds, **dict.fromkeys(self._counters), **(self._counts or {})}

    def close(self, failure: PylogicError | None = None) -> None:
        """With a `failure`, a job that has not ended raises that from now on."""
        if not self.lock.acquire(blocking=False):
            self._stop_reason = failure or ProgramError("the query was closed by another thread")
            self.lock.acquire()
        try:
            if self._is_stepping:
                raise ProgramError(_REENTERED)
            if self._values or not self._is_over:
                self.failure = self.failure or failure
            self._is_over, self._stop_reason, failure = True, None, self.failure
            if self._connection:
                left = max(self.seconds_left, LEAST_SECONDS_TO_CLOSE)
                with suppress(PylogicError):
                    self._exchange(("close", bool(self._counters)), inf, left)
                self.failure = failure
            if self._connection:  # It was busy.
                interrupts.after_next_message(self.close)
            self._values.clear()
        finally:
            self.lock.release()

    def __del__(self, is_finalizing: Callable[[], bool] = sys.is_finalizing) -> None:
        # By then this module's names may be gone, so the function is kept as a default.
        if self._connection and not is_finalizing():
            self._counters = ()
            interrupts.between_messages(self.close)

    def _advance(self, seconds: float) -> None:
        if self._start:
            request: tuple[Any, ...] = ("start", self._batch, *self._start, bool(self._counters))
        else:
            request = ("next", self._batch)
        if self.reads_ahead:
            self._batch = min(BATCH, self._batch + 1 + self._batch // 4)
        self._exchange(request, seconds, self.seconds_left)

    def _exchange(self, request: tuple[Any, ...], seconds: float, left: float) -> None:
        """Send a request, unless a reply is due, and wait at most `seconds` for the reply."""
        if self._is_stepping:
            raise ProgramError(_REENTERED)
        is_outermost, started = hold(), monotonic()
        try:
            self._is_stepping = True
            if left <= 0:
                raise out_of_time(self._timeout)
            if _calling.is_abandoned():
                raise ProgramError(INTERRUPTED)
            if self._connection is None:
                self._connection = self._source.take(self)
                waited = monotonic() - started
                self.seconds_left = left = max(left - waited, min(left, SECONDS_LEFT_AFTER_START))
                started += waited
            self._expiry = started + left
            self._converse(self._connection, request, started + seconds)
        except Busy:
            raise
        except BaseException as error:
            self._fail(error)
            raise
        finally:
            self._is_stepping = False
            self._seconds += (waited := monotonic() - started)
            self.seconds_left -= waited
            if self._has_ended and self._connection:
                connection, self._connection = self._connection, None
                self._source.give_back(connection, self._seconds)
            if is_outermost:
                release()
            while self._warnings:
                warning, self._warnings = self._warnings[0], self._warnings[1:]
                warn(warning)

    def _converse(self, connection: Connection, request: tuple[Any, ...], until: float) -> None:
        while not self._is_working:
            try:
                connection.send(request)
                self._is_working, self._start = True, None
                break
            except Busy as busy:
                if not busy.will_pass or request[0] == "close":
                    raise
            self._check()
            sleep(0.001)
        else:  # It was paused.
            if request[0] == "close":
                raise ProgramError(INTERRUPTED)
            connection.resume()
        while True:
            if message := connection.receive():
                self._handle(connection, *message)
                if not self._is_working:
                    return
            self._check()
            if monotonic() >= until:
                connection.pause()
                return

    def _check(self) -> None:
        """Raises if the job must stop, or one whose callee has asked it."""
        interrupts.deliver_ctrl_c()
        if _calling.is_abandoned():
            raise ProgramError(INTERRUPTED)
        for job in self, *_calling.jobs:
            if job._stop_reason:
                raise copy.copy(job._stop_reason)
            if monotonic() >= job._expiry:
                raise out_of_time(job._timeout)

    def _handle(self, connection: Connection, kind: str, value: Any) -> None:
        if kind == "call":
            self._call(connection, value)
        elif kind == "warning":
            self._warnings += (value,)
        elif kind != "busy":
            self._is_working = False
            self._values += value[0]
            self._counts = value[1]
            if kind == "end":
                self._is_over = self._has_ended = True
                if value[2] is not None and self.failure is None:
                    raise copy.copy(value[2])

    def _call(self, connection: Connection, arguments: Any) -> None:
        assert self._callee is not None
        outer, values = _calling.jobs, []
        _calling.jobs = (*outer, self)
        reply: tuple[Any, ...] = ("abort",)
        try:
            release()
            for value in self._callee(*arguments):
                values.append(value)
                if self.failure is None:  # Otherwise this is a cleanup handler's call.
                    self._check()
            reply = ("return", values)
        finally:
            hold()
            _calling.jobs = outer
            connection.send(reply)

    def _fail(self, error: BaseException) -> None:
        self._is_over = True
        if isinstance(error, PylogicError):
            self.failure = copy.copy(error)
        else:
            cause = type(error).__name__
            self.failure = ProgramError(f"this search was stopped by {cause}: it was interrupted")
        if connection := self._connection:
            try:
                self._stop(connection)
            except Busy:
                connection = None
                interrupts.after_next_message(self.close)
            finally:
                self._values.clear()
                if connection and not self._has_ended:
                    self._connection, self._is_working = None, False
                    connection.end()

    def _stop(self, connection: Connection) -> None:
        """Ask the worker to end the job wherever it is, and wait a little for that."""
        now = next_stop = monotonic()
        until, latest = now + self._grace, now + MOST_SECONDS_TO_STOP
        while not self._has_ended and (now := monotonic()) < min(until, latest):
            try:
                if not self._is_working:
                    connection.send(("close", bool(self._counters)))
                    self._is_working = True
                elif now >= next_stop:
                    next_stop = now + SECONDS_BETWEEN_STOPS
                    connection.resume()
                    connection.stop()
                if message := connection.receive():
                    self._handle(connection, *message)
                    if message[0] in ("busy", "call"):
                        until = monotonic() + self._grace
            except Busy:
                raise
            except PylogicError:  # The worker is gone.
                return
            except Exception:
                continue
