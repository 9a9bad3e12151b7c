"""3coSoKu: the same puzzle on other solids, given by faces, by name or by a mesh."""

from pathlib import Path

import pylogic
from pylogic import IcoSoKu

# Faces and tiles run clockwise, as seen from outside.
tetrahedron = IcoSoKu(
    {"a": 3, "b": 6, "c": 20, "d": 9},
    faces=["abc", "acd", "adb", "bdc"],
    tiles=[(0, 1, 10), (2, 3, 4), (1, 1, 5), (0, 4, 7)],
)
print(pylogic.solve(tetrahedron), end="\n\n")

pegs = [1, 5, 6, 7, 10, 2]
tiles = ["001", "012", "012", "021", "033", "111", "123", "132"]
by_name = IcoSoKu.on("octahedron", pegs, tiles)
from_mesh = IcoSoKu.on(Path(__file__).parent / "puzzles" / "icosoku-octahedron.off", pegs, tiles)
print("Solutions on the octahedron:", pylogic.count(by_name))
print("Solutions on its mesh:      ", pylogic.count(from_mesh))
