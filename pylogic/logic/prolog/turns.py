"""Sessions take turns at being the module `user`. prolog/bridge/user.pl is the far side.

One session's searches run side by side. Those of another wait, at their next step or poll.
"""

from __future__ import annotations

import os
import threading
from time import monotonic, sleep

from pylogic.logic.prolog.runtime import call
from pylogic.logic.prolog.watcher import Watcher, running

SLICE_SECONDS = 0.02
# A search that has not polled by then is inside some long call, and polls as soon as that ends.
PATIENCE_SECONDS = 0.2


class Turns:
    def __init__(self) -> None:
        self.session: str | None = None
        self._lock = threading.RLock()
        self._taker = 0
        self._taken_at = 0.0

    def keep(self, watcher: Watcher) -> None:
        """Return once it is the turn of the watcher's session, or else its search must stop."""
        if watcher.session == self.session or watcher.session is None:
            return
        watcher.is_waiting = True
        try:
            while not self._lock.acquire(timeout=SLICE_SECONDS):
                if watcher.must_stop():
                    return
            try:
                if watcher.session != self.session:
                    self._switch(watcher.session)
                watcher.is_waiting = False  # Before anybody else can look.
            finally:
                self._lock.release()
        finally:
            watcher.is_waiting = False

    def give_up(self, session: str) -> None:
        if self.session == session:
            self.session = None

    def _switch(self, session: str) -> None:
        if self._taker != threading.get_ident():
            sleep(max(0.0, self._taken_at + SLICE_SECONDS - monotonic()))
        self.session = None
        until = monotonic() + PATIENCE_SECONDS
        while _others_run(session) and monotonic() < until:
            sleep(0.001)
        call("bridge_user:stand_in_for(Session)", Session=session)
        self.session, self._taker, self._taken_at = session, threading.get_ident(), monotonic()

    def _after_fork(self) -> None:
        """Only the thread that forked lives on."""
        self._lock = threading.RLock()
        for thread in running.keys() - {threading.get_ident()}:
            del running[thread]


def _others_run(session: str) -> bool:
    return any(
        watcher.session not in (None, session) and not watcher.is_waiting
        for watcher in list(running.values())
    )


turns = Turns()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=turns._after_fork)
