"""The engines, behind one interface. Nothing above this module asks which language one speaks."""

from __future__ import annotations

import os
import sys
from abc import ABC, abstractmethod
from collections.abc import Generator
from functools import cache

from pylogic.logic.swipl import prolog_is_installed
from pylogic.logic.tasks import AspTask, PrologTask
from pylogic.puzzles.base import Puzzle, S
from pylogic.puzzles.kind import kind_of
from pylogic.puzzles.wording import listed


class Engine(ABC):
    """Runs a puzzle's plain model or, if it is `tuned` and the puzzle has one, its tuned one."""

    def __init__(self, name: str, tuned: bool) -> None:
        self.name, self.tuned = name, tuned

    @abstractmethod
    def answers(
        self, puzzle: Puzzle[S], seed: int, timeout: float | None
    ) -> Generator[S, None, None]:
        """What the program says, lazily and not yet checked."""


class PrologEngine(Engine):
    def answers(
        self, puzzle: Puzzle[S], seed: int, timeout: float | None
    ) -> Generator[S, None, None]:
        from pylogic.logic.prolog.runner import run

        kind = kind_of(puzzle)
        model = kind.tuned_prolog if self.tuned and kind.tuned_prolog else kind.prolog_model
        task = PrologTask(_program(model), kind.prolog_goal, kind.prolog_bindings(puzzle))
        return (kind.from_prolog(puzzle, each) for each in run(task, seed=seed, timeout=timeout))


class AspEngine(Engine):
    def answers(
        self, puzzle: Puzzle[S], seed: int, timeout: float | None
    ) -> Generator[S, None, None]:
        from pylogic.logic.asp.runner import run

        kind = kind_of(puzzle)
        if self.tuned and kind.tuned_asp:
            task = kind.tuned_asp(puzzle)
        else:
            task = AspTask(_program(kind.asp_model), tuple(kind.asp_facts(puzzle)))
        return (kind.from_asp(puzzle, each) for each in run(task, seed=seed, timeout=timeout))


ENGINES = {
    engine.name: engine
    for engine in (
        PrologEngine("prolog", tuned=True),
        AspEngine("asp", tuned=True),
        PrologEngine("plain-prolog", tuned=False),
        AspEngine("plain-asp", tuned=False),
    )
}
# One of each language: `compare` sets them side by side, and they seldom find the same thing hard.
RIVALS = (ENGINES["prolog"], ENGINES["asp"])

EngineChoice = str | Engine | None


def resolve_engine(engine: EngineChoice) -> Engine:
    if engine is None:
        return _default_engine()
    if isinstance(engine, Engine):
        return engine
    if not isinstance(engine, str) or engine not in ENGINES:
        names = listed((f'"{name}"' for name in ENGINES), "or")
        raise ValueError(f"engine must be {names}, not {engine!r}")
    return ENGINES[engine]


def engines_to_try(engine: EngineChoice) -> list[Engine]:
    """The one named, or else the default and any rival that can take over from it."""
    first = resolve_engine(engine)
    return [first] if engine else list(RIVALS[RIVALS.index(first) :])


@cache
def _default_engine() -> Engine:
    if prolog_is_installed():
        return ENGINES["prolog"]
    print("pylogic: using ASP; run `pylogic install-prolog` to get Prolog too", file=sys.stderr)
    return ENGINES["asp"]


def _program(model: str | os.PathLike[str]) -> str:
    """A file's absolute path, or the name of one of our own programs, which has no ending."""
    path = os.fspath(model)
    return os.path.abspath(path) if os.path.splitext(path)[1] else path  # noqa: PTH100, PTH122
