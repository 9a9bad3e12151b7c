"""The jobs that solve an instance with an encoding of asp/.

Every search has a new Control. A used one cannot be reset: `--forget-on-step` drops its lemmas
and scores, but the order of its watched literals still steers the next search. What can be reused
without a trace is the ground program, which loads faster than it grounds.
"""

from __future__ import annotations

import os
import re
import threading
from collections.abc import Callable, Iterator
from functools import lru_cache

import clingo
from clingo.control import BackendType

from .symbols import Literals, Plain, plain, shown

# Statements of aspif, the format of ground programs.
OUTPUT = re.compile(rb"^4 \d+ (.*) (?:0|1 (-?\d+))\n", re.MULTILINE)
FALSE_EXTERNAL = re.compile(rb"^5 \d+ 2\n", re.MULTILINE)
FACT = b"1 0 1 %d 0 0\n"
FORBID = b"1 0 0 0 1 %d\n"
CONTRADICTION = b"1 0 0 0 0\n"
END = b"0\n"


def solve(path: str, facts: str, options: tuple[str, ...], seed: int) -> Iterator[list[Plain]]:
    control = _new_solver(options, seed)
    _ground(control, path, facts)
    return _models(control, shown)


def solve_reusing(
    path: str,
    facts: str,
    options: tuple[str, ...],
    seed: int,
    externals: list[str],
    assumptions: list[str],
) -> Iterator[list[Plain]]:
    grounding = _grounding(path, facts, options)
    control = _new_solver(options, seed)
    _load(control, grounding.instance(externals, assumptions))
    return _models(control, grounding.shown)


class Grounding:
    """A ground program, which no solver ever changes."""

    def __init__(self, path: str, facts: str, options: tuple[str, ...]) -> None:
        import tempfile  # Slow to import, and most first calls do without it.

        # This Control only grounds. It is kept for its table of atoms.
        self._grounder = clingo.Control(options)
        self._grounder.enable_cleanup = False
        with tempfile.TemporaryFile() as file:
            name = f"/dev/fd/{file.fileno()}"
            self._grounder.register_backend(BackendType.Aspif, name, replace=True)
            _ground(self._grounder, path, facts)
            self._grounder.solve()
            file.seek(0)
            program = file.read()

        outputs = OUTPUT.findall(program)
        self._always = [_parse(text) for text, literal in outputs if not literal]
        self._texts = [text for text, literal in outputs if literal]
        self._literals = Literals([int(literal) for _, literal in outputs if literal])
        self._atoms: dict[str, tuple[int, bool]] = {}

        # Loading the names of the shown atoms takes as long as loading all the rules.
        if not any("project" in option or "show" in option for option in options):
            program = OUTPUT.sub(b"", program)
        # As facts, rather than as externals, the instance is simplified away before the search.
        self._rules = FALSE_EXTERNAL.sub(b"", program).removesuffix(END)

    def instance(self, externals: list[str], assumptions: list[str]) -> bytes:
        added = [*map(self._fact, externals), *map(self._requirement, assumptions)]
        return b"".join([self._rules, *added, END])

    def shown(self, model: clingo.Model) -> list[Plain]:
        return self._always + [_parse(self._texts[i]) for i in self._literals.true_in(model)]

    def _fact(self, text: str) -> bytes:
        literal, is_external = self._atom(text)
        if not is_external:
            raise RuntimeError(f"{text} is not an external atom of the program")
        return FACT % literal

    def _requirement(self, text: str) -> bytes:
        literal, _ = self._atom(text)
        return FORBID % -literal if literal else CONTRADICTION

    def _atom(self, text: str) -> tuple[int, bool]:
        """The atom's literal, which is 0 if no rule derives it, and whether it is external."""
        if text not in self._atoms:
            atom = self._grounder.symbolic_atoms[clingo.parse_term(text)]
            if atom is None:
                return 0, False
            self._atoms[text] = atom.literal, atom.is_external
        return self._atoms[text]


_grounding = lru_cache(maxsize=12)(Grounding)


@lru_cache(maxsize=1 << 14)
def _parse(text: bytes) -> Plain:
    return plain(clingo.parse_term(text.decode()))


def _new_solver(options: tuple[str, ...], seed: int) -> clingo.Control:
    return clingo.Control(["--models=0", "--single-shot", f"--seed={seed}", *options])


def _ground(control: clingo.Control, path: str, facts: str) -> None:
    control.load(path)
    control.add(facts)
    control.ground()


def _load(control: clingo.Control, aspif: bytes) -> None:
    """clingo reads aspif only by name. A pipe has one, and leaves no file behind when killed."""
    source, sink = os.pipe()

    def feed() -> None:
        with os.fdopen(sink, "wb") as stream:
            stream.write(aspif)

    threading.Thread(target=feed, daemon=True).start()
    try:
        control.load_aspif([f"/dev/fd/{source}"])
    finally:
        os.close(source)


def _models(
    control: clingo.Control, read: Callable[[clingo.Model], list[Plain]]
) -> Iterator[list[Plain]]:
    with control.solve(yield_=True) as search:
        yield from map(read, search)
        if not search.get().exhausted:
            raise RuntimeError("clingo stopped before the end of the search")
