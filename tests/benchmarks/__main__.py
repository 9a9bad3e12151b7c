"""Run the benchmarks, and write their tables and a cactus plot of each race."""

import random
from importlib import import_module
from pathlib import Path

import click

from tests.benchmarks import processes, report, solvers
from tests.benchmarks.solvers import RACES


def measured(name):
    """A table of the figures from the `measure` function of the module so named."""

    def table(_rng):
        figures = import_module(f"tests.benchmarks.{name}").measure()
        return report.markdown([name.capitalize(), "Figure"], report.flattened(figures))

    return table


TABLES = {
    "xoxo": solvers.xoxo,
    "seeds": solvers.seeds,
    "propagation": solvers.propagation,
    "startup": processes.startup,
    "growth": processes.growth,
    "exact": processes.exact,
    **{
        name: measured(name)
        for name in ("census", "generation", "marking", "explaining", "classics", "bridge", "web")
    },
}


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice([*RACES, *TABLES]))
@click.option("--out", type=click.Path(path_type=Path), default="benchmark-results")
@click.option("--seed", default=2026, help="Chooses the fresh instances.")
def main(names, out, seed):
    out.mkdir(parents=True, exist_ok=True)
    tables = []
    for name in names or [*RACES, *TABLES]:
        rng = random.Random(f"{seed} {name}")
        if name in RACES:
            races = list(RACES[name](rng))
            for number, (_, race) in enumerate(races, 1):
                (out / f"{name}-{number}.svg").write_text(race.svg(), encoding="utf-8")
            tables.append("\n\n".join(report.race_report(*each) for each in races))
        else:
            tables.append(TABLES[name](rng))
        click.echo(tables[-1] + "\n")
        (out / "results.md").write_text("\n\n".join(tables) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
