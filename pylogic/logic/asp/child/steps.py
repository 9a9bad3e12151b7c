"""The jobs of an incremental run, which share one solver."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from functools import cached_property, partial
from typing import Any

import clingo

from pylogic.logic.asp.child import worker

from . import ignored
from .answering import Answering
from .listing import Listing
from .messages import Messages
from .options import enables_warning
from .questions import answers, explaining, has_incmode, load_to_run, parse_question
from .solver import Solver, signature_of, signature_text
from .worker import relaying_output

_SETTINGS = "models", "opt_mode", "enum_mode", "project"


class _Patient(Messages):
    """A `#show` may be about a part yet to come, which clingo would warn of."""

    def __init__(self, program: Listing) -> None:
        super().__init__(program, is_quiet=False)
        self._held: dict[str, str] = {}

    def warn(self, message: str) -> None:
        if "info: no atoms over signature" in message:
            self._held[message.split()[-1]] = message
        else:
            super().warn(message)

    def warn_of_missing(self, solver: Solver) -> None:
        for signature in self._held.keys() - map(signature_text, solver.symbolic_atoms.signatures):
            super().warn(self._held[signature])


class _Run:
    def __init__(self, program: Listing, folder: str, options: list[str]) -> None:
        self._program, self._folder, self._options = program, folder, options
        self._messages = _Patient(program)
        self._failure: str | None = None
        self._undoing: list[Callable[[], None]] = []
        self._settings: dict[str, str] = {}
        subjects = [each.subject for each in program.remarks if each.kind == "program"]
        self._parts = {("base", 0), *map(ignored.part_signature, subjects)}
        if has_incmode(program):
            self._parts |= {("step", 1), ("check", 1)}

    def ground(self, part: str, arguments: list[str]) -> Iterator[None]:
        solver = self._settled()
        if (part, len(arguments)) not in self._parts:
            listed = ", ".join(f"{name}/{arity}" for name, arity in sorted(self._parts))
            raise RuntimeError(f"the program has no part {part}/{len(arguments)}; it has {listed}")
        if (part, arguments) != ("base", []):
            with self._risking(), relaying_output(self._program):
                solver.ground([(part, list(map(clingo.parse_term, arguments)))])
        elif len(solver.grounded_parts) > 1:
            raise RuntimeError("base is grounded already: that is done before any other part")
        return iter(())

    def assign(self, atom: str, truth: bool | None) -> Iterator[None]:
        self._settled().assign_external(self._external(atom), truth)
        return iter(())

    def release(self, atom: str) -> Iterator[None]:
        self._settled().release_external(self._external(atom))
        return iter(())

    def answer(self, assume: dict[str, bool], **asked: Any) -> Iterator[Any]:
        solver, question = self._settled(), parse_question(assume, asked)
        question.require_answerable(solver)
        solver.require_known([*map(signature_of, question.assume), *(question.show or ())])
        if self._parts <= solver.grounded_parts:
            self._messages.warn_of_missing(solver)
        worker.counters = solver.counters
        self._undoing = [partial(solver.unassume_external, atom) for atom in question.assume]
        if question.show is not None:
            self._undoing.append(partial(self._project, copy(solver.observed.projected)))
        with self._risking():
            solver.assume_externals(question.assume)
            yield from answers(Answering(solver, question, is_kept=True), question.kind)

    @cached_property
    def _solver(self) -> Solver:
        """Made by the first call, so that its timeout covers the grounding of `base`."""
        program, options = self._program, self._options
        with self._risking(), relaying_output(program):
            solver = load_to_run(program, self._folder, options, self._messages)
            if has_incmode(program):
                solver.add("check", ["t"], "#external query(t).")
            solver.ground()
        if enables_warning(options, "other"):
            remarks = [each for each in program.remarks if each.kind != "program"]
            for message in ignored.idle_directives(remarks, solver, has_main=False):
                self._messages.warn(message)
        self._settings = {name: solver.setting(name) for name in _SETTINGS}
        return solver

    def _settled(self) -> Solver:
        """The solver, with no trace of the last question."""
        if self._failure is not None:
            raise RuntimeError(f"this run cannot go on after an error in clingo: {self._failure}")
        while self._undoing:
            self._undoing.pop()()
        self._solver.configure(**self._settings)
        if self._solver.observed.projected is None:  # clasp cannot forget that it had some.
            self._solver.configure(project=self._settings["project"].replace("auto", "show"))
        self._solver.enable_cleanup = True
        return self._solver

    def _project(self, atoms: list[int] | None) -> None:
        self._solver.replace_project(atoms or [])
        self._solver.observed.projected = atoms

    def _external(self, text: str) -> clingo.Symbol:
        """clingo would pass over any other in silence."""
        if not self._solver.is_external(atom := clingo.parse_term(text)):
            raise RuntimeError(f"{text} is not an external atom of the parts grounded so far")
        return atom

    @contextmanager
    def _risking(self) -> Iterator[None]:
        """An error of clingo's may leave half a part behind."""
        try:
            with explaining(self._messages):
                yield
        except (RuntimeError, MemoryError) as error:
            self._failure = str(error)
            raise


_runs: list[_Run] = []


def begin(**program: Any) -> Iterator[None]:
    _runs[:] = [_Run(**program)]
    return iter(())


def step(method: str, **arguments: Any) -> Any:
    return getattr(_runs[0], method)(**arguments)


def end() -> Iterator[None]:
    _runs.clear()
    return iter(())
