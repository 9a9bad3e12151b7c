"""Every engine on every puzzle, in turns, and the standings that result."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from statistics import mean, median
from typing import Any

from pylogic.core.console import progress_bar
from pylogic.core.errors import Deadline, InvalidPuzzle, ProgramError, SolveTimeout
from pylogic.puzzles.base import Puzzle
from pylogic.solving.engine import RIVALS, Engine, EngineChoice, named_apart
from pylogic.solving.solve import checked_solutions
from pylogic.tools.batch import Record, failure_record
from pylogic.tools.confined import confined
from pylogic.tools.tables import aligned, csv_text, duration, printable

# The result of a race.

COUNTERS = ("inferences", "choices", "conflicts", "grounding")
COLUMNS = ("puzzle", "engine", "status", "seconds", *COUNTERS, "disagreement", "error")
MOST_NOTES = 5


@dataclass(frozen=True, repr=False)
class Race:
    """`rows` has a dict for each puzzle and engine, in that order. `print` shows the standings."""

    rows: list[Record]
    timeout: float | None

    @property
    def disagreements(self) -> list[object]:
        """The puzzles that one engine solved, and another says have no solution."""
        return list(dict.fromkeys(row["puzzle"] for row in self.rows if row["disagreement"]))

    def times(self) -> dict[str, list[float]]:
        """By engine, its seconds on each puzzle that it solved or refuted."""
        times: dict[str, list[float]] = {row["engine"]: [] for row in self.rows}
        for row in filter(_is_decided, self.rows):
            times[row["engine"]].append(row["seconds"])
        return times

    def csv(self) -> str:
        return csv_text([COLUMNS, *([row[column] for column in COLUMNS] for row in self.rows)])

    def svg(self) -> str:
        """The cactus plot, as an SVG document."""
        from pylogic.tools.cactus import cactus_plot

        return cactus_plot(self.times(), len(self.rows) // len(self.times()), self.timeout)

    def _repr_html_(self) -> str:
        from html import escape

        return f'<pre style="font-family: monospace">{escape(repr(self))}</pre>{self.svg()}'

    def __repr__(self) -> str:
        header = ["engine", "solved", "out of time", "errors", "mean", "median", "slowest", "PAR2"]
        table = aligned([header, *(self._standing(*each) for each in self.times().items())])
        notes = [*_first(self._disputes()), *_first(self._errors())]
        return "\n".join([table, *map(printable, notes)])

    def _standing(self, engine: str, times: list[float]) -> list[str]:
        statuses = Counter(row["status"] for row in self.rows if row["engine"] == engine)
        total = statuses.total()
        figures = [duration(figure(times)) if times else "-" for figure in (mean, median, max)]
        penalty = 2 * (self.timeout or 0) * (total - len(times))
        has_score = self.timeout is not None or len(times) == total
        return [
            engine,
            f"{len(times)}/{total}",
            str(statuses["out of time"]),
            str(total - len(times) - statuses["out of time"]),
            *figures,
            duration((sum(times) + penalty) / total) if has_score else "-",
        ]

    def _disputes(self) -> list[str]:
        return [
            f"The engines disagree on puzzle {row['puzzle']}: {row['engine']} claims that there "
            "is no solution, but another found one."
            for row in self.rows
            if row["status"] == "no solution" and row["disagreement"]
        ]

    def _errors(self) -> list[str]:
        """Each message once: a program that does not load says so for every puzzle."""
        first: dict[str, object] = {}
        for row in self.rows:
            if row["status"] in ("error", "bad input"):
                first.setdefault(row["error"], row["puzzle"])
        return [f"On puzzle {puzzle}: {error}" for error, puzzle in first.items()]


def _is_decided(row: Record) -> bool:
    """A claim that another engine's checked solution refutes earns nothing."""
    return row["status"] == "solved" or (row["status"] == "no solution" and not row["disagreement"])


def _first(notes: list[str]) -> list[str]:
    left_out = len(notes) - MOST_NOTES
    return [*notes[:MOST_NOTES], *([f"And {left_out:,} more."] if left_out > 0 else [])]


# Every engine on every puzzle, in turns, under a timeout.

# A puzzle's label, with the puzzle or the reason why it could not be read.
Entrant = tuple[object, Puzzle[Any] | InvalidPuzzle]


def race(
    puzzles: Iterable[Puzzle[Any]] | Mapping[Any, Puzzle[Any]],
    engines: Sequence[EngineChoice] = RIVALS,
    timeout: float | None = 10,
    seed: int = 0,
) -> Race:
    """Time each engine to its first checked solution of each puzzle.

    A puzzle is labelled by its key in a mapping, or else by its place, from 1.
    """
    if isinstance(puzzles, Puzzle):
        puzzles = [puzzles]
    entrants = list(puzzles.items() if isinstance(puzzles, Mapping) else enumerate(puzzles, 1))
    for label, puzzle in entrants:
        if not isinstance(puzzle, Puzzle):
            raise TypeError(f"puzzle {label} is a {type(puzzle).__name__}; `load` reads a puzzle")
    return Race(list(race_rows(entrants, engines, timeout, seed)), timeout)


def race_rows(
    entrants: Sequence[Entrant], engines: Sequence[EngineChoice], timeout: float | None, seed: int
) -> Iterator[Record]:
    Deadline(timeout)
    named = named_apart(engines)
    if not named or not entrants:
        raise InvalidPuzzle("a race needs at least one puzzle and one engine")
    with ExitStack() as stack:
        runners = [stack.enter_context(confined(engine)) for engine in named]
        progress = stack.enter_context(progress_bar(transient=True))
        for label, puzzle in progress.track(entrants, description="Puzzles"):
            rows = [_row(label, puzzle, engine, timeout, seed) for engine in runners]
            disagree = {"solved", "no solution"} <= {row["status"] for row in rows}
            for row in rows:
                yield dict.fromkeys(COLUMNS) | row | {"disagreement": disagree}


def _row(
    label: object,
    puzzle: Puzzle[Any] | InvalidPuzzle,
    engine: Engine,
    timeout: float | None,
    seed: int,
) -> Record:
    counters: Record = {}
    started = time.perf_counter()
    try:
        if isinstance(puzzle, InvalidPuzzle):
            raise puzzle
        engine.prepare(puzzle, timeout)
        started = time.perf_counter()
        with closing(checked_solutions(puzzle, 1, engine, timeout, seed, counters)) as found:
            outcome = {"status": "no solution" if next(found, None) is None else "solved"}
            seconds = time.perf_counter() - started
    except (InvalidPuzzle, SolveTimeout, ProgramError) as error:
        outcome, seconds = failure_record(error), time.perf_counter() - started
    return counters | outcome | {"puzzle": label, "engine": engine.name, "seconds": seconds}
