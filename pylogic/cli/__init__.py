"""The command line. Each verb is a module that parses and prints, and decides nothing."""

from __future__ import annotations

import io
import os
import sys
from importlib import import_module
from typing import Any

import click

from pylogic.cli.status import Status, status_of
from pylogic.errors import PylogicError

VERBS = (
    "solve",
    "count",
    "check",
    "compare",
    "convert",
    "generate",
    "hint",
    "explain",
    "query",
    "census",
    "install-prolog",
)


class Verbs(click.Group):
    """Imports only the verb that is asked for, and turns errors into exit statuses."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(VERBS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in VERBS:
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name.replace('-', '_')}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            click.echo("pylogic: interrupted", err=True)
            ctx.exit(Status.INTERRUPTED)
        except BrokenPipeError:
            # A reader such as `head` has had enough. What is still buffered has nowhere to go.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(Status.READER_GONE)
        except (PylogicError, OSError) as error:
            click.echo(f"pylogic: {_describe(error)}", err=True)
            ctx.exit(status_of(error))


def _describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return str(error)


@click.group(cls=Verbs, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="pylogic-puzzles", prog_name="pylogic")
def main() -> None:
    """Solve header grids, IcoSoKu and IQ XOXO with Prolog and ASP.

    \b
      pylogic solve icosoku 1 2 3 4 5 6 7 8 9 10 11 12
      pylogic solve grid '[[0,14,10,35],[14,_,_,_],[15,_,_,_],[28,_,1,_]]'
      pylogic compare xoxo board.txt

    Exit status: 0 done; 1 no solution, a wrong answer or engines differ; 2 bad input;
    3 out of time; 130 Ctrl-C.
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # what we print must read back, in any locale
