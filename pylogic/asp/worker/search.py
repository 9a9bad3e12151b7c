"""Running a search: clingo's counters, its symbols as plain data, and models in batches."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from queue import Empty, SimpleQueue
from typing import Any, TypeAlias

import clingo

from pylogic.asp.worker import serving

# The counters that are reported of a search.

Part = tuple[str, Sequence[clingo.Symbol]]


class Counted(clingo.Control):
    grounding_seconds = 0.0

    def ground(self, parts: Sequence[Part] = (("base", ()),), context: Any = None) -> None:
        started = time.perf_counter()
        super().ground(parts, context)
        self.grounding_seconds += time.perf_counter() - started

    def counters(self) -> dict[str, Any]:
        """clasp shows its own only between solve calls."""
        try:
            figures = super().statistics
        except RuntimeError:
            return {"grounding": self.grounding_seconds}
        solvers = figures.get("accu", figures)["solving"]["solvers"]
        counted = {name: int(solvers[name]) for name in ("choices", "conflicts")}
        return counted | {"grounding": self.grounding_seconds}


# clingo's symbols as plain data: a number, a string, or a pair of a name and its arguments.

Plain: TypeAlias = int | str | tuple[str, tuple["Plain", ...]]
# The atoms that get the next numbers, and some models, each as the numbers of its atoms.
Batch: TypeAlias = tuple[list[Plain], list[list[int]]]


@lru_cache(maxsize=1 << 16)
def plain(symbol: clingo.Symbol) -> Plain:
    match symbol.type:
        case clingo.SymbolType.Number:
            return symbol.number
        case clingo.SymbolType.String:
            return symbol.string
        case clingo.SymbolType.Function:
            term = symbol.name, tuple(map(plain, symbol.arguments))
            return ("-", (term,)) if symbol.negative else term
    return str(symbol), ()


class Numbering(dict[Any, int]):
    """Gives each atom a number when it is first met, so that it is converted and sent only once."""

    def __init__(self, convert: Callable[[Any], Plain]) -> None:
        self._convert = convert
        self._atoms: list[Plain] = []
        self._sent = 0

    def __missing__(self, atom: Any) -> int:
        self._atoms.append(self._convert(atom))
        number = self[atom] = len(self)
        return number

    def numbers(self, atoms: Iterable[Any]) -> list[int]:
        return list(map(self.__getitem__, atoms))

    def batch(self, models: list[list[int]]) -> Batch:
        new = self._atoms[self._sent :]
        self._sent += len(new)
        return new, models


def shown(model: clingo.Model) -> list[Plain]:
    return list(map(plain, model.symbols(shown=True)))


# Solve calls that run in clingo's own thread, while this one stays in touch with the caller.

TICK_SECONDS = 0.02
Read = Callable[[clingo.Model], Any]


def wait_for(search: clingo.SolveHandle) -> None:
    while not search.wait(TICK_SECONDS):
        serving.check_in()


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
                serving.check_in()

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
