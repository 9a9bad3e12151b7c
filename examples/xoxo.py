"""Solve an IQ XOXO challenge, and see how much one piece decides."""

import pylogic
from pylogic import Xoxo

# Challenge 101 of SmartGames' booklet. Any letter will do: a piece is known by its shape.
board = Xoxo.parse("""
    . . . . . . . . . .
    . . . g g . . . . .
    . . . g . . . . . .
    . . g g . . . . . .
    . . . . . . . . . .
""")
print(board)
print(pylogic.solve(board))

print("Solutions of this challenge:", pylogic.count(board))
print("Solutions of the empty board:", pylogic.count(Xoxo()))
