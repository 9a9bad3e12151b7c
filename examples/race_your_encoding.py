"""Race your own program for header grids against the package's, on generated grids.

python race_your_encoding.py [YOUR_FILE.lp | YOUR_FILE.pl] [PLOT.svg]
"""

import sys
from pathlib import Path

import pylogic

program = sys.argv[1] if sys.argv[1:] else Path(__file__).with_name("digit_sets.lp")
try:
    yours = pylogic.Engine(program, name=Path(program).name)
    # Speed counts only if the answers are the same.
    grids = [grid for size in (4, 5, 6) for grid in pylogic.generate_many("grid", 4, size=size)]
    print(pylogic.compare(grids[0], engines=(yours, "asp"), timeout=20), end="\n\n")
except (pylogic.PylogicError, ValueError) as error:
    sys.exit(str(error))

race = pylogic.race(grids, [yours, "plain-asp", "asp", "prolog"], timeout=5)
print(race)
if sys.argv[2:]:
    Path(sys.argv[2]).write_text(race.svg(), encoding="utf-8")
