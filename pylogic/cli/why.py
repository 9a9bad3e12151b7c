"""`pylogic why`."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

import click

import pylogic
from pylogic.cli import options
from pylogic.cli.outputs import check_outputs, save
from pylogic.core.console import Status
from pylogic.core.errors import Deadline
from pylogic.core.explanations import Conflict
from pylogic.tools.why import why_in_asp, why_in_prolog

PROLOG_ENDINGS = ".pl", ".pro", ".prolog"


@click.command("why")
@click.argument(
    "files",
    metavar="FILE...",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, dir_okay=False),
)
@click.option("--atom", metavar="ATOM", help="For ASP: why a model has it, or why none has.")
@click.option("--goal", metavar="GOAL", help="For Prolog: why it succeeds, or why it fails.")
@click.option("--ground", is_flag=True, help="For ASP: print the ground program.")
@click.option("--options", "flags", metavar="TEXT", default="", help="clingo's, as in '-c n=8'.")
@options.timeout_option
@options.svg_option
def why_command(
    files: tuple[str, ...],
    atom: str | None,
    goal: str | None,
    ground: bool,
    flags: str,
    timeout: float | None,
    svg: Path | None,
) -> None:
    """Say why an atom holds, a goal fails, or there is no model.

    The exit status is 1 where it does not hold, or there is no model.

    \b
      pylogic why colour.lp graph.lp
      pylogic why birds.lp --atom 'fly(pingu)'
      pylogic why family.pl --goal 'ancestor(ann, X)'
    """
    check_outputs(click.get_current_context(), ())
    is_prolog = any(file.lower().endswith(PROLOG_ENDINGS) for file in files)
    if sum([atom is not None, goal is not None, ground]) > 1:
        raise click.UsageError("give one of --atom, --goal and --ground")
    if is_prolog != (goal is not None):
        raise click.UsageError(
            "a Prolog program needs --goal, as in --goal 'ancestor(ann, X)'"
            if is_prolog
            else "--goal is for a Prolog program; for ASP, give --atom or no option"
        )
    deadline = Deadline(timeout)
    if goal is not None:
        found = why_in_prolog(_prolog(files, deadline), goal, deadline.remaining())
    else:
        asp = pylogic.Asp(options=flags.split())
        for file in files:
            asp.consult(file, timeout=deadline.remaining())
        if ground:
            return click.echo(asp.ground_program(deadline.remaining()), nl=False)
        try:
            found = why_in_asp(asp, atom and pylogic.Term.parse(atom), deadline.remaining())
        except ValueError as error:
            raise click.BadParameter(str(error), param_hint="--atom") from None
    click.echo("There is a model. --atom says why it has an atom." if found is None else found)
    if found:
        save(svg, found.svg)
    sys.exit(Status.NO if isinstance(found, Conflict) else Status.DONE)


def _prolog(files: Sequence[str], deadline: Deadline) -> pylogic.Prolog:
    """A file of ASP's is an instance."""
    from pylogic.puzzles.facts import for_prolog

    prolog = pylogic.Prolog()
    for file in files:
        if file.lower().endswith(PROLOG_ENDINGS):
            prolog.consult(file, timeout=deadline.remaining())
    for file in (each for each in files if not each.lower().endswith(PROLOG_ENDINGS)):
        atoms = map(for_prolog, pylogic.Facts.load(file).atoms)
        for (name, _), same in groupby(atoms, key=lambda atom: (atom.name, len(atom.args))):
            prolog.add_facts(name, [atom.args for atom in same])
    return prolog
