"""New puzzles, each with one solution that an engine has proved to be the only one."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from inspect import signature
from random import Random
from typing import Any, NamedTuple

from pylogic.clues.oracle import Oracle
from pylogic.clues.series import Series
from pylogic.logic.errors import InvalidPuzzle
from pylogic.puzzles.base import Puzzle
from pylogic.puzzles.clue_interface import LEVELS, Design
from pylogic.puzzles.kind import Kind
from pylogic.puzzles.registry import kind_named
from pylogic.puzzles.wording import listed
from pylogic.solving.engine import EngineChoice


def generate(
    kind: str,
    *,
    level: str | None = None,
    seed: int = 0,
    engine: EngineChoice = None,
    timeout: float | None = None,
    **options: Any,
) -> Any:
    """A new "grid", "icosoku" or "xoxo" with exactly one solution.

    `level` is "starter", "junior", "expert", "master" or "wizard", or None for any. A grid takes
    `size`, from 2 to 9. An IcoSoKu takes `solid`, and `unique=False` for bare, solvable pegs.
    """
    puzzles = generate_many(
        kind, 1, level=level, seed=seed, engine=engine, timeout=timeout, **options
    )
    return next(puzzles)


def generate_many(
    kind: str,
    count: int,
    *,
    level: str | None = None,
    seed: int = 0,
    engine: EngineChoice = None,
    timeout: float | None = None,
    **options: Any,
) -> Iterator[Any]:
    """`count` puzzles, lazily, none a repeat or mirror image of another.

    The first is what `generate` gives. If the level runs out, NoMorePuzzles follows its last
    puzzle. `timeout` is for the whole batch, without the time spent using the puzzles.
    """
    if type(count) is not int or count < 0:
        raise InvalidPuzzle(f"count must be a whole number, 0 or more, not {count!r}")
    if not isinstance(seed, int):
        raise InvalidPuzzle(f"seed must be a whole number, not {seed!r}")
    oracle = Oracle(kind_named(kind), engine, timeout)
    design = _design(kind_named(kind), options)
    if design.single_moves_on is not None:
        raise InvalidPuzzle(f"{design.name}s are listed all at once, without a level or count")
    level = _reachable(level, design)
    random = Random(str(seed))  # as a number, -1 would give what 1 gives
    return Series(oracle, design, level, random).take(count)


def one_piece_challenges(*, engine: EngineChoice = None, timeout: float | None = None) -> list[Any]:
    """Every XOXO board with one piece and one solution, mirror images included."""
    return list(
        order(kind_named("xoxo"), {"one_piece": True}, engine=engine, timeout=timeout).puzzles
    )


class Order(NamedTuple):
    puzzles: Iterable[Puzzle[Any]]
    is_many: bool
    unique: bool  # whether each has one solution, and so a level


def order(
    kind: Kind[Any, Any],
    options: dict[str, Any],
    count: int | None = None,
    level: str | None = None,
    seed: int = 0,
    **search: Any,
) -> Order:
    """What a request for puzzles comes to. Nothing is searched for until they are asked for."""
    design = _design(kind, options)
    if design.single_moves_on is None:
        puzzles = generate_many(kind.name, count or 1, level=level, seed=seed, **search, **options)
        return Order(puzzles, (count or 1) > 1, design.unique)
    if count or level:
        raise InvalidPuzzle(f"asking for {design.name}s lists them all, without a level or count")
    return Order(_single_moves(Oracle(kind, **search), design.single_moves_on), True, True)


def _single_moves(oracle: Oracle, empty: Puzzle[Any]) -> Iterator[Puzzle[Any]]:
    """A challenge for each move that is part of just one solution."""
    hints = oracle.hints
    uses = Counter(move for each in oracle.solutions(empty, None) for move in hints.moves(each))
    alone = sorted((move for move in uses if uses[move] == 1), key=lambda move: move.places)
    yield from (hints.with_clues(empty, [move]) for move in alone)


def _design(kind: Kind[Any, Any], options: dict[str, Any]) -> Design:
    design = kind.hints.design
    for name in options:
        if name not in signature(design).parameters:
            raise InvalidPuzzle(f"{kind.name} has no option {name!r}")
    return design(**options)


def _reachable(level: str | None, design: Design) -> str | None:
    if level is None:
        return None
    name = str(level).lower()
    if name not in LEVELS:
        raise InvalidPuzzle(f"level must be {listed(LEVELS, 'or')}, not {level!r}")
    if name not in design.levels:
        raise InvalidPuzzle(f"{design.name}s have no {name} level: {design.why_not}")
    return name
