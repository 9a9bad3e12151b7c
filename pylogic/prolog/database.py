"""One SWI-Prolog in a worker, and which of its threads runs each job. See prolog/bridge.pl."""

from __future__ import annotations

import builtins
import gc
import io
import itertools
import os
import select
import sys
import threading
import weakref
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from threading import get_ident
from time import monotonic, sleep
from types import BuiltinFunctionType
from typing import Any

from pylogic.core.errors import ProgramError, PylogicError
from pylogic.core.terms import Term
from pylogic.core.workers import interrupts
from pylogic.core.workers.job import Busy, Job, Message
from pylogic.core.workers.process import Confinement, Kind, Worker
from pylogic.prolog import proxies
from pylogic.prolog.kinds import BARE, READY
from pylogic.prolog.swipl import require_prolog
from pylogic.prolog.tokens import Encoder, Kept, decode

STATELESS_JOBS = "bridge_queries:check_goal", "bridge_queries:answer_texts"
SECONDS_TO_STOP = 1.0
MOST_IDLE_THREADS = 4
SECONDS_TO_DRAIN = 2.0  # for the running queries to end before the program is changed
# Between two collections of objects goes so many times the time that the first one took.
COLLECTING_PAUSE = 20

# Given a job's heading, makes the function that converts each of its values.
Reader = Callable[[Any], Callable[[Any], Any]]


class Halted(ProgramError):
    """The program called halt/1, perhaps after `errors` while it was loading."""

    def __init__(self, message: str, status: int = 0, errors: Sequence[str] = ()) -> None:
        super().__init__(message, term=Term("unwind", (Term("halt", (status,)),)))
        self.status = status
        self.errors = errors


class Syntax:
    """What an answer needs to print itself. It outlives the database, and does not keep it."""

    def __init__(self, is_bare: bool, operators: tuple[Any, ...] = ()) -> None:
        self.is_bare, self.operators = is_bare, operators
        self.database: Callable[[], Database | None] = lambda: None

    def __reduce__(self) -> tuple[Any, ...]:
        return Syntax, (self.is_bare, self.operators)


class _Thread:
    """A thread of the worker. It runs a job, and while that waits between answers, a nested one."""

    def __init__(self, number: int) -> None:
        self.number = number
        self.jobs: list[_Claim] = []
        self.has_unpublished = False  # It has changed its state, as far as we know.
        self.ticket = 0  # It has taken over all that was published up to this.
        self.has_taken_all = True


class _Claim:
    """A job's place on a thread."""

    user = 0  # The Python thread that last asked.
    number = 0  # The job's, once it has begun.
    since = 0.0  # when its latest step began
    is_running, is_paused, can_nest, has_state = True, False, False, True


class Database:
    """The worker behind one `Prolog`, or one of our solvers.

    An interactive one has our standard streams, and is asked to stop, which keeps its database.
    Any other prints to standard error, and is killed.
    """

    def __init__(
        self,
        *,
        is_bare: bool,
        is_interactive: bool = False,
        confinement: Confinement | None = None,
        kind: Kind | None = None,
    ) -> None:
        require_prolog()
        kind = kind or (BARE if is_bare else READY)
        self.worker = Worker(kind, confinement, is_interactive=is_interactive)
        self.syntax = Syntax(is_bare)
        self.syntax.database = weakref.ref(self)
        self.functions: Callable[..., object] | None = None
        self.objects: dict[int, object] = {}  # Those that Prolog may hold, by their numbers.
        self.dropped_handles: list[int] = []
        self.has_own_threads = False
        self.is_interactive, self.is_closed = is_interactive, False
        self._lock = threading.Lock()
        self._threads = [_Thread(0)]
        self._last = self._threads[0]
        self._numbers = itertools.count(1)  # of threads, jobs and tickets alike
        self._ticket = 0
        self._asked: dict[int, int] = {}  # The threads that may not have published yet.
        self._steps = 0
        self._listener: threading.Thread | None = None
        self._surroundings: tuple[Any, ...] = ()
        self._modules: dict[str, str] = {}
        self._collection_due = 0.0
        self._writing = threading.RLock()
        self._writer, self._is_draining = 0, False  # a Python thread, if any
        self._adders: list[int] = []  # Python threads that have facts to add
        self._readers: set[int] = set()  # jobs that may be reading replaced facts
        self._ended_readers: list[int] = []
        self.worker.on_other_thread = _in_own_thread(self.syntax.database)

    def start(
        self,
        job: str,
        arguments: list[Any],
        timeout: float | None = None,
        read: Reader | None = None,
        encoded: Encoder | None = None,
        grace: float = 0.0,
    ) -> Job:
        """The values of the job "module:name", lazily. `encoded` made the tokens in `arguments`."""
        if encoded is not None and not encoded.is_plain:
            self.admit(encoded)
        return Job(
            self,
            job,
            (arguments, read, encoded),
            timeout,
            grace=SECONDS_TO_STOP if self.is_interactive else grace,
            counters=("inferences",),
            callee=self.serve,
        )

    def run(
        self,
        job: str,
        arguments: list[Any],
        timeout: float | None = None,
        read: Reader | None = None,
        encoded: Encoder | None = None,
    ) -> Any:
        """The first value of a job, or None."""
        return self.start(job, arguments, timeout, read, encoded).first()

    def require(self, program: str) -> str:
        """The module of one of our programs, or of the file at an absolute path."""
        if program not in self._modules:
            self._modules[program] = self.run("bridge_program:load_own_program", [program])
        return self._modules[program]

    def decode(self, tokens: list[Any]) -> list[Any]:
        return decode(tokens, self)[0] if list in map(type, tokens) else tokens

    def is_usable(self) -> bool:
        return self.worker.is_usable()

    def loss(self) -> ProgramError:
        if not self.worker.is_ours:
            return ProgramError(f"this {self.worker.death}")
        if self.is_closed:
            return ProgramError("this Prolog is closed")
        advice = ", and its database is lost: make a new Prolog()" if self.is_interactive else ""
        return ProgramError(f"{self.worker.death}{advice}")

    def end(self) -> None:
        self.is_closed = self.is_closed or not self.worker.death
        self.worker.end()
        self.objects.clear()

    # Changing the program under running queries

    @contextmanager
    def adding_facts(self) -> Iterator[None]:
        """Prolog can double or miss a clause if it builds an index while another thread writes.

        So other threads' steps get time to end, each only once, and meanwhile none begins.
        """
        self._adders.append(me := get_ident())
        try:
            with self._holding_back(drains=True):
                while self._has_recent_step():
                    sleep(0.001)
                with self._holding_back(drains=False):
                    yield
        finally:
            self._adders.remove(me)

    @contextmanager
    def replacing_facts(self) -> Iterator[list[int]]:
        """Gives the numbers of the open jobs."""
        with self.adding_facts():
            with self._lock:
                readers = [job.number for job in self._open_jobs()]
            try:
                yield readers
            finally:
                with self._lock:
                    self._readers.update(readers)
                    ended = self._readers - {job.number for job in self._open_jobs()}
                    self._readers -= ended
                    self._ended_readers += ended

    @contextmanager
    def replacing_rules(self) -> Iterator[None]:
        """A query that spanned a reload would run on half of each version."""
        with self._holding_back(drains=True):
            until, me = monotonic() + SECONDS_TO_DRAIN, get_ident()
            while monotonic() < until and any(user != me for user in self._running_users()):
                sleep(0.001)
            yield

    @contextmanager
    def _holding_back(self, *, drains: bool) -> Iterator[None]:
        with self._writing:
            before = self._writer, self._is_draining
            try:
                self._writer, self._is_draining = get_ident(), drains
                yield
            finally:
                self._writer, self._is_draining = before

    def _must_wait(self) -> bool:
        """What a running query asks through a Python predicate helps it to end."""
        me = get_ident()
        return self._writer != me and not (self._is_draining and me in self._running_users())

    def _open_jobs(self) -> list[_Claim]:
        return [job for each in list(self._threads) for job in list(each.jobs) if job.number]

    def _running_jobs(self) -> list[_Claim]:
        return [job for job in self._open_jobs() if job.is_running and not job.is_paused]

    def _running_users(self) -> list[int]:
        return [job.user for job in self._running_jobs()]

    def _has_recent_step(self) -> bool:
        """One whose thread is itself adding facts, from a Python predicate, is not in Prolog."""
        with self._lock:
            starts = [job.since for job in self._running_jobs() if job.user not in self._adders]
        return any(monotonic() - start < SECONDS_TO_DRAIN for start in starts)

    # Threads

    def take(self, job: Job) -> _Connection:
        """A stream that may stay open needs a thread to itself. Any other job can be nested."""
        claim = _Claim()
        claim.user = get_ident()
        if self.worker.death:
            raise self.loss()
        with self._lock:
            thread = self._free_thread(not job.stays_open) or self._new_thread()
            thread.jobs.append(claim)
        return _Connection(self, thread, claim, next(self._numbers))

    def give_back(self, connection: _Connection, seconds: float) -> None:
        thread = connection.thread
        with self._lock:
            if (number := thread.jobs.pop().number) in self._readers:
                self._readers.remove(number)
                self._ended_readers.append(number)
            idle = [each for each in self._threads[1:] if not each.jobs]
            if len(idle) > MOST_IDLE_THREADS and not thread.jobs:
                self._ask_to_publish(thread)
                self.send(thread.number, ["quit"])
                self._threads.remove(thread)
                del self.worker.inboxes[thread.number]

    def send(self, thread: int, message: Any) -> None:
        if thread:
            self.worker.control.send(("send", thread, message))
        else:
            self.worker.channel.send(message)

    def begin_step(
        self, thread: _Thread, claim: _Claim, new_number: int = 0, *, can_wait: bool = True
    ) -> list[Any]:
        """Note that the job runs. Returns what its thread must take over, as state.pl reads it."""
        with self._lock:
            if thread.jobs[-1] is not claim:
                busy = Busy("a stream cannot be read by a query that runs in the body of its loop")
                busy.will_pass = thread.jobs[-1].user != get_ident()
                raise busy
            if can_wait and self._writer and self._must_wait():
                busy = Busy("the program is being replaced")
                busy.will_pass = True
                raise busy
            claim.is_running, claim.user, claim.since = True, get_ident(), monotonic()
            claim.number = claim.number or new_number
            self._steps += 1
            if len(self._threads) == 1 or not claim.has_state:
                thread.has_unpublished |= claim.has_state
                return []
            return self._sharing(thread, is_whole=bool(new_number) and len(thread.jobs) == 1)

    def end_step(self, thread: _Thread, sharing: list[Any], *, has_failed: bool) -> None:
        if has_failed:  # Perhaps before it had taken over everything.
            thread.ticket = -1
            return
        with self._lock:
            for number, ticket in sharing[1:]:
                if self._asked.get(number) == ticket:
                    del self._asked[number]

    def take_ended_readers(self) -> list[int]:
        with self._lock:
            ended, self._ended_readers = self._ended_readers, []
        return ended

    def new_ticket(self) -> int:
        return next(self._numbers)

    def follow_caller(self, thread: int) -> None:
        """Send our folder, search path and environment, if they have changed."""
        try:
            folder = os.getcwd()  # noqa: PTH109
        except OSError:
            folder = None
        # Comparing `os.environ` itself would take longer than a query.
        now = folder, sys.path, getattr(os.environ, "_data", os.environ)
        if now != self._surroundings:
            has_moved = self._surroundings[:1] != (folder,) and not self.worker.confinement
            self._surroundings = folder, list(sys.path), dict(now[2])
            path = [entry for entry in sys.path if isinstance(entry, str)]
            self.send(thread, ["surroundings", folder if has_moved else None, path, {**os.environ}])
        if self.dropped_handles:
            dropped, self.dropped_handles = self.dropped_handles, []
            self.send(thread, ["forget", dropped])

    def _free_thread(self, may_nest: bool) -> _Thread | None:
        if may_nest:
            for thread in self._last, *self._threads:
                if not thread.jobs:
                    if thread.number == 0 or thread is not self._last:
                        return thread
                elif len(thread.jobs) == 1:
                    outer = thread.jobs[0]
                    if outer.can_nest and not outer.is_running and outer.user == get_ident():
                        return thread
            return None
        return next((thread for thread in self._threads if not thread.jobs), None)

    def _new_thread(self) -> _Thread:
        thread = _Thread(next(self._numbers))
        thread.has_taken_all = False
        self._threads.append(thread)
        self.worker.inboxes[thread.number] = deque()
        self.worker.control.send(("open", thread.number))
        return thread

    def _sharing(self, thread: _Thread, *, is_whole: bool) -> list[Any]:
        is_alone = True
        for other in self._threads:
            if other is not thread:
                self._ask_to_publish(other)
                is_alone &= not any(job.is_running and not job.is_paused for job in other.jobs)
        self._last, thread.has_unpublished = thread, True
        if is_alone and thread.ticket == self._ticket and (thread.has_taken_all or not is_whole):
            return []
        thread.ticket, thread.has_taken_all = self._ticket, is_alone and is_whole
        asked = [[number, ticket] for number, ticket in self._asked.items()]
        return ["alone" if is_alone else "parallel", *asked]

    def _ask_to_publish(self, thread: _Thread) -> None:
        if thread.has_unpublished:
            thread.has_unpublished = False
            self._ticket = self._asked[thread.number] = next(self._numbers)
            self.send(thread.number, ["publish", self._ticket])
            if any(job.is_running for job in thread.jobs):
                self.worker.control.send(("publish", thread.number, self._ticket))

    # What Prolog asks of us

    def serve(self, request: str, *arguments: Any) -> Iterable[object]:
        if request == "read":
            return _read_input() if self.is_interactive else [""]
        if request == "proxy":
            _holding_objects.add(self)
            return [proxies.serve(arguments[0], self.objects)]
        assert self.functions
        return [self.functions(request, *arguments)]

    def listen(self, has_own_threads: bool) -> None:
        """Threads that outlive their query may print, or call us, while no job waits."""
        self.has_own_threads = has_own_threads
        if has_own_threads and not (self._listener and self._listener.is_alive()):
            self.worker.inboxes.setdefault(-1, deque())
            self._listener = threading.Thread(target=_listen, args=[self.syntax.database])
            self._listener.daemon = True
            self._listener.start()

    # Objects and handles

    def keep(self, encoded: Encoder) -> None:
        """Its objects are about to reach Prolog."""
        if encoded.objects:
            self.objects.update(encoded.objects)
            _holding_objects.add(self)
            if _collect_with_python not in gc.callbacks:
                gc.callbacks.append(_collect_with_python)

    def collect_objects(self) -> None:
        """Prolog would wait for ten thousand, however large they are."""
        started, steps = monotonic(), self._steps + 1
        if self.objects and not any(job.is_running for each in self._threads for job in each.jobs):
            with suppress(PylogicError):
                live = self.run("bridge_queries:live_objects", [], SECONDS_TO_STOP)
                if self._steps == steps:  # No other thread has passed one meanwhile.
                    self.objects = {number: self.objects[number] for number in live}
        self._collection_due = monotonic() + COLLECTING_PAUSE * (monotonic() - started)

    def admit(self, encoded: Encoder) -> None:
        for handle in encoded.handles:
            if isinstance(handle._form, Kept) and handle._form.database() is not self:
                raise ProgramError(f"{handle} belongs to another Prolog")
        if encoded.objects and monotonic() >= self._collection_due:
            self.collect_objects()


class _Connection:
    """One job's use of a thread. It turns the bridge's messages into those that a `Job` reads."""

    _read: Reader | None = None
    _convert: Callable[[Any], Any] | None = None
    _has_heading = False
    _sharing: list[Any]
    _pause = 0

    def __init__(self, database: Database, thread: _Thread, claim: _Claim, number: int) -> None:
        self.thread = thread
        self._database, self._claim, self._number = database, claim, number
        self._worker = database.worker

    def send(self, request: Any) -> None:
        database, thread, kind = self._database, self.thread, request[0]
        if self._worker.death:
            raise database.loss()
        if kind == "next":
            self._sharing = database.begin_step(thread, self._claim)
            request = ["next", request[1], self._sharing]
        elif kind == "start":
            _, size, job, (arguments, self._read, encoded), _ = request
            self._claim.has_state = job not in STATELESS_JOBS
            self._sharing = database.begin_step(thread, self._claim, self._number)
            database.follow_caller(thread.number)
            if encoded is not None:
                database.keep(encoded)
            tables, ended = encoded.tables if encoded else [], database.take_ended_readers()
            request = ["start", size, self._sharing, self._number, *job.split(":"), arguments]
            request += tables, ended
        elif kind == "close":
            self._sharing = database.begin_step(thread, self._claim, can_wait=False)
            request = ["close", self._sharing]
        if thread.number:
            database.send(thread.number, request)
        else:
            self._worker.channel.send(request)

    def receive(self) -> Message | None:
        try:
            message = self._worker.receive(self.thread.number)
        except ProgramError:
            if self._worker.death:
                raise self._database.loss() from None
            raise
        if message is None:
            return None
        kind, value = message
        if kind in ("values", "end"):
            return kind, self._reply(kind, *value)
        if kind == "operators":
            self._database.syntax.operators = tuple(map(tuple, value))
        elif kind == "threads":
            self._database.listen(value == "some")
        else:
            return message
        return None

    def pause(self) -> None:
        self._claim.is_paused, self._pause = True, self._database.new_ticket()
        self._worker.control.send(("pause", self.thread.number, self._pause), is_optional=True)

    def resume(self) -> None:
        if self._claim.is_paused:
            self._claim.is_paused, self.thread.has_unpublished = False, True
            self._database.send(self.thread.number, ["resume", self._pause])

    def stop(self) -> None:
        self._worker.control.send(("stop", self.thread.number, self._number), is_optional=True)

    def end(self) -> None:
        self._worker.end("had to be killed to stop it")

    def _reply(self, kind: str, values: list[Any], inferences: int, more: Any) -> tuple[Any, ...]:
        claim, error = self._claim, None
        claim.is_running = False
        self.thread.has_unpublished |= claim.has_state
        if kind == "values":
            claim.can_nest = bool(more)
        elif more:
            error = _error(self._database, *more)
        if self._sharing:
            self._database.end_step(self.thread, self._sharing, has_failed=error is not None)
        if values and not self._has_heading:
            self._has_heading, heading = True, values.pop(0)
            self._convert = self._read and self._read(heading)
        if self._convert:
            values = list(map(self._convert, values))
        return values, {"inferences": inferences}, error


def _error(database: Database, status: int | str, errors: list[Any]) -> ProgramError:
    texts = [text.strip() for text, _ in errors]
    if isinstance(status, int):
        return Halted("\n".join([*texts, f"the program called halt({status})"]), status, texts)
    error = ProgramError("\n".join(texts), term=database.decode(errors[0][1])[0])
    match error.term:
        case Term("error", (Term("python_error", (_, BaseException() as cause)), _)):
            error.__cause__ = cause
    return error


def _read_input() -> Iterator[str]:
    """The last value is a line, or empty at the end. Those before let the job look at its clock."""
    if not isinstance(builtins.input, BuiltinFunctionType):  # as in a notebook
        try:
            yield f"{input()}\n"
        except EOFError:
            yield ""
        return
    if sys.platform != "win32":
        with suppress(AttributeError, io.UnsupportedOperation):  # It is no real file.
            descriptor = sys.stdin.fileno()
            while os.get_blocking(descriptor) and not select.select([descriptor], [], [], 0.01)[0]:
                os.set_blocking(descriptor, False)  # Python's own buffer may hold a line.
                try:
                    line = sys.stdin.readline()
                finally:
                    os.set_blocking(descriptor, True)
                yield line
                if line:
                    return
    yield sys.stdin.readline() if sys.stdin else ""


def _in_own_thread(reference: Callable[[], Database | None]) -> Callable[[int, Message], None]:
    """Serves the calls from the threads that a program has started."""

    def answer(thread: int, request: list[Any]) -> None:
        if database := reference():
            reply: tuple[Any, ...] = ("abort",)
            try:
                reply = ("return", list(database.serve(*request)))
            finally:
                interrupts.hold()
                database.send(thread, reply)
                interrupts.release()

    def on_message(thread: int, message: Message) -> None:
        if message[0] == "call":
            threading.Thread(target=answer, args=(thread, message[1]), daemon=True).start()

    return on_message


def _listen(reference: Callable[[], Database | None]) -> None:
    while (database := reference()) and database.has_own_threads and not database.worker.death:
        worker = database.worker
        del database
        interrupts.hold()
        with suppress(Exception):  # No caller is there to hear of it.
            worker.receive(-1)
        del worker
        interrupts.release()


def _collect_with_python(phase: str, details: dict[str, int]) -> None:
    if (phase, details["generation"]) == ("start", 2) and not sys.is_finalizing():
        for database in list(_holding_objects):
            interrupts.between_messages(database.collect_objects)


_holding_objects: weakref.WeakSet[Database] = weakref.WeakSet()
