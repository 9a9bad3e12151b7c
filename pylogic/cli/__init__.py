"""The command line. Each subcommand parses and prints, and decides nothing."""

from __future__ import annotations

import errno
import io
import os
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any, NoReturn, cast

import click

import pylogic
from pylogic.core.console import Status
from pylogic.core.errors import PylogicError, SolveTimeout

# By name, the module that has it.
SUBCOMMANDS = {
    "solve": "solving",
    "count": "solving",
    "check": "viewing",
    "propagate": "viewing",
    "compare": "comparing",
    "race": "comparing",
    "mark": "marking",
    "convert": "viewing",
    "generate": "clues",
    "hint": "clues",
    "explain": "clues",
    "why": "why",
    "query": "prolog",
    "install-prolog": "prolog",
}
SEARCHING = "solve", "count", "propagate", "compare", "generate", "hint", "explain"


class Subcommands(click.Group):
    """Imports only the subcommand that is asked for, and turns errors into exit statuses."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(
            dict.fromkeys(
                [*SUBCOMMANDS, *(v for kind in all_kinds() for v in kind.load_subcommands)]
            )
        )

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in SUBCOMMANDS:
            owners = (kind for kind in all_kinds() if cmd_name in kind.load_subcommands)
            if owner := next(owners, None):
                return cast("click.Command", owner.load_subcommands[cmd_name]())
            return None if ctx.resilient_parsing else self._refuse(ctx, cmd_name)
        module = import_module(f"{__name__}.{SUBCOMMANDS[cmd_name]}")
        command: click.Command = getattr(module, f"{cmd_name.replace('-', '_')}_command")
        return command

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        if args[0] in SEARCHING and not any(word.endswith(("asp", ".lp")) for word in args):
            from pylogic.prolog.kinds import start_early

            start_early(is_users=any(word.endswith(".pl") for word in args))
        return super().resolve_command(ctx, args)

    def _refuse(self, ctx: click.Context, name: str) -> NoReturn:
        from difflib import get_close_matches

        names = self.list_commands(ctx)
        close = get_close_matches(name.lower(), names, n=1, cutoff=0.75)
        advice = f"did you mean {close[0]}?" if close else f"they are {', '.join(names)}"
        ctx.fail(f"there is no subcommand {name!r}; {advice}")

    def format_help_text(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        super().format_help_text(ctx, formatter)
        with formatter.section("Examples"):
            formatter.write("  pylogic compare colour.pl colour.lp graph.lp\n")
            for kind in all_kinds():
                formatter.write(f"  pylogic solve {kind.name} {kind.example}\n")

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _exit_statuses(ctx):  # The help is printed from here.
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _exit_statuses(ctx):
            return super().invoke(ctx)


def all_kinds() -> list[Any]:
    from pylogic.puzzles import registry  # not before Prolog has been started

    return list(registry.all_kinds())


@contextmanager
def _exit_statuses(ctx: click.Context) -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        click.echo("pylogic: interrupted", err=True)
        ctx.exit(Status.INTERRUPTED)
    except (PylogicError, OSError) as error:
        _flush_or_drop_output()
        if _is_broken_pipe(error):  # A reader such as `head` has had enough.
            ctx.exit(Status.READER_GONE)
        click.echo(f"pylogic: {_describe(error)}", err=True)
        ctx.exit(Status.OUT_OF_TIME if isinstance(error, SolveTimeout) else Status.BAD_INPUT)
    except (click.ClickException, click.exceptions.Exit, click.Abort):
        raise
    except Exception as error:  # Python's own status would be 1, which means "no solution".
        if os.environ.get("PYLOGIC_TRACEBACK"):
            import traceback

            traceback.print_exc()
        click.echo(f"pylogic: {_describe_unexpected(error)}", err=True)
        ctx.exit(Status.BAD_INPUT)


def _is_broken_pipe(error: Exception) -> bool:
    if sys.platform == "win32" and isinstance(error, OSError) and not error.filename:
        return error.errno in (errno.EPIPE, errno.EINVAL)
    return isinstance(error, BrokenPipeError)


def _flush_or_drop_output() -> None:
    """What cannot be written would fail once more, aloud, as Python exits."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return str(error)


def _describe_unexpected(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return "out of memory"
    return f"unexpected {error!r}; set PYLOGIC_TRACEBACK=1 to see where"


def _show_versions(ctx: click.Context, _: click.Parameter, is_asked: bool) -> None:
    if is_asked:
        from pylogic.cli.versions import versions

        click.echo("\n".join([f"pylogic, version {pylogic.__version__}", *versions()]))
        ctx.exit()


@click.group(cls=Subcommands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_show_versions,
    help="Show the versions of pylogic and its engines, and exit.",
)
@click.pass_obj
def main(on_started: Callable[[], None] | None) -> None:
    """Run, compare and mark Prolog and ASP programs, and solve puzzles with them.

    Exit status: 0 done; 1 no solution, a wrong answer, or programs that differ; 2 bad input or an
    error; 3 out of time; 130 Ctrl-C.
    """
    click.get_current_context().with_resource(warnings.catch_warnings())
    warnings.showwarning = lambda text, *_, **__: click.echo(f"warning: {text}", err=True)
    if on_started:
        on_started()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # what we print must read back, in any locale
