"""Passes what this process and its subprocesses print on to the parent."""

from __future__ import annotations

import codecs
import io
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache

from pylogic.logic.workers.caller import tell

from .listing import Listing

_MARK = b"\xff"  # UTF-8 has no such byte.


@contextmanager
def relaying_output(program: Listing) -> Iterator[None]:
    """All that its scripts print inside has arrived when it ends. The streams are not put back."""
    relays = _relays() if program.script_folders else ()
    try:
        yield
    finally:
        for relay in relays:
            relay.catch_up()


@cache
def _relays() -> tuple[_Relay, ...]:
    return _Relay("stdout", 1), _Relay("stderr", 2)


class _Relay:
    def __init__(self, name: str, descriptor: int) -> None:
        self._name = name
        self._source, self._sink = os.pipe()
        self._has_caught_up = threading.Event()
        os.dup2(self._sink, descriptor)
        # Line by line, because a timeout kills the process.
        raw = io.FileIO(descriptor, "w", closefd=False)
        self._stream = io.TextIOWrapper(raw, "utf-8", "backslashreplace", "\n", line_buffering=True)
        setattr(sys, name, self._stream)
        threading.Thread(target=self._pump, daemon=True).start()

    def catch_up(self) -> None:
        with suppress(ValueError):  # The script has closed or detached it.
            self._stream.flush()
        self._has_caught_up.clear()
        os.write(self._sink, _MARK)
        self._has_caught_up.wait()

    def _pump(self) -> None:
        decoder = codecs.getincrementaldecoder("utf-8")("replace")
        while data := os.read(self._source, 1 << 16):
            if text := decoder.decode(data.replace(_MARK, b"")):
                tell(self._name, text)
            if _MARK in data:
                self._has_caught_up.set()
