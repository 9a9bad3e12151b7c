"""The tables."""

from statistics import mean

from tests.benchmarks.races import OURS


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


def race_report(title, race):
    """The standings, and our mean against each peer's. A stopped search counts as the timeout."""
    times = {}
    for row in race.rows:
        times.setdefault(row["engine"], []).append(row["seconds"])
    ours = [engine.name for engine in OURS]
    ratios = [
        f"{name}: {mean(times[peer]) / mean(times[name]):.3g}x the speed of {peer}; "
        f"its slowest takes {max(times[name]) / max(times[peer]):.3g}x the peer's slowest"
        for peer in times
        if peer not in ours
        for name in ours
    ]
    return "\n".join([title, "```", repr(race), *ratios, "```"])
