"""The jobs that solve an instance with an encoding of asp/.

Every search has a new Control. A used one cannot be reset: `--forget-on-step` drops its lemmas
and scores, but the order of its watched literals still steers the next search. What can be reused
without a trace is the ground program, which loads faster than it grounds.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import chdir, suppress
from functools import lru_cache
from pathlib import Path

import clingo

from pylogic.logic.asp.child import worker

from .counting import Counted
from .ground_program import REPORT_COSTS, GroundProgram
from .recorder import Recorder
from .symbols import Plain, plain, shown

NO_LIMITS = ("--models=0",)
# The conflicts cost about as much as a new start. The models are kept, so that none comes twice.
FIRST_TRY_LIMITS = ("--solve-limit=200", "--models=1000")

Models = Iterator[list[Plain]]


class Unfinished(RuntimeError):
    """The search reached a limit."""


def solve(
    path: str, facts: str, options: tuple[str, ...], seed: int, first_try: str = ""
) -> Models:
    def search(facts: str, limits: tuple[str, ...]) -> Models:
        control = _new_solver(options, seed, limits)
        _ground(control, path, facts)
        return _models(control, shown)

    return _in_two_tries(search, facts, first_try) if first_try else search(facts, NO_LIMITS)


def solve_reusing(
    path: str,
    facts: str,
    options: tuple[str, ...],
    seed: int,
    externals: list[str],
    assumptions: list[str],
    first_try: str = "",
) -> Models:
    def search(facts: str, limits: tuple[str, ...]) -> Models:
        started = time.perf_counter()
        grounding = _grounding(path, facts, options)
        program = grounding.instance(externals, assumptions)
        control = _new_solver((*options, REPORT_COSTS), seed, limits, _drop_remark)
        if program is not None:
            control.add(program.decode())  # The parser knows aspif by its header.
        control.grounding_seconds = time.perf_counter() - started
        return iter(()) if program is None else _models(control, grounding.shown)

    return _in_two_tries(search, facts, first_try) if first_try else search(facts, NO_LIMITS)


def _in_two_tries(
    search: Callable[[str, tuple[str, ...]], Models], facts: str, first_try: str
) -> Models:
    """A short search with the facts `first_try` added, and if need be a full one without."""
    seen = set()
    with suppress(Unfinished):
        for model in search(facts + first_try, FIRST_TRY_LIMITS):
            yield model
            seen.add(frozenset(model))
        return
    spent = worker.counters()
    models = search(facts, NO_LIMITS)
    counters = worker.counters
    worker.counters = lambda: {name: count + spent[name] for name, count in counters().items()}
    yield from (model for model in models if frozenset(model) not in seen)


class Grounding:
    """A ground program, which no solver ever changes."""

    def __init__(self, path: str, facts: str, options: tuple[str, ...]) -> None:
        # This Control only grounds. It is kept for its table of atoms.
        self._grounder = clingo.Control(options)
        self._grounder.enable_cleanup = False
        self._grounder.register_observer(recorder := Recorder(), replace=True)
        _ground(self._grounder, path, facts)
        self._grounder.solve()
        self._program = GroundProgram(recorder)
        outputs = self._program.shown
        self._always = [_parse(text) for text, literal in outputs if not literal]
        self._shown = dict(outputs)
        self._externals: dict[str, int] = {}

    def instance(self, externals: list[str], assumptions: list[str]) -> bytes | None:
        """None if the grounding lacks one of the atoms, so that there is no model."""
        switches = list(map(self._external, externals))
        if not all(switches) or not all(map(self._is_possible, assumptions)):
            return None
        return self._program.instance(switches, filter(None, map(self._shown.get, assumptions)))

    def shown(self, model: clingo.Model) -> list[Plain]:
        return self._always + list(map(_parse, self._program.holding(model)))

    def _external(self, text: str) -> int:
        """The grounder's number for the atom, or 0 if it has none."""
        if text not in self._externals:
            symbol = clingo.parse_term(text)
            atoms = self._grounder.symbolic_atoms
            if (atom := atoms[symbol]) is not None and atom.is_external:
                self._externals[text] = atom.literal
            # A misspelt predicate must not read as a puzzle without a solution.
            elif atom is not None or not any(
                other.is_external
                for other in atoms.by_signature(symbol.name, len(symbol.arguments))
            ):
                raise RuntimeError(f"{text} is not an external atom of the program")
        return self._externals.get(text, 0)

    def _is_possible(self, text: str) -> bool:
        if text in self._shown:
            return True
        atom = self._grounder.symbolic_atoms[clingo.parse_term(text)]
        if atom is not None and atom.literal:
            raise RuntimeError(f"{text} is not shown, so it cannot be assumed")
        return False


_grounding = lru_cache(maxsize=12)(Grounding)


@lru_cache(maxsize=1 << 14)
def _parse(text: str) -> Plain:
    return plain(clingo.parse_term(text))


def _new_solver(
    options: tuple[str, ...],
    seed: int,
    limits: tuple[str, ...],
    logger: clingo.Logger | None = None,
) -> Counted:
    control = Counted([*limits, "--single-shot", f"--seed={seed}", *options], logger)
    worker.counters = control.counters
    return control


def _drop_remark(_code: clingo.MessageCode, _message: str) -> None:
    """A loaded program draws only one: that its costs have no bound."""


def _ground(control: clingo.Control, path: str, facts: str) -> None:
    if path.isascii():
        control.load(path)
    else:  # On Windows clingo cannot open that name. It is most often a user's folder.
        with chdir(Path(path).parent):
            control.load(Path(path).name)
    control.add(facts)
    control.ground()


def _models(control: clingo.Control, read: Callable[[clingo.Model], list[Plain]]) -> Models:
    with control.solve(yield_=True) as search:
        yield from map(read, search)
        if not search.get().exhausted:
            raise Unfinished("clingo stopped before the end of the search")
