"""Passes what a worker and its subprocesses print on to the caller."""

from __future__ import annotations

import codecs
import os
import select
import sys
import threading

from pylogic.logic.workers.caller import tell

_MARK = b"\xff"  # UTF-8 has no such byte.


class Relay:
    """From now on, all that is written to the descriptor goes to the caller's stream `name`."""

    def __init__(self, name: str, descriptor: int) -> None:
        self._name = name
        self._source, self._sink = os.pipe()
        self._has_caught_up = threading.Event()
        self._sending, self._catching_up = threading.Lock(), threading.Lock()
        os.dup2(self._sink, descriptor)
        if sys.platform != "win32":
            self._unread = select.poll()
            self._unread.register(self._source, select.POLLIN)
        threading.Thread(target=self._pump, daemon=True).start()

    def catch_up(self) -> None:
        """Wait until all that was written so far has been sent."""
        with self._catching_up:
            if sys.platform == "win32" or self._unread.poll(0) or self._sending.locked():
                self._has_caught_up.clear()
                os.write(self._sink, _MARK)
                self._has_caught_up.wait()

    def _pump(self) -> None:
        decoder = codecs.getincrementaldecoder("utf-8")("replace")
        while True:
            if sys.platform != "win32":
                (waiting := select.poll()).register(self._source, select.POLLIN)
                waiting.poll()
            with self._sending:
                data = os.read(self._source, 1 << 16)
                if text := decoder.decode(data.replace(_MARK, b"")):
                    tell(self._name, text)
            if _MARK in data:
                self._has_caught_up.set()
