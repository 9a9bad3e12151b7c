import pylogic
from pylogic import HeaderGrid, IcoSoKu, Xoxo

GRID = HeaderGrid.parse("14 10 35 / 14 _ _ _ / 15 _ _ _ / 28 _ 1 _")
TWINS = HeaderGrid.parse("5 5 / 5 _ _ / 5 _ _")
BOARD = Xoxo(["..........", "..........", "....PP....", "....PPL...", "IIIIIPLLLL"])
TOY = IcoSoKu(range(1, 13))

_TETRAHEDRON = ("tetrahedron", [1, 6, 4, 8], ["013", "022", "031", "133"])
SMALL = IcoSoKu.on(*_TETRAHEDRON)
_FIRST = pylogic.solve(SMALL, "asp").tiles["a", "b", "c"]
PINNED = IcoSoKu.on(*_TETRAHEDRON, pinned={"abc": _FIRST})
PLACED = IcoSoKu.on(*_TETRAHEDRON, placed={"abc": _FIRST})
STARTED = IcoSoKu(TOY.pegs, placed=dict(list(pylogic.solve(TOY, "asp").tiles.items())[:13]))
