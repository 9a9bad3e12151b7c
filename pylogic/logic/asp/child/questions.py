"""The jobs that run a user's program, as clingo's application would."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

import clingo

from pylogic.logic.children import parent

from . import ignored
from .answering import Answering, Question
from .incmode import run_incmode
from .listing import Listing
from .main_function import Main
from .messages import Messages
from .options import enables_warning, explained, refuse_by_effect, refuse_by_name
from .relay import relaying_output
from .scripts import python
from .solve_call import SolveCall
from .solver import Solver, signature_of


def check(program: Listing, folder: str, options: list[str]) -> Iterator[None]:
    """Finds the errors that need no grounding: in options, in syntax, and unsafe variables."""
    # Warnings can wait, and so can a theory: what is undefined now may be added later.
    messages = Messages(program, is_quiet=True)
    with _explaining(messages):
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
    question = Question(assume={_atom(text): truth for text, truth in assume.items()}, **asked)
    messages = Messages(program, is_quiet=False)
    for message in ignored.repeated_includes(program.remarks, options):
        messages.warn(message)
    with _explaining(messages):
        with relaying_output() if program.script_folders else nullcontext():
            source = _run(program, folder, options, question, messages)
        if question.kind == "models":
            yield from source.models()
        elif question.kind == "optimum":
            yield from source.improvements()
        else:
            yield from source.consequences()


def _run(
    program: Listing, folder: str, options: list[str], question: Question, messages: Messages
) -> Answering | SolveCall:
    if program.script_folders:
        python.enable([folder, *program.script_folders])
    solver = _load(program, folder, options, messages)
    parent.counters = solver.counters
    question.require_answerable(solver)
    main = Main(solver, question, messages.warn) if python.callable("main") else None
    if main:
        main.run()
    elif any(remark[:2] == ("include", "<incmode>") for remark in program.remarks):
        run_incmode(solver, question.assume)
    else:
        solver.ground()
        solver.assign_externals(question.assume)
    if enables_warning(options, "other"):
        for message in ignored.idle_directives(program.remarks, solver, has_main=bool(main)):
            messages.warn(message)
    solver.require_known([*map(signature_of, question.assume), *(question.show or ())])
    return main.last_call() if main else Answering(solver, question)


def _load(program: Listing, folder: str, options: list[str], messages: Messages) -> Solver:
    os.chdir(folder)
    refuse_by_name(options)
    try:
        solver = Solver(options, messages)
    except RuntimeError as error:
        raise RuntimeError(explained(error)) from None
    refuse_by_effect(solver)
    solver.add("\n" * messages.offset + program.text)
    return solver


@contextmanager
def _explaining(messages: Messages) -> Iterator[None]:
    """clingo's exceptions say only that something failed."""
    python.begin(messages)
    try:
        yield
    except RecursionError:
        raise
    except RuntimeError as error:
        cause = "\n".join(messages.errors) or python.failure or messages.relocated(str(error))
        raise RuntimeError(cause) from None


def _atom(text: str) -> clingo.Symbol:
    symbol = clingo.parse_term(text)
    if symbol.type != clingo.SymbolType.Function or not symbol.name:
        raise RuntimeError(f"only an atom can be assumed, not {text}")
    return symbol
