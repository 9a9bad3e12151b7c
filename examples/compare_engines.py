"""Ask Prolog and ASP the same questions, and see whether they agree."""

import pylogic
from pylogic import HeaderGrid, IcoSoKu, Xoxo

sixes = HeaderGrid.parse("[[0,6,6,6], [6,_,_,_], [6,_,_,_], [6,_,_,_]]")
print(pylogic.compare(sixes))

board = Xoxo(["..........", "...ZZ.....", "...Z......", "..ZZ......", ".........."])
print(pylogic.compare(board))

# With billions of solutions, each engine lists a few and is asked about the other's.
print(pylogic.compare(IcoSoKu(range(1, 13)), limit=10))
