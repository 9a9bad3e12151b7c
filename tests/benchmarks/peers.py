"""The solvers that ours are measured against, each with a competent model built from Python.

Every call builds its model and solves it on one worker, as ours do.
"""

import subprocess
from collections import Counter, defaultdict
from functools import cache
from itertools import combinations
from math import prod

from ortools.sat.python import cp_model

import pylogic
from tests.brute_force import DIGITS, turns_of, xoxo_placements


def _solve(model, timeout):
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.cp_model_presolve = False  # On these puzzles it costs more than it saves.
    if timeout is not None:
        solver.parameters.max_time_in_seconds = timeout
    status = solver.solve(model)
    if status == cp_model.UNKNOWN:
        raise TimeoutError
    return None if status == cp_model.INFEASIBLE else solver


def cpsat_icosoku(puzzle, timeout=None):
    """A Boolean per face and distinct turn of each kind of tile; a linear sum per peg."""
    model = cp_model.CpModel()
    model.add(sum(puzzle.pegs.values()) == sum(map(sum, puzzle.tiles)))
    stock = Counter(min(turns_of(tile)) for tile in puzzle.tiles)
    choices, uses, corners = {}, defaultdict(list), defaultdict(list)
    for face in puzzle.faces:
        kinds = [min(turns_of(puzzle.pinned[face]))] if face in puzzle.pinned else stock
        choices[face] = {}
        for kind in kinds:
            for turn in sorted(turns_of(kind)):
                chosen = choices[face][turn] = model.new_bool_var("")
                uses[kind].append(chosen)
                for vertex, dots in zip(face, turn, strict=True):
                    corners[vertex].append((chosen, dots))
        model.add_exactly_one(choices[face].values())
    for kind, copies in stock.items():
        model.add(cp_model.LinearExpr.sum(uses[kind]) == copies)
    for vertex, peg in puzzle.pegs.items():
        model.add(cp_model.LinearExpr.weighted_sum(*zip(*corners[vertex], strict=True)) == peg)
    solver = _solve(model, timeout)
    return solver and {
        face: next(turn for turn, chosen in turns.items() if solver.value(chosen))
        for face, turns in choices.items()
    }


@cache
def _digit_sets(size):
    by_header = defaultdict(list)
    for digits in combinations(DIGITS, size):
        for header in {sum(digits), prod(digits)}:
            by_header[header].append(digits)
    return by_header


def cpsat_grid(puzzle, timeout=None):
    """A Boolean per cell and digit; each line picks one of the digit sets that meet its header."""
    rows = puzzle.rows
    indexes = range(1, len(rows))
    model = cp_model.CpModel()
    diagonal = {digit: model.new_bool_var("") for digit in DIGITS}
    holds = {
        (r, c): diagonal if r == c else {digit: model.new_bool_var("") for digit in DIGITS}
        for r in indexes
        for c in indexes
    }
    for (r, c), cell in holds.items():
        model.add_exactly_one(cell.values())
        if rows[r][c] is not None:
            model.add(cell[rows[r][c]] == 1)
    lines = [(rows[r][0], [holds[r, c] for c in indexes]) for r in indexes]
    lines += [(rows[0][c], [holds[r, c] for r in indexes]) for c in indexes]
    for header, cells in lines:
        picks = {digits: model.new_bool_var("") for digits in _digit_sets(len(cells))[header]}
        model.add_exactly_one(picks.values())
        for digit in DIGITS:
            sets_without = [picked for digits, picked in picks.items() if digit not in digits]
            model.add_exactly_one([cell[digit] for cell in cells] + sets_without)
    solver = _solve(model, timeout)
    return solver and [
        list(rows[0]),
        *(
            [
                rows[r][0],
                *(next(d for d in DIGITS if solver.value(holds[r, c][d])) for c in indexes),
            ]
            for r in indexes
        ),
    ]


def xcover_xoxo():
    """Every solution of the empty board, by dancing cells. Listing the placements is not timed."""
    from xcover import covers

    return list(covers(xoxo_placements()))


def gecode_icosoku(puzzle, timeout, *, restarts):
    """Our exported model under MiniZinc. The time includes starting it and flattening the model."""
    command = ["minizinc", "--solver", "gecode", "--time-limit", str(int(timeout * 1000)), "-"]
    printed = subprocess.run(
        command + (["-D", "restarts=true"] if restarts else []),
        input=pylogic.convert(puzzle, "mzn"),
        capture_output=True,
        text=True,
        check=True,
    ).stdout
    if "UNKNOWN" in printed:
        raise TimeoutError
    return None if "UNSATISFIABLE" in printed else printed
