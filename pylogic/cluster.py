"""A Dask cluster as an executor whose jobs fail, rather than wait for ever, when it is gone."""

from __future__ import annotations

import logging
import pickle
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, InvalidStateError
from contextlib import contextmanager, suppress
from functools import partial
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

from pylogic.logic.errors import EngineUnavailable

if TYPE_CHECKING:
    from distributed import Client

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

CONNECT_SECONDS = 10
REPLY_SECONDS = 20
WORKERLESS_SECONDS = 30
POLL_SECONDS = 1.0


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


class _Sealed:
    """Unpickling it runs the job. The scheduler sees only bytes, and so needs no pylogic."""

    def __init__(self, job: Callable[[], object]) -> None:
        self._job = job

    def __reduce__(self) -> tuple[Any, ...]:
        return self._job, ()


class _Cluster(Executor):
    def __init__(self, client: Client, address: str) -> None:
        self._client, self._address = client, address
        self._executor = client.get_executor(pure=False)
        self._pending: set[Future[Any]] = set()
        self._failure: EngineUnavailable | None = None
        self._is_over = threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    def submit(
        self, job: Callable[Arguments, Result], /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Future[Result]:
        sealed = pickle.dumps(_Sealed(partial(job, *args, **kwargs)))
        future: Future[Result] = Future()
        self._pending.add(future)
        try:
            self._executor.submit(pickle.loads, sealed).add_done_callback(
                partial(self._settle, future)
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
            error = EngineUnavailable("one job ended several of the cluster's workers")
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

    def _watch(self) -> None:
        staffed_at, has_warned = time.monotonic(), False
        while not self._failure and not self._is_over.wait(POLL_SECONDS):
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
