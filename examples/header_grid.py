"""Solve a header grid, list the solutions of a looser one, and check a wrong answer."""

import pylogic
from pylogic import HeaderGrid

grid = HeaderGrid.parse("""
        14  16  18
    189  _   _   _
     17  _   _   _
     60  _   _   _
""")
print(pylogic.solve(grid))

# 6 is both the sum and the product of 1, 2 and 3.
sixes = HeaderGrid([[0, 6, 6, 6], *[[6, None, None, None]] * 3])
print(f"\nWith every header 6 there are {pylogic.count(sixes)} solutions:")
for solution in pylogic.solutions(sixes, engine="asp"):
    print(" / ".join(" ".join(map(str, row[1:])) for row in solution.rows[1:]))

print("\nWith two digits swapped:")
for violation in pylogic.check(grid, [[3, 7, 9], [6, 3, 8], [5, 4, 3]]):
    print("-", violation)
