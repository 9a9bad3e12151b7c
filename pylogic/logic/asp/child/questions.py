"""The jobs that run a user's program, as clingo's application would."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager
from typing import Any

import clingo

from pylogic.logic.asp.child import worker

from . import ignored
from .answering import Answering, Question
from .cores import Conflict, Part, shrinking
from .functions import OPENING, functions
from .incmode import run_incmode
from .listing import Listing
from .main_function import Main
from .messages import Messages
from .options import enables_warning, explained, refuse_by_effect, refuse_by_name
from .overflow import OverflowChecks
from .scripts import python
from .solve_call import SolveCall
from .solver import Solver, signature_of
from .worker import relaying_output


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

    def run(question: Question) -> Answering | SolveCall:
        with relaying_output(program):
            solver = load_to_run(program, folder, options, messages)
            return _run(solver, program, options, question, messages)

    with explaining(messages):
        source = run(question)
        if question.kind == "core" and has_incmode(program) and not python.callable("main"):
            yield from _incmode_conflicts(source, question, run)
        else:
            yield from answers(source, question.kind)


def parse_question(assume: dict[str, bool], asked: dict[str, Any]) -> Question:
    return Question(assume={parse_atom(text): truth for text, truth in assume.items()}, **asked)


def answers(source: Answering | SolveCall, kind: str) -> Iterator[Any]:
    methods = {"models": source.models, "optimum": source.improvements, "core": source.conflicts}
    return methods.get(kind, source.consequences)()


def has_incmode(program: Listing) -> bool:
    return any(remark[:2] == ("include", "<incmode>") for remark in program.remarks)


def _incmode_conflicts(
    first: Answering | SolveCall, question: Question, run: Callable[[Question], Any]
) -> Iterator[Conflict]:
    """The external atoms decide which step is the last, so each set of them has its own run."""
    assert isinstance(first, Answering)
    trials, assumed = first.trials(), list(question.assume.items())

    def blame(part: Part) -> Part | None:
        if trials.externals <= part:
            return trials.blame(part)
        rerun = run(question._replace(assume=dict(assumed[place] for place in part)))
        return None if rerun.trials().blame(frozenset(range(len(part)))) is None else part

    return shrinking(len(assumed), trials.externals, blame)


def _run(
    solver: Solver, program: Listing, options: list[str], question: Question, messages: Messages
) -> Answering | SolveCall:
    worker.counters = solver.counters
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
        for message in ignored.idle_directives(program.remarks, solver, has_main=bool(main)):
            messages.warn(message)
    solver.require_known([*map(signature_of, question.assume), *(question.show or ())])
    return main.last_call() if main else Answering(solver, question)


def load_to_run(program: Listing, folder: str, options: list[str], messages: Messages) -> Solver:
    for message in ignored.repeated_includes(program.remarks, options):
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
            solver = Solver(options, messages)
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
        raise RuntimeError(cause) from None


def parse_atom(text: str) -> clingo.Symbol:
    symbol = clingo.parse_term(text)
    if symbol.type != clingo.SymbolType.Function or not symbol.name:
        raise RuntimeError(f"only an atom can be assumed, not {text}")
    return symbol
