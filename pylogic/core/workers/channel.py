"""Pickled messages over a socket, or over two pipes, which are quicker.

On Windows only a socket will do, since a wait for a pipe has no time limit there.
"""

from __future__ import annotations

import select
import socket
import sys
import threading
import time
from collections.abc import Callable
from io import FileIO
from pickle import dumps, loads
from typing import Any

_HEADER = 8  # bytes, which hold the length of the pickle
_CHUNK = 1 << 16
_SPIN_SECONDS = 0.0002
_WAITS_AFTER_VAIN_SPIN = 100


class Channel:
    """Any thread may send. One at a time may receive."""

    def __init__(self, *ends: Any, timeout: float | None = None) -> None:
        """`ends` is a socket, or the descriptors to read and to write. We own them from now on."""
        self._received = bytearray()
        self._sending = threading.Lock()
        self._read: Callable[[int], bytes]
        self._write: Callable[[bytes], int]
        self._poll: Callable[[float | None], object] | None = None
        self._milliseconds = timeout and 1000 * timeout
        self._waits_until_spin = 0
        if isinstance(ends[0], socket.socket):
            ends[0].settimeout(timeout)
            self._read, self._write = ends[0].recv, ends[0].send
        elif sys.platform != "win32":
            ends = FileIO(ends[0]), FileIO(ends[1], "w")
            self._read, self._write = ends[0].read, ends[1].write
            (poller := select.poll()).register(ends[0], select.POLLIN)
            self._poll = poller.poll
        self.ends = ends

    def send(self, message: object, *, is_optional: bool = False) -> None:
        """An optional message is dropped if a socket's other side has stopped reading."""
        data = dumps(message)
        left = whole = len(data).to_bytes(_HEADER) + data
        with self._sending:
            while True:
                try:
                    if (sent := self._write(left)) == len(left):
                        return
                    left = memoryview(left)[sent:]  # type: ignore[assignment]
                except (TimeoutError, BlockingIOError):
                    if is_optional and left is whole:
                        return
                    time.sleep(0.001)
                except (OSError, ValueError):  # The other side is gone, which `receive` reports.
                    return

    def receive(self) -> Any:
        """The next message, or None after the timeout. Raises EOFError at the end."""
        received = self._received
        while not received or len(received) < (
            size := _HEADER + int.from_bytes(received[:_HEADER])
        ):
            try:
                if self._poll and not self._wait(self._poll):
                    return None
                data = self._read(_CHUNK)
            except TimeoutError:
                return None
            except (OSError, ValueError):
                data = b""
            if not data:
                raise EOFError
            if not received and len(data) - _HEADER == int.from_bytes(data[:_HEADER]):
                return loads(data[_HEADER:])
            received += data
        pickled = received[_HEADER:size]
        del received[:size]
        return loads(pickled)

    def _wait(self, poll: Callable[[float | None], object]) -> bool:
        """Waking from sleep takes as long as a small query, so spin first, while that pays."""
        if self._waits_until_spin:
            self._waits_until_spin -= 1
        else:
            until = time.perf_counter() + _SPIN_SECONDS
            while time.perf_counter() < until:
                if poll(0):
                    return True
            self._waits_until_spin = _WAITS_AFTER_VAIN_SPIN
        return bool(poll(self._milliseconds))

    def close(self) -> None:
        for end in self.ends:
            end.close()
