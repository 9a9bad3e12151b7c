"""Solve the IcoSoKu toy, then finish one that is half built."""

import pylogic
from pylogic import IcoSoKu

pegs = [9, 4, 12, 7, 1, 10, 5, 2, 11, 8, 3, 6]  # at the vertices a to l
solution = pylogic.solve(IcoSoKu(pegs))
assert solution is not None
print(solution)

# Leave the first eleven tiles where they are. In how many ways can the rest go on?
started = IcoSoKu(pegs, placed=dict(list(solution.tiles.items())[:11]))
print("\nWays to finish, listed one by one:", pylogic.count(started))
print("Ways to finish, counted exactly:  ", pylogic.count(started, exact=True))
