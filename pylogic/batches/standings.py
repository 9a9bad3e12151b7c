"""The result of a race."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from statistics import mean, median

from pylogic.batches.results import Record
from pylogic.batches.tables import aligned, csv_text, duration, printable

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
        from pylogic.batches.cactus import cactus_plot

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
