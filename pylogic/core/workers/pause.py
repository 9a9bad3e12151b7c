"""Keeps a worker suspended, from a process of its own.

A suspended worker cannot notice that its caller has died. This process can, and wakes it.
"""

import sys
from contextlib import suppress


def hold(pid: int) -> None:
    """Until standard input closes."""
    import psutil  # Only now does this process have the caller's search path.

    with suppress(psutil.Error):
        worker = psutil.Process(pid)
        worker.suspend()
        try:
            sys.stdin.buffer.read()
        finally:
            worker.resume()
