"""New puzzles, each with one solution that an engine has proved to be the only one."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from inspect import signature
from random import Random
from typing import Any, cast

from pylogic.clues.referee import Referee
from pylogic.clues.series import Batch
from pylogic.errors import InvalidPuzzle
from pylogic.puzzles.clue_interface import LEVELS, Design, toolkit
from pylogic.puzzles.kinds import KINDS, Kind, kind_named
from pylogic.puzzles.wording import listed
from pylogic.puzzles.xoxo.instance import Xoxo


def generate(
    kind: str,
    *,
    level: str | None = None,
    seed: int = 0,
    engine: str | None = None,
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
    engine: str | None = None,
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
    referee = Referee(kind_named(kind), engine, timeout)
    design = _design(kind_named(kind), options)
    level = _reachable(level, design)
    random = Random(str(seed))  # as a number, -1 would give what 1 gives
    return Batch(referee, design, level, random).take(count)


def one_piece_challenges(*, engine: str | None = None, timeout: float | None = None) -> list[Xoxo]:
    """Every XOXO board with one piece and one solution, mirror images included."""
    referee = Referee(KINDS["xoxo"], engine, timeout)
    clues = referee.tools.clues
    uses = Counter(move for each in referee.solutions(Xoxo(), None) for move in clues.moves(each))
    alone = sorted((move for move in uses if uses[move] == 1), key=lambda move: move.places)
    return [cast("Xoxo", clues.with_clues(Xoxo(), [move])) for move in alone]


def _design(kind: Kind, options: dict[str, Any]) -> Design:
    design = toolkit(kind).drafts.design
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
