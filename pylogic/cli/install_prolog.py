import click
from rich.console import Console

from pylogic.logic.install import install_prolog


@click.command("install-prolog")
def command() -> None:
    """Make the Prolog engine work in this environment.

    Uses your swipl (the one on PATH, or in SWIPL) if it is 9.1.12 or later, otherwise fetches
    conda-forge's. Then builds janus-swi, which needs a C compiler.
    """
    console = Console(stderr=True, markup=False, highlight=False, soft_wrap=True)
    with console.status("Working"):
        install_prolog(console.print)
