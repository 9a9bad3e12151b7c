"""The jobs that run a user's program: all at once, or step by step in one solver."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import chdir, contextmanager
from copy import copy
from functools import cached_property, partial
from typing import Any

import clingo

from pylogic.asp.worker import serving
from pylogic.asp.worker.answers import Answerer, Core, Question, Subset, shrinking_cores
from pylogic.asp.worker.listing import Listing, Remark
from pylogic.asp.worker.overflow import OverflowChecks
from pylogic.asp.worker.scripts import Main, SolveCall, python, run_incmode
from pylogic.asp.worker.search import Plain, plain
from pylogic.asp.worker.serving import relaying_output
from pylogic.asp.worker.solver import (
    OPENING,
    Messages,
    Outputs,
    Solver,
    enables_warning,
    explained,
    functions,
    refuse_by_effect,
    refuse_by_name,
    signature_of,
    signature_text,
)
from pylogic.asp.worker.theories import TheorySolver
from pylogic.core.errors import ProgramError

# Warnings about directives that had no effect.

_GROUNDERS = "`#include <incmode>.`, a script's main or `incremental()`"


def repeated_includes(remarks: Iterable[Remark], options: list[str]) -> Iterator[str]:
    for kind, name, place in remarks:
        if kind == "repeated" and enables_warning(options, "file-included"):
            yield f"{place}: warning: already included file:\n  {name}"


def idle_directives(remarks: Iterable[Remark], solver: Solver, *, has_main: bool) -> Iterator[str]:
    """clingo passes over these in silence. Only the first of each kind or part is named."""
    causes = {}
    if not any(each.heuristic.startswith("domain") for each in _threads(solver)):
        causes["heuristic"] = '#heuristic has no effect without options=["--heuristic=Domain"]'
    if solver.setting("project") == "no":
        causes["project"] = '#project has no effect without options=["--project"]'
    if not has_main:
        causes["theory"] = "no theory solver gives these theory atoms a meaning"
    settled = set(solver.grounded_parts)
    for kind, subject, place in remarks:
        if kind in causes:
            yield f"{place}: warning: {causes.pop(kind)}"
        elif kind == "program" and part_signature(subject) not in settled:
            settled.add(part_signature(subject))
            cure = "" if has_main else f"; only {_GROUNDERS} can"
            yield f"{place}: warning: nothing grounds #program {subject}{cure}"


def _threads(solver: Solver) -> list[Any]:
    threads: Any = solver.configuration.solver
    return list(threads)[: int(solver.setting("parallel_mode").split(",")[0])]


def part_signature(part: str) -> tuple[str, int]:
    name, _, parameters = part.removesuffix(")").partition("(")
    return name, parameters.count(",") + 1 if parameters else 0


# The jobs that run a user's program, as clingo's application would.


def check(program: Listing, folder: str, options: list[str]) -> Iterator[None]:
    """Finds the errors that need no grounding: in options, in syntax, and unsafe variables."""
    # Warnings can wait, and so can a theory: what is undefined now may be added later.
    messages = Messages(program, is_quiet=True)
    with explaining(messages):
        solver = _load(program, folder, options, messages)
        try:
            solver.ground([])
        except RuntimeError:
            messages.errors = [e for e in messages.errors if "no definition found for" not in e]
            if messages.errors:
                raise
    yield None


def answer(
    program: Listing, folder: str, options: list[str], assume: dict[str, bool], **asked: Any
) -> Iterator[Any]:
    question = parse_question(assume, asked)
    messages = Messages(program, is_quiet=False)

    def run(question: Question) -> Answerer | SolveCall:
        with relaying_output(program):
            solver = load_to_run(program, folder, options, messages)
            return _run(solver, program, options, question, messages)

    with explaining(messages):
        source = run(question)
        if question.kind == "core" and has_incmode(program) and not python.callable("main"):
            yield from _incmode_conflicts(source, question, run)
        else:
            yield from answers(source, question.kind)


def least_costs(
    program: Listing, folder: str, options: list[str], answers: list[list[str]], is_exact: bool
) -> Iterator[list[int] | None]:
    """For each answer, that of a model which shows it, and if `is_exact` nothing else; or None."""
    messages, outputs = Messages(program, is_quiet=True), Outputs()
    with explaining(messages):
        with relaying_output(program):
            solver = load_to_run(program, folder, options, messages)
            solver.register_observer(outputs)
            answerer = _run(solver, program, options, Question("core", {}), messages)
        if not isinstance(answerer, Answerer):
            answerer = Answerer(solver, Question("core", {}), solver.observed.assumptions)
        shown = {str(symbol): atom for symbol, atom in outputs.atoms(solver).items()}
        for answer in map(set, answers):
            literals = [shown[text] for text in answer if text in shown]
            others = [-atom for text, atom in shown.items() if is_exact and text not in answer]
            yield answerer.least_cost(literals + others) if len(literals) == len(answer) else None


def ground_facts(program: Listing, most: int) -> Iterator[tuple[list[Plain], dict[str, str]]]:
    """The facts of a text, and its constants. One that clingo drops is an error."""
    messages, facts = Messages(program, is_quiet=True), _FactCounter(most)
    with explaining(messages):
        control = clingo.Control(
            logger=lambda _, text: messages(clingo.MessageCode.RuntimeError, text)
        )
        control.register_observer(facts, replace=True)
        control.add(program.text)
        checks = OverflowChecks(control, program.text, messages.first_own_line)
        control.ground([("base", []), *checks.probing([("base", [])])])
        if found := checks.check([("base", [])], None):
            raise RuntimeError(messages.overflow(*found))
        if messages.errors:
            raise RuntimeError
        known = control.symbolic_atoms
        signatures = sorted(known.signatures, key=lambda it: program.text.find(f"{it[0]}("))
        atoms = [it.symbol for each in signatures for it in known.by_signature(*each) if it.is_fact]
        constants = {name: str(control.get_const(name)) for name in sorted(program.constants)}
    yield list(map(plain, atoms)), constants


class _FactCounter(clingo.Observer):
    def __init__(self, most: int) -> None:
        self._most = self._left = most

    def rule(self, *_: object, **__: object) -> None:
        if (left := self._left) == 0:
            raise ProgramError(f"it has over {self._most:,} facts, which is the limit")
        self._left = left - 1


def parse_question(assume: dict[str, bool], asked: dict[str, Any]) -> Question:
    return Question(assume={parse_atom(text): truth for text, truth in assume.items()}, **asked)


def answers(source: Answerer | SolveCall, kind: str) -> Iterator[Any]:
    methods = {"models": source.models, "optimum": source.improvements, "core": source.conflicts}
    return methods.get(kind, source.consequences)()


def has_incmode(program: Listing) -> bool:
    return any(remark[:2] == ("include", "<incmode>") for remark in program.remarks)


def _incmode_conflicts(
    first: Answerer | SolveCall, question: Question, run: Callable[[Question], Any]
) -> Iterator[Core]:
    """The external atoms decide which step is the last, so each set of them has its own run."""
    assert isinstance(first, Answerer)
    trials, assumed = first.trials(), list(question.assume.items())

    def core_of(part: Subset) -> Subset | None:
        if trials.externals <= part:
            return trials.core_of(part)
        rerun = run(question._replace(assume=dict(assumed[place] for place in part)))
        return None if rerun.trials().core_of(frozenset(range(len(part)))) is None else part

    return shrinking_cores(len(assumed), trials.externals, core_of)


def _run(
    solver: Solver, program: Listing, options: list[str], question: Question, messages: Messages
) -> Answerer | SolveCall:
    serving.counters = solver.counters
    question.require_answerable(solver)
    main = Main(solver, question, messages.warn) if python.callable("main") else None
    if main:
        main.run()
    elif has_incmode(program):
        run_incmode(solver, question.assume)
    else:
        solver.ground()
        solver.assume_externals(question.assume)
    if enables_warning(options, "other"):
        for message in idle_directives(program.remarks, solver, has_main=bool(main)):
            messages.warn(message)
    solver.require_known([*map(signature_of, question.assume), *(question.show or ())])
    return main.last_call() if main else Answerer(solver, question)


def load_to_run(program: Listing, folder: str, options: list[str], messages: Messages) -> Solver:
    for message in repeated_includes(program.remarks, options):
        messages.warn(message)
    if program.script_folders:
        os.chdir(folder)
        python.enable([folder, *program.script_folders])
    solver = _load(program, folder, options, messages)
    if program.checks_overflow:
        solver.overflow = OverflowChecks(solver, program.text, messages.first_own_line)
        messages.sum_lines = solver.overflow.sum_lines
    return solver


def _load(program: Listing, folder: str, options: list[str], messages: Messages) -> Solver:
    refuse_by_name(options)
    try:
        with chdir(folder):  # An option may name a file.
            if program.solver == "clingo":
                solver = Solver(options, messages)
            else:
                solver = TheorySolver(options, messages, program.solver, program.text)
    except RuntimeError as error:
        raise RuntimeError(explained(error)) from None
    refuse_by_effect(solver)
    functions.names = program.functions
    if program.functions or program.constants:
        solver.add(OPENING)
    solver.add("\n" * messages.offset + program.text)
    return solver


@contextmanager
def explaining(messages: Messages) -> Iterator[None]:
    """clingo's exceptions say only that something failed."""
    python.begin(messages)
    try:
        yield
    except RecursionError:
        raise
    except RuntimeError as error:
        cause = "\n".join(messages.errors) or python.failure or messages.relocated(str(error))
        if "Integer overflow" in cause and messages.sum_lines:  # clasp does not say where.
            what = "the total weight of this #sum" + " or a later one" * bool(
                messages.sum_lines[1:]
            )
            cause = messages.overflow(messages.sum_lines[0], what)
        if found := re.search(r"for theory atom:\s+(sum|diff|dom|distinct|m..imize|show)/", cause):
            cure = 'solver="clingcon"' + ' or solver="clingo-dl"' * (found[1] == "diff")
            cause = cause[: found.end() + 1] + f"\nIt needs {cure}; on the command line, --solver"
        if cause == "not a valid solution":
            cause = "a variable's value does not fit clingo-dl's 32-bit integers"
        raise RuntimeError(cause) from None


def parse_atom(text: str) -> clingo.Symbol:
    symbol = clingo.parse_term(text)
    if symbol.type != clingo.SymbolType.Function or not symbol.name:
        raise RuntimeError(f"only an atom can be assumed, not {text}")
    return symbol


# The jobs of an incremental run, which share one solver.

_SETTINGS = "models", "opt_mode", "enum_mode", "project"


class _StepMessages(Messages):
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
        self._messages = _StepMessages(program)
        self._failure: str | None = None
        self._undoing: list[Callable[[], None]] = []
        self._settings: dict[str, str] = {}
        subjects = [each.subject for each in program.remarks if each.kind == "program"]
        self._parts = {("base", 0), *map(part_signature, subjects)}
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
        serving.counters = solver.counters
        self._undoing = [partial(solver.unassume_external, atom) for atom in question.assume]
        if question.show is not None:
            self._undoing.append(partial(self._project, copy(solver.observed.projected)))
        with self._risking():
            solver.assume_externals(question.assume)
            yield from answers(Answerer(solver, question, is_kept=True), question.kind)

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
            for message in idle_directives(remarks, solver, has_main=False):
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
