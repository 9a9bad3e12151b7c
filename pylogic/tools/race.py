"""Every engine on every puzzle, in turns, and the standings that result."""

from __future__ import annotations

import csv
import io
import re
import time
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from itertools import islice, product
from statistics import mean, median
from threading import Event, Lock, local
from typing import Any

from pylogic.core.console import progress_bar
from pylogic.core.errors import Deadline, InvalidPuzzle, ProgramError, SolveTimeout
from pylogic.core.executors import ordered_map
from pylogic.puzzles.base import Puzzle
from pylogic.puzzles.facts import AnswerSet, Facts, cost_text, is_cheaper
from pylogic.solving.engine import RIVALS, Engine, EngineChoice, named_apart
from pylogic.solving.solve import checked_solutions
from pylogic.tools.batch import Record, failure_record
from pylogic.tools.confined import confined
from pylogic.tools.tables import aligned, csv_text, duration, printable

# The result of a race.

COUNTERS = ("inferences", "choices", "conflicts", "grounding")
COLUMNS = (
    "puzzle",
    "engine",
    "status",
    "seconds",
    *COUNTERS,
    "disagreement",
    "error",
    "cost",
    "proven",
)
MOST_NOTES = 5


@dataclass(frozen=True, repr=False)
class Race:
    """`rows` has a dict for each puzzle and engine, in that order. `print` shows the standings."""

    rows: list[Record]
    timeout: float | None

    @property
    def disagreements(self) -> list[object]:
        """The puzzles on which an engine's answer refutes another's "none" or "optimal"."""
        return list(dict.fromkeys(row["puzzle"] for row in self.rows if row["disagreement"]))

    def times(self) -> dict[str, list[float]]:
        """By engine, its seconds on each puzzle that it solved or refuted."""
        times: dict[str, list[float]] = {row["engine"]: [] for row in self.rows}
        for rows in _by_puzzle(self.rows):
            for row in rows:  # A claim that another engine's answer refutes earns nothing.
                is_refuted = row["disagreement"] and _refuted(row, rows)
                if row["status"] in ("solved", "no solution") and not is_refuted:
                    times[row["engine"]].append(row["seconds"])
        return times

    def csv(self) -> str:
        return csv_text([COLUMNS, *map(csv_cells, self.rows)])

    def svg(self) -> str:
        """The cactus plot, as an SVG document."""
        from pylogic.tools.cactus import cactus_plot

        return cactus_plot(
            self.times(), max(Counter(row["engine"] for row in self.rows).values()), self.timeout
        )

    def _repr_html_(self) -> str:
        from html import escape

        return f'<pre style="font-family: monospace">{escape(repr(self))}</pre>{self.svg()}'

    def __repr__(self) -> str:
        header = ["engine", "solved", "out of time", "errors", "mean", "median", "slowest", "PAR2"]
        lines = [header, *(self._standing(*each) for each in self.times().items())]
        if any(row["cost"] for row in self.rows):
            best = Counter(row["engine"] for rows in _by_puzzle(self.rows) for row in _best(rows))
            header.append("best cost")
            for line in lines[1:]:
                line.append(str(best[line[0]]))
        table = aligned(lines)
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
            f"The engines disagree on puzzle {row['puzzle']}: {row['engine']} claims that {claim}."
            for rows in _by_puzzle(self.rows)
            for row in rows
            if row["disagreement"] and (claim := _refuted(row, rows))
        ]

    def _errors(self) -> list[str]:
        """Each message once: a program that does not load says so for every puzzle."""
        first: dict[str, object] = {}
        for row in self.rows:
            if row["status"] in ("error", "bad input"):
                first.setdefault(row["error"], row["puzzle"])
        return [f"On puzzle {puzzle}: {error}" for error, puzzle in first.items()]


def _by_puzzle(rows: Iterable[Record]) -> Iterable[list[Record]]:
    groups: dict[object, list[Record]] = {}
    for row in rows:
        groups.setdefault(row["puzzle"], []).append(row)
    return groups.values()


def _answered(rows: list[Record]) -> list[Record]:
    return [row for row in rows if row["status"] == "solved" or row["cost"]]


def _best(rows: list[Record]) -> list[Record]:
    costs = [(row, row["cost"] or ()) for row in _answered(rows)]
    return [row for row, cost in costs if not any(is_cheaper(other, cost) for _, other in costs)]


def _refuted(row: Record, rows: list[Record]) -> str | None:
    """What it claims, if another row of its puzzle has an answer against that."""
    if row["status"] == "no solution" and _answered(rows):
        return "there is no solution, but another found one"
    if row["status"] == "solved" and row not in (best := _best(rows)) and best:
        costs = (cost_text(each["cost"] or ()) for each in (row, best[0]))
        return "{} is the optimal cost, but another found {}".format(*costs)
    return None


def csv_cells(row: Record) -> list[object]:
    cost = row["cost"] and (row["cost"][0] if len(row["cost"]) == 1 else cost_text(row["cost"]))
    return [cost if column == "cost" else row[column] for column in COLUMNS]


def rows_in_csv(text: str) -> list[Record]:
    """Those that are whole: a run that was killed may have left half of one."""
    reader = csv.DictReader(io.StringIO(text[: text.rfind("\n") + 1], newline=""), strict=True)
    rows = []
    with suppress(csv.Error):
        for cells in reader:
            try:
                rows.append({name: _value(name, cells.get(name, "")) for name in COLUMNS})
            except (ValueError, AttributeError):
                raise InvalidPuzzle(f"line {reader.line_num} is no row of a race") from None
    return rows


def _value(column: str, cell: str) -> object:
    cell = re.sub(r"^'(?=\s*[-=+@])", "", cell.strip("\r"))
    if not cell or column in ("puzzle", "engine", "status", "error"):
        return cell or None
    if column == "cost":
        return tuple(map(int, cell.split()))
    if column in ("disagreement", "proven"):
        return cell.lower() == "true"
    return float(cell) if column in ("seconds", "grounding") else int(cell)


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
    *,
    workers: int = 1,
) -> Race:
    """Time each engine to its first checked solution of each puzzle, or to a proven optimum.

    A puzzle is labelled by its key in a mapping, or else by its place, from 1.
    """
    if isinstance(puzzles, Puzzle):
        puzzles = [puzzles]
    entrants = list(puzzles.items() if isinstance(puzzles, Mapping) else enumerate(puzzles, 1))
    for label, puzzle in entrants:
        if not isinstance(puzzle, Puzzle):
            readers = "`load` reads a puzzle, and `Facts.load` an instance"
            raise TypeError(f"puzzle {label} is a {type(puzzle).__name__}; {readers}")
    return Race(list(race_rows(entrants, engines, timeout, seed, workers)), timeout)


def race_rows(
    entrants: Sequence[Entrant],
    engines: Sequence[EngineChoice],
    timeout: float | None,
    seed: int,
    workers: int,
    earlier: Iterable[Record] = (),
    on_finish: Callable[[Record], object] = bool,
) -> Generator[Record, None, None]:
    """In order. Those among `earlier` are not run again. `on_finish` gets each new one at once."""
    Deadline(timeout)
    named = named_apart(engines)
    if not named or not entrants:
        raise InvalidPuzzle("a race needs at least one puzzle and one engine")
    if not (isinstance(workers, int) and workers > 0):
        raise ValueError(f"workers must be a whole number, 1 or more, not {workers!r}")
    for engine in named if any(isinstance(puzzle, Facts) for _, puzzle in entrants) else ():
        engine.require_program()
    done = {(row["puzzle"], row["engine"]): row for row in earlier}
    stop, lock, own = Event(), Lock(), local()

    def run(turn: tuple[Entrant, Engine]) -> Record:
        (label, puzzle), engine = turn
        if row := done.get((printable(str(label)), printable(engine.name))):
            return row
        if engine.name not in (runners := vars(own)):
            with lock:
                runners[engine.name] = stack.enter_context(confined(engine, stop))
        row = dict.fromkeys(COLUMNS) | _row(label, puzzle, runners[engine.name], timeout, seed)
        with lock:
            if not stop.is_set():  # or its error is only that it was stopped
                on_finish(row)
        return row

    with (
        ExitStack() as stack,
        ThreadPoolExecutor(workers) as threads,
        progress_bar(transient=True) as progress,
    ):
        try:
            results = ordered_map(threads, run, product(entrants, named))
            for _ in progress.track(entrants, description="Puzzles"):
                yield from with_disagreements(list(islice(results, len(named))))
        finally:
            stop.set()
            threads.shutdown(cancel_futures=True)


def with_disagreements(rows: list[Record]) -> list[Record]:
    for group in _by_puzzle(rows):
        disagree = any(_refuted(row, group) for row in group)
        for row in group:
            row["disagreement"] = disagree
    return rows


def _row(
    label: object,
    puzzle: Puzzle[Any] | InvalidPuzzle,
    engine: Engine,
    timeout: float | None,
    seed: int,
) -> Record:
    counters: Record = {}
    started, best = time.perf_counter(), None
    try:
        if isinstance(puzzle, InvalidPuzzle):
            raise puzzle
        engine.prepare(puzzle, timeout)
        started = time.perf_counter()
        with closing(checked_solutions(puzzle, 1, engine, timeout, seed, counters)) as found:
            best = next(found, None)
            seconds = time.perf_counter() - started
        outcome: Record = {"status": "no solution" if best is None else "solved"}
    except (InvalidPuzzle, SolveTimeout, ProgramError) as error:
        outcome, seconds = failure_record(error), time.perf_counter() - started
        best = getattr(error, "best", None)
        outcome.pop("best", None)
    if isinstance(best, AnswerSet) and best.cost:
        outcome |= {"cost": best.cost, "proven": outcome["status"] == "solved"}
    return counters | outcome | {"puzzle": label, "engine": engine.name, "seconds": seconds}
