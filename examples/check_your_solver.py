"""Mark your own solver for header grids, in Prolog or ASP, as a teacher would.

python check_your_solver.py [YOUR_FILE.pl | YOUR_FILE.lp | FOLDER]...
"""

import sys
from pathlib import Path

import pylogic

try:
    marks = pylogic.mark("grid", sys.argv[1:] or Path(__file__).with_name("plain_grid_solver.pl"))
except pylogic.PylogicError as error:
    sys.exit(str(error))

for mark in marks:
    print(mark)
    for number, test in enumerate(mark.tests, 1):
        size = test.puzzle.size
        print(f"  test {number:2}, {size} x {size}: {test.verdict}")

sys.exit(any(mark.verdict != "right" for mark in marks))
