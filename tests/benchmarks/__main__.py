"""Run the benchmarks, and write their tables and a plot of the time per instance."""

import random
from importlib import import_module
from pathlib import Path

import click

from tests.benchmarks import processes, report
from tests.benchmarks.solvers import RACES


def measured(name):
    """A table of the figures from the `measure` function of the module so named."""

    def table(_rng):
        figures = import_module(f"tests.benchmarks.{name}").measure()
        return report.markdown([name.capitalize(), "Figure"], report.flattened(figures))

    return table


TABLES = {
    "startup": processes.startup,
    "growth": processes.growth,
    "exact": processes.exact,
    **{name: measured(name) for name in ("census", "generation", "bridge", "web")},
}


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice([*RACES, *TABLES]))
@click.option("--out", type=click.Path(path_type=Path), default="benchmark-results")
@click.option("--seed", default=2026, help="Chooses the fresh instances.")
def main(names, out, seed):
    out.mkdir(parents=True, exist_ok=True)
    races, tables = [], []
    for name in names or [*RACES, *TABLES]:
        rng = random.Random(f"{seed} {name}")
        if name in RACES:
            results = list(RACES[name](rng))
            races += results
            click.echo(report.race_table(results) + "\n")
            report.plot(races, out / "times.png")
        else:
            tables.append(TABLES[name](rng))
            click.echo(tables[-1] + "\n")
        parts = [report.race_table(races), *tables] if races else tables
        (out / "results.md").write_text("\n\n".join(parts) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
