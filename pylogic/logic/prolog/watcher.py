"""What a running search says to Python. prolog/bridge/watch.pl is the far side."""

from __future__ import annotations

import builtins
import gc
import sys
from collections.abc import Callable, Sequence
from math import inf
from threading import get_ident
from time import monotonic
from typing import Any, cast
from weakref import WeakValueDictionary

from pylogic.logic.deadline import out_of_time
from pylogic.logic.errors import ProgramError, warn
from pylogic.logic.prolog.output import Output, for_users
from pylogic.logic.terms import Term

# A search that has been stopped gets this long for its cleanup handlers, before they are too.
CLEANUP_SECONDS = 0.1

# The search that each thread is inside of.
running: dict[int, Watcher] = {}
# What serves the calls of Python's functions, for each session that has any.
functions: WeakValueDictionary[str, Any] = WeakValueDictionary()


def call_watcher(method: str, arguments: list[Any]) -> object:
    """Prolog's way into Python. A thread that a program has started has no watcher."""
    watcher = running.get(get_ident())
    if watcher is not None:
        return getattr(watcher, method)(*arguments)
    if method == "serve":
        return _serve(*arguments)
    if method == "write":
        getattr(sys, arguments[0]).write(arguments[1])
    elif method in ("warning", "error"):
        print(f"{method.title()}: {for_users(arguments[0])}", file=sys.stderr)
    return None


def _serve(session: str, request: str, arguments: list[Any]) -> Any:
    """The collector may take a session's functions before it closes the session's streams."""
    return functions[session].serve(request, arguments) if session in functions else "stop"


class Watcher:
    """Keeps one search's time, and what happened during a step until the step is over."""

    def __init__(
        self,
        engine: str,
        session: str | None,
        timeout: float | None,
        keep_turn: Callable[[Watcher], None],
    ) -> None:
        self.engine = engine
        self.timeout = timeout
        self.session = session
        self.stop_at = inf
        self.pause_at = inf
        self.signs_of_life = 0
        self.is_waiting = False
        self.errands = 0  # Calls of Prolog from Python that are no part of the search.
        self.caller: Watcher | None = None  # The search whose function asks this one.
        self.is_in_function = False
        self.has_news = False
        self._keep_turn = keep_turn
        self._output: Output | None = None
        self._spared_until = 0.0
        self._reason: BaseException | None = None
        self._errors: list[ProgramError] = []
        self._warnings: list[str] = []

    def must_stop(self) -> bool:
        if self.timeout is not None and monotonic() >= self.stop_at:
            self.stop(out_of_time(self.timeout))
        if (caller := self.caller) and caller.must_stop():
            self.stop(cast(BaseException, caller._reason))
        return self._reason is not None and monotonic() >= self._spared_until

    def stop(self, reason: BaseException) -> None:
        self._reason = self._reason or reason
        self.has_news = True

    def deliver(self, *, searching: bool) -> None:
        """Issue the warnings and raise the errors. A file's errors wait until it is all read."""
        if self._output is not None:
            self._output.flush()
        while self._warnings:
            warn(self._warnings.pop(0))
        if self._reason is not None:
            raise self._reason
        if self._errors and not searching:
            term = self._errors[0].term
            error = ProgramError("\n".join(map(str, self._errors)), term=term)
            match term:
                case Term("error", (Term("python_error", (_, BaseException() as cause)), _)):
                    raise error from cause
            raise error
        self.has_news = bool(self._errors)

    # Prolog calls the methods from here on.

    def poll(self) -> str:
        self.signs_of_life += 1
        if self.errands or self.is_in_function:
            return "go"
        self._keep_turn(self)
        return "stop" if self.must_stop() else "pause" if self.wants_pause() else "go"

    def serve(self, session: str, request: str, arguments: list[Any]) -> object:
        """Meanwhile the turn is free, since the function may wait for another thread's query."""
        self.is_in_function = self.is_waiting = True
        try:
            reply = _serve(session, request, arguments)
        except BaseException as error:  # Such as SystemExit, which no program may catch.
            self.stop(error)
            return "stop"
        finally:
            self.is_in_function = self.is_waiting = False
        return "stop" if self.poll() == "stop" and reply[0] != "generator" else reply

    def wants_pause(self) -> bool:
        return monotonic() >= self.pause_at

    def unwinding(self) -> None:
        self._spared_until = monotonic() + CLEANUP_SECONDS

    def raised(self, kind: str, value: object) -> str:
        """Another method raised. An exception from C, as on Ctrl-C, is not an object yet."""
        if not isinstance(value, BaseException):
            value = getattr(builtins, kind, ProgramError)(*([] if value is None else [value]))
        self.stop(cast(BaseException, value))
        return "stop"

    def halted(self, status: int) -> None:
        errors = list(map(str, self._errors))
        message = "\n".join([*errors, f"the program called halt({status})"])
        self.stop(Halted(message, status, errors))

    def warning(self, text: str) -> None:
        self._warnings.append(for_users(text))
        self.has_news = True

    def error(self, text: str, tokens: list[Any]) -> None:
        from pylogic.logic.prolog.tokens import decode  # A solve that goes well never needs it.

        term = decode(tokens)[0][0] if tokens else None
        self._errors.append(ProgramError(for_users(text), term=term))
        self.has_news = True

    def collect_garbage(self) -> None:
        gc.collect()

    def write(self, stream: str, text: str) -> None:
        self._output = self._output or Output()
        self._output.write(stream, text)
        self.has_news = True


class Halted(ProgramError):
    """The program called halt/1, perhaps after `errors` while it was loading."""

    def __init__(self, message: str, status: int = 0, errors: Sequence[str] = ()) -> None:
        super().__init__(message, term=Term("unwind", (Term("halt", (status,)),)))
        self.status = status
        self.errors = errors
