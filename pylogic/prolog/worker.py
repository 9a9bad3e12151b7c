"""A worker that hosts SWI-Prolog through janus. prolog/bridge.pl calls the public functions.

The main thread reads its requests from the caller. The control thread passes the other threads
theirs.
"""

from __future__ import annotations

import builtins
import io
import os
import sys
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from queue import SimpleQueue
from threading import Barrier, Event, Timer, get_ident
from types import ModuleType
from typing import Any

from pylogic.core.errors import ProgramError
from pylogic.core.shipped import prolog_program
from pylogic.core.workers import caller
from pylogic.core.workers.caller import Relay
from pylogic.prolog import proxies
from pylogic.prolog.swipl import import_janus

STACK_BYTES = 120 * 2**20  # Linux leaves 128 MB below the main thread's stack.

_janus: Any
_numbers: dict[int, int] = {}  # of our threads, by their identifiers
_inboxes: defaultdict[int, SimpleQueue[Any]] = defaultdict(SimpleQueue)
_resumed: defaultdict[int, int] = defaultdict(int)  # the last ticket, by thread
_put_back: dict[int, Any] = {}  # a message, by thread
_both_ready = Barrier(2)  # No job's thread may open while the main one is still setting up.
_stop_signals: defaultdict[int, Event] = defaultdict(Event)  # by thread
_catch_up: Callable[[], object] = bool  # Sends the output that a message must not overtake.
_import = builtins.__import__
_main = sys.modules["__main__"]  # Kept, since the caller's takes its place.

export, live_objects = proxies.export, proxies.live_objects


def start(*programs: str) -> None:
    global _janus
    _deepen_stack()
    loader = str(prolog_program("bridge/cache"))
    _janus = import_janus(loader if loader.isascii() else "none")  # It goes by a command line.
    _query("use_module(Loader, [])", Loader=loader)
    _numbers[get_ident()] = 0
    load_program("bridge")
    _query(
        "assertz(bridge_python:(python(_Call, _Out) :- janus:py_call(Module:_Call, _Out))),"
        "assertz(bridge_python:(janus(_Goal) :- janus:_Goal)), bridge_jobs:start_bridge",
        Module=__name__,
    )
    for program in programs:
        load_program(program)
    if sys.platform == "linux":
        _renew_pid_on_fork()


def serve(is_interactive: bool) -> None:
    global _catch_up
    if is_interactive:
        _catch_up = Relay("stdout", 1).catch_up
    _numbers.clear()
    _numbers[get_ident()] = 0
    proxies.ask_caller = _ask_caller
    sys.modules["__main__"] = proxies.caller_main()
    builtins.__import__ = _import_for_janus
    sys.stdout, sys.stderr = _PrologStream("user_output"), _PrologStream("user_error")
    _both_ready.wait()
    _janus.cmd("bridge_jobs", "serve")


def control(kind: str, thread: int = 0, *more: Any) -> None:
    match kind:
        case "begin":  # A new thread copies the main one's flags, so this comes before any job.
            _janus.attach_engine()
            _janus.cmd("bridge_stopping", "take_control")
            _both_ready.wait()
        case "send":
            _inboxes[thread].put(*more)
        case "open":
            _janus.cmd("bridge_jobs", "open_thread", thread)
        case "stop":
            if _janus.cmd("bridge_stopping", "stop_job", thread, *more):
                caller.tell("busy", None, thread)
            _stop_signals[thread].set()
        case "pause":
            _janus.cmd("bridge_stopping", "pause_job", thread, *more)
        case "publish":
            _janus.cmd("bridge_state", "ask_to_publish", thread, *more)
        case "exit":
            _janus.cmd("bridge_stopping", "wind_up")


# Messages


def tell(kind: str, value: object) -> None:
    _catch_up()
    caller.tell(kind, value, _number())


def receive() -> Any:
    while (message := _next_message("between_answers")) is None:
        pass
    return message


def exchange(kind: str, value: object) -> Any:
    _catch_up()
    caller.channel.send((_numbers[get_ident()], kind, value))
    return _next_message("between_answers") or receive()


def call(request: Sequence[object]) -> list[Any]:
    """The caller's reply in a list, which is empty if the job must stop."""
    signalled = _stop_signals[max(0, number := _number())]
    signalled.clear()
    tell("call", request)
    while (message := _next_message("in_goal")) is None:
        pass
    if number < 0:
        del _inboxes[number]
    if message[0] == "return":
        return list(message[1][-1:])
    signalled.wait(0.5)  # Until the signal is there, the program could go on.
    return []


def is_paused(ticket: int) -> bool:
    return _resumed[_number()] < ticket


def pause_later(ticket: int) -> None:
    goal, inputs = "bridge_stopping:pause_job(Thread, Ticket)", {"Thread": _number()}
    Timer(0.01, _query, [goal], inputs | {"Ticket": ticket}).start()


def wait_while_paused(ticket: int) -> None:
    """The signal to pause can overtake the request that it is meant for."""
    early = []
    while is_paused(ticket):
        if message := _next_message("in_goal"):
            early.append(message)
    if early:
        _put_back[_number()] = early[0]


def name_thread(number: int | None) -> None:
    if number is None:
        del _inboxes[_numbers.pop(get_ident())]
    else:
        _numbers[get_ident()] = number


def thread_ends() -> None:
    if get_ident() in _numbers:  # The program has ended it, and the caller would wait for ever.
        os._exit(1)


def _number() -> int:
    """A thread that the program has started has a negative one."""
    return _numbers.get(get_ident(), -get_ident())


def _next_message(when: str) -> Any:
    """None for those that any wait must serve, and Prolog need not see."""
    number = _numbers.get(thread := get_ident(), -thread)
    if number in _put_back:
        return _put_back.pop(number)
    message = _inboxes[number].get() if number else caller.receive()
    match message[0]:
        case "next" | "start":
            return message
        case "publish":
            while True:
                with suppress(_janus.PrologError):  # A stop, which the caller will repeat.
                    _janus.cmd("bridge_state", "publish", message[1], when)
                    break
        case "resume":
            _resumed[number] = message[1]
        case "forget":
            _janus.cmd("bridge_tokens", "forget_handles", message[1])
        case "surroundings":
            _move(*message[1:])
        case _:
            return message
    return None


def _move(folder: str | None, path: list[str], environment: dict[str, str]) -> None:
    sys.path[:] = [*path, *(entry for entry in sys.path if entry not in _callers_path + path)]
    _callers_path[:] = path
    for name in os.environ.keys() - environment.keys():
        del os.environ[name]
    os.environ.update(environment.items() - os.environ.items())
    with suppress(ProgramError, UnicodeError):  # It may be gone already.
        if folder is not None:
            _query("working_directory(_, Folder)", Folder=folder)


_callers_path = list(sys.path)


# py_call/2


def _ask_caller(request: Sequence[object]) -> Any:
    _query("bridge_python:flush_to_python")
    for reply in call(request):
        return reply
    raise ProgramError("the query was stopped")


def _import_for_janus(name: str, *arguments: Any, **options: Any) -> Any:
    """A module that the caller has imported is the caller's, with its state.

    An import statement passes no list of names, as janus does.
    """
    package = name.partition(".")[0]
    is_new = name not in sys.modules and not isinstance(sys.modules.get(package), ModuleType)
    may_be_callers = is_new and arguments[2:3] == ([],) and package not in sys.stdlib_module_names
    if may_be_callers and (module := proxies.callers_module(name)) is not None:
        sys.modules[name] = module
        return module
    return _import(name, *arguments, **options)


class _PrologStream(io.TextIOBase):
    """What Python prints here goes with Prolog's output, so that the two stay in order."""

    def __init__(self, alias: str) -> None:
        self._alias = alias

    def write(self, text: str) -> int:
        _query("write(Stream, Text)", Stream=self._alias, Text=text)
        return len(text)


# Loading the programs in prolog/


@cache
def load_program(name: str) -> str:
    """The module of prolog/<name>.pl, compiled once, or of the file at an absolute path."""
    loaded = _query(
        "statistics(errors, Before), bridge_cache:load_program(File, Module), "
        "statistics(errors, After)",
        File=str(prolog_program(name)),
    )
    if loaded["After"] > loaded["Before"]:
        raise ProgramError(f"{prolog_program(name)} did not load")
    return str(loaded["Module"])


def _query(goal: str, **inputs: object) -> dict[str, Any]:
    """Run a fixed goal once. Janus keeps every distinct text for good, so data goes in `inputs`."""
    try:
        return dict(_janus.query_once(goal, inputs))
    except _janus.PrologError as error:
        message = str(error)
    # Raised out here to keep no link to janus's exception, which crashes whoever unpickles it.
    raise ProgramError(message)


def _deepen_stack() -> None:
    """Prolog writes and asserts by recursion in C. This allows a depth of 100,000."""
    if sys.platform == "linux":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_STACK)
        wanted = STACK_BYTES if hard == resource.RLIM_INFINITY else min(hard, STACK_BYTES)
        if soft != resource.RLIM_INFINITY and soft < wanted:
            resource.setrlimit(resource.RLIMIT_STACK, (wanted, hard))


def _renew_pid_on_fork() -> None:
    """The flag `pid` is read-only, except from C."""
    import ctypes

    set_flag = ctypes.CDLL(_janus._swipl.__file__).PL_set_prolog_flag
    forced_integer = 0x8003  # FF_FORCE | PL_INTEGER
    if sys.platform == "linux":
        os.register_at_fork(
            after_in_child=lambda: set_flag(b"pid", forced_integer, ctypes.c_long(os.getpid()))
        )
