"""The questions that can be asked of a program, or of an incremental run of one."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from typing import Any

from pylogic.logic.answers import Answers
from pylogic.logic.asp.jobs import COUNTERS
from pylogic.logic.asp.models import Model, Models, Optimum, as_model, layout
from pylogic.logic.asp.values import NAME, as_atom, asp_text
from pylogic.logic.errors import SolveTimeout
from pylogic.logic.terms import Term
from pylogic.logic.workers.job import Job

Assumptions = Mapping[Any, bool]  # by atom, or by its text


class Brave(Model):
    """The atoms of many models, so that those which contradict each other are no fault."""

    __slots__ = ()
    _is_brave = True


class CoreTimeout(SolveTimeout):
    """`conflict` has assumptions that admit no model but may not be minimal, if any are known."""

    conflict: dict[Term, bool] | None = None


class Asking(ABC):
    def models(
        self,
        limit: int | None = None,
        timeout: float | None = None,
        *,
        show: Iterable[str] | None = None,
        assume: Assumptions | None = None,
        optimal: bool = False,
    ) -> Answers[Model]:
        """The stable models, lazily: all of them, or with `optimal` those of the least cost.

        `show=["queen/2"]` keeps only these predicates, and gives each such set of atoms once.
        """
        if limit is not None and not (isinstance(limit, int) and limit >= 0):
            raise ValueError(f"limit must be a whole number, 0 or more, not {limit!r}")
        show = [show] if isinstance(show, str) else show
        signatures = None if show is None else list(map(_signature, show))
        job = self._ask("models", timeout, assume, optimal=optimal, show=signatures, limit=limit)
        return Answers(Models(job, limit), layout)

    def optimum(
        self,
        timeout: float | None = None,
        *,
        assume: Assumptions | None = None,
        on_improvement: Callable[[Optimum], object] | None = None,
    ) -> Optimum | None:
        """A model of the least cost, or None if there is no model.

        When time runs out it is the best so far, not `proven`; SolveTimeout if there is none yet.
        `on_improvement` is called with each model that is the best so far.
        """
        if on_improvement is not None and not callable(on_improvement):
            raise TypeError(f"on_improvement must be a function, not {on_improvement!r:.40}")
        best = None
        with closing(self._ask("optimum", timeout, assume)) as improvements:
            while True:
                try:
                    found = next(improvements)
                except StopIteration:
                    break
                except SolveTimeout:
                    if best is None:
                        raise
                    break
                if on_improvement is not None and (best is None or found[1] < best[1]):
                    on_improvement(Optimum(as_model(found[0]), tuple(found[1]), proven=False))
                best = found
        return None if best is None else Optimum(as_model(best[0]), tuple(best[1]), best[2])

    def brave(
        self,
        timeout: float | None = None,
        *,
        assume: Assumptions | None = None,
        optimal: bool = False,
    ) -> Model | None:
        """The shown atoms that are in some model, or None if there is no model."""
        atoms = _only(self._ask("brave", timeout, assume, optimal=optimal))
        return None if atoms is None else Brave(atoms)

    def cautious(
        self,
        timeout: float | None = None,
        *,
        assume: Assumptions | None = None,
        optimal: bool = False,
    ) -> Model | None:
        """The shown atoms that are in every model, or None if there is no model."""
        return _only(self._ask("cautious", timeout, assume, optimal=optimal))

    def core(self, assume: Assumptions, timeout: float | None = None) -> dict[Term, bool] | None:
        """A minimal part of `assume` that admits no model, or None if there is a model.

        When time runs out, SolveTimeout has the smallest such part so far in `conflict`.
        """
        assumed = list(_by_text(assume).values())
        conflict = None
        with closing(self._ask("core", timeout, assume)) as conflicts:
            try:
                for places in conflicts:
                    conflict = dict(assumed[place] for place in places)
            except SolveTimeout as error:
                known = "" if conflict is None else "; `conflict` has a part not proven minimal"
                stopped = CoreTimeout(f"{error}{known}")
                stopped.conflict = conflict
                raise stopped from None
        return conflict

    def _ask(
        self, kind: str, timeout: float | None, assume: Assumptions | None, **more: object
    ) -> Job:
        truths = {text: truth for text, (_, truth) in _by_text(assume).items()}
        question = {"kind": kind, "assume": truths, **more}
        return self._job(question, timeout, COUNTERS if kind == "models" else ())

    @abstractmethod
    def _job(self, question: dict[str, Any], timeout: float | None, counters: Iterable[str]) -> Job:
        """A job that answers it."""


def _by_text(assume: Assumptions | None) -> dict[str, tuple[Term, bool]]:
    if not isinstance(assume, Mapping | None):
        raise TypeError("assume maps each atom to True or False")
    return {asp_text(as_atom(atom)): (atom, bool(truth)) for atom, truth in (assume or {}).items()}


def _signature(text: str) -> tuple[str, int, bool]:
    found = re.fullmatch(rf"\s*(-?)({NAME.pattern})\s*/\s*([0-9]+)\s*", text)
    if found is None:
        raise ValueError(f'a predicate to show is written like "queen/2", not {text!r}')
    return found[2], int(found[3]), not found[1]


def _only(job: Job) -> Model | None:
    with closing(job):
        return next(map(as_model, job), None)
