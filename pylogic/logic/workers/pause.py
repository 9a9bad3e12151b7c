"""Keeps a child suspended, from a process of its own.

A suspended child cannot notice that its parent has died. This process can, and wakes it.
"""

import sys
from contextlib import suppress


def hold(pid: int) -> None:
    """Until the lifeline closes."""
    import psutil  # Only now does this process have the parent's search path.

    with suppress(psutil.Error):
        child = psutil.Process(pid)
        child.suspend()
        try:
            sys.stdin.buffer.read()
        finally:
            child.resume()
