"""Solve calls that run in clingo's own thread, while this one stays in touch with the parent."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from queue import Empty, SimpleQueue
from typing import Any

import clingo

from pylogic.logic.asp.child import worker

TICK_SECONDS = 0.02
Read = Callable[[clingo.Model], Any]


def wait_for(search: clingo.SolveHandle) -> None:
    while not search.wait(TICK_SECONDS):
        worker.check_in()


def require_exhausted(search: clingo.SolveHandle) -> None:
    if not search.get().exhausted:
        raise RuntimeError("clingo stopped before the end of the search")


def one_by_one(solver: clingo.Control, assumptions: Sequence[int]) -> Iterator[clingo.Model]:
    with solver.solve(assumptions, yield_=True, async_=True) as search:
        while True:
            search.resume()
            wait_for(search)
            if (model := search.model()) is None:
                return require_exhausted(search)
            yield model


class Batches:
    """What `read` makes of each model, in lists, as a message for each costs more than finding it.

    A list has at most a quarter as many as came before it, and is held back for two ticks at most.
    Then the search waits, or if it is between two models, it waits at the next.
    """

    def __init__(self, read: Read, limit: int | None) -> None:
        self._read, self._limit = read, limit
        self._found: deque[Any] = deque()
        self._room = 1
        self._error: Exception | None = None
        self._news: SimpleQueue[str] = SimpleQueue()
        self._may_go_on: SimpleQueue[bool] = SimpleQueue()

    def of(self, solver: clingo.Control, assumptions: Sequence[int]) -> Iterator[list[Any]]:
        with solver.solve(
            assumptions,
            on_model=self._note,
            on_finish=lambda _: self._news.put("ended"),
            async_=True,
        ) as search:
            try:
                yield from self._collect(search)
            finally:
                self._room = 0
                self._may_go_on.put(False)
            if self._error is not None:
                raise self._error
            require_exhausted(search)

    def _collect(self, search: clingo.SolveHandle) -> Iterator[list[Any]]:
        given, state = 0, ""
        while state != "ended":
            state = self._next_state(search)
            if batch := [self._found.popleft() for _ in range(len(self._found))]:
                given += len(batch)
                yield batch
            if state == "waiting":
                room = 1 + given // 4
                self._room = room if self._limit is None else min(room, self._limit - given)
                self._may_go_on.put(True)

    def _next_state(self, search: clingo.SolveHandle) -> str:
        while True:
            try:
                return self._news.get(timeout=TICK_SECONDS)
            except Empty:
                if search.wait(0):  # An error ends it without news.
                    return "ended"
                if self._found and not self._room:
                    return "searching"
                self._room = 0
                worker.check_in()

    def _note(self, model: clingo.Model) -> bool:
        found = self._found
        try:
            found.append(self._read(model))
        except Exception as error:  # clingo would keep only its text.
            self._error = error
            return False
        if len(found) < self._room:
            return True
        self._news.put("waiting")
        if not (may_go_on := self._may_go_on.get()):
            self._may_go_on.put(False)  # for any other thread that has a model
        return may_go_on
