"""Make a puzzle, play it by hints, take back a mistake, and ask what is wrong with another."""

import pylogic
from pylogic import HeaderGrid, Xoxo

puzzle = pylogic.generate("grid", size=3, level="expert", seed=1)
print(puzzle)
print(pylogic.rate(puzzle), end="\n\n")

position = puzzle
while (step := pylogic.hint(position)).action != "solved":
    print("-", step.reason)
    position = step.puzzle
print(position, end="\n\n")

# With the original at hand, a hint takes back only the player's own moves.
_ = None
original = HeaderGrid([[0, 14, 10, 35], [14, _, _, _], [15, _, _, _], [28, _, 1, _]])
mistaken = HeaderGrid([[0, 14, 10, 35], [14, 7, _, 5], [15, 3, _, _], [28, _, 1, _]])
print(pylogic.hint(mistaken, original), end="\n\n")

walled = Xoxo([".IIIII....", ".T........", ".T........", "TTT.......", ".........."])
print(pylogic.explain(walled), end="\n\n")

for board in pylogic.generate_many("xoxo", 2, level="master", seed=1):
    print(board)
