"""The options and ways of printing that the subcommands share."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import Any

import click

from pylogic.cli.outputs import SVG, save
from pylogic.core.console import count_type, wants_colour
from pylogic.core.tasks import SOLVERS
from pylogic.puzzles.base import AnyKind, Drawn
from pylogic.puzzles.kind import kind_of
from pylogic.solving.engine import BUILT_IN, BY_ENDING, Engine, resolve_engine

LIMIT = count_type()


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 <= float(text) < math.inf:
            return float(text)
    raise click.BadParameter(f"give a number of seconds, such as 10 or 0.5, not {text!r}")


def time_limit_option(help: str, default: float | None = None) -> Callable[[Any], Any]:
    return click.option(
        "--timeout",
        type=_seconds,
        default=default,
        metavar="SECONDS",
        help=help if default is None else f"{help} Default: {default:g}.",
    )


timeout_option = time_limit_option("Give up after this long.")
seed_option = click.option(
    "--seed",
    type=int,
    default=0,
    metavar="N",
    help="The same seed gives the same answer. Default: 0.",
)
json_option = click.option(
    "--json", "as_json", is_flag=True, help="Print each result as a line of JSON."
)
svg_option = click.option("--svg", type=SVG, help="Also save a picture.")


def is_program(name: str) -> bool:
    return name.lower().endswith(tuple(BY_ENDING))


def show(value: Drawn) -> None:
    click.echo(kind_of(value).draw(value, colour=wants_colour()))


def require_picture(kind: AnyKind, path: Path | None, *, is_many: bool) -> None:
    """Before any work."""
    if path and is_many:
        raise click.UsageError("--svg draws one puzzle, and INPUT holds many")
    if path and kind.is_facts:
        raise click.UsageError("--svg draws a puzzle, and a set of atoms has no picture")


def save_picture(value: Drawn, path: Path | None) -> None:
    save(path, value.svg)


# --engine, --where and --options, which a subcommand gets as one `engine`, or as `engines`.

Command = Callable[..., None]
CHOICES = f"{', '.join(BUILT_IN)}, or your own .pl or .lp file"
WHERE_HELP = "Add a constraint: a Prolog goal, or ASP rules."
OPTIONS_HELP = "Options for labeling/2 or clingo, separated by spaces."
SOLVER_HELP = "For integer variables: cp-sat in Prolog; clingcon or clingo-dl in ASP."


def engine_options(command: Command) -> Command:
    """Without any of these, `engine` is None."""

    @click.option(
        "--engine", metavar="NAME|FILE", help=f"{CHOICES}. Default: prolog, if installed."
    )
    @click.option("--where", metavar="TEXT", multiple=True, help=WHERE_HELP)
    @click.option("--options", "flags", metavar="TEXT", multiple=True, help=OPTIONS_HELP)
    @click.option("--solver", "solvers", metavar="NAME", multiple=True, help=SOLVER_HELP)
    @wraps(command)
    def with_engine(
        *arguments: Any,
        engine: str | None,
        where: Sequence[str],
        flags: Sequence[str],
        solvers: Sequence[str],
        **rest: Any,
    ) -> None:
        chosen = None
        if engine is not None or where or flags or solvers:
            program = resolve_engine(None).program if engine is None else engine
            [chosen] = _engines([program], where, flags, solvers)
        command(*arguments, engine=chosen, **rest)

    return with_engine


def engines_options(command: Command) -> Command:
    each = "Give one for each engine, or one for all."

    @click.option(
        "--engine",
        "programs",
        metavar="NAME|FILE",
        multiple=True,
        default=("prolog", "asp"),
        help=f"Once for each engine: {CHOICES}. Default: prolog and asp.",
    )
    @click.option("--where", metavar="TEXT", multiple=True, help=f"{WHERE_HELP} {each}")
    @click.option(
        "--options", "flags", metavar="TEXT", multiple=True, help=f"{OPTIONS_HELP} {each}"
    )
    @click.option(
        "--solver", "solvers", metavar="NAME", multiple=True, help=f"{SOLVER_HELP} {each}"
    )
    @wraps(command)
    def with_engines(
        *arguments: Any,
        programs: Sequence[str],
        where: Sequence[str],
        flags: Sequence[str],
        solvers: Sequence[str],
        **rest: Any,
    ) -> None:
        command(*arguments, engines=_engines(programs, where, flags, solvers), **rest)

    return with_engines


def _engines(
    programs: Sequence[str], where: Sequence[str], flags: Sequence[str], solvers: Sequence[str]
) -> list[Engine]:
    try:
        bare = [Engine(each.lower() if each.lower() in BUILT_IN else each) for each in programs]
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--engine") from None
    settings = _one_each(bare, where, "--where"), _one_each(bare, flags, "--options")
    each = zip(bare, *settings, _solvers(bare, solvers), strict=True)
    try:
        return [Engine(it.program, a, b, solver=solver) for it, a, b, solver in each]
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--solver") from None


def _solvers(engines: Sequence[Engine], names: Sequence[str]) -> Sequence[str]:
    """A single one is for the engines of its language."""
    if len(names) == 1 and len({engine.program for engine in engines}) == len(engines):
        fitting = [names[0] * (names[0].lower() in SOLVERS[it.language]) for it in engines]
        return fitting if any(fitting) else [names[0]] * len(engines)
    return _one_each(engines, names, "--solver")


def _one_each(engines: Sequence[Engine], texts: Sequence[str], flag: str) -> Sequence[str]:
    if len(texts) == len(engines):
        return texts
    # For one program named twice, a single text is more likely meant for just one of them.
    can_share = len({engine.language for engine in engines}) == 1
    can_share &= len({engine.program for engine in engines}) == len(engines)
    if not texts or (len(texts) == 1 and can_share):
        return [texts[0] if texts else ""] * len(engines)
    names = ", ".join(engine.name for engine in engines)
    raise click.UsageError(
        f"give one {flag} for each engine ({names}), in that order; {flag} '' stands for none"
    )
