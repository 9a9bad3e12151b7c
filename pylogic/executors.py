"""Running many jobs on local processes or on a Dask cluster, behind one interface."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, ParamSpec, TypeVar

from pylogic.cluster import WorkerDied, open_cluster
from pylogic.logic.errors import EngineUnavailable

Arguments = ParamSpec("Arguments")
Item = TypeVar("Item")
Result = TypeVar("Result")

# Jobs in flight: enough to keep a cluster busy behind one slow job, few enough to be a stream.
WINDOW = 256
POLL_SECONDS = 0.1
MOST_WORKERS_ON_WINDOWS = 61
_DEATHS = BrokenProcessPool, WorkerDied


@contextmanager
def open_executor(workers: int | None = None, scheduler: str | None = None) -> Iterator[Executor]:
    """Local processes, one per core by default, or the Dask cluster at the address `scheduler`."""
    with open_cluster(scheduler) if scheduler else _local_processes(workers) as executor:
        yield executor


def ordered_map(
    executor: Executor,
    job: Callable[[Item], Result],
    items: Iterable[Item],
    if_fatal: Callable[[Item], Result] | None = None,
) -> Iterator[Result]:
    """Like `Executor.map`, but it takes items only as fast as the results are used.

    `if_fatal` gives the result for an item that ends its worker even when it is run alone.
    """
    pending: deque[tuple[Item, Future[Result]]] = deque()

    def next_result() -> Result:
        item, future = pending.popleft()
        if not (if_fatal and isinstance(first_done([future]).exception(), _DEATHS)):
            return first_done([future]).result()
        for _, other in pending:
            first_done([other])
        alone = first_done([executor.submit(job, item)])
        return if_fatal(item) if isinstance(alone.exception(), _DEATHS) else alone.result()

    try:
        for item in items:
            pending.append((item, executor.submit(job, item)))
            while pending and (pending[0][1].done() or len(pending) >= WINDOW):
                yield next_result()
        while pending:
            yield next_result()
    except (EngineUnavailable, BrokenProcessPool):  # What was finished out of turn is kept.
        yield from (each.result() for _, each in pending if each.done() and not each.exception())
        raise


def first_done(futures: Collection[Future[Result]]) -> Future[Result]:
    """In short waits, because on Windows Ctrl-C does not end one."""
    while not (done := wait(futures, POLL_SECONDS, FIRST_COMPLETED).done):
        pass
    return done.pop()


@contextmanager
def _local_processes(workers: int | None) -> Iterator[Executor]:
    if workers and sys.platform == "win32":
        workers = min(workers, MOST_WORKERS_ON_WINDOWS)
    # Spawned, because neither engine's threads survive a fork.
    context = multiprocessing.get_context("spawn")
    lifeline, our_end = context.Pipe(duplex=False)
    pool = _Pool(workers, context, initializer=_start_worker, initargs=(lifeline,))
    try:
        yield pool
    except BrokenProcessPool:
        raise EngineUnavailable("a worker process died, perhaps for lack of memory") from None
    finally:
        our_end.close()
        pool.shutdown(cancel_futures=True)
        lifeline.close()


class _Pool(Executor):
    """It starts afresh when a worker has died."""

    def __init__(self, workers: int | None, *arguments: Any, **options: Any) -> None:
        self._new = partial(ProcessPoolExecutor, workers, *arguments, **options)
        self._pool = self._new()
        self._size = workers or os.cpu_count() or 1

    def submit(
        self, job: Callable[Arguments, Result], /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Future[Result]:
        """Workers start here, and inherit the mask: Ctrl-C must not reach one that is importing."""
        with _ctrl_c_held_back(self._size):
            with suppress(BrokenProcessPool):
                return self._pool.submit(job, *args, **kwargs)
            self._pool.shutdown()
            self._pool = self._new()
            return self._pool.submit(job, *args, **kwargs)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._pool.shutdown(wait, cancel_futures=cancel_futures)


@contextmanager
def _ctrl_c_held_back(workers: int) -> Iterator[None]:
    if sys.platform == "win32":
        import ctypes

        # There it is lost meanwhile, so only while a worker may start.
        may_start = len(multiprocessing.active_children()) < workers
        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, may_start)
        try:
            yield
        finally:
            ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
    else:
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _start_worker(lifeline: Any) -> None:
    """Leave Ctrl-C to the parent, and end as soon as it lets go of the lifeline or dies."""

    def exit_with_parent() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_parent, daemon=True).start()
