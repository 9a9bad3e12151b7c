"""Running many jobs on local processes or on a Dask cluster, behind one interface."""

from __future__ import annotations

import logging
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent.futures import (
    FIRST_COMPLETED,
    Executor,
    Future,
    InvalidStateError,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
    wait,
)
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from functools import partial
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

import pylogic
from pylogic.core.errors import EngineUnavailable
from pylogic.core.workers.job import stopping_when

if TYPE_CHECKING:
    from distributed import Client


# A Dask cluster as an executor whose jobs fail, rather than wait for ever, when it is gone.

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

CONNECT_SECONDS = 10
REPLY_SECONDS = 20
WORKERLESS_SECONDS = 30
WATCH_SECONDS = 1.0


@contextmanager
def open_cluster(address: str) -> Iterator[Executor]:
    try:
        from distributed import Client
    except ImportError:
        raise EngineUnavailable("a scheduler needs Dask: `pip install distributed`") from None
    # Dask logs a traceback, even at exit, for each trouble that we report in one line.
    logging.disable()
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise EngineUnavailable(f"no Dask scheduler answers at {address}: {error}") from None
    with _Cluster(client, address) as cluster:
        yield cluster


class WorkerDied(EngineUnavailable):
    """Perhaps through this job, and perhaps through another."""


class _Sealed:
    """Unpickling it runs the job. The scheduler sees only bytes, and so needs no pylogic."""

    def __init__(self, job: Callable[[], object]) -> None:
        self._job = job

    def __reduce__(self) -> tuple[Any, ...]:
        return _run, (pylogic.__version__, pickle.dumps(self._job))


def _run(version: str, job: bytes) -> object:
    """On a worker. Dask cannot stop a task that has begun, and only marks it as cancelled."""
    from distributed import get_worker

    worker = get_worker()
    if version != pylogic.__version__:
        raise _mismatch(worker.address, pylogic.__version__, version)
    task = worker.state.tasks[worker.get_current_task()]
    try:
        with stopping_when(lambda: task.state == "cancelled"):
            return pickle.loads(job)()
    except EngineUnavailable as error:
        raise EngineUnavailable(f"on the cluster's worker {worker.address}, {error}") from None


def _mismatch(address: str, theirs: object, ours: str) -> EngineUnavailable:
    if not isinstance(theirs, str):
        return EngineUnavailable(f"the cluster's workers need pylogic: install it on {address}")
    cause = f"the cluster's worker {address} has pylogic {theirs}"
    return EngineUnavailable(f"{cause}, and this is {ours}: install the same there")


class _Cluster(Executor):
    def __init__(self, client: Client, address: str) -> None:
        self._client, self._address = client, address
        self._executor = client.get_executor(pure=False)
        self._pending: set[Future[Any]] = set()
        self._failure: EngineUnavailable | None = None
        self._is_over = threading.Event()
        self._settling = ThreadPoolExecutor(1)
        threading.Thread(target=self._watch, daemon=True).start()

    def submit(
        self, job: Callable[Arguments, Result], /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Future[Result]:
        sealed = pickle.dumps(_Sealed(partial(job, *args, **kwargs)))
        future: Future[Result] = Future()
        self._pending.add(future)
        try:
            self._executor.submit(pickle.loads, sealed).add_done_callback(
                # Dask calls this in its event loop, where we could not ask it anything.
                lambda theirs: self._settling.submit(self._settle, future, theirs)
            )
        except Exception:  # Dask has no one class for a lost connection.
            self._fail(self._lost())
        if self._failure:
            self._fail(self._failure)
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._is_over.set()
        with suppress(Exception):
            self._client.close(timeout=2)

    def _settle(self, future: Future[Any], theirs: Future[Any]) -> None:
        from distributed import KilledWorker

        error = self._lost() if theirs.cancelled() else theirs.exception()
        if isinstance(error, KilledWorker):
            error = WorkerDied("one job ended several of the cluster's workers")
        elif isinstance(error, ModuleNotFoundError | AttributeError) and (odd := self._stranger()):
            error = odd
        elif isinstance(error, ModuleNotFoundError):
            error = EngineUnavailable(f"the cluster's workers need {error.name}: install it there")
        elif isinstance(error, OSError) and self._client.status != "running":
            error = self._lost()
        self._pending.discard(future)
        with suppress(InvalidStateError):
            if error:
                future.set_exception(error)
            else:
                future.set_result(theirs.result())

    def _stranger(self) -> EngineUnavailable | None:
        """Names a worker whose pylogic is too different to tell us so itself."""
        with suppress(Exception):
            versions = self._client.run(resolve_name, "pylogic:__version__", on_error="return")
            for address, version in versions.items():
                if version != pylogic.__version__:
                    return _mismatch(address, version, pylogic.__version__)
        return None

    def _watch(self) -> None:
        staffed_at, has_warned = time.monotonic(), False
        while not self._failure and not self._is_over.wait(WATCH_SECONDS):
            workers = self._workers()
            lack = f"the cluster at {self._address} has no workers"
            if workers is None:
                self._fail(self._lost())
            elif workers:
                staffed_at, has_warned = time.monotonic(), False
            elif time.monotonic() > staffed_at + WORKERLESS_SECONDS:
                self._fail(EngineUnavailable(f"{lack}: start one with `dask worker`"))
            elif not has_warned:
                has_warned = True
                print(f"pylogic: {lack}; waiting {WORKERLESS_SECONDS} s for one", file=sys.stderr)

    def _workers(self) -> int | None:
        if self._client.status == "running":
            with suppress(Exception):
                return len(self._client.nthreads(callback_timeout=REPLY_SECONDS))
        return None

    def _lost(self) -> EngineUnavailable:
        return EngineUnavailable(f"the Dask scheduler at {self._address} no longer answers")

    def _fail(self, failure: EngineUnavailable) -> None:
        self._failure = self._failure or failure
        for future in list(self._pending):
            with suppress(InvalidStateError):
                future.set_exception(self._failure)


# Local processes, and results in order.

Item = TypeVar("Item")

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
    their_end, our_end = context.Pipe(duplex=False)
    pool = _Pool(workers, context, initializer=_start_worker, initargs=(their_end,))
    try:
        yield pool
    except BrokenProcessPool:
        raise EngineUnavailable("a worker process died, perhaps for lack of memory") from None
    finally:
        our_end.close()
        pool.shutdown(cancel_futures=True)
        their_end.close()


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


def _start_worker(their_end: Any) -> None:
    """Leave Ctrl-C to the caller, and end as soon as it closes its end of the pipe or dies."""

    def exit_with_parent() -> None:
        with suppress(EOFError, OSError):
            their_end.recv()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    warnings.showwarning = lambda text, *_, **__: print(f"warning: {text}", file=sys.stderr)
    threading.Thread(target=exit_with_parent, daemon=True).start()
