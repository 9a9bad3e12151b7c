"""Branch and bound over a goal's variables."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from functools import partial
from typing import Any, NamedTuple

from pylogic.core.errors import SolveTimeout
from pylogic.core.terms import Term
from pylogic.prolog.answers import Answer, Goal
from pylogic.prolog.database import Database
from pylogic.prolog.tokens import valid_text

Texts = str | Term | Iterable[str | Term]


class Optimum(NamedTuple):
    """The best answer found. `cost` has a value for each objective, negated under `maximize`."""

    answer: Answer
    cost: tuple[int, ...]
    proven: bool


def objectives(minimize: Texts | None, maximize: Texts | None) -> list[Any]:
    """Their sign and their texts."""
    if (minimize is None) == (maximize is None):
        raise TypeError('give either minimize or maximize, as in minimize="Cost"')
    texts = _texts(maximize if minimize is None else minimize, 'an objective, as "Cost",')
    if not texts:
        raise ValueError("there must be at least one objective")
    return [-1 if minimize is None else 1, texts]


def labeling(variables: str, options: Texts) -> list[str]:
    """The text of the variables, and then those of the options."""
    texts = _texts([variables], 'what to label, as "Vars" or "[X, Y]",')
    return texts + _texts(options or (), 'an option, as "ff",')


def improvements(
    database: Database, goal: Goal, arguments: list[Any], timeout: float | None
) -> Generator[Optimum, None, None]:
    """`arguments` are the solver, the `objectives` and the `labeling`."""
    job = f"{database.require('bridge/labeling')}:improvements"
    arguments, read = [*goal.arguments, *arguments], partial(goal.reader, database)
    with closing(database.start(job, arguments, timeout, read, goal.encoded)) as search:
        for answer in search:
            yield Optimum(answer, tuple(answer.pop("cost")), proven=False)


def best_of(
    found: Generator[Optimum, None, None], on_improvement: Callable[[Optimum], object] | None
) -> Optimum | None:
    if on_improvement is not None and not callable(on_improvement):
        raise TypeError(f"on_improvement must be a function, not {on_improvement!r:.40}")
    best: Optimum | None = None
    with closing(found):
        while True:
            try:
                best = next(found)
            except StopIteration:
                return best and best._replace(proven=True)
            except SolveTimeout:
                if best is None:
                    raise
                return best
            if on_improvement is not None:
                on_improvement(best)


def _texts(given: Any, what: str) -> list[str]:
    texts = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    for text in texts:
        if not isinstance(text, str | Term) or not str(text).strip():
            raise TypeError(f"{what} is given as text, not {text!r:.40}")
    return [valid_text(str(text)) for text in texts]
