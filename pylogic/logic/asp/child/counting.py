"""The counters that are reported of a search."""

from __future__ import annotations

import time
from collections.abc import Sequence
from typing import Any

import clingo

Part = tuple[str, Sequence[clingo.Symbol]]


class Counted(clingo.Control):
    grounding_seconds = 0.0

    def ground(self, parts: Sequence[Part] = (("base", ()),), context: Any = None) -> None:
        started = time.perf_counter()
        super().ground(parts, context)
        self.grounding_seconds += time.perf_counter() - started

    def counters(self) -> dict[str, Any]:
        """clasp shows its own only between solve calls."""
        try:
            figures = super().statistics
        except RuntimeError:
            return {"grounding": self.grounding_seconds}
        solvers = figures.get("accu", figures)["solving"]["solvers"]
        counted = {name: int(solvers[name]) for name in ("choices", "conflicts")}
        return counted | {"grounding": self.grounding_seconds}
