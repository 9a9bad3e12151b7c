"""What `pylogic census` does: solve what a folder lacks, verify it, or look a solution up."""

from __future__ import annotations

import time
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from contextlib import suppress
from math import ceil
from pathlib import Path

import click
import numpy as np

from pylogic.core.console import Status, progress_bar, show_json, wants_colour
from pylogic.core.errors import InvalidPuzzle, ProgramError
from pylogic.core.executors import first_done, open_executor
from pylogic.core.tasks import PrologTask
from pylogic.prolog.runner import run
from pylogic.puzzles.icosoku import terminal
from pylogic.puzzles.icosoku.census import ALL, cut, storage
from pylogic.puzzles.icosoku.census.numbering import PEGS, PER_CAP, carried_back, locate, peg_orders
from pylogic.puzzles.icosoku.census.storage import (
    MOST_INSTANCES,
    Corners,
    DamagedChunk,
    file_name,
    first_wrong,
    note_asked,
    read_chunk,
    remove_chunk,
    stored_chunks,
    verify,
    write_chunk,
)
from pylogic.puzzles.icosoku.checker import violations
from pylogic.puzzles.icosoku.instance import IcoSoKu, IcoSoKuSolution
from pylogic.puzzles.storage import to_document

# Solving the instances that a folder lacks, a chunk at a time, with prolog/census.pl.

# A longer chunk has more neighbours to share solutions, but a short range should still keep
# several workers busy.
FEWEST_CHUNKS = 4
_PLACE_VALUES = 16 ** np.arange(11, -1, -1, dtype=np.int64)


def chunks_to_solve(folder: Path, numbers: range) -> list[range]:
    """Make the folder ready for these instances: what it lacks of them, with damage cleared."""
    folder.mkdir(parents=True, exist_ok=True)
    audit = verify(folder, numbers)
    note_asked(folder, numbers)
    for chunk in audit.damaged:
        remove_chunk(folder, chunk)
    size = min(storage.MOST_INSTANCES, PER_CAP * ceil(len(numbers) / (PER_CAP * FEWEST_CHUNKS)))
    return [chunk for gap in audit.unsolved for chunk in cut(gap, size)]


def solve_chunks(folder: Path, wanted: Iterable[range], executor: Executor) -> Iterator[range]:
    """Each chunk once it is on disk. None waits for an earlier one, so a crash loses none."""
    jobs = {executor.submit(_encoded_solutions, numbers): numbers for numbers in wanted}
    while jobs:
        numbers = jobs.pop(job := first_done(jobs))
        write_chunk(folder, numbers, job.result())
        yield numbers


def solve_range(numbers: range) -> Corners:
    """A checked solution of each instance, found in this process and the same every time."""
    orders = (peg_orders(numbers) @ _PLACE_VALUES).tolist()
    task = PrologTask("census", "census(Orders, Answer)", {"Orders": orders})
    [solutions] = run(task, seed=0, timeout=None)
    if "none" in solutions:
        raise ProgramError(f"instance {numbers[solutions.index('none')]} has no solution")
    digits = np.frombuffer("".join(solutions).encode(), np.uint8)
    corners = (digits - np.uint8(ord("0"))).reshape(len(numbers), -1)
    if (wrong := first_wrong(numbers, corners)) is not None:
        raise ProgramError(f"the engine gave a wrong answer for instance {wrong}")
    return corners


def _encoded_solutions(numbers: range) -> bytes:
    return storage.encode(numbers, solve_range(numbers))


# The stored solution of any peg order.


def look_up(folder: Path, puzzle: IcoSoKu) -> tuple[int, IcoSoKuSolution]:
    """The number of the symmetric instance, and its solution turned to fit the puzzle."""
    if sorted(puzzle.pegs.values()) != list(PEGS) or puzzle != IcoSoKu(list(puzzle.pegs.values())):
        raise InvalidPuzzle("the census is of the toy alone: pegs 1 to 12, and no tile given")
    number, symmetry = locate(puzzle.pegs)
    for chunk in (chunk for chunk in stored_chunks(folder) if number in chunk):
        with suppress(DamagedChunk):
            corners = read_chunk(folder, chunk)[chunk.index(number)].tolist()
            solution = IcoSoKuSolution(puzzle, carried_back(corners, symmetry))
            if broken := violations(puzzle, solution):
                raise ProgramError(f"the stored solution does not fit: {'; '.join(broken)}")
            return number, solution
    raise InvalidPuzzle(
        f"these pegs are instance {number}, which is missing from {folder} or damaged there: "
        f"solve it with --out and --range {number}:{number + 1}"
    )


# What `pylogic census` does and prints for each of its three options.


def solve_missing(folder: Path, numbers: range, workers: int | None, scheduler: str | None) -> None:
    started = time.monotonic()
    wanted = chunks_to_solve(folder, numbers)
    done = before = len(numbers) - sum(map(len, wanted))
    with open_executor(workers, scheduler) as executor, progress_bar() as progress:
        bar = progress.add_task("Solving", total=len(numbers), completed=done)
        for chunk in solve_chunks(folder, wanted, executor):
            done += len(chunk)
            progress.update(bar, completed=done)
            if progress.disable:
                click.echo(f"{file_name(chunk)}: {done:,} of {len(numbers):,}", err=True)
    click.echo(
        f"Solved {done - before:,} instances in {time.monotonic() - started:.1f} s"
        + (f"; {before:,} were already there." if before else ".")
    )


def print_audit(folder: Path, numbers: range | None) -> Status:
    audit = verify(folder, numbers)
    for chunk, cause in audit.damaged.items():
        click.echo(f"damaged: {file_name(chunk)}: {cause}")
    for chunk in (chunk for gap in audit.missing for chunk in cut(gap, MOST_INSTANCES)):
        click.echo(f"missing: {file_name(chunk)}")
    parts = ", ".join(f"{part.start}:{part.stop}" for part in audit.expected)
    scope = "the whole census" if audit.expected == [ALL] else f"a part of the census ({parts})"
    click.echo(f"{audit.verified:,} of the {audit.total:,} solutions in {scope} are verified.")
    return Status.NO if audit.damaged or audit.missing else Status.DONE


def print_solution(folder: Path, puzzle: IcoSoKu, as_json: bool) -> None:
    number, solution = look_up(folder, puzzle)
    if as_json:
        show_json({"status": "solved", **to_document(solution), "instance": number})
    else:
        click.echo(f"Instance {number}, up to symmetry.", err=True)
        click.echo(terminal.as_text(solution, colour=wants_colour()))
