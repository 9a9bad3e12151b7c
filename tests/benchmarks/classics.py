"""Six classic CLP(FD) models: on labeling/2, on CP-SAT, and written for CP-SAT by hand."""

import math
import random
from itertools import combinations, pairwise
from pathlib import Path
from statistics import geometric_mean

from ortools.sat.python.cp_model import OPTIMAL, CpModel, CpSolver

import pylogic
from tests.benchmarks.races import seconds_for

LIMIT = 60  # seconds for labeling/2, so a ratio may be a lower bound


def shop(model, jobs, in_order):
    horizon = sum(duration for job in jobs for _, duration in job)
    makespan, machines = model.new_int_var(0, horizon, ""), {}
    for job in jobs:
        steps = []
        for machine, duration in job:
            start = model.new_int_var(0, horizon, "")
            steps.append(model.new_fixed_size_interval_var(start, duration, ""))
            machines.setdefault(machine, []).append(steps[-1])
            model.add(start + duration <= makespan)
        if in_order:
            for step, following in pairwise(steps):
                model.add(step.end_expr() <= following.start_expr())
        else:
            model.add_no_overlap(steps)
    for steps in machines.values():
        model.add_no_overlap(steps)
    return makespan


def golomb(model, count):
    marks = [0, *(model.new_int_var(0, count * count, "") for _ in range(count - 1))]
    for mark, following in pairwise(marks):
        model.add(mark < following)
    model.add_all_different(to - start for start, to in combinations(marks, 2))
    return marks[-1]


def magic_square(model, order):
    rows = [[model.new_int_var(1, order**2, "") for _ in range(order)] for _ in range(order)]
    model.add_all_different(cell for row in rows for cell in row)
    diagonals = [[row[i] for i, row in enumerate(each)] for each in (rows, rows[::-1])]
    for line in [*rows, *zip(*rows, strict=True), *diagonals]:
        model.add(sum(line) == order * (order**2 + 1) // 2)
    return 0


def bin_packing(model, sizes):
    used = model.new_int_var(1, len(sizes), "")
    places = [[model.new_bool_var("") for _ in sizes] for _ in sizes]
    for item in places:
        model.add_exactly_one(item)
        model.add(sum(number * flag for number, flag in enumerate(item, 1)) <= used)
    for flags in zip(*places, strict=True):
        model.add(sum(size * flag for size, flag in zip(sizes, flags, strict=True)) <= 100)
    return used


def tour(model, distances):
    towns = range(len(distances))
    arcs = [(a, b, model.new_bool_var("")) for a in towns for b in towns if a != b]
    model.add_circuit(arcs)
    return sum(distances[a][b] * taken for a, b, taken in arcs)


def instances(rng):
    def jobs(count):
        return [
            [[machine, rng.randint(1, 99)] for machine in rng.sample(range(count), count)]
            for _ in range(count)
        ]

    towns = [(rng.randint(0, 999), rng.randint(0, 999)) for _ in range(18)]
    return {
        "job_shop": (jobs(6), lambda model, it: shop(model, it, True)),
        "open_shop": (jobs(6), lambda model, it: shop(model, it, False)),
        "golomb": (9, golomb),
        "magic_square": (6, magic_square),
        "bin_packing": ([rng.randint(20, 70) for _ in range(16)], bin_packing),
        "tour": ([[round(math.dist(a, b)) for b in towns] for a in towns], tour),
    }


def by_hand(build, data, costs):
    model, solver = CpModel(), CpSolver()
    model.minimize(build(model, data))
    solver.parameters.num_workers = 1
    assert solver.solve(model) == OPTIMAL
    costs.add(round(solver.objective_value))


def measure_one(pl, name, data, build):
    goal, costs, ended = f"{name}(Data, _Vars, _Cost)", set(), []

    def optimum(solver):
        try:
            best = pl.optimum(goal, "_Vars", "_Cost", ["ff"], LIMIT, solver=solver, Data=data)
        except pylogic.SolveTimeout:
            return
        if best.proven:
            costs.add(best.cost[0])
            ended.append(solver)

    ours = min(seconds_for(lambda: optimum("cp-sat")) for _ in range(3))
    posting = min(seconds_for(lambda: pl.once(rf"\+ \+ {goal}", Data=data)) for _ in range(3))
    hand = min(seconds_for(lambda: by_hand(build, data, costs)) for _ in range(3))
    labeling = seconds_for(lambda: optimum("clpfd"))
    assert len(costs) == 1
    assert "cp-sat" in ended
    return {
        "labeling/2, s": labeling,
        "labeling/2 ended": "clpfd" in ended,
        "cp-sat, s": ours,
        "of which posting, s": posting,
        "by hand, s": hand,
        "times faster": labeling / ours,
        "times by hand, without posting": (ours - posting) / hand,
    }


def measure():
    with pylogic.Prolog() as pl:
        pl.consult(Path(__file__).with_suffix(".pl"))
        rows = {
            name: measure_one(pl, name, *instance)
            for name, instance in instances(random.Random(0)).items()
        }
    ratios = "times faster", "times by hand, without posting"
    means = {ratio: geometric_mean(row[ratio] for row in rows.values()) for ratio in ratios}
    return rows | {"geometric mean": means}
