"""The questions that can be asked of a program or of an incremental run, and the functions that
they may call."""

from __future__ import annotations

import inspect
import re
import threading
import time
import weakref
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, suppress
from enum import Enum
from functools import partial
from itertools import chain, repeat
from typing import Any, NamedTuple, Self

from pylogic.asp.models import (
    NAME,
    Model,
    Models,
    Optimum,
    argument_value,
    as_atom,
    as_model,
    asp_text,
    atom_rows,
    layout,
)
from pylogic.asp.runner import COUNTERS, POOL, WORKER
from pylogic.core.errors import ProgramError, SolveTimeout
from pylogic.core.records import read, resolved, term_time, written
from pylogic.core.streams import Answers
from pylogic.core.tasks import Tables
from pylogic.core.terms import Term
from pylogic.core.workers.job import Job
from pylogic.core.workers.process import Worker

Assumptions = Mapping[Any, bool]  # by atom, or by its text


class Brave(Model):
    """The atoms of many models, so that those which contradict each other are no fault."""

    __slots__ = ()
    _is_brave = True


class CoreTimeout(SolveTimeout):
    """`conflict` has assumptions that admit no model but may not be minimal, if any are known."""

    conflict: dict[Term, bool] | None = None


class Questions(ABC):
    def models(
        self,
        limit: int | None = None,
        timeout: float | None = None,
        *,
        show: Iterable[str] | None = None,
        assume: Assumptions | None = None,
        optimal: bool = False,
        facts: Tables = None,
    ) -> Answers[Model]:
        """The stable models, lazily: all of them, or with `optimal` those of the least cost.

        `show=["queen/2"]` keeps only these predicates, and gives each such set of atoms once.
        """
        if limit is not None and not (isinstance(limit, int) and limit >= 0):
            raise ValueError(f"limit must be a whole number, 0 or more, not {limit!r}")
        show = [show] if isinstance(show, str) else show
        signatures = None if show is None else list(map(_signature, show))
        job = self._ask(
            "models", timeout, assume, facts, optimal=optimal, show=signatures, limit=limit
        )
        arity = max((each[1] for each in signatures or ()), default=0)
        return Answers(Models(job, limit), layout, partial(atom_rows, arity=arity))

    def optimum(
        self,
        timeout: float | None = None,
        *,
        assume: Assumptions | None = None,
        on_improvement: Callable[[Optimum], object] | None = None,
        facts: Tables = None,
    ) -> Optimum | None:
        """A model of the least cost, or None if there is no model.

        When time runs out it is the best so far, not `proven`; SolveTimeout if there is none yet.
        `on_improvement` is called with each model that is the best so far.
        """
        if on_improvement is not None and not callable(on_improvement):
            raise TypeError(f"on_improvement must be a function, not {on_improvement!r:.40}")
        best = None
        with closing(self._ask("optimum", timeout, assume, facts)) as improvements:
            while True:
                try:
                    found = next(improvements)
                except StopIteration:
                    break
                except SolveTimeout:
                    if best is None:
                        raise
                    break
                if on_improvement is not None and (best is None or found[1] < best[1]):
                    on_improvement(Optimum(as_model(found[0]), tuple(found[1]), proven=False))
                best = found
        return None if best is None else Optimum(as_model(best[0]), tuple(best[1]), best[2])

    def brave(
        self,
        timeout: float | None = None,
        *,
        assume: Assumptions | None = None,
        optimal: bool = False,
        facts: Tables = None,
    ) -> Model | None:
        """The shown atoms that are in some model, or None if there is no model."""
        atoms = _only(self._ask("brave", timeout, assume, facts, optimal=optimal))
        return None if atoms is None else Brave(atoms)

    def cautious(
        self,
        timeout: float | None = None,
        *,
        assume: Assumptions | None = None,
        optimal: bool = False,
        facts: Tables = None,
    ) -> Model | None:
        """The shown atoms that are in every model, or None if there is no model."""
        return _only(self._ask("cautious", timeout, assume, facts, optimal=optimal))

    def core(
        self, assume: Assumptions, timeout: float | None = None, *, facts: Tables = None
    ) -> dict[Term, bool] | None:
        """A minimal part of `assume` that admits no model, or None if there is a model.

        When time runs out, SolveTimeout has the smallest such part so far in `conflict`.
        """
        assumed = list(_by_text(assume).values())
        conflict = None
        with closing(self._ask("core", timeout, assume, facts)) as conflicts:
            try:
                for places in conflicts:
                    conflict = dict(assumed[place] for place in places)
            except SolveTimeout as error:
                known = "" if conflict is None else "; `conflict` has a part not proven minimal"
                stopped = CoreTimeout(f"{error}{known}")
                stopped.conflict = conflict
                raise stopped from None
        return conflict

    def _ask(
        self,
        kind: str,
        timeout: float | None,
        assume: Assumptions | None,
        facts: Tables,
        **more: object,
    ) -> Job:
        question = {"kind": kind, "assume": truths(assume), **more}
        return self._job(question, timeout, COUNTERS if kind == "models" else (), facts)

    @abstractmethod
    def _job(
        self,
        question: dict[str, Any],
        timeout: float | None,
        counters: Iterable[str],
        facts: Tables,
    ) -> Job:
        """A job that answers it."""


def truths(assume: Assumptions | None) -> dict[str, bool]:
    return {text: truth for text, (_, truth) in _by_text(assume).items()}


def _by_text(assume: Assumptions | None) -> dict[str, tuple[Term, bool]]:
    if not isinstance(assume, Mapping | None):
        raise TypeError("assume maps each atom to True or False")
    return {asp_text(as_atom(atom)): (atom, bool(truth)) for atom, truth in (assume or {}).items()}


def _signature(text: str) -> tuple[str, int, bool]:
    found = re.fullmatch(rf"\s*(-?)({NAME.pattern})\s*/\s*([0-9]+)\s*", text)
    if found is None:
        raise ValueError(f'a predicate to show is written like "queen/2", not {text!r}')
    return found[2], int(found[3]), not found[1]


def _only(job: Job) -> Model | None:
    with closing(job):
        return next(map(as_model, job), None)


# The caller's Python functions, which serve `@f(...)` while a worker grounds.

_AS_THEY_COME = (inspect.Parameter.empty, Any, int, str)


class _Function(NamedTuple):
    code: Callable[..., Any]
    annotations: list[Any]


class Functions:
    """They never change, so that a stream keeps those that it was asked with."""

    def __init__(self, by_name: Mapping[str, _Function]) -> None:
        self._by_name = by_name
        self.names = tuple(by_name)

    def including(self, code: Callable[..., Any]) -> Functions:
        name = getattr(code, "__name__", "")
        if not (callable(code) and name.isidentifier()):
            raise TypeError(f"@ calls a function that has a name, not {code!r:.60}")
        if inspect.iscoroutinefunction(code) or inspect.isasyncgenfunction(code):
            raise TypeError(f"{name} is asynchronous, and clingo cannot await it")
        if not NAME.fullmatch(name):
            raise ProgramError(f"{name!r} cannot follow an @: start it in lower case")
        return Functions({**self._by_name, name: _Function(code, _annotations(code))})

    def __call__(self, name: str, plain_arguments: list[Any]) -> Iterator[str]:
        """The text of each value."""
        code, annotations = self._by_name[name]
        arguments = list(map(argument_value, plain_arguments))
        try:
            result = code(*map(_argument, arguments, chain(annotations, repeat(Any))))
            for value in _values(result):
                yield asp_text(written(value))
        except Exception as error:
            call = f"@{name}({','.join(map(asp_text, arguments)):.80})"
            raise ProgramError(f"{call}: {type(error).__name__}: {error}") from error


def _annotations(code: Callable[..., Any]) -> list[Any]:
    try:
        parameters = inspect.signature(code).parameters.values()
    except ValueError:  # Some built-in functions have no signature.
        return []
    scope = getattr(inspect.unwrap(code), "__globals__", {})
    return [resolved(it.annotation, scope) for it in parameters if it.kind < it.VAR_POSITIONAL]


def _argument(value: Any, annotation: Any) -> Any:
    """An annotation refuses nothing, but it makes an Enum's member or a record of a term."""
    if annotation not in _AS_THEY_COME:
        with suppress(TypeError, ValueError):
            return read(value, annotation)
    return term_time(value)


def _values(result: Any) -> Iterable[Any]:
    if result is None:
        raise TypeError("it returned None; for no value, return []")
    is_one = isinstance(result, str | bytes | tuple | Mapping | Enum)
    return result if isinstance(result, Iterable) and not is_one else [result]


# Multi-shot solving: one solver, in a worker that is kept for it.

STEPS = f"{WORKER}.jobs"
KILLED = (
    "this run is over: its clingo was killed by a timeout, Ctrl-C or an error, or it crashed."
    " Start again with incremental()"
)
CLOSED = "this run is closed"
OVERTAKEN = "the run has moved on since these models were asked for; read them before the next call"
SECONDS_TO_STOP = 0.5


class _Reserved:
    """One worker that serves job after job. Once it is gone, jobs raise `loss`."""

    def __init__(self, worker: Worker) -> None:
        self.worker: Worker | None = worker
        self.loss = KILLED

    def take(self, job: Job | None = None) -> Worker:
        if not (self.worker and self.worker.is_usable()):
            raise ProgramError(self.loss)
        return self.worker

    def give_back(self, worker: Worker, seconds: float) -> None:
        pass


class Incremental(Questions):
    """What `Asp.incremental` gives. Its questions are about the parts grounded so far.

    Each call ends the stream that the one before it left open.
    """

    def __init__(self, program: dict[str, Any], functions: Functions) -> None:
        self._has_scripts = bool(program["program"].script_folders)
        self._pool = _Reserved((POOL.for_one_job() if self._has_scripts else POOL).take())
        self._functions = functions
        self._jobs: weakref.WeakSet[Job] = weakref.WeakSet()
        self._lock = threading.RLock()
        self._started = time.monotonic()
        next(Job(self._pool, f"{STEPS}.begin", program, None), None)

    def ground(self, part: str, *arguments: object, timeout: float | None = None) -> None:
        """Ground `#program part(...)` with these values for its parameters."""
        if not isinstance(part, str):
            raise TypeError(f'a part is given by name, as in ground("step", 1), not {part!r:.40}')
        texts = [asp_text(written(argument)) for argument in arguments]
        self._change("ground", timeout, part=part, arguments=texts)

    def assign(self, atom: Term | str, truth: bool | None, *, timeout: float | None = None) -> None:
        """Set an external atom until it is set again. None leaves it to the solver."""
        if truth not in (True, False, None):
            raise TypeError(f"an external atom is True, False or None, not {truth!r:.40}")
        truth = None if truth is None else bool(truth)
        self._change("assign", timeout, atom=asp_text(as_atom(atom)), truth=truth)

    def release(self, atom: Term | str, *, timeout: float | None = None) -> None:
        """Make an external atom false for good, so that the solver can drop its rules."""
        self._change("release", timeout, atom=asp_text(as_atom(atom)))

    def close(self) -> None:
        """Free the solver now, rather than when the run is dropped."""
        with self._lock:
            self._end_jobs(CLOSED)
            with suppress(ProgramError):
                worker = self._pool.take()
                if self._has_scripts:  # A script can leave anything behind.
                    worker.end()
                else:
                    next(Job(self._pool, f"{STEPS}.end", {}, None), None)
                    POOL.give_back(worker, time.monotonic() - self._started)
            self._pool.worker, self._pool.loss = None, CLOSED

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _job(
        self,
        question: dict[str, Any],
        timeout: float | None,
        counters: Iterable[str],
        facts: Tables,
    ) -> Job:
        if facts:
            raise ProgramError("a run cannot take facts back: use #external atoms, with assume=")
        return self._step("answer", question, timeout, counters=counters, grace=SECONDS_TO_STOP)

    def _change(self, method: str, timeout: float | None, **arguments: object) -> None:
        """If it is stopped, it may or may not have been made, so the worker is killed."""
        with self._lock:
            next(self._step(method, arguments, timeout), None)

    def _step(
        self, method: str, arguments: dict[str, Any], timeout: float | None, **more: Any
    ) -> Job:
        arguments = {"method": method, **arguments}
        job = Job(self._pool, f"{STEPS}.step", arguments, timeout, callee=self._functions, **more)
        with self._lock:
            self._end_jobs(OVERTAKEN)
            self._pool.take()  # Raises if the run is over.
            self._jobs.add(job)
        return job

    def _end_jobs(self, reason: str) -> None:
        for job in list(self._jobs):
            job.close(ProgramError(reason))
        self._jobs.clear()
