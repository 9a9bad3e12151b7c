"""Runs anybody's encoding on an instance, as `Asp` would, but in one step."""

from __future__ import annotations

from collections.abc import Generator, Iterable
from contextlib import closing
from pathlib import Path
from typing import Any

from pylogic.logic.asp import sources
from pylogic.logic.asp.includes import joined
from pylogic.logic.asp.jobs import CHILD, COUNTERS, POOL
from pylogic.logic.asp.models import Model, Models, as_model
from pylogic.logic.errors import ProgramError
from pylogic.logic.shipped import asp_program
from pylogic.logic.tasks import EncodingTask, Facts, drained
from pylogic.logic.terms import Term
from pylogic.logic.workers.job import Job
from pylogic.logic.workers.process import Pool, Worker


def run_encoding(
    task: EncodingTask,
    seed: int,
    timeout: float | None,
    statistics: dict[str, Any] | None,
    pool: Pool[Worker] | None,
) -> Generator[list[Term]]:
    """The shown atoms of each model, lazily. Hidden atoms do not multiply the models."""
    pool = pool or POOL
    options = _options(task, seed)
    counters = () if statistics is None else COUNTERS
    job = _job(task, "models", options, timeout, pool, counters)
    with closing(drained(Models(job), statistics, _atoms)) as models:
        for atoms in models:
            if task.output and not _has(atoms, task.output):
                # That is a wrong answer, unless the predicate is missing altogether.
                brave_consequences(task, timeout, pool)
            yield atoms


def brave_consequences(
    task: EncodingTask, timeout: float | None, pool: Pool[Worker] | None
) -> list[Term] | None:
    """The shown atoms that are in some model, or None if there is no model."""
    with closing(_job(task, "brave", _options(task, 0), timeout, pool or POOL)) as consequences:
        atoms = next(map(_atoms, map(as_model, consequences)), None)
    if atoms is not None and task.output and not _has(atoms, task.output):
        raise ProgramError(f"it does not show {task.output}")
    return atoms


def warm_up(pool: Pool[Worker]) -> None:
    """Leave a child in the pool that has imported all that a job may need."""
    next(Job(pool, f"{CHILD}.worker.warm_up", {}, None), None)


def _job(
    task: EncodingTask,
    kind: str,
    options: list[str],
    timeout: float | None,
    pool: Pool[Worker],
    counters: Iterable[str] = (),
) -> Job:
    folder = pool.confinement.folder if pool.confinement else Path.cwd()
    parts = [
        sources.from_file(asp_program(task.program)),
        sources.from_text(task.where or "", "where", folder),
        sources.from_facts(Facts(task.facts, task.inputs)),
    ]
    cwd = folder if pool.confinement and pool.confinement.hides_cwd else Path()
    program = joined(parts, sources.defined_by(task.options), cwd)
    question = {"program": program, "folder": str(folder), "options": options, "assume": {}}
    return Job(
        pool.for_one_job() if program.script_folders else pool,
        f"{CHILD}.questions.answer",
        question | {"kind": kind},
        timeout,
        counters=counters,
    )


def _options(task: EncodingTask, seed: int) -> list[str]:
    defaults = [f"--seed={seed % 2**31}", "--project=show", *task.default_options]
    return [*_not_overridden(defaults, task.options), *task.options]


def _atoms(model: Model) -> list[Term]:
    return [atom for atom in model if isinstance(atom, Term)]


def _has(atoms: list[Term], signature: str) -> bool:
    return any(f"{atom.name}/{len(atom.args)}" == signature for atom in atoms)


def _not_overridden(defaults: list[str], given: Iterable[str]) -> list[str]:
    """clingo refuses an option that comes twice, and takes any start of its name."""
    names = tuple(filter(None, map(_name, given)))
    return [option for option in defaults if not _name(option).startswith(names)]


def _name(option: str) -> str:
    is_long = option.startswith("--")
    return option[2:].removeprefix("no-").partition("=")[0] if is_long else ""
