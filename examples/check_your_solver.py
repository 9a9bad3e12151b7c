"""Check your own puzzle_solution/1 against our ASP encoding, on generated grids.

python examples/check_your_solver.py [YOUR_FILE.pl]
"""

import sys
from pathlib import Path

import pylogic

EXAMPLES = Path(__file__).resolve().parent

yours = pylogic.Prolog()
yours.consult(sys.argv[1] if len(sys.argv) > 1 else EXAMPLES / "plain_grid_solver.pl")
ours = pylogic.Asp()
ours.consult(EXAMPLES.parent / "asp" / "header_grid.lp")
digits = {"digit(I, J, D)": "nth0(I, Rows, Row), nth0(J, Row, D), I > 0, J > 0"}

verdicts = set()
for size in (2, 3, 4):
    for seed in range(2):
        grid = pylogic.generate("grid", size=size, seed=seed)
        # Without its given digits a grid may have several solutions, which tests more.
        top, *rows = grid.rows
        grid = pylogic.HeaderGrid([top, *([row[0]] + [None] * size for row in rows)])
        ours.load(pylogic.convert(grid, "asp"), name="instance")
        comparison = pylogic.compare_programs(
            yours, "puzzle_solution(Rows)", ours, digits, timeout=20, Rows=grid.rows
        )
        print(f"{size} x {size}, seed {seed}: {comparison.verdict}")
        if comparison.verdict != "same":
            print(grid, comparison, sep="\n")
        verdicts.add(comparison.verdict)

sys.exit(verdicts != {"same"})
