"""The tables and the plot."""

from statistics import median

from tests.benchmarks.races import ENGINES

COLOURS = {
    "Prolog": "#d55e00",
    "ASP": "#0072b2",
    "CP-SAT": "#555555",
    "CP-SAT, no presolve": "#aaaaaa",
    "xcover": "#555555",
    "Gecode": "#009e73",
    "Gecode, restarts": "#cc79a7",
}


def duration(seconds):
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


def markdown(header, rows):
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def flattened(figures, prefix=""):
    for name, figure in figures.items():
        label = f"{prefix}{name}".replace("_", " ")
        if isinstance(figure, dict):
            yield from flattened(figure, f"{label}, ")
        else:
            yield label, f"{figure:.4g}" if isinstance(figure, float) else figure


def race_table(races):
    header = ["Work", "Solver", "Mean", "Median", "Slowest", "Stopped", "Against the peer"]
    rows = []
    for race in races:
        peer = next((name for name in race.times if name not in ENGINES), None)
        for position, (name, times) in enumerate(race.times.items()):
            figures = (race.mean(name), median(times), max(times))
            rows.append(
                [
                    "" if position else race.title,
                    name,
                    *map(duration, figures),
                    race.stopped[name] or "",
                    _standing(race, name, peer) if name in ENGINES else "",
                ]
            )
    return markdown(header, rows)


def _standing(race, name, peer):
    if peer is None:
        return f"slowest is {max(race.times[name]) / race.mean(name):.3g}x the mean"
    ratio = race.mean(peer) / race.mean(name)
    if ratio < 1:
        return f"{1 / ratio:.3g}x its time"
    return f"{'over ' if race.stopped[peer] else ''}{ratio:.3g}x faster"


def plot(races, path):
    """For each race, every solver's times from its quickest instance to its slowest."""
    from matplotlib.figure import Figure

    columns = min(3, len(races))
    rows = -(-len(races) // columns)
    figure = Figure(figsize=(4.4 * columns, 3.3 * rows), layout="constrained")
    for number, race in enumerate(races, start=1):
        axes = figure.add_subplot(rows, columns, number, yscale="log")
        for name, times in race.times.items():
            marker = "o" if len(times) < 20 else None
            ranks = range(1, len(times) + 1)
            axes.plot(ranks, sorted(times), label=name, color=COLOURS[name], marker=marker)
        axes.set_title(race.title, fontsize=10)
        axes.set(xlabel="instances, quickest first", ylabel="seconds")
        axes.xaxis.get_major_locator().set_params(integer=True)
        axes.grid(alpha=0.3)
        axes.legend(fontsize=8)
    figure.savefig(path, dpi=80)
