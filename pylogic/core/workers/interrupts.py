"""Keeps Ctrl-C and finalizers from breaking into an exchange of messages.

Half a message would put a worker out of step, and then its database would be lost.
"""

from __future__ import annotations

import os

# The wrappers in the module `signal` take ten times as long.
from _signal import SIGINT, getsignal, signal  # type: ignore[import-not-found]
from _thread import interrupt_main
from collections.abc import Callable
from threading import Timer, get_ident, main_thread
from typing import Any

_main = main_thread().ident
_holding: set[int] = set()  # threads
_handler: Any = None  # The one for Ctrl-C, while ours is in its place.
_presses: list[tuple[Any, ...]] = []
_postponed: list[Callable[[], object]] = []
_catching_up: set[int] = set()


def hold() -> bool:
    """Postpone both in this thread, until `release`. False if they are postponed already."""
    global _handler
    if (thread := get_ident()) in _holding:
        return False
    if thread == _main and callable(handler := getsignal(SIGINT)):
        signal(SIGINT, _note_press)
        _handler = handler
    _holding.add(thread)
    return True


def release() -> None:
    global _handler
    _holding.discard(thread := get_ident())
    if _handler and thread == _main:
        handler, _handler = _handler, None
        signal(SIGINT, handler)
        if _presses:
            _deliver(handler)
    if _postponed and thread not in _catching_up:
        _catch_up(thread)


def deliver_ctrl_c() -> None:
    """Call this where an exception does no harm."""
    if _presses and get_ident() == _main:
        _deliver(_handler)


def between_messages(action: Callable[[], object]) -> None:
    """Run a finalizer: at once, unless this thread is in the middle of an exchange."""
    if get_ident() in _holding:
        _postponed.append(action)
        return
    try:
        action()
    except KeyboardInterrupt:  # Python ignores it in a finalizer, so press again just after.
        Timer(0.005, interrupt_main).start()


def after_next_message(action: Callable[[], object]) -> None:
    _postponed.append(action)


def _note_press(*arguments: Any) -> None:
    _presses.append(arguments)
    if len(_presses) > 1:  # The first has found no safe place, as when output is blocked.
        deliver_ctrl_c()


def _deliver(handler: Any) -> None:
    arguments = _presses[0]
    _presses.clear()
    handler(*arguments)


def _catch_up(thread: int) -> None:
    _catching_up.add(thread)
    try:
        for _ in range(len(_postponed)):
            try:
                action = _postponed.pop(0)
            except IndexError:  # Another thread was quicker.
                return
            action()
    finally:
        _catching_up.discard(thread)


def _after_fork() -> None:
    global _main
    _main = get_ident()
    _postponed.clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)
