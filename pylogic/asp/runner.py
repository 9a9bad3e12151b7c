"""The pool of clingo's workers, and running an encoding on a puzzle in one of them."""

from __future__ import annotations

import re
import time
from collections.abc import Generator, Iterable
from contextlib import closing
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pylogic.asp import sources
from pylogic.asp.models import Model, Models, as_model, asp_text, is_symbol, shown_value
from pylogic.asp.sources import joined
from pylogic.asp.worker.listing import Listing
from pylogic.core.errors import ProgramError
from pylogic.core.shipped import asp_program
from pylogic.core.tasks import AspInput, AspTask, Found, drained
from pylogic.core.terms import Term
from pylogic.core.workers.job import SECONDS_TO_COUNT, Job
from pylogic.core.workers.process import Confinement, Kind, Pool, Worker

if TYPE_CHECKING:
    from pylogic.core.explanations import Conflict

WORKER = "pylogic.asp.worker"
CLINGO = Kind("clingo", f"{WORKER}.serving", python_flags=("-S",))
# Marking and racing start many workers, so there a template pays.
FORKED = CLINGO._replace(arguments=("warm",), forks=True)
COUNTERS = ("choices", "conflicts", "grounding")
# clingo never frees a symbol, so a worker that has spent this long on one job is not kept.
LONG_JOB_SECONDS = 2.0


def new_pool(confinement: Confinement | None = None) -> Pool[Worker]:
    def start(confined: Confinement | None) -> Worker:
        return Worker(FORKED if confinement else CLINGO, confined)

    return Pool(start, confinement, LONG_JOB_SECONDS)


POOL = new_pool()


# With this fact, an encoding leaves out the rules that only pay on hard instances.
FIRST_TRY = "first_try.\n"
_OPTIMISES = re.compile("[#&]minimi|[#&]maximi|:~|#script|--minimize")


def run(
    task: AspTask,
    *,
    seed: int,
    timeout: float | None,
    statistics: dict[str, Any] | None = None,
    pool: Pool[Worker] | None = None,
) -> Generator[list[Term]]:
    """The shown atoms of each model, lazily. They depend on the task and the seed alone.

    If the facts hold `first_try` and the search is not soon over, it starts again without that one.
    `statistics` is filled in when the search is over.
    """
    if not task.is_as_shipped:
        yield from _any_encoding(task, seed, timeout, statistics, pool or POOL)
        return
    started = time.monotonic()
    before, first_try, after = facts_text(task.facts).partition(FIRST_TRY)
    arguments: dict[str, Any] = {
        "path": _path(task.program),
        "facts": before + after,
        "first_try": first_try,
        "options": task.options,
        "seed": seed % 2**31,
    }
    if task.reuse or task.externals or task.assumptions:
        arguments["varying"] = [
            list(map(asp_text, it)) for it in (task.externals, task.assumptions)
        ]
    name = f"{WORKER}.groundings.solve"
    counters = () if statistics is None else COUNTERS
    spent, grace = time.monotonic() - started, SECONDS_TO_COUNT * bool(counters)
    job = Job(pool or POOL, name, arguments, timeout, spent, grace=grace, counters=counters)
    yield from drained(job, statistics, lambda atoms: list(map(shown_value, atoms)))


@cache
def _path(program: str) -> str:
    return str(asp_program(program))


@lru_cache(maxsize=4)
def facts_text(facts: tuple[Term, ...]) -> str:
    return "".join(f"{asp_text(fact)}.\n" for fact in facts)


def _any_encoding(
    task: AspTask,
    seed: int,
    timeout: float | None,
    statistics: dict[str, Any] | None,
    pool: Pool[Worker],
) -> Generator[list[Term]]:
    """Hidden atoms do not multiply the models."""
    options = _options(task, seed)
    counters = () if statistics is None else COUNTERS
    job = _job(task, _asking("models"), options, timeout, pool, counters)
    with closing(drained(Models(job), statistics, _atoms)) as models:
        for atoms in models:
            if task.output and not _has(atoms, task.output):
                # That is a wrong answer, unless the predicate is missing altogether.
                brave_consequences(task, timeout, pool)
            yield atoms


def brave_consequences(
    task: AspTask, timeout: float | None, pool: Pool[Worker] | None
) -> list[Term] | None:
    """The shown atoms that are in some model, or None if there is no model."""
    job = _job(task, _asking("brave"), _options(task, 0), timeout, pool or POOL)
    with closing(job) as consequences:
        atoms = next(map(_atoms, map(as_model, consequences)), None)
    if atoms is not None and task.output and not _has(atoms, task.output):
        raise ProgramError(f"it does not show {task.output}")
    return atoms


def answer_sets(
    task: AspTask,
    seed: int,
    timeout: float | None,
    statistics: dict[str, Any],
    pool: Pool[Worker] | None,
) -> Generator[Found]:
    """Ever cheaper answers, if the program optimises. Then the optimal ones."""
    options, pool, cost = _options(task, seed), pool or POOL, ()
    text, is_optimal = _listing(task, pool).text, False
    shown = set(re.findall(r"#show\s+(\w+)\s*/\s*(\d+)", text))
    if _OPTIMISES.search(" ".join([text, *options])):
        job = _job(task, _asking("optimum"), options, timeout, pool, COUNTERS)
        with closing(drained(job, statistics)) as improvements:
            for atoms, found, is_optimal in improvements:
                if cost := tuple(found):
                    yield _with_values(as_model(atoms), shown), cost, is_optimal
                if is_optimal:
                    break
            else:
                return
        timeout = timeout and max(0.0, timeout - statistics["seconds"])
        bound = ",".join(map(str, ["--opt-mode=enum", *cost]))
        if cost and task.solver == "clingo":  # This spares a second search for the optimum.
            options, is_optimal = [*_not_overridden(options, [bound]), bound], False
    job = _job(
        task, _asking("models", optimal=is_optimal and bool(cost)), options, timeout, pool, COUNTERS
    )
    yield from drained(
        Models(job), statistics, lambda model: (_with_values(model, shown), cost, True)
    )


def shown_variables(task: AspTask, timeout: float | None, pool: Pool[Worker] | None) -> set[Term]:
    """Those of a first model."""
    with closing(
        Models(_job(task, _asking("models"), _options(task, 0), timeout, pool or POOL))
    ) as models:
        return {Term(it) if isinstance(it, str) else it for it in next(models, Model()).assignment}


def _with_values(model: Model, shown: set[tuple[str, str]]) -> list[Any]:
    """The variable f(a) with the value 3 is the atom f(a,3). `#show f/2.` picks among those."""
    variables = {Term(it) if isinstance(it, str) else it: v for it, v in model.assignment.items()}
    values = [Term(it.name, (*it.args, v)) for it, v in variables.items() if isinstance(it, Term)]
    picked = [atom for atom in values if (atom.name, str(len(atom.args))) in shown]
    return [*model, *(picked or values)]


def least_costs(
    task: AspTask,
    answers: Iterable[Iterable[Any]],
    timeout: float | None,
    pool: Pool[Worker] | None,
    *,
    is_exact: bool,
) -> Generator[list[int] | None]:
    """For each answer, that of a model which shows it, and if `is_exact` nothing else; or None."""
    texts = [[asp_text(atom) if is_symbol(atom) else "" for atom in each] for each in answers]
    request = "jobs.least_costs", {"answers": texts, "is_exact": is_exact}
    return drained(_job(task, request, _options(task, 0), timeout, pool or POOL), None)


def rejection(
    task: AspTask,
    atoms: Iterable[Any],
    timeout: float,
    pool: Pool[Worker] | None,
    *,
    is_exact: bool,
) -> Conflict | None:
    """Why no model shows these atoms, and if `is_exact` no other."""
    from pylogic.asp.explaining import conflict

    request = "why.why_unsat", {"shown": list(map(asp_text, atoms)), "is_exact": is_exact}
    return conflict(_job(task, request, _options(task, 0), timeout, pool or POOL))


def warm_up(pool: Pool[Worker]) -> None:
    """Leave a worker in the pool that has imported all that a job may need."""
    next(Job(pool, f"{WORKER}.serving.warm_up", {}, None), None)


def _asking(kind: str, **more: object) -> tuple[str, dict[str, Any]]:
    return "jobs.answer", {"kind": kind, "assume": {}, **more}


def _job(
    task: AspTask,
    request: tuple[str, dict[str, Any]],
    options: list[str],
    timeout: float | None,
    pool: Pool[Worker],
    counters: Iterable[str] = (),
) -> Job:
    (name, arguments), program = request, _listing(task, pool)
    folder = pool.confinement.folder if pool.confinement else Path.cwd()
    return Job(
        pool.for_one_job() if program.script_folders else pool,
        f"{WORKER}.{name}",
        {"program": program, "folder": str(folder), "options": options, **arguments},
        timeout,
        grace=SECONDS_TO_COUNT * bool(counters),
        counters=counters,
    )


def _listing(task: AspTask, pool: Pool[Worker]) -> Listing:
    cwd = Path(task.cwd)
    if pool.confinement and pool.confinement.warnings is not None:
        cwd = pool.confinement.folder
    parts = [
        sources.from_file(asp_program(task.program)),
        sources.from_text(task.where or "", "where", cwd),
        sources.from_facts(AspInput(task.facts, task.inputs)),
    ]
    listing = joined(parts, sources.defined_by([*task.options, *task.overrides]), cwd)
    return listing._replace(checks_overflow=task.checks_overflow, solver=task.solver)


def _options(task: AspTask, seed: int) -> list[str]:
    # Projected, clingcon would give only one assignment for each set of atoms.
    project = "no" if task.solver == "clingcon" else "show"
    defaults = [f"--seed={seed % 2**31}", f"--project={project}", *task.options]
    return [*_not_overridden(defaults, task.overrides), *task.overrides]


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
