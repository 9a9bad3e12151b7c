"""The solvers that ours are measured against, each with a competent model built from Python.

Every call builds its model and solves it on one worker, as ours do.
"""

from collections import Counter, defaultdict
from functools import cache
from itertools import combinations
from math import prod

from ortools.sat.python import cp_model

DIGITS = range(1, 10)
PIECES = {
    "I": ["X", "O", "X", "O", "X"],
    "L": ["X", "O", "X", "OX"],
    "Y": ["X", "O", "XO", "O"],
    "N": ["X", "OX", " O", " X"],
    "V": ["X", "O", "XOX"],
    "Z": ["XO", " X", " OX"],
    "T": ["XOX", " X", " O"],
    "P": [" X", "XO", "OX"],
    "W": ["X", "OX", " OX"],
    "U": ["XO", " X", "XO"],
}


def _solve(model, timeout):
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    if timeout is not None:
        solver.parameters.max_time_in_seconds = timeout
    status = solver.solve(model)
    if status == cp_model.UNKNOWN:
        raise TimeoutError
    return None if status == cp_model.INFEASIBLE else solver


def _turns(tile):
    return {tile[k:] + tile[:k] for k in range(3)}


def cpsat_icosoku(puzzle, timeout=None):
    """A Boolean per face and distinct turn of each kind of tile; a linear sum per peg."""
    model = cp_model.CpModel()
    stock = Counter(min(_turns(tile)) for tile in puzzle.tiles)
    choices, uses, corners = {}, defaultdict(list), defaultdict(list)
    for face in puzzle.faces:
        kinds = [min(_turns(puzzle.pinned[face]))] if face in puzzle.pinned else stock
        choices[face] = {}
        for kind in kinds:
            for turn in sorted(_turns(kind)):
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


def _orientations(picture):
    cells = [
        (r, c, mark == "X")
        for r, row in enumerate(picture)
        for c, mark in enumerate(row)
        if mark != " "
    ]
    for _ in range(2):
        for _ in range(4):
            cells = [(c, -r, cross) for r, c, cross in cells]
            top, left = min(r for r, _, _ in cells), min(c for _, c, _ in cells)
            yield tuple(sorted((r - top, c - left, cross) for r, c, cross in cells))
        cells = [(r, -c, not cross) for r, c, cross in cells]


@cache
def xoxo_placements():
    return [
        [piece, *(f"{r + down},{c + right}" for r, c, _ in shape)]
        for piece, picture in PIECES.items()
        for shape in sorted(set(_orientations(picture)))
        for down in range(5)
        for right in range(10)
        if all(
            r + down < 5 and c + right < 10 and cross == ((r + down + c + right) % 2 == 0)
            for r, c, cross in shape
        )
    ]


def xcover_xoxo():
    """Every solution of the empty board, by dancing cells. Listing the placements is not timed."""
    from xcover import covers

    return list(covers(xoxo_placements()))
